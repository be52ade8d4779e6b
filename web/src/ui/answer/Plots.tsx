// Charts. Each bar has its figure, so none needs a scale or depends on colour.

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

export function Chart({ plot }: { plot: Plot }): VNode {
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
