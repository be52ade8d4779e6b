import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { problemsOf } from "../../engine/engine";
import type { Amendment, List, Problem, Unit } from "../../generated/types";
import { replace } from "../../state/bringing";
import { setAside } from "../../state/lists";
import { terms } from "../../state/survey";
import { Editor } from "../common/Editor";
import { Problems } from "../common/Problems";
import { useEditing } from "./correcting";

/** What has been typed and not yet saved. It outlasts the screen. */
const drafts = signal<Record<string, string | undefined>>({});

function useDraft(key: string): [string | undefined, (text?: string) => void] {
  return [drafts.value[key], (text) => (drafts.value = { ...drafts.value, [key]: text })];
}

function inWords(change: Amendment): string {
  switch (change.kind) {
    case "leads":
      return `Leads ${change.unit ?? "nobody"}`;
    case "remove":
      return `Without ${change.name}`;
    case "put": {
      const fields = Object.entries(change.now).flatMap(([field, value]) => {
        const [was, now] = [Reflect.get(change.was, field), value].map(
          (it) => [it].flat().join(", ") || "none",
        );
        return was === now ? [] : [`${field.replaceAll("_", " ")} ${was} → ${now}`];
      });
      return `${"name" in change.now ? change.now.name : ""}: ${fields.join("; ")}`;
    }
    case "ability":
      return `${change.lines[0]?.name}, as you gave it`;
    case "played":
      return `As played ${change.is_played ? "with" : "without"} ${change.written}`;
    case "text":
      return change.text.trim();
  }
}

function Written({ list, units }: { list: List; units: Unit[] }): VNode {
  const [text, setText] = useDraft(`corrections of ${list.id}`);
  const [edit, problems] = useEditing(list);
  const save = async (): Promise<void> => {
    if (await edit({ kind: "write", text: text ?? "" })) setText();
  };
  return (
    <>
      <Editor
        label="Corrections"
        hint={`Or type one:\namend ${units[0]?.written ?? "A unit"}\n  ability Steady: [re-roll hit 1s]`}
        text={text ?? ""}
        isOneLine={false}
        problems={problems.filter((problem) => problem.origin === "corrections")}
        words={() => [...units.map((unit) => unit.short), ...terms.value.map((term) => term.text)]}
        onChange={setText}
      />
      <Problems problems={problems} />
      <div class="chips">
        <button class="primary" disabled={!text?.trim()} onClick={() => void save()}>
          Save corrections
        </button>
      </div>
    </>
  );
}

export function Corrections({ list, units }: { list: List; units: Unit[] }): VNode {
  const [edit, problems] = useEditing(list);
  const [corrections, unfit] = [list.corrections ?? [], setAside(list)];
  return (
    <details class="fold">
      <summary>
        <b>Corrections</b>{" "}
        <small>
          {corrections.length || "none"}
          {unfit > 0 && `, ${unfit} set aside`}
        </small>
      </summary>
      {corrections.map(({ owner, change, is_set_aside }, index) => (
        <div key={`${index} of ${corrections.length}`} class="correction">
          <p>
            <b>{owner?.unit ?? owner?.army}</b>{" "}
            {is_set_aside && <span class="status not-modelled">does not fit this list</span>}
            <small>{inWords(change)}</small>
          </p>
          <button
            class="quiet"
            aria-label={`Take back ${inWords(change)}`}
            onClick={({ detail }) => void (detail < 2 && edit({ kind: "take_back", index }))}
          >
            Take back
          </button>
        </div>
      ))}
      <Problems problems={problems} />
      <Written list={list} units={units} />
    </details>
  );
}

/** A file that the player wrote can be changed here. An import's text is only shown. */
export function ListText({ list }: { list: List }): VNode {
  const [text, setText] = useDraft(`text of ${list.id}`);
  const [problems, setProblems] = useState<Problem[]>([]);
  const [isOpen, setOpen] = useState(text !== undefined);
  const isImported = list.readings.length > 0 || !!list.summary?.faction;
  const save = async (): Promise<void> => {
    const file = new File([text ?? ""], `${list.source.name}.odds`);
    setProblems(await replace(list.id, file).then(() => (setText(), []), problemsOf));
  };
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>Its text</b> <small>{isImported ? "as it was read" : "to change its stats"}</small>
      </summary>
      {isOpen && isImported && <pre>{list.source.text}</pre>}
      {isOpen && !isImported && (
        <>
          <Editor
            label="The list’s text"
            hint=""
            text={text ?? list.source.text}
            isOneLine={false}
            problems={problems.filter((problem) => problem.origin === "list")}
            words={() => terms.value.map((term) => term.text)}
            onChange={setText}
          />
          <Problems problems={problems} />
          <div class="chips">
            <button class="primary" disabled={text === undefined} onClick={() => void save()}>
              Save the text
            </button>
            <button disabled={text === undefined} onClick={() => (setText(), setProblems([]))}>
              Discard
            </button>
          </div>
        </>
      )}
    </details>
  );
}
