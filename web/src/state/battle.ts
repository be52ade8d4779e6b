// Two armies face to face, the unit that has been picked, and the one matchup that is open in detail.

import { batch, computed, signal } from "@preact/signals";
import { reader, solver } from "../engine/engine";
import { Work } from "../engine/work";
import type { Asked, Form, Inputs, Unit } from "../generated/types";
import { armyIn, game, other, ours, theirs, type Seat } from "./game";
import { formOf } from "./parts";
import { groupsOf, inputs, sideNamed, standing, wholeSide, wipedOut } from "./standing";
import { is40k, rules, tab } from "./table";

const PAGES = ["Units", "Plan", "Briefing", "Grids", "Notes"] as const;
export type Page = (typeof PAGES)[number];

export const pages = computed(() =>
  PAGES.filter((it) => is40k(rules.value) || (it !== "Units" && it !== "Plan")),
);

export const chosen = signal<Page>("Units");
export const page = computed(() => (pages.value.includes(chosen.value) ? chosen.value : "Briefing"));
export const hasSheet = computed(() => page.value !== "Units" && page.value !== "Plan" && canMeet.value);

/** Some forms, with their answer. */
export class Question {
  readonly asked;
  readonly answer;

  constructor(view: "view" | "grids", forms: () => Form[] | null) {
    this.asked = computed<Asked | null>(() => {
      const question = tab.value === "battle" && forms();
      return question ? { inputs: inputs.value, question } : null;
    });
    this.answer = new Work(solver, view, () => this.asked.value);
  }
}

export const canMeet = computed(
  () => !!ours.value && (!!theirs.value || is40k(rules.value)) && wipedOut.value.length === 0,
);

export const meeting = (seat: Seat): Form =>
  formOf(wholeSide(seat), wholeSide(other(seat)), game.value.situation);

export const battle = new Question("view", () => {
  if (!hasSheet.value) return null;
  // In the RPG system, a side may have only attacks or only defences.
  const isBothWays = theirs.value && armyIn("theirs")?.name !== armyIn("ours")?.name && rules.value !== "rpg";
  return isBothWays ? [meeting("ours"), meeting("theirs")] : [meeting("ours")];
});

/** By the name of the unit that its leaders have joined. */
export const picked = signal<{ seat: Seat; name: string } | null>(null);

const isArmed = (unit: Unit): boolean => !!unit.profile?.parts.some((part) => part.kind !== "model");

/** The picked unit's attacks on the other army, or that army's on it. Only these are worked out. */
function ofPicked(attacks: boolean): Form[] | null {
  if (!picked.value || !canMeet.value || page.value !== "Units") return null;
  const { seat, name } = picked.value;
  const group = groupsOf(seat).find(([first]) => first?.name === name) ?? [];
  const living = group.filter((unit) => standing(seat).includes(unit));
  if (living.length === 0 || !(attacks ? living : standing(other(seat))).some(isArmed)) return null;
  const [unit, army] = [sideNamed(seat, ...living.map(({ written }) => written)), wholeSide(other(seat))];
  return [attacks ? formOf(unit, army, game.value.situation) : formOf(army, unit, game.value.situation)];
}

/** What our side can do comes first, whichever side the unit is on. */
export const forUs = computed(() => ofPicked(picked.value?.seat === "ours"));
export const forThem = computed(() => ofPicked(picked.value?.seat === "theirs"));
export const ourAttacks = new Question("grids", () => forUs.value);
export const theirAttacks = new Question("grids", () => forThem.value);

export const openLine = signal<string | null>(null);

/** The lists that it is about, unless they are those of the game. */
export const openLists = signal<Inputs | null>(null);

export const openAsked = computed<Asked | null>(() =>
  openLine.value === null ? null : { inputs: openLists.value ?? inputs.value, question: openLine.value },
);

export const opened = new Work(solver, "view", () => openAsked.value);
export const openedReading = new Work(reader, "read", () => openAsked.value);

/** One that is opened from another is about the same `lists`. */
export function open(question: string, lists: Inputs | null = null): void {
  batch(() => {
    if (openLine.peek() === null) {
      openLists.value = lists;
      opened.output.value = null;
      opened.retry();
    }
    openLine.value = question;
  });
}

// Back leaves the screen that it was opened from.
addEventListener("popstate", () => (openLine.value = null));
