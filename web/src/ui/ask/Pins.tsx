import type { VNode } from "preact";
import type { Pin } from "../../generated/types";
import { askAgain, pinnedAnswers, unpin } from "../../state/pins";
import { pins } from "../../state/table";
import { Facts } from "../answer/Answer";
import { Sources } from "../answer/Included";
import { Chart } from "../answer/Plots";
import { Problems } from "../common/Problems";

function Pinned({ pin, at }: { pin: Pin; at: number }): VNode {
  const answer = pinnedAnswers[at];
  const detail = answer?.fresh?.view.details[0];
  const plot = detail?.plots[0];
  return (
    <div class="pin">
      <div class="heading">
        <button class="quiet" onClick={() => askAgain(pin)}>
          {pin.title ?? detail?.title ?? pin.question}
        </button>
        <button
          class="quiet"
          aria-label={`Unpin ${pin.title ?? pin.question}`}
          onClick={({ detail }) => detail < 2 && unpin(at)}
        >
          ×
        </button>
      </div>
      {detail && <Facts detail={detail} />}
      {plot && <Chart plot={{ ...plot, series: plot.series.slice(-1), layout: { kind: "sideways" } }} />}
      <Problems problems={answer?.problems.value ?? []} />
    </div>
  );
}

export function Pins(): VNode | null {
  if (pins.value.length === 0) return null;
  const views = pinnedAnswers.flatMap((answer) => answer.fresh?.view ?? []);
  return (
    <section class="card pins" aria-label="Pinned">
      {pins.value.map((pin, at) => (
        <Pinned key={JSON.stringify(pin)} pin={pin} at={at} />
      ))}
      {pins.value.length === 1 && <p class="hint empty">Change the question, and pin that too.</p>}
      <p class="hint about">A pin keeps its units as they were when you pinned it.</p>
      <Sources notes={views.flatMap((view) => view.notes)} />
    </section>
  );
}
