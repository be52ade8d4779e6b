// A player's corrections, carried from one reading of a list to the next.

import { reader } from "../engine/engine";
import type { List, Part, Unit } from "../generated/types";

/** With its corrections made. It fails if they do not fit. */
export async function unitsOf({ rules, source }: List, amendments = source.amendments): Promise<Unit[]> {
  const sources = [{ ...source, amendments, losses: [] }];
  const { armies } = await reader.call("survey", { rules, sources, has_datasheets: true });
  return armies.flatMap((army) => army.units);
}

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

const namesake = (units: Unit[], unit: Unit): Unit | undefined =>
  units.find((it) => it.written === unit.written);

/** Its named models and then its weapons. Several of one name are told apart by their order. */
function partsOf(unit: Unit | undefined): Map<string, Part> {
  const parts = new Map<string, Part>();
  for (const part of unit?.profile?.parts ?? []) {
    if (part.kind === "text" || !part.name) continue;
    let key = `${part.kind === "weapon" ? part.is_melee : part.kind} ${part.name}`;
    while (parts.has(key)) key += "+";
    parts.set(key, part);
  }
  return parts;
}

/** The `fresh` part, with each field that the player changed in the `old` one. */
function merged(old: Part, corrected: Part, fresh: Part): Part {
  const changes = Object.entries(corrected).filter(
    ([field, value]) => !isSame(value, Reflect.get(old, field)),
  );
  return { ...fresh, ...Object.fromEntries(changes) } as Part;
}

/** What starts each line of a correction that is set aside. */
const ASIDE = "#! ";

/** A correction that does not fit becomes a comment, so that it blocks nothing and is not lost. */
async function fitted(list: List, amendments: string): Promise<string> {
  const fits = (text: string): Promise<boolean> =>
    unitsOf(list, text).then(
      () => true,
      () => false,
    );
  if (await fits(amendments)) return amendments;
  let kept = "";
  for (const block of amendments.split(/^(?=\s*amend\b)/im))
    kept += (await fits(kept + block)) ? block : block.replace(/^(?=.)/gm, ASIDE);
  return kept;
}

export interface Carried {
  list: List;
  areAllKept: boolean;
  /** The corrected units that the new reading has changed. */
  changed: string[];
}

/** A correction holds a whole line, so the fields that the player left alone are brought up to date. */
export async function carryCorrections(old: List, list: List): Promise<Carried> {
  let amendments = await fitted(list, old.source.amendments.replaceAll(ASIDE, ""));
  const [areAllKept, changed] = [!amendments.includes(ASIDE), [] as string[]];
  const [before, corrected] = [await unitsOf(old, ""), await unitsOf(old).catch(() => [])];
  for (const unit of await unitsOf(list, "")) {
    const [was, fixed] = [namesake(before, unit), namesake(corrected, unit)];
    if (!fixed || isSame(was?.profile, fixed.profile) || isSame(was?.profile?.lines, unit.profile?.lines))
      continue;
    changed.push(unit.name);
    for (const [key, fresh] of partsOf(unit)) {
      const [from, to] = [partsOf(was).get(key), partsOf(fixed).get(key)];
      const part = from && to ? merged(from, to, fresh) : (to ?? fresh);
      const now = partsOf(namesake(await unitsOf(list, amendments), unit)).get(key);
      if (!now || isSame(now, part)) continue;
      const [source, correction] = [
        { ...list.source, amendments },
        { kind: "put" as const, part },
      ];
      amendments = await reader.call("amend", { source, rules: list.rules, owner: unit.written, correction });
    }
  }
  return { list: { ...list, source: { ...list.source, amendments } }, areAllKept, changed };
}
