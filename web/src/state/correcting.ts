// Changes to a list that the player has.

import { reader } from "../engine/engine";
import type { Edit, List } from "../generated/types";
import { followRenaming } from "./game";
import { changeList, clashes, isSame, listWith, storedLists } from "./lists";
import { tell } from "./notices";

/** It does nothing if the list has changed since it was as `before`. */
export function exchange(before: List, after: List): void {
  changeList(before.id, (now) => (isSame(now, before) ? after : now));
  if (before.source.name !== after.source.name) followRenaming(before, after);
}

const DONE: Record<Edit["kind"], string> = {
  nothing: "",
  correct: "Kept as a correction.",
  write: "Kept as a correction.",
  take_back: "That correction is taken back.",
  rename: "Renamed.",
};

/** It is refused if another tab has changed the list meanwhile. */
export async function edit(list: List, change: Edit): Promise<void> {
  const edited = await reader.call("edit", [list, change]);
  await storedLists.load();
  const now = listWith(list.id);
  if (!now || !isSame(now, list))
    throw new Error("this army was changed elsewhere meanwhile, so this change was not saved");
  const twin = storedLists.value.lists.find((it) => it.id !== list.id && clashes(it, edited));
  if (twin) throw new Error(`you have an army called \`${twin.source.name}\` already`);
  exchange(list, edited);
  tell(DONE[change.kind], { label: "Undo", run: () => undo(edited, list) });
}

function undo(edited: List, list: List): void {
  const now = listWith(list.id);
  if (now && isSame(now, edited)) exchange(edited, list);
}

/** One that an earlier version stored has its corrections only as text. It stays so if it cannot be read. */
export async function upToDate(list: List): Promise<List> {
  return list.corrections ? list : reader.call("edit", [list, { kind: "nothing" }]).catch(() => list);
}
