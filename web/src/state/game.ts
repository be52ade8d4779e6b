// A game: two sides, each with its army, its losses and its switches. Playing never changes an army.

import { computed } from "@preact/signals";
import type { ArmyName, Game, Gap, Inputs, List, Player, Rules, Unit } from "../generated/types";
import { Kept } from "./kept";
import { newId, storedLists } from "./lists";
import { toggled } from "./parts";
import { is40k, isInUse, rules, set, systemOf } from "./table";

export const STANDARD_TARGETS = "standard targets";

/** What the opponent is called when both sides play one army. */
const MIRROR: ArmyName = { name: "Their copy", written: "Their copy" };

const MOST_GAMES = 20;
const MOST_UNDONE = 200;

export const SEATS = ["ours", "theirs"] as const;
export type Seat = (typeof SEATS)[number];

export const WHOSE: Record<Seat, string> = { ours: "My", theirs: "Their" };

export const other = (seat: Seat): Seat => (seat === "ours" ? "theirs" : "ours");

export interface Fielded {
  list: List;
  army: ArmyName;
  key: string;
}

interface Games {
  /** The latest first. The first for the chosen system is the one being played. */
  games: Game[];
  /** The game as it stood before each action, the latest first. */
  past: Game[];
}

export const storedGames = new Kept<Games>("games", { games: [], past: [] }, { isShared: true });

export const armiesOf = (list: List): Fielded[] =>
  list.armies.map((army) => ({ list, army, key: JSON.stringify([list.id, army.name]) }));

/** Those that the chosen rules can play. */
export const playable = computed(() =>
  storedLists.value.lists.filter((list) => isInUse(list.rules)).flatMap(armiesOf),
);

export const fielded = (key: string): Fielded | undefined => playable.value.find((it) => it.key === key);

export function freshGame(id: string, under: Rules, ours: string, theirs: string): Game {
  const player = (army: string): Player => ({ army, wounds_left: [], switches: [] });
  return { id, rules: under, ours: player(ours), theirs: player(theirs), situation: [] };
}

export const firstGame = computed(() => {
  const [one, next] = playable.value.map(({ key }) => key);
  const alone = is40k(rules.value) ? STANDARD_TARGETS : one;
  return freshGame(`first ${systemOf(rules.value)}`, rules.value, one ?? "", next ?? alone ?? "");
});

const inUse = (games: Game[]): Game[] => games.filter((game) => isInUse(game.rules));

export const game = computed(() => inUse(storedGames.value.games)[0] ?? firstGame.value);

export const earlierGames = computed(() =>
  inUse(storedGames.value.games).filter((it) => it.id !== game.value.id && fielded(it.ours.army)),
);

export const ours = computed(() => fielded(game.value.ours.army));

/** Without them, our army meets the standard targets. */
export const theirs = computed(() => fielded(game.value.theirs.army));

export const isMirror = computed(
  () => is40k(rules.value) && !!ours.value && ours.value.key === theirs.value?.key,
);

/** As questions name the army in a seat. */
export function armyIn(seat: Seat): ArmyName | undefined {
  if (seat === "ours") return ours.value?.army;
  return isMirror.value ? MIRROR : theirs.value?.army;
}

export const inPlay = computed(() =>
  [...new Set([ours.value?.list, theirs.value?.list])].filter((list) => !!list),
);

/** The two armies at full strength. */
export const lineup = computed<Inputs>(() => ({
  rules: rules.value,
  sources: inPlay.value.map((list) => ({ ...list.source, losses: [] })),
  has_datasheets: true,
  ...(isMirror.value && { mirror: { army: ours.value?.army.name ?? "", name: MIRROR.name, losses: [] } }),
}));

export const hasBegun = (game: Game): boolean =>
  game.situation.length > 0 ||
  SEATS.map((seat) => game[seat]).some(
    (it) =>
      it.wounds_left.length + it.switches.length + (it.command_points ?? 0) + (it.gaps?.length ?? 0) > 0,
  );

/** A game that never began is not kept once another takes its place. */
function withFirst(first: Game, games: Game[]): Game[] {
  const isKept = (it: Game): boolean => hasBegun(it) || systemOf(it.rules) !== systemOf(first.rules);
  return [first, ...games.filter((it) => it.id !== first.id && isKept(it))].slice(0, MOST_GAMES);
}

