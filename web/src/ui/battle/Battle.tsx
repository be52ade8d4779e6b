import type { VNode } from "preact";
import type { Section, View } from "../../generated/types";
import {
  battle,
  canMeet,
  chosen,
  hasSheet,
  open,
  page as shownPage,
  pages,
  type Page,
} from "../../state/battle";
import { armyIn, canUndo, ours, undo } from "../../state/game";
import { plan } from "../../state/planning";
import { wipedOut } from "../../state/standing";
import { is40k, rules } from "../../state/table";
import { Actions } from "../answer/Actions";
import { Footnotes, footnotes } from "../answer/Answer";
import { Grid } from "../answer/Grid";
import { Briefing } from "../answer/Briefing";
import { Included, Sources } from "../answer/Included";
import { ByUnit } from "../answer/Table";
import { Problems } from "../common/Problems";
import { Working } from "../common/Working";
import { Games } from "./Games";
import { Plan } from "./Plan";
import { Seats } from "./Seats";
import { Switches } from "./Switches";
import { Units } from "./Units";

function lacking({ grids }: Section): string {
  const units = grids.flatMap((grid) => [...grid.targets, ...grid.rows.map((row) => row.attacker)]);
  return units.some((unit) => unit.marks.length > 0) ? "and what the marked units lack" : "";
}

function Odds({ view, page }: { view: View; page: Page }): VNode | null {
  const section = view.sections[0];
  if (!section) return null;
  if (page === "Notes") {
    return (
      <>
        {section.armies.map((army) => (
          <ByUnit key={army.title} table={army} />
        ))}
        <Footnotes groups={footnotes(view)} />
      </>
    );
  }
  return (
    <>
      <details class="fold">
        <summary>
          <b>What the figures include</b> <small>{lacking(section)}</small>
        </summary>
        <Included section={section} />
      </details>
      {page === "Briefing" && section.briefing.length > 0 ? (
        <Briefing section={section} onOpen={open} />
      ) : (
        section.grids.map((grid, at) => <Grid key={at} grid={grid} onOpen={open} />)
      )}
      <Sources notes={view.notes} />
    </>
  );
}

function Sheet({ page }: { page: Page }): VNode {
  const { answer, asked } = battle;
  const status = answer.status.value;
  const view = status === "busy" || status === "done" ? answer.output.value?.view : undefined;
  return (
    <>
      <Problems problems={[...answer.problems.value, ...(answer.fresh?.problems ?? [])]} />
      {view && (
        <article class={`card answer ${status}`}>
          <h2 class="unseen">{view.title}</h2>
          {asked.value && <Actions asked={asked.value} title={view.title} />}
          <Odds view={view} page={page} />
        </article>
      )}
    </>
  );
}

export function Battle(): VNode {
  const has40k = is40k(rules.value);
  const page = shownPage.value;
  const hasPlan = page === "Plan" && canMeet.value;
  return (
    <div class="battle">
      <section class="card setup">
        <h2 class="unseen">The armies</h2>
        <div>
          <Seats />
        </div>
        {ours.value && has40k && <Switches />}
      </section>
      {ours.value && (
        <>
          <div class="pages">
            {pages.value.map((each) => (
              <button key={each} aria-pressed={each === page} onClick={() => (chosen.value = each)}>
                {each}
              </button>
            ))}
            <button aria-label="Undo the last action" disabled={!canUndo.value} onClick={undo}>
              Undo
            </button>
            {hasSheet.value && <Working work={battle.answer} />}
            {hasPlan && <Working work={plan.answer} />}
          </div>
          {wipedOut.value.map((seat) => (
            <p key={seat} class="problem note">
              {armyIn(seat)?.name} has no units left.
            </p>
          ))}
          {page === "Units" && <Units />}
          {hasPlan && <Plan />}
          {hasSheet.value && <Sheet page={page} />}
        </>
      )}
      {has40k && <Games />}
    </div>
  );
}
