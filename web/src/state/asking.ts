// One question: its line, its form and its answer, kept in step.

import { computed, effect, signal } from "@preact/signals";
import { reader, solver } from "../engine/engine";
import { Work } from "../engine/work";
import type { Asked, Form, Rules } from "../generated/types";
import { leaveLink } from "./link";
import { inputsInView } from "./standing";
import { isReady, isSettled, line, rules, set, tab } from "./table";

export const asked = computed<Asked | null>(() =>
  isReady.value && tab.value === "ask" && line.value.trim()
    ? { inputs: inputsInView.value, text: line.value }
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

/** None, if the line does not fit one. */
export const form = signal<Form | null>(null);

/** The form's own line is not read back into it, which would change a field under the player's thumb. */
let written: string | null = null;

effect(() => {
  const read = reading.fresh;
  if (read?.is_readable && line.peek() !== written) form.value = read.form;
});

/** A form's line is dropped if anything else has changed the question while it was being written. */
let changes = 0;

export function type(text: string): void {
  [written, changes] = [null, changes + 1];
  leaveLink();
  set({ line: text });
}

export async function fill(filled: Form): Promise<void> {
  [form.value, written] = [filled, line.peek()];
  const own = ++changes;
  const text = await reader.call("lines", [filled]);
  if (changes !== own) return;
  written = text;
  leaveLink();
  set({ line: text });
}

/** Goes to a question about the player's own armies. */
export function ask(text: string, under: Rules = rules.peek()): void {
  [written, changes] = [null, changes + 1];
  leaveLink();
  set({ tab: "ask", line: text, rules: under, linked: null });
  scrollTo(0, 0);
}