/** Every action goes through this, and so can be undone. One that changes nothing is not an action. */
function play(action: (game: Game) => Game): void {
  const shown = game.peek();
  storedGames.change(({ games, past }) => {
    const before = games.find(({ id }) => id === shown.id) ?? shown;
    const after = action(before);
    if (JSON.stringify(after) === JSON.stringify(before)) return { games, past };
    return { games: withFirst(after, games), past: [before, ...past].slice(0, MOST_UNDONE) };
  });
}

export const canUndo = computed(() => inUse(storedGames.value.past).length > 0);

export function undo(): void {
  const system = systemOf(rules.peek());
  storedGames.change(({ games, past }) => {
    const before = past.find((it) => systemOf(it.rules) === system);
    if (!before) return { games, past };
    return { games: withFirst(before, games), past: past.filter((it) => it !== before) };
  });
}

/** The game that it follows is kept among the earlier ones. */
export function newGame(ourArmy = game.peek().ours.army, theirArmy = game.peek().theirs.army): void {
  const next = freshGame(newId(), rules.peek(), ourArmy, theirArmy);
  const isSame = (it: Game): boolean => SEATS.every((seat) => it[seat].army === next[seat].army);
  play((now) => (isSame(now) && !hasBegun(now) ? now : next));
}

export function resume(earlier: Game): void {
  play(() => earlier);
}

/** Another army is another game. Ours decides the edition. */
export function seat(place: Seat, army: Fielded | undefined): void {
  if (army && (place === "ours" || !isInUse(army.list.rules))) set({ rules: army.list.rules });
  const key = army?.key ?? STANDARD_TARGETS;
  if (game.peek()[place].army === key) return;
  if (place === "ours") newGame(key);
  else newGame(undefined, key);
}

export function swapSeats(): void {
  play((now) => ({ ...now, ours: now.theirs, theirs: now.ours }));
}

export function setSituation(situation: string[]): void {
  play((now) => ({ ...now, situation }));
}

function change(seat: Seat, changes: (player: Player) => Partial<Player>): void {
  play((now) => ({ ...now, [seat]: { ...now[seat], ...changes(now[seat]) } }));
}

export function flip(seat: Seat, name: string): void {
  change(seat, ({ switches }) => ({ switches: toggled(switches, name) }));
}

export function setCommandPoints(seat: Seat, command_points: number): void {
  change(seat, () => ({ command_points }));
}

export function setGaps(seat: Seat, gaps: Gap[]): void {
  change(seat, () => ({ gaps }));
}

/** With `null`, the unit is whole again. */
export function leave(seat: Seat, unit: Unit, wounds: number | null): void {
  const noted = <T>(all: [string, T][], value: T | null): [string, T][] => {
    const others = all.filter(([name]) => name !== unit.name);
    return value === null ? others : [...others, [unit.name, value]];
  };
  change(seat, (player) => ({
    wounds_left: noted(player.wounds_left, wounds),
    strengths: noted(player.strengths ?? [], wounds ? (unit.profile?.strengths ?? null) : null),
  }));
}

/** They go after the games that are here, and replace none. */
export function addGames(added: Game[]): void {
  const spareId = newId();
  const state = (game: Game): string =>
    JSON.stringify(SEATS.map((seat) => Object.entries(game[seat]).sort()));
  storedGames.change(({ games, past }) => {
    const others = added.filter((it) => games.every((own) => state(own) !== state(it)));
    return { games: [...games, ...others.map((it) => ({ ...it, id: `${it.id} ${spareId}` }))], past };
  });
}

/** An army's key has its name in it. */
export function followRenaming(before: List, after: List): void {
  const [oldKeys, newKeys] = [armiesOf(before), armiesOf(after)];
  storedGames.change(({ games, past }) => ({
    games: games.map((it) => rekeyed(it, oldKeys, newKeys)),
    past: past.map((it) => rekeyed(it, oldKeys, newKeys)),
  }));
}

/** With each of the armies that there were `before` in the place of the one `after`. */
export function rekeyed(game: Game, before: Fielded[], after: Fielded[]): Game {
  const moved = (player: Player): Player => ({
    ...player,
    army: after[before.findIndex(({ key }) => key === player.army)]?.key ?? player.army,
  });
  return { ...game, ours: moved(game.ours), theirs: moved(game.theirs) };
}
