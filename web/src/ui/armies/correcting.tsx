import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { problemsOf } from "../../engine/engine";
import type { Amendment, Edit, List, Owner, Problem } from "../../generated/types";
import { edit } from "../../state/correcting";
import { Problems } from "../common/Problems";

/** A way to change a list, which says whether it worked; and the reasons when it does not. */
export function useEditing(list: List): [(change: Edit) => Promise<boolean>, Problem[]] {
  const [problems, setProblems] = useState<Problem[]>([]);
  const tried = async (change: Edit): Promise<boolean> => {
    const found = await edit(list, change).then(() => [], problemsOf);
    setProblems(found);
    return found.length === 0;
  };
  return [tried, problems];
}

/** The same, for a unit or an army. */
export function useCorrecting(list: List, owner: Owner): [(change: Amendment) => Promise<boolean>, VNode] {
  const [tried, problems] = useEditing(list);
  return [
    (change) => tried({ kind: "correct", correction: { owner, change } }),
    <Problems key="problems" problems={problems} />,
  ];
}
