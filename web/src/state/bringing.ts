// Files and pasted text, into lists and datasheets; and backups of both.

import { signal } from "@preact/signals";
import { problemsOf, reader } from "../engine/engine";
import type { Backup, List, Problem, Taken } from "../generated/types";
import { deflated, fromBase64, inflated, toBase64 } from "../packing";
import { BUILD } from "../version";
import { exchange, upToDate } from "./correcting";
import { changeDatasheets, datasheets } from "./datasheets";
import {
  STANDARD_TARGETS,
  addGames,
  armiesOf,
  game,
  newGame,
  ours,
  rekeyed,
  storedGames,
  theirs,
} from "./game";
import {
  clashes,
  inConflict,
  isExample,
  listWith,
  newId,
  put,
  putRestored,
  setAside,
  storedLists,
} from "./lists";
import { gamesIn, unhurt } from "./migration";
import { fail, tell } from "./notices";
import { addPins } from "./pins";
import { isInUse, pins, rules, set } from "./table";

/** As the library's own limit, so that a larger file is not first read into memory. */
const MOST_MEGABYTES = 64;

export type Kind = "list" | "datasheets" | "backup";

export const bringing = signal<{ kind: Kind; isBusy: boolean; problems: Problem[] } | null>(null);

/** It outlasts the screen, since a list may have to wait for its datasheets. */
export const pasted = signal("");

export const pastedFile = (): File => new File([pasted.value], "Pasted list");

/** The list that is open under Armies. */
export const openList = signal<string | null>(null);

/** A file whose army has the name of one that the player has, until they say whether it is that one. */
export const namesake = signal<{ file: File; list: List } | null>(null);

/** By the player's own clock, as in `2026-07-31`. */
const dateOf = (date: Date): string => date.toLocaleDateString("sv");

export async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.type.startsWith("image/"))
    throw new Error(`${file.name} is a picture, which cannot be read. Paste the list’s text instead.`);
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name} is over the limit of ${MOST_MEGABYTES} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

/** An imported army takes the name of the one that it `replaces`, or else gives way to those that are `taken`. */
export async function read(file: File, taken: List[], replaces: List | null = null): Promise<Taken> {
  const brought = {
    id: replaces?.id ?? newId(),
    file: file.name,
    date: dateOf(new Date()),
    rules: replaces?.rules ?? rules.value,
    taken: taken.flatMap((list) => list.armies.map((army) => army.name)),
    replaces,
  };
  const bytes = await bytesOf(file);
  const found = await reader.call("bring", brought, { bytes });
  const twin = taken.find((other) => clashes(other, found.list));
  if (twin)
    throw new Error(`you have an army called \`${twin.source.name}\` already; rename one in its file`);
  const original = { file: file.name, packed: toBase64(await deflated(bytes)), read_by: BUILD };
  return { ...found, list: { ...found.list, original } };
}

/** A player's first list is their own, and each later one their opponent's. */
function add({ list }: Taken): void {
  const [first = "", second] = armiesOf(list).map(({ key }) => key);
  if (!isInUse(list.rules)) set({ rules: list.rules });
  const isOurs = !ours.value || isExample(ours.value.list) || !!second;
  const opponent = theirs.value && !isExample(theirs.value.list) ? theirs.value.key : STANDARD_TARGETS;
  const us = game.value.ours.army;
  put(list);
  if (isOurs) set({ rules: list.rules });
  if (isOurs) newGame(first, second ?? opponent);
  else newGame(us, first);
  openList.value = list.id;
  const notes = list.source.notes ? " See what was guessed or left out." : "";
  tell(`Added ${list.source.name}, as ${isOurs ? "your army" : "the opponent"}.${notes}`, {
    label: "See the odds",
    run: () => set({ tab: "battle" }),
  });
}

async function addList(file: File): Promise<void> {
  const [taken, { lists }] = [await read(file, []), storedLists.value];
  const { list } = taken;
  const same = lists.find((it) => it.original?.packed === list.original?.packed);
  const title = list.summary?.exported_as;
  const twin =
    lists.find((it) => clashes(it, list)) ?? lists.find((it) => title && it.summary?.exported_as === title);
  if (same) {
    openList.value = same.id;
    tell(`You have this list already, as ${same.source.name}.`);
  } else if (!twin) add(taken);
  // Only one question fits on the screen.
  else if (namesake.value) add(await read(file, lists));
  else namesake.value = { file, list: twin };
}

export async function settleNamesake(isNewExport: boolean): Promise<void> {
  const asked = namesake.value;
  namesake.value = null;
  if (!asked) return;
  if (isNewExport) await replace(asked.list.id, asked.file);
  else add(await read(asked.file, storedLists.value.lists));
}

async function addDatasheets(file: File): Promise<void> {
  const date = dateOf(new Date(file.lastModified));
  await changeDatasheets({ kind: "add", file: file.name, date }, await bytesOf(file));
  tell(`Added the datasheets in ${file.name}.`);
}

