import type { ComponentChildren, VNode } from "preact";
import { toggled } from "../../state/parts";
import { terms } from "../../state/survey";
import { Toggle } from "./Fields";

const GROUPS: Record<string, string> = {
  ability: "Weapon abilities",
  modifier: "Modifiers",
  reroll: "Re-rolls",
  defence: "Defences",
  situation: "Situations",
  choice: "Choices",
  keyword: "Keywords",
};

const KEYWORDS = ["Infantry", "Vehicle", "Monster", "Character", "Fly", "Psyker"];

export const ATTACKING = ["ability", "reroll", "modifier"];
export const DEFENDING = ["defence", "keyword"];
export const ANY = ["situation", "choice", "reroll", "modifier", "ability", "defence"];

export const switchName = (written: string, isUnchecked: boolean): string =>
  written.replaceAll('"', "") + (isUnchecked ? " (unchecked)" : "");

interface Props {
  effects: string[];
  groups: string[];
  /** Those of the groups that are not offered. */
  except?: string[];
  label: string;
  /** Those that are one tap away, on or off. */
  offered?: string[];
  /** Those of them that have not been held against their rule's text. */
  unchecked?: string[];
  onChange: (effects: string[]) => void;
  /** Other chips, which go first. */
  children?: ComponentChildren;
}

/** One that has been added can be typed over, for another number or a condition. */
export function Effects(props: Props): VNode {
  const { effects, groups, except = [], label, offered = [], unchecked = [], onChange } = props;
  const inGroup = (group: string): string[] =>
    group === "keyword"
      ? KEYWORDS
      : terms.value
          .filter((term) => term.group === group && !except.includes(term.text))
          .map((term) => term.text);
  const add = (select: HTMLSelectElement): void => {
    if (!effects.includes(select.value)) onChange([...effects, select.value]);
    select.value = "";
  };
  const added = (effect: string, at: number): VNode => (
    <span key={at} class="chip added">
      <input
        aria-label="Effect"
        value={effect}
        size={Math.max(effect.length, 3)}
        spellcheck={false}
        onInput={(event) => onChange(effects.with(at, event.currentTarget.value))}
      />
      <button aria-label={`Take off ${effect}`} onClick={() => onChange(effects.toSpliced(at, 1))}>
        ×
      </button>
    </span>
  );
  return (
    <div class="chips">
      {props.children}
      {offered.map((item) => (
        <Toggle
          key={item}
          label={switchName(item, unchecked.includes(item))}
          isOn={effects.includes(item)}
          onFlip={() => onChange(toggled(effects, item))}
        />
      ))}
      {effects.map((effect, at) => (offered.includes(effect) ? null : added(effect, at)))}
      <select class="chip adder" aria-label={`Add ${label}`} onChange={(event) => add(event.currentTarget)}>
        <option value="">+ {label}</option>
        {groups.map((group) => (
          <optgroup key={group} label={GROUPS[group]}>
            {inGroup(group).map((text) => (
              <option key={text}>{text}</option>
            ))}
          </optgroup>
        ))}
      </select>
      {effects.some((effect) => /\d/.test(effect)) && <small>Tap one to change its number.</small>}
    </div>
  );
}
