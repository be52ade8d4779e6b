// The units that a side of the form can be.

import { computed } from "@preact/signals";
import type { Part, Side, Unit } from "../../generated/types";
import { MODEL, WEAPON, asPlayed, isAsPlayed, leadersOf, named } from "../../state/parts";
import { inputsInView } from "../../state/standing";
import { survey } from "../../state/survey";

/** No name can be this. It stands for stats that are typed in. */
export const TYPED = "";

/** Each army in play, with the units that it has left. */
export const armies = computed(() => {
  const { sources, mirror } = inputsInView.value;
  const losses = [...sources, mirror].flatMap((source) => source?.losses ?? []);
  return (survey.output.value?.armies ?? []).map((army) => {
    const stands = ({ name }: Unit): boolean =>
      !losses.some((loss) => loss.army === army.name && loss.unit === name && loss.wounds_left === 0);
    return { title: army.name, units: army.units.filter(stands) };
  });
});

/** Those in its list that still stand. */
export function leadersInList(name: string): Unit[] {
  const units = armies.value.flatMap((army) => army.units);
  const unit = units.find((it) => it.short === name);
  return unit ? leadersOf(unit, units) : [];
}

export const isMelee = (side: Side): boolean =>
  side.in_melee || side.parts.some((part) => part.kind === "weapon" && part.is_melee);

export const inPhase = (parts: Part[], is_melee: boolean): Side => ({
  parts: parts.map((part) => (part.kind === "weapon" ? { ...part, is_melee } : part)),
  in_melee: is_melee && parts.some((part) => part.kind === "unit"),
});

/** The first part says who the side is, so choosing it starts afresh, with that unit's leaders. */
export function withChosen(side: Side, attacks: boolean, at: number, name: string): Side {
  const chosen = name === TYPED ? (attacks ? WEAPON : MODEL) : named(name);
  const leaders = leadersInList(name).map((leader) => named(leader.short));
  const parts = at === 0 ? [chosen, ...leaders] : side.parts.with(at, chosen);
  return asPlayed(inPhase(parts, isMelee(side)), isAsPlayed(side));
}
