import type { VNode } from "preact";
import type { View } from "../../generated/types";
import {
  PAGES,
  battle,
  battleAsked,
  chosen,
  decide,
  open,
  openLine,
  page as shownPage,
  type Page,
} from "../../state/battle";
import { is40k, listNotes, ours, rules, theirs } from "../../state/table";
import { Actions } from "../answer/Actions";
import { Footnotes, footnotes } from "../answer/Answer";
import { Grid } from "../answer/Grid";
import { Briefing } from "../answer/Briefing";
import { Included, Sources } from "../answer/Included";
import { ByUnit } from "../answer/Table";
import { Problems } from "../common/Problems";
import { Working } from "../common/Working";
import { Losses } from "./Losses";
import { Opened } from "./Opened";
import { Seats } from "./Seats";
import { Switches } from "./Switches";

function Odds({ view, page }: { view: View; page: Page }): VNode | null {
  const section = view.sections[0];
  if (!section) return null;
  if (page === "Notes") {
    return (
      <>
        {section.armies.map((army) => (
          <ByUnit key={army.title} table={army} />
        ))}
        <Footnotes groups={[...footnotes(view), ...listNotes.value]} />
      </>
    );
  }
  return (
    <>
      <Included section={section} />
      <Sources view={view} />
      <p class="hint">Tap a figure for its details. Notes has what was assumed, and what is not modelled.</p>
      {page === "Briefing" && section.briefing.length > 0 ? (
        <Briefing section={section} onOpen={open} />
      ) : (
        section.grids.map((grid, at) => <Grid key={at} grid={grid} onOpen={open} />)
      )}
    </>
  );
}

export function Battle(): VNode {
  const [viewed, status, has40k] = [battle.output.value, battle.status.value, is40k(rules.value)];
  const pages = PAGES.filter((page) => has40k || page !== "Losses");
  const page = shownPage.value;
  const view = status === "busy" || status === "done" ? viewed?.view : undefined;
  return (
    <div class="battle">
      <section class="card setup">
        <h2 class="unseen">The armies</h2>
        <div>
          <Seats />
        </div>
        {ours.value && has40k && page !== "Losses" && <Switches />}
      </section>
      {ours.value && (
        <>
          <div class="pages">
            {pages.map((each) => (
              <button key={each} aria-pressed={each === page} onClick={() => (chosen.value = each)}>
                {each}
              </button>
            ))}
            {page !== "Losses" && <Working work={battle} />}
          </div>
          {page !== "Losses" && (
            <Problems problems={[...battle.problems.value, ...(battle.fresh?.problems ?? [])]} />
          )}
          {page === "Losses" ? (
            <Losses />
          ) : (
            view && (
              <article class={`card answer ${status}`}>
                <h2 class="unseen">{view.title}</h2>
                {has40k && theirs.value && page === "Briefing" && (
                  <div class="chips">
                    <button onClick={() => void decide("plan", false)}>Plan my shooting</button>
                    <button onClick={() => void decide("plan", true)}>Plan my fights</button>
                  </div>
                )}
                <Odds view={view} page={page} />
                {battleAsked.value && <Actions asked={battleAsked.value} title={view.title} />}
              </article>
            )
          )}
        </>
      )}
      {openLine.value !== null && <Opened line={openLine.value} />}
    </div>
  );
}
