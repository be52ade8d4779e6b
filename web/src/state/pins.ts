// Two answers that are kept side by side.

import { reader } from "../engine/engine";
import { Work } from "../engine/work";
import type { Asked } from "../generated/types";
import { standingAlone } from "./survey";
import { isSettled, pins, rules, set, tab } from "./table";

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
export async function pin(asked: Asked): Promise<void> {
  const added = { ...(await reader.call("carried", asked)), rules: asked.inputs.rules ?? rules.value };
  const others = pins.value.filter((it) => JSON.stringify(it) !== JSON.stringify(added));
  set({ pins: [...others, added].slice(-MOST_PINS) });
}

export function unpin(at: number): void {
  set({ pins: pins.value.toSpliced(at, 1) });
}
