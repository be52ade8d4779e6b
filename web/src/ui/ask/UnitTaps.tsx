import type { ComponentChildren, VNode } from "preact";
import type { NamedUnit, Part, Side, UnitFields } from "../../generated/types";
import { named } from "../../state/parts";
import { Toggle } from "../common/Fields";
import { leadersInList } from "./choosing";

/** More weapons are folded under their names. */
const MOST_LINES = 2;

/** Without its faction, its army or its quotes. */
const bare = (name: string): string => (name.split("/").at(-1) ?? "").replaceAll('"', "").toLowerCase();

const uncounted = (wargear: string): string => wargear.trim().replace(/^\d+x /, "");

function Taps({ title, children }: { title: string; children: ComponentChildren[] }): VNode | null {
  if (children.length === 0) return null;
  return (
    <fieldset class="taps">
      <legend>{title}</legend>
      <div class="chips">{children}</div>
    </fieldset>
  );
}

interface Props {
  part: UnitFields;
  unit: NamedUnit | undefined;
  side: Side;
  at: number;
  attacks: boolean;
  onChange: (parts: Part[]) => void;
}

/** What a named unit has, and the sizes, leaders and wargear that it may have. */
export function UnitTaps({ part, unit, side, at, attacks, onChange }: Props): VNode {
  const set = (changes: Partial<UnitFields>): void =>
    onChange(side.parts.with(at, { ...part, ...changes, kind: "unit" }));
  const { sizes = [], wargear = [], leaders = [] } = unit?.choices ?? {};
  const inList = leadersInList(part.name).map(({ name, short }) => [name, short] as const);
  const isLeader = (name: string) => (other: Part) =>
    other.kind === "unit" && bare(other.name) === bare(name);
  const fights = side.in_melee || !unit?.profile.parts.some((it) => it.kind === "weapon" && !it.is_melee);
  const isShown = (own: Part | undefined): boolean =>
    own?.kind === "weapon" ? attacks && own.is_melee === fights : (own?.kind === "model") !== attacks;
  const lines = [...new Set(unit?.profile.lines.filter((_, index) => isShown(unit.profile.parts[index])))];
  const weapons = unit?.profile.parts.flatMap((it) =>
    it.kind === "weapon" && isShown(it) ? it.name.split(" - ", 1) : [],
  );
  const profile = (
    <ul class="profile">
      {lines.map((line) => (
        <li key={line}>{attacks ? line : line.split(" [")[0]}</li>
      ))}
    </ul>
  );
  return (
    <>
      {attacks && lines.length > MOST_LINES ? (
        <details>
          <summary>{[...new Set(weapons)].join(", ")}</summary>
          {profile}
        </details>
      ) : (
        profile
      )}
      <Taps title="Models">
        {(sizes.length > 1 ? sizes : []).map((size, index) => (
          <Toggle
            key={size}
            label={String(size)}
            isOn={!part.wounds_left && (part.models ? part.models === String(size) : index === 0)}
            // Another size may take another number of each weapon.
            onFlip={() =>
              set({ models: String(size), wounds_left: "", wargear: part.wargear.map(uncounted) })
            }
          />
        ))}
      </Taps>
      <Taps title="Wargear">
        {wargear.map((name) => {
          const others = part.wargear.filter((item) => uncounted(item).toLowerCase() !== name.toLowerCase());
          const isOn = others.length < part.wargear.length;
          const flip = (): void => set({ wargear: isOn ? others : [...others, name] });
          return <Toggle key={name} label={name.replaceAll('"', "")} isOn={isOn} onFlip={flip} />;
        })}
      </Taps>
      <Taps title="Led by">
        {[...inList, ...leaders].map(([name, written]) => {
          const others = side.parts.filter((other) => !isLeader(written)(other));
          const isOn = others.length < side.parts.length;
          const flip = (): void => onChange(isOn ? others : [...others, named(written)]);
          return <Toggle key={name} label={name} isOn={isOn} onFlip={flip} />;
        })}
      </Taps>
    </>
  );
}
