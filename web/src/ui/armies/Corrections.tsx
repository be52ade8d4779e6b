import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { problemsOf, reader } from "../../engine/engine";
import type { List, Problem, Unit } from "../../generated/types";
import { terms } from "../../state/survey";
import { Editor } from "../common/Editor";
import { Problems } from "../common/Problems";
import { saveAmendments } from "./correcting";

/** A list's `amend` lines, as text. */
export function Corrections({ list, units }: { list: List; units: Unit[] }): VNode {
  const { amendments } = list.source;
  const [draft, setDraft] = useState<{ from: string; text: string } | null>(null);
  const [problems, setProblems] = useState<Problem[]>([]);
  const save = async (): Promise<void> => {
    if (!draft) return;
    try {
      const sources = [{ ...list.source, amendments: draft.text, losses: [] }];
      await reader.call("survey", { rules: list.rules, sources, has_datasheets: true });
      await saveAmendments(list.id, draft.from, draft.text);
      setDraft(null);
      setProblems([]);
    } catch (cause) {
      setProblems(problemsOf(cause));
    }
  };
  return (
    <details class="fold">
      <summary>
        <b>Corrections, as text</b> <small>{amendments.match(/^amend /gm)?.length ?? "none"}</small>
      </summary>
      <p class="hint">They stay when you update the list. Delete one to undo it.</p>
      <Editor
        label="Corrections"
        hint={`amend ${units[0]?.written ?? "A unit"}\n  ability Steady: [re-roll hit 1s]`}
        text={draft?.text ?? amendments}
        isOneLine={false}
        problems={problems.filter((problem) => problem.origin === "corrections")}
        words={() => [...units.map((unit) => unit.short), ...terms.value.map((term) => term.text)]}
        onChange={(text) => setDraft({ from: draft?.from ?? amendments, text })}
      />
      <Problems problems={problems} />
      <div class="chips">
        <button class="primary" disabled={!draft} onClick={() => void save()}>
          Save corrections
        </button>
        <button disabled={!draft} onClick={() => (setDraft(null), setProblems([]))}>
          Discard
        </button>
      </div>
      <details>
        <summary>The list itself, as it was read</summary>
        <pre>{list.source.text}</pre>
      </details>
    </details>
  );
}
