import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { wordsOf } from "../../state/survey";

const MOST_FOUND = 8;

/** Those in which each typed word starts a word, the shortest first. */
function found(typed: string, names: string[]): string[] {
  const wanted = wordsOf(typed);
  const fits = (name: string): boolean =>
    wanted.every((start) => wordsOf(name).some((word) => word.startsWith(start)));
  const all = wanted.length > 0 ? [...new Set(names.filter(fits))] : [];
  return all.toSorted((one, other) => wordsOf(one).length - wordsOf(other).length).slice(0, MOST_FOUND);
}

export function Search(props: { label: string; names: string[]; onChoose: (name: string) => void }): VNode {
  const [typed, setTyped] = useState("");
  const names = found(typed, props.names);
  const choose = (name: string | undefined): void => {
    if (!name) return;
    setTyped("");
    props.onChoose(name);
  };
  return (
    <div class="search">
      <input
        type="search"
        aria-label={props.label}
        placeholder="Search for a unit"
        autocomplete="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && choose(names[0])}
      />
      <div class="chips">
        {names.map((name) => (
          <button key={name} class="chip" onClick={() => choose(name)}>
            {name.replaceAll('"', "")}
          </button>
        ))}
      </div>
      {typed.trim() && names.length === 0 && <p class="hint">No unit has those words in its name.</p>}
    </div>
  );
}
