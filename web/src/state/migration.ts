// Format 1 first kept losses in the lists, and the seats and switches in the `table`. These become games.

import type { Game, List, Player } from "../generated/types";
import {
  STANDARD_TARGETS,
  addGames,
  armiesOf,
  fielded,
  firstGame,
  freshGame,
  playable,
  storedGames,
} from "./game";
import { changeList, storedLists } from "./lists";
import { AS_PLAYED } from "./parts";
import { is40k, table, type Table } from "./table";

interface SeatedTable extends Table {
  ours?: string;
  theirs?: string;
  situation?: string[];
  played?: string[];
}

function player(key: string, lists: List[], played: string[] = []): Player {
  const found = lists.flatMap(armiesOf).find((it) => it.key === key);
  const losses = found?.list.source.losses.filter((loss) => loss.army === found.army.name) ?? [];
  return {
    army: key,
    wounds_left: losses.map((loss) => [loss.unit, loss.wounds_left]),
    switches: played.includes(key) ? [AS_PLAYED] : [],
  };
}

/** One for each army that is hurt. */
export function gamesIn(lists: List[]): Game[] {
  return lists
    .flatMap(armiesOf)
    .map(({ list, key }) => ({
      ...freshGame(`losses of ${key}`, list.rules, key, STANDARD_TARGETS),
      ours: player(key, lists),
    }))
    .filter((game) => game.ours.wounds_left.length > 0);
}

export const unhurt = (list: List): List => ({ ...list, source: { ...list.source, losses: [] } });

/** A seat that named no army went to the first one that was free. */
function seatedGame(
  { ours = "", theirs = "", situation = [], played, rules }: SeatedTable,
  lists: List[],
): Game {
  const us = fielded(ours)?.key ?? firstGame.value.ours.army;
  const other = playable.value.find(({ key }) => key !== us)?.key ?? firstGame.value.theirs.army;
  const them = theirs === STANDARD_TARGETS && is40k(rules) ? theirs : (fielded(theirs)?.key ?? other);
  return {
    ...firstGame.value,
    ours: player(us, lists, played),
    theirs: player(them, lists, played),
    situation,
  };
}

/** The lists give up their losses only once the games are safely stored. */
export async function migrate(): Promise<void> {
  const seated: SeatedTable = table.value;
  const lists = [...storedLists.value.lists, ...storedLists.value.removed];
  const hurt = lists.filter((list) => list.source.losses.length > 0);
  const isFirst = storedGames.value.games.length === 0 && (seated.ours !== undefined || hurt.length > 0);
  const games = isFirst ? [seatedGame(seated, lists)] : [];
  const isSeated = ({ ours }: Game): boolean =>
    games.some((it) => [it.ours.army, it.theirs.army].includes(ours.army));
  games.push(...gamesIn(hurt).filter((it) => !isSeated(it)));
  if (games.length === 0) return;
  addGames(games);
  if (await storedGames.isSaved()) for (const { id } of hurt) changeList(id, unhurt);
}