async function restore(file: File): Promise<void> {
  const found = await reader.call("read_backup", null, { bytes: await bytesOf(file) });
  if (found.datasheets) await changeDatasheets({ kind: "merge", text: found.datasheets });
  // A list that is here already keeps its identity, so that the games of both find it.
  const idOf = (list: List): string => storedLists.value.lists.find((it) => clashes(it, list))?.id ?? list.id;
  const lists = await Promise.all(found.lists.map((list) => upToDate({ ...list, id: idOf(list) })));
  const [oldKeys, newKeys] = [found.lists.flatMap(armiesOf), lists.flatMap(armiesOf)];
  const aside = inConflict(lists);
  putRestored(lists.map(unhurt));
  addGames([...found.games.map((it) => rekeyed(it, oldKeys, newKeys)), ...gamesIn(lists)]);
  addPins(found.pins);
  await storedLists.isSaved();
  const count = lists.filter((list) => !isExample(list) && !aside.includes(list)).length;
  const names = aside.map((list) => list.source.name).join(", ");
  tell(
    `Restored ${count} ${count === 1 ? "list" : "lists"} of yours.` +
      (names && ` Your own ${names} stayed, and the backup’s version is under “Removed or replaced”.`),
  );
}

const ADD = { list: addList, datasheets: addDatasheets, backup: restore };

/** A file that was given to the wrong button goes where it belongs. If it belongs nowhere, the first reason stands. */
async function addAs(kind: Kind, file: File): Promise<void> {
  const isBackup = (await file.slice(0, 100).text()).includes('"oddsmith_backup"');
  const others = (["list", "datasheets"] as const).filter((other) => other !== kind && !isBackup);
  try {
    await ADD[isBackup ? "backup" : kind](file);
  } catch (cause) {
    for (const other of others)
      if (
        await ADD[other](file).then(
          () => true,
          () => false,
        )
      )
        return;
    throw cause;
  }
}

/** It says whether every one was taken. One that fails does not stop the rest. */
export async function bring(kind: Kind, files: File[]): Promise<boolean> {
  if (bringing.value?.isBusy) return false;
  const problems: Problem[] = [];
  bringing.value = { kind, isBusy: true, problems: [] };
  for (const file of files)
    await addAs(kind, file).catch((cause: unknown) => problems.push(...problemsOf(cause)));
  bringing.value = { kind, isBusy: false, problems };
  return problems.length === 0;
}

/** The corrections stay, and so do the losses of the units that it still has. */
export async function replace(id: string, file: File): Promise<void> {
  const old = listWith(id);
  if (!old) return;
  const others = storedLists.value.lists.filter((it) => it !== old);
  const { list, kept, gone, to_check } = await read(file, others, old);
  if (kept === 0)
    throw new Error(`${file.name} has none of the units of ${old.source.name}. Add it as another army.`);
  put(list);
  openList.value = id;
  const isUnfit = setAside(list) > 0;
  const sentences = [
    isUnfit
      ? `${list.source.name} is updated. Some of your corrections no longer fit, and are set aside.`
      : `${list.source.name} is up to date${list.corrections?.length ? ", with your corrections" : ""}.`,
    gone.length > 0 && `It no longer has ${gone.join(", ")}.`,
    to_check.length > 0 && `Check ${to_check.join(", ")}, which changed and had corrections as text.`,
  ];
  (isUnfit ? fail : tell)(sentences.filter(Boolean).join(" "), { label: "Undo", run: () => put(old) });
}

/** So that every mend to an importer reaches it. A reading that would lose a unit or a correction is dropped. */
async function readAgain(old: List): Promise<List> {
  if (!old.original || old.original.read_by === BUILD) return upToDate(old);
  const file = new File([await inflated(fromBase64(old.original.packed), "deflate")], old.original.file);
  const { list, gone } = await read(file, [], old);
  if (gone.length > 0 || setAside(list) > setAside(old)) return upToDate(old);
  return { ...list, summary: list.summary && { ...list.summary, date: old.summary?.date ?? "" } };
}

export async function readListsAgain(): Promise<void> {
  const changed = [];
  for (const old of storedLists.value.lists) {
    const list = await readAgain(old).catch(() => upToDate(old));
    if (list !== old) exchange(old, list);
    if (list.source.text !== old.source.text) changed.push(list.source.name);
  }
  if (changed.length > 0) tell(`This version reads ${changed.join(", ")} afresh. Your corrections stay.`);
}

export async function replaceWithPasted(id: string): Promise<void> {
  await replace(id, pastedFile());
  pasted.value = "";
}

export function backup(): string {
  const all: Backup = {
    oddsmith_backup: 1,
    lists: storedLists.value.lists,
    datasheets: datasheets.value.text,
    games: storedGames.value.games,
    pins: pins.value,
  };
  return JSON.stringify(all);
}
