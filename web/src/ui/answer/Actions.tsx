import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { problemsOf, solver } from "../../engine/engine";
import type { Asked, Kind, Problem } from "../../generated/types";
import { download, print } from "../../saving";
import { linkTo } from "../../state/link";
import { Dialog } from "../common/Dialog";
import { Problems } from "../common/Problems";

const FILES: [Kind, string][] = [
  ["html", "A web page (HTML)"],
  ["md", "Markdown"],
  ["csv", "A spreadsheet (CSV)"],
  ["json", "Every fraction (JSON)"],
  ["odds", "The question and its units (.odds)"],
];

interface Shown {
  title: string;
  text: string;
  hint?: string;
}

/** The text is shown first, since a browser lets a page copy only straight after a tap. */
function ToCopy({ shown, onClose }: { shown: Shown; onClose: () => void }): VNode {
  const [outcome, setOutcome] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(shown.text);
      setOutcome("Copied.");
    } catch {
      setOutcome("This browser would not copy it. Select the text and copy it yourself.");
    }
  };
  return (
    <Dialog title={shown.title} onClose={onClose}>
      <textarea
        readOnly
        rows={9}
        aria-label={shown.title}
        value={shown.text}
        onFocus={(event) => event.currentTarget.select()}
      />
      {shown.hint && <p class="hint">{shown.hint}</p>}
      <p class="row">
        <button class="primary" onClick={() => void copy()}>
          Copy
        </button>
        <output>{outcome}</output>
      </p>
    </Dialog>
  );
}

export function Actions({ asked, title }: { asked: Asked; title: string }): VNode {
  const [running, setRunning] = useState<AbortController | null>(null);
  const [problems, setProblems] = useState<Problem[]>([]);
  const [shown, setShown] = useState<Shown | null>(null);

  const run = (work: (signal: AbortSignal) => Promise<void>): void => {
    const controller = new AbortController();
    running?.abort();
    setRunning(controller);
    setProblems([]);
    void work(controller.signal)
      .catch((cause: unknown) => controller.signal.aborted || setProblems(problemsOf(cause)))
      .finally(() => setRunning((latest) => (latest === controller ? null : latest)));
  };
  const write = (kind: Kind, use: (text: string) => void): void =>
    run(async (signal) => use(await solver.call("write", [asked, kind], { signal })));
  const share = async (signal: AbortSignal): Promise<void> => {
    const hint =
      location.protocol === "file:"
        ? "This page is a file on your device, so the link has no address. Others can put it after that of their own oddsmith."
        : "It carries the units that it needs, and opens the same answer for anyone.";
    setShown({ title: "A link to this question", text: await linkTo(asked, signal), hint });
  };
  const save = (select: HTMLSelectElement): void => {
    const kind = select.value as Kind;
    select.value = "";
    write(kind, (text) => download(title, kind, text));
  };
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const printSheet = (event: KeyboardEvent): void => {
      const isOnTop = panel.current?.closest("dialog") === document.querySelector("dialog[open]");
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || !isOnTop) return;
      event.preventDefault();
      write("html", print);
    };
    addEventListener("keydown", printSheet);
    return () => removeEventListener("keydown", printSheet);
  });
  return (
    <>
      <div class="chips actions" ref={panel}>
        <button onClick={() => run(share)}>Share a link</button>
        <button onClick={() => write("chat", (text) => setShown({ title: "For a chat", text }))}>
          Copy for a chat
        </button>
        <button onClick={() => write("html", print)}>Print</button>
        <select aria-label="Save as" onChange={(event) => save(event.currentTarget)}>
          <option value="">Save as…</option>
          {FILES.map(([kind, words]) => (
            <option key={kind} value={kind}>
              {words}
            </option>
          ))}
        </select>
      </div>
      {running && (
        <div class="working">
          <progress aria-label="Preparing it" />
          <button onClick={() => running.abort()}>Stop</button>
        </div>
      )}
      <Problems problems={problems} />
      {shown && <ToCopy shown={shown} onClose={() => setShown(null)} />}
    </>
  );
}
