// Files and pasted text, into lists and datasheets; and backups of both.

import { signal } from "@preact/signals";
import { problemsOf, reader } from "../engine/engine";
import type { Backup, List, Problem } from "../generated/types";
import { changeDatasheets, datasheets } from "./datasheets";
import { fail, tell } from "./notices";
import { isExample, listWith, newId, put, storedLists } from "./lists";
import { armiesOf, ours, rules, seat, set, theirs } from "./table";

/** As the library's own limit, so that a larger file is not first read into memory. */
const MOST_MEGABYTES = 64;

export type Kind = "list" | "datasheets" | "backup";

export const bringing = signal<{ kind: Kind; isBusy: boolean; problems: Problem[] } | null>(null);

/** It outlasts the screen, since a list may have to wait for its datasheets. */
export const pasted = signal("");

export const pastedFile = (): File => new File([pasted.value], "Pasted list");

/** The list that is open under Armies. */
export const openList = signal<string | null>(null);

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name} is over the limit of ${MOST_MEGABYTES} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

async function read(file: File, replaced?: List): Promise<List> {
  const taken = storedLists.value.lists
    .filter((list) => list.id !== replaced?.id)
    .flatMap((list) => list.armies.map((army) => army.name));
  const replaces = replaced?.armies[0]?.name ?? null;
  const brought = { id: replaced?.id ?? newId(), file: file.name, rules: rules.value, taken, replaces };
  return reader.call("bring", brought, { bytes: await bytesOf(file) });
}

/** A player's first list is their own, and each later one their opponent's. */
async function addList(file: File): Promise<void> {
  const list = await read(file);
  const [first, second] = armiesOf(list);
  const isOurs =
    !ours.value || isExample(ours.value.list) || ours.value.list.rules !== list.rules || !!second;
  const before = theirs.value;
  if (ours.value) seat("ours", ours.value);
  put([list]);
  seat(isOurs ? "ours" : "theirs", first);
  if (isOurs)
    seat(
      "theirs",
      second ?? (before && !isExample(before.list) && before.list.rules === list.rules ? before : undefined),
    );
  openList.value = list.id;
  tell(`Added ${list.source.name}, as ${isOurs ? "your army" : "the opponent"}.`, {
    label: "See the odds",
    run: () => set({ tab: "battle" }),
  });
}

async function addDatasheets(file: File): Promise<void> {
  const date = new Date(file.lastModified).toISOString().slice(0, 10);
  await changeDatasheets({ kind: "add", file: file.name, date }, await bytesOf(file));
  tell(`Added the datasheets in ${file.name}.`);
}

async function restore(file: File): Promise<void> {
  const { lists, datasheets: text } = await reader.call("read_backup", null, { bytes: await bytesOf(file) });
  if (text) await changeDatasheets({ kind: "merge", text });
  put(lists);
  const own = lists.filter((list) => !isExample(list)).length;
  tell(`Restored ${own} ${own === 1 ? "list" : "lists"} of yours. Choose who plays whom under Battle.`);
}

const ADD = { list: addList, datasheets: addDatasheets, backup: restore };

/** It says whether every one was taken. One that fails does not stop the rest. */
export async function bring(kind: Kind, files: File[]): Promise<boolean> {
  const problems: Problem[] = [];
  bringing.value = { kind, isBusy: true, problems: [] };
  for (const file of files)
    await ADD[kind](file).catch((cause: unknown) => problems.push(...problemsOf(cause)));
  bringing.value = { kind, isBusy: false, problems };
  return problems.length === 0;
}

/** The corrections stay, and the losses go. */
export async function replace(id: string, file: File): Promise<void> {
  const list = await read(file, listWith(id));
  const source = { ...list.source, amendments: listWith(id)?.source.amendments ?? "" };
  put([{ ...list, source }]);
  await reader.call("survey", { rules: list.rules, sources: [source], has_datasheets: true }).then(
    () => tell(`${source.name} is up to date, with your corrections.`),
    () =>
      fail(
        `${source.name} is updated, but some of your corrections no longer fit it. Change them under Corrections.`,
      ),
  );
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
  };
  return JSON.stringify(all);
}
