// The lists that the player expects to meet, and the review of their own against those.

import { computed, signal } from "@preact/signals";
import { problemsOf, reader, solver } from "../engine/engine";
import type { Progress } from "../engine/messages";
import { Work } from "../engine/work";
import type { Asked, Inputs, List, Problem, Unit } from "../generated/types";
import { open } from "./battle";
import { bytesOf, read } from "./bringing";
import { STANDARD_TARGETS, ours } from "./game";
import { changeList, put, storedLists } from "./lists";
import { tell } from "./notices";
import { is40k, rules, tab } from "./table";

export const field = computed(() =>
  storedLists.value.lists.filter((it) => it.is_in_field && is40k(it.rules)),
);

export const pastedLists = signal("");
export const adding = signal<Progress | null>(null);
export const unread = signal<Problem[]>([]);

export const setInField = (id: string, is_in_field: boolean): void =>
  changeList(id, (list) => ({ ...list, is_in_field }));

export function clearField(): void {
  const ids = field.value.map((list) => list.id);
  ids.forEach((id) => setInField(id, false));
  tell("The field is empty. Its lists are still under Armies.", {
    label: "Undo",
    run: () => ids.forEach((id) => setInField(id, true)),
  });
}

/** A roster, or a text of one list, stays as it is. */
async function listsIn(file: File): Promise<[File, string][]> {
  const texts = await reader.call("split", null, { bytes: await bytesOf(file) });
  if (texts.length < 2) return [[file, file.name]];
  const start = (text: string): string => /[\p{L}\p{N}].{0,39}/u.exec(text)?.[0] ?? "";
  return texts.map((text, at) => [
    new File([`${text.trim()}\n`], `List ${at + 1}`),
    `List ${at + 1}, which begins “${start(text)}”,`,
  ]);
}

async function addOne(file: File): Promise<void> {
  const { lists } = storedLists.value;
  const { list } = await read(file, lists);
  if (!is40k(list.rules)) throw new Error("it is not for Warhammer 40,000");
  const same = lists.find((it) => it.original?.packed === list.original?.packed);
  if (same) setInField(same.id, true);
  else put({ ...list, is_in_field: true });
}

/** It says whether every list was taken. One that cannot be read is named, and the rest go on. */
export async function addToField(files: File[]): Promise<boolean> {
  if (adding.value) return false;
  const problems: Problem[] = [];
  const skip = (name: string, cause: unknown): [] => {
    problems.push(
      ...problemsOf(cause).map((it) => ({ ...it, message: `${name} is left out: ${it.message}` })),
    );
    return [];
  };
  [adding.value, unread.value] = [{ done: 0, all: 1, best: "" }, []];
  const all: [File, string][] = [];
  for (const file of files)
    all.push(...(await listsIn(file).catch((cause: unknown) => skip(file.name, cause))));
  for (const [done, [file, name]] of all.entries()) {
    adding.value = { done, all: all.length, best: "" };
    await addOne(file).catch((cause: unknown) => skip(name, cause));
  }
  [adding.value, unread.value] = [null, problems];
  return problems.length === 0;
}

/** One `own` list with the field, all at full strength. */
function withField(own: List): Inputs {
  const lists = [own, ...field.value.filter((it) => it.id !== own.id)];
  return {
    rules: rules.value,
    sources: lists.map((it) => ({ ...it.source, losses: [] })),
    has_datasheets: true,
  };
}

const opponents = computed(() =>
  field.value.flatMap((list) => list.armies.map((army) => army.written)).join(", "),
);

export const reviewAsked = computed<Asked | null>(() => {
  if (tab.value !== "field" || !is40k(rules.value) || !ours.value || !opponents.value || adding.value)
    return null;
  return {
    inputs: withField(ours.value.list),
    question: `review ${ours.value.army.written} vs ${opponents.value}`,
  };
});

export const review = new Work(solver, "view", () => reviewAsked.value);

export function openBestWargear(list: List, unit: Unit, inMelee: boolean): void {
  const targets = opponents.value || STANDARD_TARGETS;
  open(`rank loadouts of ${unit.written} vs ${targets}${inMelee ? " in melee" : ""}`, withField(list));
}
