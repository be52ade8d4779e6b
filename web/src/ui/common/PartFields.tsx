import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ModelFields, Part, UnitFields, WeaponFields } from "../../generated/types";
import { game, hasBegun } from "../../state/game";
import { AS_PLAYED } from "../../state/parts";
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
        <Field label="Weapons" name="count" value={part.count} onChange={(count) => set({ count })} />
        <Field
          label="Attacks each"
          name="attacks"
          value={part.attacks}
          hint="D6+1"
          onChange={(attacks) => set({ attacks })}
        />
        <Choice label="Hits on" value={part.skill} choices={rolls("", "auto")} onChange={setSkill} />
        <Field
          label="Strength"
          name="strength"
          value={part.strength}
          onChange={(strength) => set({ strength })}
        />
        <Choice label="AP" value={part.ap} choices={AP} onChange={(ap) => set({ ap })} />
        <Field
          label="Damage"
          name="damage"
          value={part.damage}
          hint="2, or D3"
          onChange={(damage) => set({ damage })}
        />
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
        <Field label="Models" name="count" value={part.count} onChange={(count) => set({ count })} />
        <Field
          label="Toughness"
          name="toughness"
          value={part.toughness}
          onChange={(toughness) => set({ toughness })}
        />
        <Field label="Wounds each" name="wounds" value={part.wounds} onChange={(wounds) => set({ wounds })} />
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
  // It opens if it hides something, and is then the player's to close.
  const hides = part.count !== "1" || !!part.wounds_left || part.effects.some((it) => it !== AS_PLAYED);
  const [isOpen, setOpen] = useState(hides);
  const rest = hasBegun(game.value) ? "as it is" : "all";
  useEffect(() => void (hides && setOpen(true)), [hides]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Losses and extras{part.models && <small> {part.models} models</small>}</summary>
      <div class="fields">
        <Field label="Units" name="count" value={part.count} onChange={(count) => set({ count })} />
        <Field
          label="Models"
          name="models"
          value={part.models}
          hint={rest}
          onChange={(models) => set({ models, wounds_left: "" })}
        />
        <Field
          label="Wounds left"
          name="wounds_left"
          value={part.wounds_left}
          hint={rest}
          onChange={(left) => set({ wounds_left: left, models: "" })}
        />
      </div>
      <Field
        label="Wargear, with any counts"
        name="wargear"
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
      return (
        <Field
          label="As written"
          name="text"
          value={part.text}
          onChange={(text) => onChange({ ...part, text })}
        />
      );
  }
}
