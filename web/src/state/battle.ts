// Two armies face to face, and the one matchup that is open in detail.

import { computed, signal } from "@preact/signals";
import { reader, solver } from "../engine/engine";
import { Work } from "../engine/work";
import type { Asked, Form, Goal, Side } from "../generated/types";
import { ask } from "./asking";
import { AS_PLAYED, formOf, named, sideOf } from "./parts";
import {
  STANDARD_TARGETS,
  inputs,
  is40k,
  ours,
  played,
  rules,
  situation,
  tab,
  theirs,
  type Fielded,
} from "./table";

export const PAGES = ["Briefing", "Grids", "Losses", "Notes"] as const;
export type Page = (typeof PAGES)[number];

export const chosen = signal<Page>("Briefing");
export const page = computed(() =>
  chosen.value === "Losses" && !is40k(rules.value) ? "Briefing" : chosen.value,
);

const forms = computed<Form[] | null>(() => {
  if (!ours.value) return null;
  const side = ({ army, key }: Fielded): Side =>
    sideOf(named(army.written, is40k(rules.value) && played.value.includes(key) ? [AS_PLAYED] : []));
  const [us, them] = [side(ours.value), theirs.value ? side(theirs.value) : sideOf(named(STANDARD_TARGETS))];
  const forth = formOf(us, them, situation.value);
  return theirs.value && theirs.value.key !== ours.value.key
    ? [forth, formOf(them, us, situation.value)]
    : [forth];
});

const lines = new Work(reader, "lines", () => (tab.value === "battle" ? forms.value : null));

export const battleAsked = computed<Asked | null>(() =>
  page.value !== "Losses" && lines.fresh ? { inputs: inputs.value, text: lines.fresh } : null,
);

export const battle = new Work(solver, "view", () => battleAsked.value);

export const openLine = signal<string | null>(null);

export const openAsked = computed<Asked | null>(() =>
  openLine.value === null ? null : { inputs: inputs.value, text: openLine.value },
);

export const opened = new Work(solver, "view", () => openAsked.value);
export const openedReading = new Work(reader, "read", () => openAsked.value);

export function open(question: string): void {
  if (openLine.peek() === null && opened.output.peek()) {
    opened.output.value = null;
    opened.retry();
  }
  openLine.value = question;
}

/** Asks it of our whole army against theirs. */
export async function decide(goal: Goal, inMelee: boolean): Promise<void> {
  const form = forms.value?.[0];
  if (!form) return;
  const attackers = form.attackers.map((side) => ({ ...side, in_melee: inMelee }));
  ask(await reader.call("lines", [{ ...form, goal, attackers }]));
}
