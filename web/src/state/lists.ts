// The player's lists.

import { EXAMPLES } from "../generated/examples";
import type { List, Source } from "../generated/types";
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

/** One that they replace can still be brought back. */
export function put(added: List[]): void {
  const spareId = newId();
  storedLists.change(({ lists, removed }) => {
    const isReplaced = (old: List): boolean => added.some((list) => list.id === old.id);
    const isChanged = (old: List): boolean =>
      added.every((list) => JSON.stringify(list) !== JSON.stringify(old));
    const lost = [...lists, ...removed].filter((old) => isReplaced(old) && isChanged(old));
    return {
      lists: [...added, ...lists.filter((old) => !isReplaced(old))],
      removed: [
        ...lost.map((old) => ({ ...old, id: `${old.id} ${spareId}` })),
        ...removed.filter((old) => !isReplaced(old)).slice(0, MOST_REMOVED),
      ],
    };
  });
  void navigator.storage?.persist?.();
}

export function changeSource(id: string, change: (source: Source) => Partial<Source>): void {
  const changed = (list: List): List =>
    list.id === id ? { ...list, source: { ...list.source, ...change(list.source) } } : list;
  storedLists.change(({ lists, removed }) => ({ lists: lists.map(changed), removed: removed.map(changed) }));
}

export function remove({ id, source }: List): void {
  storedLists.change(({ lists, removed }) => ({
    lists: lists.filter((list) => list.id !== id),
    removed: [...lists.filter((list) => list.id === id), ...removed].slice(0, MOST_REMOVED),
  }));
  tell(`Removed ${source.name}.`, { label: "Undo", run: () => bringBack(id) });
}

export function bringBack(id: string): void {
  storedLists.change(({ lists, removed }) => ({
    lists: [...removed.filter((list) => list.id === id), ...lists],
    removed: removed.filter((list) => list.id !== id),
  }));
}
