// Two answers that are kept side by side.

import { reader } from "../engine/engine";
import { Work } from "../engine/work";
import type { Asked, Pin } from "../generated/types";
import { ask } from "./asking";
import { tell } from "./notices";
import { standingAlone } from "./survey";
import { isSettled, line, linked, pins, rules, set, tab } from "./table";

const MOST_PINS = 2;

export const pinnedAnswers = Array.from(
  { length: MOST_PINS },
  (_, at) =>
    new Work(reader, "view", () => {
      const pin = isSettled.value && tab.value === "ask" && pins.value[at];
      return pin ? { inputs: standingAlone(pin.rules, pin.units), question: pin.question } : null;
    }),
);

/** A third takes the place of the oldest. */
export async function pin(asked: Asked, title: string): Promise<void> {
  const typed = linked.value ? { title } : { title, line: line.value };
  const added = {
    ...(await reader.call("carried", asked)),
    rules: asked.inputs.rules ?? rules.value,
    ...typed,
  };
  const before = pins.value;
  const all = [...before.filter((it) => JSON.stringify(it) !== JSON.stringify(added)), added];
  set({ pins: all.slice(-MOST_PINS) });
  if (all.length > MOST_PINS) {
    tell("This pin took the place of the oldest.", { label: "Undo", run: () => set({ pins: before }) });
  }
}

/** Those that are here stay, and the others take any room that is left. */
export function addPins(others: Pin[]): void {
  const isNew = (pin: Pin): boolean =>
    pins.value.every((it) => it.question !== pin.question || it.units !== pin.units);
  set({ pins: [...pins.value, ...others.filter(isNew)].slice(0, MOST_PINS) });
}

/** Its units are only for its own answer, so that no later question is given them unawares. */
export function askAgain(pinned: Pin): void {
  if (pinned.line) ask(pinned.line, pinned.rules);
  else ask(pinned.question, pinned.rules, pinned.units);
}

export function unpin(at: number): void {
  set({ pins: pins.value.toSpliced(at, 1) });
}
