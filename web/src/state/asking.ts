// One question: its line, its form and its answer, kept in step.

import { computed, effect, signal } from "@preact/signals";
import { reader, solver } from "../engine/engine";
import { Work } from "../engine/work";
import type { Asked, Form, Rules } from "../generated/types";
import { carried, leaveLink } from "./link";
import { deskInView } from "./survey";
import { line, rules, set, tab } from "./table";

export const asked = computed<Asked | null>(() =>
  tab.value === "ask" && line.value.trim() ? { desk: deskInView.value, text: line.value } : null,
);

export const answer = new Work(solver, "view", () => asked.value);
export const reading = new Work(reader, "read", () => asked.value);

/** None, if the line does not fit one. */
export const form = signal<Form | null>(null);

/** The form's own line is not read back into it, which would change a field under the player's thumb. */
let written: string | null = null;

effect(() => {
  const read = reading.fresh;
  if (read?.is_readable && line.peek() !== written) form.value = read.form;
});

export function type(text: string): void {
  written = null;
  leaveLink();
  set({ line: text });
}

export async function fill(filled: Form): Promise<void> {
  [form.value, written] = [filled, line.peek()];
  const text = await reader.call("lines", [filled]);
  if (form.peek() !== filled) return;
  written = text;
  leaveLink();
  set({ line: text });
}

/** Goes to a question about the player's own armies. */
export function ask(text: string, under: Rules = rules.peek()): void {
  [carried.value, written] = [null, null];
  leaveLink();
  set({ tab: "ask", line: text, rules: under });
  scrollTo(0, 0);
}
