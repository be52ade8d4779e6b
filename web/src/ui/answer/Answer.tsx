import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Status } from "../../engine/work";
import type { Detail, NoteKind, Notes, View } from "../../generated/types";
import { marked } from "../common/Problems";
import { Grid } from "./Grid";
import { Briefing } from "./Briefing";
import { Included, Sources } from "./Included";
import { Chart, Plots } from "./Plots";
import { ByUnit, Table } from "./Table";

export const onlyDetail = (view: View): Detail | undefined =>
  view.details.length === 1 ? view.details[0] : undefined;

export function Facts({ detail }: { detail: Detail }): VNode {
  return (
    <div>
      {detail.advice && <p class="advice">{detail.advice}</p>}
      <dl class="facts">
        {detail.facts.map((fact) => (
          <div key={fact.label}>
            <dt>{fact.label}</dt>
            <dd>
              {fact.value
                .split(/(?= \()/)
                .map((piece, at) => (at === 0 ? piece : <small key={at}>{piece}</small>))}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The figures that stay in sight while the form is filled in. Its `children` are buttons for them. */
export function Headline(props: { view: View; status: Status; children?: ComponentChildren }): VNode | null {
  const { view, status } = props;
  const detail = onlyDetail(view);
  if (status === "failed" || status === "cancelled") return null;
  return (
    <section
      class={`headline ${status}`}
      aria-label="The answer"
      aria-live="polite"
      aria-busy={status === "busy"}
    >
      {detail ? (
        <Facts detail={detail} />
      ) : (
        <p>{view.sections.length > 0 ? "Every unit against every unit." : "Each choice, side by side."}</p>
      )}
      {props.children}
    </section>
  );
}

export function NoteList({ items }: { items: string[] }): VNode {
  return (
    <ul class="notes">
      {items.map((item) => (
        <li key={item}>{marked(item)}</li>
      ))}
    </ul>
  );
}

/** What the figures lack is never folded away. */
const IMPORTANT: NoteKind[] = ["unanswered", "not_modelled", "out_of_date"];

/** The source is not among them, since it is always shown. */
export const footnotes = (view: View): Notes[] => view.notes.filter((group) => group.kind !== "source");

export function Footnotes({ groups }: { groups: Pick<Notes, "title" | "items">[] }): VNode {
  return (
    <>
      {groups.map((group) => (
        <section key={group.title}>
          <h3>{group.title}</h3>
          <NoteList items={group.items} />
        </section>
      ))}
    </>
  );
}

function InDetail(props: { detail: Detail; hasFacts: boolean; onOpen: Props["onOpen"] }): VNode {
  const { detail, hasFacts, onOpen } = props;
  const notes = [...detail.notes, ...detail.remarks];
  return (
    <>
      {hasFacts && <Facts detail={detail} />}
      <Plots plots={detail.plots} />
      <div class="tables">
        {[...detail.tables, ...(detail.appendix ? [detail.appendix] : [])].map((table, at) => (
          <Table key={at} table={table} onOpen={onOpen} />
        ))}
      </div>
      {detail.reading.length > 0 && (
        <>
          <h3>Read as</h3>
          <ul class="reading">
            {detail.reading.map((line, at) => (
              <li key={at}>
                <b>{line.label}</b> <span>{line.value}</span>
              </li>
            ))}
          </ul>
        </>
      )}
      {notes.length > 0 && <Footnotes groups={[{ title: "Assumed, and noted", items: notes }]} />}
    </>
  );
}

interface Props {
  view: View;
  status: Status;
  onOpen: (question: string) => void;
  children?: ComponentChildren;
}

function Contents({ view, onOpen }: Pick<Props, "view" | "onOpen">): VNode {
  const only = onlyDetail(view);
  return (
    <>
      <h2>{view.title}</h2>
      {view.sections.map((section) => (
        <div key={section.title}>
          {section.included.length > 0 && <h3>What the figures include</h3>}
          <Included section={section} />
          <Briefing section={section} onOpen={onOpen} />
          {section.grids.map((grid) => (
            <Grid key={grid.title} grid={grid} onOpen={onOpen} />
          ))}
          {section.armies.map((army) => (
            <ByUnit key={army.title} table={army} />
          ))}
        </div>
      ))}
      {[...view.sweeps, ...view.comparisons].map(({ table, plot }, at) => (
        <div key={at} class="tables">
          <Table table={table} />
          <Chart plot={plot} />
        </div>
      ))}
      {view.details.map((detail) => (
        <div key={detail.id}>
          {!only && <h3>{detail.title}</h3>}
          <InDetail detail={detail} hasFacts={!only} onOpen={onOpen} />
        </div>
      ))}
      {footnotes(view).length > 0 && (
        <details class="fold" open={view.notes.some((group) => IMPORTANT.includes(group.kind))}>
          <summary>
            <b>
              {footnotes(view)
                .map((group) => group.title)
                .join(" · ")}
            </b>
          </summary>
          <Footnotes groups={footnotes(view)} />
        </details>
      )}
      <Sources notes={view.notes} />
      {view.rules && <p class="hint">{view.rules}</p>}
    </>
  );
}

/** All but its headline. One that is out of date fades, and goes if no other is coming. */
export function Answer({ view, status, onOpen, children }: Props): VNode | null {
  const contents = useMemo(() => <Contents view={view} onOpen={onOpen} />, [view, onOpen]);
  if (status === "failed" || status === "cancelled") return null;
  return (
    <article id="answer" class={`card answer ${status}`}>
      {contents}
      {children}
    </article>
  );
}
