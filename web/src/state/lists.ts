// The player's lists.

import { signal } from "@preact/signals";
import { EXAMPLES } from "../generated/examples";
import type { List } from "../generated/types";
import { Kept } from "./kept";
import { tell } from "./notices";

const MOST_REMOVED = 20;

interface StoredLists {
  lists: List[];
  /** The latest first. */
  removed: List[];
}

export const storedLists = new Kept<StoredLists>(
  "lists",
  { lists: EXAMPLES, removed: [] },
  { isShared: true },
);

export const isExample = (list: List): boolean => list.id.startsWith("example-");

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const listWith = (id: string): List | undefined =>
  storedLists.value.lists.find((list) => list.id === id);

/** Two armies of one name could not both be played. */
export const clashes = (one: List, other: List): boolean =>
  one.id === other.id ||
  one.armies.some((it) => other.armies.some(({ name }) => name.toLowerCase() === it.name.toLowerCase()));

/** How many of its corrections do not fit it. */
export const setAside = (list: List): number => list.corrections?.filter((it) => it.is_set_aside).length ?? 0;

export const isSame = (one: List, other: List): boolean =>
  one.source.text === other.source.text &&
  one.source.amendments === other.source.amendments &&
  setAside(one) === setAside(other);

/** Whether the browser has declined to promise that it will keep what is stored. */
export const mayBeCleared = signal(false);

export async function checkStorage(shouldAsk: boolean): Promise<void> {
  const isSafe = await (shouldAsk ? navigator.storage?.persist?.() : navigator.storage?.persisted?.());
  mayBeCleared.value = !isSafe;
}

/** One that it replaces can still be brought back. */
export function put(added: List): void {
  const spareId = newId();
  storedLists.change(({ lists, removed }) => {
    const lost = lists.filter((old) => clashes(old, added) && !isSame(old, added));
    return {
      lists: [added, ...lists.filter((old) => !clashes(old, added))],
      removed: [...lost.map((old) => ({ ...old, id: `${old.id} ${spareId}` })), ...removed].slice(
        0,
        MOST_REMOVED,
      ),
    };
  });
  void checkStorage(true);
}

/** Those of a backup that differ from a list that the player has, and has made their own. */
export function inConflict(restored: List[], lists = storedLists.value.lists): List[] {
  const own = lists.filter((list) => EXAMPLES.every((example) => !isSame(example, list)));
  return restored.filter((list) => own.some((it) => clashes(it, list) && !isSame(it, list)));
}

/** What the player has stays, since it may be newer. The backup's version of it can be brought back. */
export function putRestored(restored: List[]): void {
  const spareId = newId();
  const spare = (list: List): List => ({ ...list, id: `${list.id} ${spareId}` });
  storedLists.change(({ lists, removed }) => {
    const aside = inConflict(restored, lists);
    const taken = restored.filter((list) => !aside.includes(list));
    const isTaken = (old: List): boolean => taken.some((list) => list.id === old.id);
    return {
      lists: [...taken, ...lists.filter((old) => taken.every((list) => !clashes(old, list)))],
      removed: [...aside.map(spare), ...removed.map((old) => (isTaken(old) ? spare(old) : old))],
    };
  });
  void checkStorage(true);
}

export function changeList(id: string, change: (list: List) => List): void {
  const changed = (list: List): List => (list.id === id ? change(list) : list);
  storedLists.change(({ lists, removed }) => ({ lists: lists.map(changed), removed: removed.map(changed) }));
}

export function remove({ id, source }: List): void {
  storedLists.change(({ lists, removed }) => ({
    lists: lists.filter((list) => list.id !== id),
    removed: [...lists.filter((list) => list.id === id), ...removed].slice(0, MOST_REMOVED),
  }));
  tell(`Removed ${source.name}.`, { label: "Undo", run: () => bringBack(id) });
}

/** It changes places with a list of its name, and takes over its games. */
export function bringBack(id: string): void {
  storedLists.change(({ lists, removed }) => {
    const back = removed.find((list) => list.id === id);
    if (!back) return { lists, removed };
    const [twin, ...others] = lists.filter((list) => clashes(list, back));
    return {
      lists: [{ ...back, id: twin?.id ?? id }, ...lists.filter((list) => !clashes(list, back))],
      removed: [...(twin ? [{ ...twin, id }] : []), ...others, ...removed.filter((list) => list !== back)],
    };
  });
}
