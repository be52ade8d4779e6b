import type { VNode } from "preact";
import type { Part, Side } from "../../generated/types";
import { reading } from "../../state/asking";
import { MODEL, WEAPON, asPlayed, isAsPlayed } from "../../state/parts";
import { survey } from "../../state/survey";
import { Toggle } from "../common/Fields";
import { PartFields } from "../common/PartFields";
import { TYPED, armies, inPhase, isMelee, withChosen } from "./choosing";
import { UnitTaps } from "./UnitTaps";

function Who(props: {
  label: string;
  part: Part;
  attacks: boolean;
  onChoose: (name: string) => void;
}): VNode {
  const { part, attacks } = props;
  const value = part.kind === "unit" ? part.name : TYPED;
  const standard = attacks ? [] : (survey.output.value?.standard_targets ?? []);
  const inPlay = armies.value.flatMap((army) => army.units.map((unit) => unit.short));
  const isListed = [TYPED, ...standard, ...inPlay].includes(value);
  const typed = part.kind !== "unit" && part.kind !== "text" && part.name;
  return (
    <select
      class="who"
      aria-label={props.label}
      value={value}
      onChange={(event) => props.onChoose(event.currentTarget.value)}
    >
      <option value={TYPED}>{typed || "Stats that I type"}</option>
      {!isListed && <option value={value}>{value.replaceAll('"', "")}</option>}
      {(attacks ? armies.value : armies.value.toReversed()).map((group) => (
        <optgroup key={group.title} label={group.title}>
          {group.units.map((unit) => (
            <option key={unit.short} value={unit.short}>
              {unit.name}
            </option>
          ))}
        </optgroup>
      ))}
      {standard.length > 0 && (
        <optgroup label="Standard targets">
          {standard.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

interface Props {
  label: string;
  side: Side;
  attacks: boolean;
  isOnly: boolean;
  onChange: (side: Side) => void;
}

export function SideFields({ label, side, attacks, isOnly, onChange }: Props): VNode {
  const { parts } = side;
  const standard = survey.output.value?.standard_targets ?? [];
  const fresh = attacks ? WEAPON : MODEL;
  const units = reading.output.value?.units[attacks ? 0 : 1] ?? {};
  // The library writes a name as briefly as it can, which may be without its faction.
  const unitCalled = (name: string) =>
    units[name] ?? units[name.slice(name.indexOf("/") + 1)] ?? units[name.replaceAll('"', "")];
  return (
    <div class="side">
      {parts.map((part, at) => (
        <div key={at} class="part">
          <div class="row">
            <Who
              label={at === 0 ? label : `${label}, part ${at + 1}`}
              part={part}
              attacks={attacks}
              onChoose={(name) => onChange(withChosen(side, attacks, at, name))}
            />
            {(parts.length > 1 || !isOnly) && (
              <button
                class="quiet"
                aria-label={`Take out part ${at + 1} of ${label}`}
                onClick={() => onChange({ ...side, parts: parts.toSpliced(at, 1) })}
              >
                ×
              </button>
            )}
          </div>
          {part.kind === "unit" && (
            <UnitTaps
              part={part}
              unit={unitCalled(part.name)}
              side={side}
              at={at}
              attacks={attacks}
              onChange={(changed) => onChange(asPlayed({ ...side, parts: changed }, isAsPlayed(side)))}
            />
          )}
          <PartFields
            part={part}
            attacks={attacks}
            onChange={(changed) => onChange({ ...side, parts: parts.with(at, changed) })}
          />
        </div>
      ))}
      <div class="chips">
        {attacks && (
          <Toggle
            label="in melee"
            isOn={isMelee(side)}
            onFlip={() => onChange(inPhase(parts, !isMelee(side)))}
          />
        )}
        {parts.some((part) => part.kind === "unit" && !standard.includes(part.name)) && (
          <Toggle
            label={`${label} as played`}
            isOn={isAsPlayed(side)}
            onFlip={() => onChange(asPlayed(side, !isAsPlayed(side)))}
          />
        )}
        <button
          class="quiet"
          onClick={() => onChange({ ...side, parts: [...parts, ...inPhase([fresh], isMelee(side)).parts] })}
        >
          + {attacks ? "weapon" : "model"} or leader
        </button>
      </div>
    </div>
  );
}
