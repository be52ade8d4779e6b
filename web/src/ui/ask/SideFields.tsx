import { computed } from "@preact/signals";
import type { VNode } from "preact";
import type { Part, Side } from "../../generated/types";
import { MODEL, WEAPON, asPlayed, isAsPlayed, leadersOf, named } from "../../state/parts";
import { inputsInView } from "../../state/standing";
import { datasheetNames, survey, units } from "../../state/survey";
import { Toggle } from "../common/Fields";
import { PartFields } from "../common/PartFields";
import { Search } from "./Search";

/** No name can be this. */
const TYPED = "";

const groups = computed(() => {
  const { sources, mirror } = inputsInView.value;
  const losses = [...sources, mirror].flatMap((source) => source?.losses ?? []);
  const armies = (survey.output.value?.armies ?? []).map((army) => {
    const stands = (name: string): boolean =>
      !losses.some((loss) => loss.army === army.name && loss.unit === name && loss.wounds_left === 0);
    return { title: army.name, units: army.units.filter((unit) => stands(unit.name)) };
  });
  return armies.map(({ title, units }) => ({ title, units, names: units.map((unit) => unit.short) }));
});

const names = computed(() => [...groups.value.flatMap((group) => group.names), ...datasheetNames.value]);

function Who(props: {
  label: string;
  part: Part;
  attacks: boolean;
  onChoose: (name: string) => void;
}): VNode {
  const { part, attacks } = props;
  const value = part.kind === "unit" ? part.name : TYPED;
  const standard = attacks ? [] : (survey.output.value?.standard_targets ?? []);
  const isListed = [[TYPED], standard, ...groups.value.map((group) => group.names)].some((names) =>
    names.includes(value),
  );
  const typed = part.kind !== "unit" && part.kind !== "text" && part.name;
  return (
    <select
      aria-label={props.label}
      value={value}
      onChange={(event) => props.onChoose(event.currentTarget.value)}
    >
      <option value={TYPED}>{typed || "Stats below (or pick a unit)"}</option>
      {!isListed && <option>{value}</option>}
      {(attacks ? groups.value : groups.value.toReversed()).map((group) => (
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

/** A unit comes with those of its leaders that still stand. */
function withLeaders(name: string): Part[] {
  const unit = units.value.find((unit) => unit.short === name);
  const leaders = unit
    ? leadersOf(
        unit,
        groups.value.flatMap((group) => group.units),
      )
    : [];
  return [name, ...leaders.map((leader) => leader.short)].map((short) => named(short));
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
  const isMelee = side.in_melee || parts.some((part) => part.kind === "weapon" && part.is_melee);
  const inPhase = (parts: Part[], is_melee: boolean): Side => ({
    parts: parts.map((part) => (part.kind === "weapon" ? { ...part, is_melee } : part)),
    in_melee: is_melee && parts.some((part) => part.kind === "unit"),
  });
  // The first part says who the side is, so choosing it starts afresh.
  const choose = (at: number, name: string): void => {
    const chosen = name === TYPED ? [fresh] : withLeaders(name);
    const changed = inPhase(at === 0 ? chosen : parts.with(at, chosen[0] ?? fresh), isMelee);
    onChange(asPlayed(changed, isAsPlayed(side)));
  };
  return (
    <div class="side">
      <Search
        label={`Search for a unit, as ${label.toLowerCase()}`}
        names={names.value}
        onChoose={(name) => choose(0, name)}
      />
      {parts.map((part, at) => (
        <div key={at} class="part">
          <div class="row">
            <Who
              label={at === 0 ? label : `${label}, part ${at + 1}`}
              part={part}
              attacks={attacks}
              onChoose={(name) => choose(at, name)}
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
          <PartFields
            part={part}
            attacks={attacks}
            onChange={(changed) => onChange({ ...side, parts: parts.with(at, changed) })}
          />
        </div>
      ))}
      <div class="chips">
        {attacks && (
          <Toggle label="in melee" isOn={isMelee} onFlip={() => onChange(inPhase(parts, !isMelee))} />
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
          onClick={() => onChange({ ...side, parts: [...parts, ...inPhase([fresh], isMelee).parts] })}
        >
          + {attacks ? "weapon" : "model"} or leader
        </button>
      </div>
    </div>
  );
}
