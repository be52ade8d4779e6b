// One question: its line, its form and its answer, kept in step.

import { batch, computed, effect, signal } from "@preact/signals";
import { reader, solver } from "../engine/engine";
import { Work } from "../engine/work";
import type { Asked, Form, Rules } from "../generated/types";
import { leaveLink } from "./link";
import { hasMistake } from "./parts";
import { inputsInView } from "./standing";
import { isReady, isSettled, line, rules, set, tab, type Table } from "./table";

/** None, if the line does not fit one. */
export const form = signal<Form | null>(null);

/** The line that the form wrote or last agreed with. It is not read back, which would change a field under the player's thumb. */
const written = signal<string | null>(null);

/** The line then waits, and has no answer. */
export const hasBadField = computed(
  () =>
    written.value === line.value &&
    [...(form.value?.attackers ?? []), ...(form.value?.targets ?? [])].some((side) =>
      side.parts.some(hasMistake),
    ),
);

export const asked = computed<Asked | null>(() =>
  isReady.value && tab.value === "ask" && line.value.trim() && !hasBadField.value
    ? { inputs: inputsInView.value, question: line.value }
    : null,
);

export const answer = new Work(solver, "view", () => asked.value);

/** The line is read for the form once its answer has come, or is slow to, so that the two do not compete. */
const PATIENCE_MILLISECONDS = 300;
const isSlow = signal(false);

effect(() => {
  isSlow.value = false;
  if (!asked.value) return;
  const timer = setTimeout(() => (isSlow.value = true), PATIENCE_MILLISECONDS);
  return () => clearTimeout(timer);
});

export const reading = new Work(reader, "read", () =>
  answer.status.value !== "busy" || isSlow.value ? asked.value : null,
);

effect(() => {
  if (isReady.value && (!asked.value || answer.status.value !== "busy" || isSlow.value))
    isSettled.value = true;
});

effect(() => {
  const read = reading.fresh;
  if (read?.is_readable && line.peek() !== written.peek()) form.value = read.form;
});

/** While the typed line has a mistake, the form is of an earlier one, and must not write over it. */
export const isFormBehind = computed(
  () => line.value !== written.value && !!asked.value && reading.output.value?.is_readable === false,
);

/** A form's line is dropped if anything else has changed the question while it was being written. */
let changes = 0;

function change(text: string, isOfForm: boolean, more?: Partial<Table>): void {
  changes++;
  leaveLink();
  batch(() => {
    written.value = isOfForm ? text : null;
    set({ line: text, ...more }, !isOfForm && !more);
  });
}

export function type(text: string): void {
  change(text, false);
}

export async function fill(filled: Form): Promise<void> {
  const own = ++changes;
  batch(() => ([form.value, written.value] = [filled, line.peek()]));
  if (hasBadField.peek()) return;
  const text = await reader.call("line", filled);
  if (changes === own) change(text, true);
}

/** Goes to a question about the player's own armies, or about some `units` alone. */
export function ask(text: string, under: Rules = rules.peek(), units?: string): void {
  change(text, false, { tab: "ask", rules: under, linked: units === undefined ? null : { units } });
  scrollTo(0, 0);
}
