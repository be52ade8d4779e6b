// What the question on the screen can name.

import { computed } from "@preact/signals";
import { reader } from "../engine/engine";
import { Work } from "../engine/work";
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

export const datasheetNames = computed(() => {
  const sources = datasheets.value.sources.filter((source) => source.rules === rules.value);
  return inputsInView.value.has_datasheets
    ? [...new Set(sources.flatMap((source) => source.units))].sort()
    : [];
});
