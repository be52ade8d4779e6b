import type { VNode } from "preact";
import type { ModelFields, Part, UnitFields, WeaponFields } from "../../generated/types";
import { ATTACKING, DEFENDING, Effects } from "./Effects";
import { Choice, Field } from "./Fields";

interface Props<Fields> {
  part: Fields;
  set: (changes: Partial<Fields>) => void;
}

const rolls = (none: string, words: string): [string, string][] => [
  ...["2", "3", "4", "5", "6"].map((roll): [string, string] => [roll, `${roll}+`]),
  [none, words],
];

const AP = ["0", "1", "2", "3", "4", "5"].map((ap): [string, string] => [ap, ap === "0" ? ap : `-${ap}`]);

function Weapon({ part, set }: Props<WeaponFields>): VNode {
  // Only Torrent does without a roll.
  const setSkill = (skill: string): void => {
    const others = part.effects.filter((effect) => effect !== "Torrent");
    set({ skill, effects: skill ? (part.skill ? part.effects : others) : [...others, "Torrent"] });
  };
  return (
    <>
      <div class="fields">
        <Field label="Weapons" value={part.count} onChange={(count) => set({ count })} />
        <Field
          label="Attacks each"
          value={part.attacks}
          hint="D6+1"
          onChange={(attacks) => set({ attacks })}
        />
        <Choice label="Hits on" value={part.skill} choices={rolls("", "auto")} onChange={setSkill} />
        <Field label="Strength" value={part.strength} onChange={(strength) => set({ strength })} />
        <Choice label="AP" value={part.ap} choices={AP} onChange={(ap) => set({ ap })} />
        <Field label="Damage" value={part.damage} hint="2, or D3" onChange={(damage) => set({ damage })} />
      </div>
      <Effects
        effects={part.effects}
        groups={ATTACKING}
        label="ability"
        onChange={(effects) => set({ effects })}
      />
    </>
  );
}

function Model({ part, set }: Props<ModelFields>): VNode {
  return (
    <>
      <div class="fields">
        <Field label="Models" value={part.count} onChange={(count) => set({ count })} />
        <Field label="Toughness" value={part.toughness} onChange={(toughness) => set({ toughness })} />
        <Field label="Wounds each" value={part.wounds} onChange={(wounds) => set({ wounds })} />
        <Choice
          label="Save"
          value={part.save}
          choices={rolls("7", "none")}
          onChange={(save) => set({ save })}
        />
        <Choice
          label="Invulnerable"
          value={part.invulnerable}
          choices={rolls("", "none")}
          onChange={(invulnerable) => set({ invulnerable })}
        />
        <Choice
          label="Feel No Pain"
          value={part.feel_no_pain}
          choices={rolls("", "none")}
          onChange={(roll) => set({ feel_no_pain: roll })}
        />
      </div>
      <Effects
        effects={part.effects}
        groups={DEFENDING}
        label="defence"
        onChange={(effects) => set({ effects })}
      />
    </>
  );
}

function Named({ part, set, attacks }: Props<UnitFields> & { attacks: boolean }): VNode {
  const isChanged =
    part.count !== "1" ||
    !!part.models ||
    !!part.wounds_left ||
    part.wargear.length + part.effects.length > 0;
  return (
    <details open={isChanged || undefined}>
      <summary>Losses and extras</summary>
      <div class="fields">
        <Field label="Units" value={part.count} onChange={(count) => set({ count })} />
        <Field
          label="Models"
          value={part.models}
          hint="all"
          onChange={(models) => set({ models, wounds_left: "" })}
        />
        <Field
          label="Wounds left"
          value={part.wounds_left}
          hint="all"
          onChange={(left) => set({ wounds_left: left, models: "" })}
        />
      </div>
      <Field
        label="A datasheet's wargear"
        value={part.wargear.join(",")}
        hint="its default loadout"
        onChange={(items) => set({ wargear: items ? items.split(",") : [] })}
      />
      <Effects
        effects={part.effects}
        groups={attacks ? ATTACKING : DEFENDING}
        label={attacks ? "ability" : "defence"}
        onChange={(effects) => set({ effects })}
      />
    </details>
  );
}

export function PartFields({
  part,
  attacks,
  onChange,
}: {
  part: Part;
  attacks: boolean;
  onChange: (part: Part) => void;
}): VNode {
  switch (part.kind) {
    case "weapon":
      return <Weapon part={part} set={(changes) => onChange({ ...part, ...changes })} />;
    case "model":
      return <Model part={part} set={(changes) => onChange({ ...part, ...changes })} />;
    case "unit":
      return <Named part={part} attacks={attacks} set={(changes) => onChange({ ...part, ...changes })} />;
    case "text":
      return <Field label="As written" value={part.text} onChange={(text) => onChange({ ...part, text })} />;
  }
}
