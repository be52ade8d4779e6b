import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { fill, form } from "../../state/asking";
import { WEAPON, formOf, named, sideOf } from "../../state/parts";
import { datasheetNames, survey, wordsOf } from "../../state/survey";
import { armies, withChosen } from "./choosing";

const MOST_FOUND = 12;

/** Those in which each typed word starts a word. The units in play come first, and then the shortest. */
function found(typed: string, attacks: boolean): string[] {
  const wanted = wordsOf(typed);
  const fits = (name: string): boolean =>
    wanted.every((start) => wordsOf(name).some((word) => word.startsWith(start)));
  const units = (attacks ? armies.value : armies.value.toReversed()).flatMap((army) => army.units);
  const inPlay = units.filter((unit) => typed || !unit.leads).map((unit) => unit.short);
  const others = [...(attacks ? [] : (survey.output.value?.standard_targets ?? [])), ...datasheetNames.value];
  const length = (name: string): number => wordsOf(name).length;
  const rest = typed ? others.filter(fits).toSorted((one, other) => length(one) - length(other)) : [];
  return [...new Set([...inPlay.filter(fits), ...rest])].slice(0, MOST_FOUND);
}

function choose(name: string, attacks: boolean): void {
  const filled = form.value ?? formOf(sideOf(WEAPON), sideOf(named("MEQ")));
  const sides = attacks ? "attackers" : "targets";
  const [first = sideOf(), ...others] = filled[sides];
  void fill({ ...filled, [sides]: [withChosen(first, attacks, 0, name), ...others] });
}

/** A box for each side. Their results share the room below them. */
export function Searches(): VNode {
  const [search, setSearch] = useState<{ attacks: boolean; typed: string } | null>(null);
  const panel = useRef<HTMLDivElement>(null);
  const names = search ? found(search.typed.trim(), search.attacks) : [];
  const take = (name: string | undefined): void => {
    if (!name || !search) return;
    choose(name, search.attacks);
    // On a phone, this puts the keyboard away and uncovers the answer.
    panel.current?.querySelector<HTMLElement>(":focus")?.blur();
    setSearch(null);
  };
  const leave = ({ relatedTarget }: FocusEvent): void => {
    if (!(relatedTarget instanceof Node && panel.current?.contains(relatedTarget))) setSearch(null);
  };
  const box = (attacks: boolean): VNode => (
    <input
      type="search"
      aria-label={`Search for a unit, as ${attacks ? "attacker" : "target"}`}
      placeholder={attacks ? "Find an attacker" : "Find a target"}
      autocomplete="off"
      spellcheck={false}
      value={search?.attacks === attacks ? search.typed : ""}
      onFocus={({ currentTarget }) => setSearch({ attacks, typed: currentTarget.value })}
      onInput={({ currentTarget }) => setSearch({ attacks, typed: currentTarget.value })}
      onKeyDown={({ key }) => key === "Enter" && take(names[0])}
      onBlur={leave}
    />
  );
  return (
    <div class="search" ref={panel}>
      {box(true)}
      <span aria-hidden>→</span>
      {box(false)}
      {search && (
        <div class="found">
          {names.map((name) => (
            // Some browsers give a button no focus, and the list would close before the tap ends.
            <button
              key={name}
              onMouseDown={(event) => event.preventDefault()}
              onBlur={leave}
              onClick={() => take(name)}
            >
              {name.replaceAll('"', "")}
            </button>
          ))}
          {names.length === 0 && (
            <p class="hint">
              {search.typed.trim() ? "No unit has those words in its name." : "Type some of its name."}
            </p>
          )}
        </div>
      )}
    </div>
  );
}
