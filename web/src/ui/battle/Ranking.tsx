import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Cell, Grid, Heading } from "../../generated/types";
import { open, type Question } from "../../state/battle";
import { Name } from "../answer/Briefing";
import { Included, Sources } from "../answer/Included";
import { Problems } from "../common/Problems";
import { Working } from "../common/Working";

/** More would push the next list off a phone's screen. */
const FIRST_SHOWN = 5;

type Lists = "targets" | "attackers";

/** In the library's order, without those in which nothing happens. */
function ranked(grid: Grid, lists: Lists): { cell: Cell; unit: Heading }[] {
  const all = grid.rows.flatMap(({ attacker, cells }) =>
    cells.flatMap((cell, at) => {
      const [unit, place] =
        lists === "targets"
          ? [grid.targets[at % grid.targets.length], cell.place_in_row]
          : [attacker, cell.place_in_column];
      return unit && place !== null ? [{ cell, unit, place }] : [];
    }),
  );
  return all.toSorted((one, other) => one.place - other.place);
}

/** One unit's matchups with an army, best first. */
export function Ranking(props: {
  title: string;
  question: Question;
  lists: Lists;
  hasSource: boolean;
}): VNode {
  const { answer } = props.question;
  const [showsAll, setShowsAll] = useState(false);
  // Until its own first answer comes, the last one is another unit's.
  const [inherited] = useState(answer.fresh ? null : answer.output.value);
  const status = answer.status.value;
  const isShown = answer.output.value !== inherited && (status === "busy" || status === "done");
  const view = isShown ? answer.output.value?.view : undefined;
  const section = view?.sections[0];
  const grid = section?.grids[0];
  const rows = grid ? ranked(grid, props.lists) : [];
  return (
    <section class={`answer ranking ${status}`} aria-label={props.title}>
      <h5>
        {props.title}{" "}
        <small>{props.lists === "targets" ? "by the points that they lose" : "by wounds"}</small>
      </h5>
      <Working work={answer} />
      <Problems problems={[...answer.problems.value, ...(answer.fresh?.problems ?? [])]} />
      {rows.slice(0, showsAll ? undefined : FIRST_SHOWN).map(({ cell, unit }) => (
        <button key={cell.question} class="pick" onClick={() => open(cell.question)}>
          <b class={`s${cell.shade}`}>{cell.figure}</b>
          <span>
            <Name unit={unit} stats={0} /> <i>{cell.phase}</i>
            <br />
            <small>{[cell.chance, ...cell.asides].filter(Boolean).join(", ")}</small>
          </span>
        </button>
      ))}
      {grid && rows.length === 0 && <p class="hint">Nothing worth rolling.</p>}
      {rows.length > FIRST_SHOWN && !showsAll && (
        <button class="quiet" onClick={() => setShowsAll(true)}>
          Show all {rows.length}
        </button>
      )}
      {view && section && grid && (
        <>
          <details>
            <summary>Mean wounds, and what they include</summary>
            <p class="hint">
              Bold: {grid.figure} {grid.legend}
            </p>
            <Included section={section} />
          </details>
          {props.hasSource && <Sources notes={view.notes} />}
        </>
      )}
    </section>
  );
}
