// What the question on the screen can name.

import { computed } from "@preact/signals";
import { reader } from "../engine/engine";
import { Work } from "../engine/work";
import { BUILT_IN } from "../generated/builtIn";
import type { Inputs } from "../generated/types";
import { datasheets } from "./datasheets";
import { carried } from "./link";
import { inputs, isSettled, rules, tab } from "./table";

export const inputsInView = computed<Inputs>(() => {
  if (carried.value === null || tab.value !== "ask") return inputs.value;
  const sources = [{ name: "the link", text: carried.value, amendments: "", losses: [] }];
  return { rules: rules.value, sources, has_datasheets: false };
});

/** Of the armies at full strength. */
export const survey = new Work(reader, "survey", () => {
  const sources = inputsInView.value.sources.map((source) => ({ ...source, losses: [] }));
  return isSettled.value ? { ...inputsInView.value, sources } : null;
});

export const units = computed(() => survey.output.value?.armies.flatMap((army) => army.units) ?? []);

export const terms = computed(() => survey.output.value?.terms ?? []);

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Some words of a unit in play come before a built-in name, unless that is in quotes. */
const builtInNames = computed(() => {
  const inPlay = units.value.map((unit) => wordsOf(unit.name));
  const names = BUILT_IN.filter((source) => source.rules === rules.value).flatMap((source) => source.units);
  return names.map((name) => {
    const words = wordsOf(name);
    const isTaken = inPlay.some(
      (own) => own.length > words.length && words.every((word) => own.includes(word)),
    );
    return isTaken && !/["/]/.test(name) ? `"${name}"` : name;
  });
});

export const datasheetNames = computed(() => {
  if (!inputsInView.value.has_datasheets) return [];
  const own = datasheets.value.sources.filter((source) => source.rules === rules.value);
  return [...new Set([...builtInNames.value, ...own.flatMap((source) => source.units)])].sort();
});
