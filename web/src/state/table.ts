// What is on the screen and being asked. Each tab has its own, and the next visit starts from the last.

import { computed, signal } from "@preact/signals";
import { BUILT_IN } from "../generated/builtIn";
import type { Pin, Rules } from "../generated/types";
import { Kept } from "./kept";

export type Tab = "ask" | "battle" | "field" | "armies";

/** The `.odds` text that a link carried, if it had any. */
interface Linked {
  units: string | null;
}

export interface Table {
  tab: Tab;
  rules: Rules;
  line: string;
  /** While there is one, questions use none of the player's armies. */
  linked?: Linked | null;
  /** The last question under each of the other systems. */
  otherLines?: Partial<Record<System, string>>;
  pins?: Pin[];
}

export type System = "40k" | "duel" | "rpg";

export const RULES: Record<Rules, string> = {
  "11": "40k, 11th edition",
  "10": "40k, 10th edition",
  duel: "Duel",
  rpg: "RPG",
};

export const FIRST_LINE =
  BUILT_IN.length > 0
    ? "Necrons/Immortals vs Tyranids/Termagants"
    : "10x 2 @ BS3+ S4 AP-1 D1 vs 10x T5 Sv5+ W1";

const first: Table = { tab: "ask", rules: "11", line: FIRST_LINE };

export const table = new Kept<Table>("table", first, { isShared: false });

/** This tab's own changes, which no other tab's may show through. */
const own = signal<Table | null>(null);
const now = computed(() => own.value ?? table.value);

/** Nothing is worked out until what is stored, and any link, has been read. */
export const isReady = signal(false);

/** What only the forms need waits for the first answer, or a moment, so as not to slow it. */
export const isSettled = signal(false);

export const tab = computed(() => now.value.tab);
export const rules = computed(() => now.value.rules);
export const line = computed(() => now.value.line);
export const pins = computed(() => now.value.pins ?? []);
export const linked = computed(() => now.value.linked ?? null);

/** Typing is stored once it pauses, since each write takes time from its answer. */
const PAUSE_MILLISECONDS = 600;
let storing: ReturnType<typeof setTimeout> | undefined;

export function set(changes: Partial<Table>, isTyping = false): void {
  const changed = { ...now.peek(), ...changes };
  const store = (): void => table.change(() => changed);
  // So that the browser's Back goes to the last screen, and does not leave the page.
  if (isReady.peek() && changed.tab !== tab.peek() && history.state !== changed.tab) {
    history.replaceState(tab.peek(), "");
    history.pushState(changed.tab, "");
  }
  own.value = changed;
  clearTimeout(storing);
  if (isTyping) storing = setTimeout(store, PAUSE_MILLISECONDS);
  else store();
}

addEventListener("popstate", ({ state }) => void (state && set({ tab: state as Tab })));

export const systemOf = (rules: Rules): System => (rules === "10" || rules === "11" ? "40k" : rules);

export const is40k = (rules: Rules): boolean => systemOf(rules) === "40k";

export const isInUse = (other: Rules): boolean => systemOf(other) === systemOf(rules.value);

/** Each system keeps its own question, which is the `example` until it has one. */
export function changeRules(chosen: Rules, example: string): void {
  if (isInUse(chosen)) return set({ rules: chosen });
  const otherLines = { ...now.peek().otherLines, [systemOf(rules.peek())]: line.peek() };
  set({ rules: chosen, line: otherLines[systemOf(chosen)] ?? example, otherLines, linked: null });
}
