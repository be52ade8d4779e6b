// Empty parts of a form, and changes to its lists.

import type { Form, Part, Side, Unit } from "../generated/types";

export const WEAPON: Part = {
  kind: "weapon",
  count: "1",
  name: "",
  is_melee: false,
  range: "",
  attacks: "2",
  skill: "3",
  strength: "4",
  ap: "0",
  damage: "1",
  effects: [],
};

export const MODEL: Part = {
  kind: "model",
  count: "5",
  name: "",
  toughness: "4",
  save: "3",
  invulnerable: "",
  wounds: "2",
  feel_no_pain: "",
  effects: [],
};

export const AS_PLAYED = "as played";

export const named = (name: string, effects: string[] = []): Part => ({
  kind: "unit",
  count: "1",
  name,
  wounds_left: "",
  models: "",
  wargear: [],
  effects,
});

export const sideOf = (...parts: Part[]): Side => ({ parts, in_melee: false });

export const formOf = (attacker: Side, target: Side, situation: string[] = []): Form => ({
  goal: "odds",
  attackers: [attacker],
  targets: [target],
  chance: "",
  situation,
});

export const isAsPlayed = (side: Side): boolean =>
  side.parts.some((part) => part.kind === "unit" && part.effects.includes(AS_PLAYED));

/** One of its units is enough to say it for the whole side. */
export function asPlayed(side: Side, isOn: boolean): Side {
  const last = side.parts.findLastIndex((part) => part.kind === "unit");
  const parts = side.parts.map((part, at): Part => {
    if (part.kind !== "unit") return part;
    const effects = part.effects.filter((effect) => effect !== AS_PLAYED);
    return { ...part, effects: isOn && at === last ? [...effects, AS_PLAYED] : effects };
  });
  return { ...side, parts };
}

export const leadersOf = (unit: Unit, units: Unit[]): Unit[] =>
  units.filter((other) => other.army === unit.army && other.leads?.toLowerCase() === unit.name.toLowerCase());

export const toggled = (items: string[], item: string): string[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

const WHOLE_NUMBERS = ["count", "toughness", "wounds", "models", "wounds_left"];
const ROLLS = ["attacks", "strength", "damage"];
const NEEDED = ["count", "attacks", "toughness"];

/** Whether a field could be read as something that was not meant, as `ten` could as a name. */
export function isMistake(field: string, value: string): boolean {
  if (!value.trim()) return NEEDED.includes(field);
  if (WHOLE_NUMBERS.includes(field)) return !/^\{?\s*\d+(\s*(,|\.\.)\s*\d+)*\s*\}?\s*$/.test(value.trim());
  return ROLLS.includes(field) && !/\d/.test(value);
}

export const hasMistake = (part: Part): boolean =>
  Object.entries(part).some(([field, value]) => typeof value === "string" && isMistake(field, value));
