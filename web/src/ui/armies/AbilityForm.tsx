import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { AbilityFields, List, Owner } from "../../generated/types";
import { Effects } from "../common/Effects";
import { Toggle } from "../common/Fields";
import { useCorrecting } from "./correcting";

export interface Holder {
  list: List;
  owner: Owner;
}

const GROUPS = ["reroll", "modifier", "ability", "defence"];

const PHASES = { ranged: "Only shooting", melee: "Only melee" };

/** An effect is its rule and then its conditions, with colons between. */
const piecesOf = (effect: string): string[] => effect.split(":").map((piece) => piece.trim());

const isOnlyIn = (line: AbilityFields, phase: string): boolean =>
  line.choices.flat().length > 0 && line.choices.flat().every((effect) => piecesOf(effect).includes(phase));

function withPhase(line: AbilityFields, phase: string): AbilityFields {
  const added = isOnlyIn(line, phase) ? [] : [phase];
  const limited = (effect: string): string =>
    [...piecesOf(effect).filter((piece) => !(piece in PHASES)), ...added].join(": ");
  return { ...line, choices: line.choices.map((effects) => effects.map(limited)) };
}

function Line({ line, onChange }: { line: AbilityFields; onChange: (line: AbilityFields) => void }): VNode {
  return (
    <div>
      <p class="hint">For: {line.reach || "its own models"}</p>
      {line.choices.map((effects, at) => (
        <Effects
          key={at}
          effects={effects}
          groups={GROUPS}
          label="effect"
          onChange={(changed) => onChange({ ...line, choices: line.choices.with(at, changed) })}
        >
          {at > 0 && "or"}
        </Effects>
      ))}
      <div class="chips">
        {Object.entries(PHASES).map(([phase, words]) => (
          <Toggle
            key={phase}
            label={words}
            isOn={isOnlyIn(line, phase)}
            onFlip={() => onChange(withPhase(line, phase))}
          />
        ))}
        <Toggle
          label="Only when I switch it on"
          isOn={line.is_option}
          onFlip={() => onChange({ ...line, is_option: !line.is_option })}
        />
      </div>
    </div>
  );
}

/** It opens with the `lines` that the ability has now, so saving changes only what the player did. */
export function AbilityForm(
  props: Holder & { name: string; lines: AbilityFields[]; onClose: () => void },
): VNode {
  const { list, owner, onClose } = props;
  const blank = {
    name: "",
    is_option: false,
    tag: "",
    limit: "",
    command_points: "",
    one_of: "",
    reach: "unit",
    choices: [[]],
  };
  const [name, setName] = useState(props.name);
  const [lines, setLines] = useState<AbilityFields[]>(props.lines.length > 0 ? props.lines : [blank]);
  const [isForAll, setForAll] = useState(false);
  const [correct, problems] = useCorrecting(list, isForAll ? { ...owner, unit: null } : owner);
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void panel.current?.scrollIntoView({ block: "nearest" }), []);
  const close = (isDone: boolean): void => void (isDone && onClose());
  const filled = lines
    .map((line) => ({ ...line, name, choices: line.choices.filter((effects) => effects.length > 0) }))
    .filter((line) => line.choices.length > 0);
  return (
    <div class="draft" ref={panel}>
      {!props.name && (
        <label class="field">
          <span>Its name</span>
          <input value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
      )}
      {lines.map((line, at) => (
        <Line key={at} line={line} onChange={(changed) => setLines(lines.with(at, changed))} />
      ))}
      {problems}
      <div class="chips">
        {owner.unit !== null && props.lines.length === 0 && (
          <Toggle label="For the whole army" isOn={isForAll} onFlip={() => setForAll(!isForAll)} />
        )}
        <button
          class="primary"
          disabled={filled.length === 0 || !name.trim()}
          onClick={() => void correct({ kind: "ability", lines: filled }).then(close)}
        >
          Save
        </button>
        {props.name && (
          <button onClick={() => void correct({ kind: "remove", name }).then(close)}>Leave it out</button>
        )}
        <button onClick={onClose}>Cancel</button>
      </div>
    </div>
  );
}
