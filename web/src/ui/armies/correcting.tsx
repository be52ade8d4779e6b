import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { problemsOf, reader } from "../../engine/engine";
import type { Correction, List, Problem } from "../../generated/types";
import { tell } from "../../state/notices";
import { changeSource, listWith, storedLists } from "../../state/lists";
import { Problems } from "../common/Problems";

/** It is refused if another tab has changed them since they were `before`. */
export async function saveAmendments(id: string, before: string, amendments: string): Promise<void> {
  await storedLists.load();
  if (listWith(id)?.source.amendments !== before) {
    throw new Error("this army’s corrections were changed elsewhere meanwhile, so this one was not saved");
  }
  changeSource(id, () => ({ amendments }));
  const undo = (): void =>
    changeSource(id, (source) => (source.amendments === amendments ? { amendments: before } : {}));
  tell("Kept as a correction.", { label: "Undo", run: undo });
}

/** A way to correct a unit or an army, which says whether it worked; and the reasons when it does not. */
export function useCorrecting(
  list: List,
  owner: string,
): [(correction: Correction) => Promise<boolean>, VNode] {
  const [problems, setProblems] = useState<Problem[]>([]);
  const correct = async (correction: Correction): Promise<boolean> => {
    try {
      const { source, rules } = list;
      await saveAmendments(
        list.id,
        source.amendments,
        await reader.call("amend", { source, rules, owner, correction }),
      );
      setProblems([]);
      return true;
    } catch (cause) {
      setProblems(problemsOf(cause));
      return false;
    }
  };
  return [correct, <Problems key="problems" problems={problems} />];
}
