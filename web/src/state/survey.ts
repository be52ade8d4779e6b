// What the question on the screen can name.

import { computed } from "@preact/signals";
import { reader } from "../engine/engine";
import { Work } from "../engine/work";
import { BUILT_IN } from "../generated/builtIn";
import type { Inputs, Rules } from "../generated/types";
import { datasheets } from "./datasheets";
import { lineup } from "./game";
import { isSettled, linked, rules, tab } from "./table";

/** With some `.odds` text, even none, a question means the same to everyone. Without, it may name datasheets. */
export function standingAlone(under: Rules, text: string | null): Inputs {
  const sources = text ? [{ name: "the link", text, amendments: "", losses: [] }] : [];
  return { rules: under, sources, has_datasheets: text === null };
}

export const ofLink = computed(() =>
  linked.value && tab.value === "ask" ? standingAlone(rules.value, linked.value.units) : null,
);

/** Of the armies at full strength. */
export const survey = new Work(reader, "survey", () =>
  isSettled.value ? (ofLink.value ?? lineup.value) : null,
);

export const units = computed(() => survey.output.value?.armies.flatMap((army) => army.units) ?? []);

export const terms = computed(() => survey.output.value?.terms ?? []);

export const wordsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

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
  if (ofLink.value?.has_datasheets === false) return [];
  const own = datasheets.value.sources.filter((source) => source.rules === rules.value);
  return [...new Set([...builtInNames.value, ...own.flatMap((source) => source.units)])].sort();
});
