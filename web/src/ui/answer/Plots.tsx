// Charts. Each bar has its figure and each line its own mark, so none depends on colour.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Plot, Series } from "../../generated/types";
import { Table } from "./Table";

/** With more, a figure has no room for its per cent sign. */
const MOST_ROOMY_BARS = 9;
const LETTERS_ACROSS = 44;

const inWords = (series: Series): string =>
  `${series.title}. ${series.bars.map((bar) => `${bar.label}: ${bar.text}`).join(", ")}`;

function Upright({ series }: { series: Series }): VNode {
  const isTight = series.bars.length > MOST_ROOMY_BARS;
  const widest = Math.max(1, ...series.bars.slice(1, -1).map((bar) => bar.label.length));
  const every = Math.ceil((widest * series.bars.length) / LETTERS_ACROSS);
  // Three characters are wider than a narrow bar, so a run of them is written at every other one.
  const isRepeat = (text: string, at: number): boolean =>
    isTight && at % 2 === 1 && text.length > 3 && text === series.bars[at - 1]?.text;
  return (
    <div class={isTight ? "upright tight" : "upright"}>
      {series.bars.map((bar, at) => (
        <div key={at} class={every === 1 ? "labelled" : ""}>
          <span>{isRepeat(bar.text, at) ? "" : isTight ? bar.text.replace("%", "") : bar.text}</span>
          <i style={{ "--length": bar.length }} />
          <small>{at % every === 0 && bar.label}</small>
        </div>
      ))}
    </div>
  );
}

function Sideways({ series }: { series: Series }): VNode {
  return (
    <div class="sideways">
      {series.bars.map((bar, at) => (
        <div key={at}>
          <small>{bar.label}</small>
          <i style={{ "--length": bar.length }} />
          <span>{bar.text}</span>
        </div>
      ))}
    </div>
  );
}

const MARKS = ["M-3-3h6v6h-6z", "M0-4l4 4l-4 4l-4-4z", "M0-4l4 7h-8z", "M0 4l4-7h-8z"];
const [LEFT, RIGHT, TOP, BASE] = [56, 324, 10, 170];

function Lines({ title, series }: { title: string; series: Series[] }): VNode {
  const labels = series[0]?.bars.map((bar) => bar.label) ?? [];
  const every = Math.ceil(((Math.max(...labels.map((label) => label.length)) + 1) * labels.length) / 34);
  const x = (at: number): number => LEFT + ((RIGHT - LEFT) * at) / Math.max(1, labels.length - 1);
  const highest = series.flatMap((own) => own.bars).find((bar) => bar.length === 1);
  const line = (index: number, points: string[], marked = points): VNode => (
    <g class={`line line-${index}`}>
      <polyline points={points.join(" ")} />
      {marked.map((point) => (
        <path key={point} d={MARKS[index % MARKS.length]} transform={`translate(${point})`} />
      ))}
    </g>
  );
  return (
    <figure class="lines" aria-label={`${title}. ${series.map(inWords).join("; ")}`}>
      <figcaption aria-hidden>{title}</figcaption>
      <svg aria-hidden viewBox="0 0 344 196">
        <path
          class="rule"
          d={[TOP, (TOP + BASE) / 2, BASE].map((y) => `M${LEFT - 6} ${y}H${RIGHT + 6}`).join("")}
        />
        <text x={LEFT - 9} y={TOP + 4} text-anchor="end">
          {highest?.text}
        </text>
        <text x={LEFT - 9} y={BASE + 4} text-anchor="end">
          0%
        </text>
        {labels.map(
          (label, at) =>
            at % every === 0 && (
              <text key={at} x={x(at)} y={BASE + 20} text-anchor="middle">
                {label}
              </text>
            ),
        )}
        {series.map((own, index) =>
          line(
            index,
            own.bars.map((bar, at) => `${x(at)},${BASE - bar.length * (BASE - TOP)}`),
          ),
        )}
      </svg>
      <ul aria-hidden>
        {series.map((own, index) => (
          <li key={index}>
            <svg viewBox="0 0 28 12">{line(index, ["0,6", "28,6"], ["14,6"])}</svg>
            {own.title}
          </li>
        ))}
      </ul>
    </figure>
  );
}

export function Chart({ plot }: { plot: Plot }): VNode {
  if (plot.layout.kind === "lines") return <Lines title={plot.layout.title} series={plot.series} />;
  const isUpright = plot.layout.kind === "upright";
  const title = (series: Series): string =>
    "title" in plot.layout ? `${plot.layout.title}, ${series.title}` : series.title;
  return (
    <>
      {plot.series.map((series, at) => (
        <figure key={at} class={isUpright && at % 2 === 1 ? "pale" : ""} aria-label={inWords(series)}>
          <figcaption aria-hidden>
            {title(series)} {isUpright && series.bars.length > MOST_ROOMY_BARS && <small>per cent</small>}
          </figcaption>
          <div aria-hidden>{isUpright ? <Upright series={series} /> : <Sideways series={series} />}</div>
        </figure>
      ))}
    </>
  );
}

export function Plots({ plots }: { plots: Plot[] }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (plots.length === 0) return null;
  return (
    <>
      <div class="charts">
        {plots.map((plot, at) => (
          <Chart key={at} plot={plot} />
        ))}
      </div>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>The charts as numbers</summary>
        <div class="tables">{isOpen && plots.map((plot, at) => <Table key={at} table={plot.table} />)}</div>
      </details>
    </>
  );
}
