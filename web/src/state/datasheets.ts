import { effect } from "@preact/signals";
import { datasheetsText, reader } from "../engine/engine";
import type { Change, Store } from "../generated/types";
import { Kept } from "./kept";
import { tell } from "./notices";

export const datasheets = new Kept<Store>("datasheets", { text: "", sources: [] }, { isShared: true });

effect(() => {
  datasheetsText.value = datasheets.value.text;
});

export async function changeDatasheets(change: Change, bytes?: Uint8Array): Promise<void> {
  await datasheets.load();
  const before = datasheets.value.text;
  const changed = await reader.call("change_datasheets", change, { bytes });
  await datasheets.load();
  // Another tab got there first.
  if (datasheets.value.text !== before) return changeDatasheets(change, bytes);
  // If storing has to wait, what another tab stores meanwhile is not written over.
  datasheets.change((stored) => (stored.text === before ? changed : stored));
}

export async function removeDatasheets(source: string): Promise<void> {
  const before = datasheets.value;
  await changeDatasheets({ kind: "remove", source });
  const after = datasheets.value.text;
  // Merging would put the source last, and the order of sources can settle which one wins.
  const undo = (): void => {
    if (datasheets.value.text === after)
      datasheets.change((stored) => (stored.text === after ? before : stored));
    else void changeDatasheets({ kind: "merge", text: before.text });
  };
  tell(`Removed the datasheets of ${source}.`, { label: "Undo", run: undo });
}
