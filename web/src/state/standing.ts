// The armies of the game as they now stand.

import { computed } from "@preact/signals";
import { reader } from "../engine/engine";
import { Work } from "../engine/work";
import type { Army, Inputs, Loss, Side, Unit } from "../generated/types";
import { SEATS, STANDARD_TARGETS, armyIn, game, lineup, ours, theirs, type Seat } from "./game";
import { WEAPON, formOf, leadersOf, named, sideOf } from "./parts";
import { ofLink, survey } from "./survey";
import { is40k, rules, tab } from "./table";

export const surveyed = (seat: Seat): Army | undefined =>
  survey.status.value === "failed"
    ? undefined
    : survey.output.value?.armies.find((army) => army.name === armyIn(seat)?.name);

/** A name with all the switches of its side on it. */
export function sideNamed(seat: Seat, ...names: string[]): Side {
  return sideOf(...names.map((name) => named(name, game.value[seat].switches)));
}

export function wholeSide(seat: Seat): Side {
  const army = armyIn(seat);
  return army ? sideNamed(seat, army.written) : sideOf(named(STANDARD_TARGETS));
}

const entryOf = <T>(unit: Unit, all: [string, T][] = []): T | undefined =>
  all.find(([name]) => name === unit.name)?.[1];

/** The wounds that a hurt unit has left. If its list has changed since, it has still lost the same models and wounds. */
function hurt(seat: Seat, unit: Unit): number | undefined {
  const player = game.value[seat];
  const [left, then, now] = [
    entryOf(unit, player.wounds_left),
    entryOf(unit, player.strengths),
    unit.profile?.strengths,
  ];
  if (!left || !then?.length || !now?.length) return left;
  const slain = then.filter((wounds) => wounds >= left).slice(1).length;
  const [lost, last] = [(then.at(-1 - slain) ?? 0) - left, Math.max(0, now.length - 1 - slain)];
  return Math.max((now[last - 1] ?? 0) + 1, (now[last] ?? 0) - lost);
}

/** A new export of a list may lack a unit that was hurt. */
function lossesOf(seat: Seat, isKept: (loss: Loss, unit: Unit | undefined) => boolean): Loss[] {
  const army = armyIn(seat)?.name ?? "";
  const units = survey.fresh?.armies.find(({ name }) => name === army)?.units;
  return game.value[seat].wounds_left.flatMap(([name, left]) => {
    const unit = units?.find((it) => it.name === name);
    const loss = { army, unit: name, wounds_left: (unit && hurt(seat, unit)) ?? left };
    return (unit || !units) && isKept(loss, unit) ? [loss] : [];
  });
}

function withLosses(isKept: (loss: Loss, unit: Unit | undefined) => boolean): Inputs {
  const { sources, mirror } = lineup.value;
  const [us, them] = [lossesOf("ours", isKept), lossesOf("theirs", isKept)];
  const of = (name: string): Loss[] => [
    ...(name === ours.value?.list.source.name ? us : []),
    ...(name === theirs.value?.list.source.name && !mirror ? them : []),
  ];
  return {
    ...lineup.value,
    sources: sources.map((source) => ({ ...source, losses: of(source.name) })),
    ...(mirror && { mirror: { ...mirror, losses: them } }),
  };
}

const isDestroyed = (seat: Seat, unit: Unit): boolean =>
  game.value[seat].wounds_left.some(([name, left]) => name === unit.name && left === 0);

export const standing = (seat: Seat): Unit[] =>
  surveyed(seat)?.units.filter((unit) => !isDestroyed(seat, unit)) ?? [];

export const wipedOut = computed(() => SEATS.filter((seat) => surveyed(seat) && standing(seat).length === 0));

/** A leader or a switch may give a unit more Wounds, so they are counted as an attack would find them. */
const strengths = new Work(reader, "strengths", () => {
  const seats = SEATS.filter((seat) => standing(seat).length > 0);
  if (tab.value !== "battle" || !is40k(rules.value) || seats.length === 0) return null;
  return {
    inputs: withLosses((loss) => loss.wounds_left === 0),
    question: seats.map((seat) => formOf(sideOf(WEAPON), wholeSide(seat), game.value.situation)),
  };
});

/** The wounds that it has with one model left, with two, and so on. */
export const strengthsOf = (unit: Unit): number[] =>
  strengths.output.value?.[unit.written] ?? unit.profile?.strengths ?? [];

/** A unit with no Wounds is either there or not. */
export const fullWounds = (unit: Unit): number => strengthsOf(unit).at(-1) ?? 1;

export function woundsLeft(seat: Seat, unit: Unit): number {
  return Math.min(hurt(seat, unit) ?? Infinity, fullWounds(unit));
}

/** A unit is whole if it has more left than it now can, as when a switch that gave it Wounds is turned off. */
export const inputs = computed(() =>
  withLosses(({ wounds_left }, unit) => {
    const full = unit && strengths.fresh?.[unit.written]?.at(-1);
    return wounds_left < (full ?? Infinity);
  }),
);

export const inputsInView = computed(() => ofLink.value ?? inputs.value);

/** Each unit with its leaders. */
export function groupsOf(seat: Seat): Unit[][] {
  const units = surveyed(seat)?.units ?? [];
  const leaders = new Set(units.flatMap((unit) => leadersOf(unit, units)));
  return units.filter((unit) => !leaders.has(unit)).map((unit) => [unit, ...leadersOf(unit, units)]);
}
