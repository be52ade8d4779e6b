// What is being played and asked. Each tab has its own, and the next visit starts from the last.

import { computed, signal } from "@preact/signals";
import type { ArmyName, Inputs, List, Rules } from "../generated/types";
import { Kept } from "./kept";
import { storedLists } from "./lists";

export type Tab = "ask" | "battle" | "armies";
export type Seat = "ours" | "theirs";

export interface Fielded {
  list: List;
  army: ArmyName;
  key: string;
}

interface Table {
  tab: Tab;
  rules: Rules;
  line: string;
  /** The keys of the armies in play. */
  ours: string;
  theirs: string;
  situation: string[];
  /** The keys of the armies that are as played. An older page stored none. */
  played?: string[];
}

export const STANDARD_TARGETS = "standard targets";

export const RULES: Record<Rules, string> = {
  "11": "40k, 11th edition",
  "10": "40k, 10th edition",
  duel: "Duel",
  rpg: "RPG",
};

const FIRST_LINE = "10x 2 @ BS3+ S4 AP-1 D1 vs 10x T5 Sv5+ W1";

const first: Table = { tab: "ask", rules: "11", line: FIRST_LINE, ours: "", theirs: "", situation: [] };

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
export const situation = computed(() => now.value.situation);

/** Typing is stored once it pauses, since each write takes time from its answer. */
const PAUSE_MILLISECONDS = 600;
let storing: ReturnType<typeof setTimeout> | undefined;

export function set(changes: Partial<Table>): void {
  const changed = { ...now.peek(), ...changes };
  const store = (): void => table.change(() => changed);
  own.value = changed;
  clearTimeout(storing);
  if (Object.keys(changes).join() === "line") storing = setTimeout(store, PAUSE_MILLISECONDS);
  else store();
}

export const is40k = (rules: Rules): boolean => rules === "10" || rules === "11";

export const armiesOf = (list: List): Fielded[] =>
  list.armies.map((army) => ({ list, army, key: JSON.stringify([list.id, army.name]) }));

/** Those that the chosen rules can play. */
export const playable = computed(() =>
  storedLists.value.lists
    .filter((list) => list.rules === rules.value || (is40k(list.rules) && is40k(rules.value)))
    .flatMap(armiesOf),
);

export const ours = computed(
  () => playable.value.find(({ key }) => key === now.value.ours) ?? playable.value[0],
);

/** Without them, our army meets the standard targets. */
export const theirs = computed(() => {
  if (now.value.theirs === STANDARD_TARGETS && is40k(rules.value)) return undefined;
  const chosen = playable.value.find(({ key }) => key === now.value.theirs);
  const other = playable.value.find(({ key }) => key !== ours.value?.key);
  return chosen ?? other ?? (is40k(rules.value) ? undefined : ours.value);
});

export function seat(seat: Seat, army: Fielded | undefined): void {
  const seated = { ours: ours.value?.key ?? "", theirs: theirs.value?.key ?? STANDARD_TARGETS };
  set({
    ...seated,
    [seat]: army?.key ?? STANDARD_TARGETS,
    rules: army?.list.rules ?? rules.value,
    situation: [],
  });
}

export const played = computed(() => now.value.played ?? []);

export function swapSeats(): void {
  if (ours.value && theirs.value) set({ ours: theirs.value.key, theirs: ours.value.key });
}

export const inPlay = computed(() =>
  [...new Set([ours.value?.list, theirs.value?.list])].filter((list) => !!list),
);

export const inputs = computed<Inputs>(() => ({
  rules: rules.value,
  sources: inPlay.value.map((list) => list.source),
  has_datasheets: true,
}));

/** What the imports of the armies in play guessed or left out, which their `.odds` text does not say again. */
export const listNotes = computed(() =>
  inPlay.value
    .filter((list) => list.notes.length > 0)
    .map(({ source, notes }) => ({ title: `About ${source.name}`, items: notes })),
);
