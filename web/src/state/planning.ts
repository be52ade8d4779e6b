// One side's plan for a phase, with its Command Points and what it has been told of the table.

import { computed, signal } from "@preact/signals";
import type { Gap, Pair } from "../generated/types";
import { Question, canMeet, meeting, page } from "./battle";
import { armyIn, game, other, setGaps, theirs, type Seat } from "./game";
import { standing } from "./standing";

const chosenSeat = signal<Seat>("ours");

/** The standard targets make no plans. */
export const planner = computed(() => (theirs.value ? chosenSeat.value : "ours"));
export const planFor = (seat: Seat): void => void (chosenSeat.value = seat);
export const inMelee = signal(false);

export const commandPoints = (seat: Seat): number => game.value[seat].command_points ?? 0;

const written = (seat: Seat, name: string | null): string | undefined =>
  name === null ? armyIn(seat)?.written : standing(seat).find((unit) => unit.name === name)?.written;

/** Those between units that are still there. One for the whole army comes first, so that a unit's own beats it. */
export const gaps = computed(() =>
  (game.value[planner.value].gaps ?? [])
    .filter((gap) => written(planner.value, gap.attacker) && written(other(planner.value), gap.target))
    .toSorted((one, next) => Number(one.attacker !== null) - Number(next.attacker !== null)),
);

export const gapBetween = (attacker: string | null, target: string): Gap | undefined =>
  gaps.value.find((gap) => gap.attacker === attacker && gap.target === target);

/** With `undefined`, they are taken to be in reach again. */
export function setGap(attacker: string | null, target: string, inches: Gap["inches"] | undefined): void {
  const others = gaps.value.filter((gap) => gap !== gapBetween(attacker, target));
  setGaps(planner.value, inches === undefined ? others : [...others, { attacker, target, inches }]);
}

const pairOf = (gap: Gap): Pair => ({
  attacker: written(planner.value, gap.attacker) ?? "",
  target: written(other(planner.value), gap.target) ?? "",
  distance: String(gap.inches ?? ""),
});

export const plan = new Question("view", () => {
  if (page.value !== "Plan" || !canMeet.value) return null;
  const form = meeting(planner.value);
  return [
    {
      ...form,
      goal: "plan",
      attackers: form.attackers.map((side) => ({ ...side, in_melee: inMelee.value })),
      situation: [`${commandPoints(planner.value)} CP`, ...form.situation],
      pairs: gaps.value.map(pairOf),
    },
  ];
});
