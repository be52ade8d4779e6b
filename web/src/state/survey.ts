// What the question on the screen can name.

import { computed } from "@preact/signals";
import { reader } from "../engine/engine";
import { Work } from "../engine/work";
import type { Desk } from "../generated/types";
import { datasheets } from "./datasheets";
import { carried } from "./link";
import { desk, isSettled, rules, tab } from "./table";

export const deskInView = computed<Desk>(() => {
  if (carried.value === null || tab.value !== "ask") return desk.value;
  const sources = [{ name: "the link", text: carried.value, amendments: "", losses: [] }];
  return { rules: rules.value, sources, has_datasheets: false };
});

/** Of the armies at full strength. */
export const survey = new Work(reader, "survey", () => {
  const sources = deskInView.value.sources.map((source) => ({ ...source, losses: [] }));
  return isSettled.value ? { ...deskInView.value, sources } : null;
});

export const units = computed(() => survey.output.value?.armies.flatMap((army) => army.units) ?? []);

export const terms = computed(() => survey.output.value?.terms ?? []);

export const datasheetNames = computed(() => {
  const sources = datasheets.value.sources.filter((source) => source.rules === rules.value);
  return deskInView.value.has_datasheets
    ? [...new Set(sources.flatMap((source) => source.units))].sort()
    : [];
});
