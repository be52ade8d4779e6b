import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../../generated/types";

/** Of the end of the text, in which a name may have begun. */
const MOST_CHARACTERS = 60;

const fromOutside = Annotation.define<boolean>();

interface Props {
  label: string;
  hint: string;
  text: string;
  isOneLine: boolean;
  /** Those with a place in this text. */
  problems: Problem[];
  words: () => string[];
  onChange: (text: string) => void;
}

/** Offers the `words` that the longest run of words before the cursor begins. It knows no grammar. */
function complete({ state, pos, explicit }: CompletionContext, words: string[]): CompletionResult | null {
  const start = Math.max(state.doc.lineAt(pos).from, pos - MOST_CHARACTERS);
  const before = state.sliceDoc(start, pos).toLowerCase();
  for (const { index } of before.matchAll(/(?:^|[\s[,{])(?=[^\s[,{])/g)) {
    const from = /[\s[,{]/.test(before.charAt(index)) ? index + 1 : index;
    const typed = before.slice(from);
    const starts = (word: string): boolean =>
      [word, word.replace('"', "")].some((own) => own.toLowerCase().startsWith(typed));
    const found = words.filter(starts);
    if (found.length === 0) continue;
    const options = found.filter((word) => word.toLowerCase() !== typed).map((label) => ({ label }));
    return typed.length > 1 || explicit ? { from: start + from, options, filter: false } : null;
  }
  return explicit ? { from: pos, options: words.map((label) => ({ label })) } : null;
}

const takeCompletion = (editor: EditorView): boolean =>
  acceptCompletion(editor) || (moveCompletionSelection(true)(editor) && acceptCompletion(editor));

function mark({ range, severity, message, help }: Problem, length: number): Diagnostic[] {
  if (!range || range[1] > length) return [];
  const text = help ? `${message}; ${help}` : message;
  return [{ from: range[0], to: range[1], severity: severity === "note" ? "info" : severity, message: text }];
}

export function Editor(props: Props): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const finish = (editor: EditorView): boolean => {
      // On a phone, this puts the keyboard away and uncovers the answer.
      if (props.isOneLine && matchMedia("(pointer: coarse)").matches) editor.contentDOM.blur();
      return props.isOneLine;
    };
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc: props.text,
      extensions: [
        history(),
        // Nothing is selected at first, or Enter would turn a finished `AP -1` into `AP -1 toughness`.
        autocompletion({
          override: [(context) => complete(context, latest.current.words())],
          icons: false,
          selectOnOpen: false,
        }),
        keymap.of([
          { key: "Tab", run: takeCompletion },
          { key: "Enter", run: finish, shift: finish },
          ...standardKeymap,
          ...historyKeymap,
        ]),
        placeholder(props.hint),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": props.label,
          enterkeyhint: props.isOneLine ? "done" : "enter",
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = transactions.every((transaction) => !transaction.annotation(fromOutside));
          if (docChanged && isTyped) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === props.text) return;
    const changes = { from: 0, to: editor.state.doc.length, insert: props.text };
    editor.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [props.text]);

  useLayoutEffect(() => {
    const editor = view.current;
    const marks = props.problems.flatMap((problem) => mark(problem, editor?.state.doc.length ?? 0));
    editor?.dispatch(setDiagnostics(editor.state, marks));
  }, [JSON.stringify(props.problems)]);

  return <div class={props.isOneLine ? "editor" : "editor tall"} ref={parent} />;
}
