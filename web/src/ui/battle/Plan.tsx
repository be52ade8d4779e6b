import type { VNode } from "preact";
import type { Order, Party } from "../../generated/types";
import { open } from "../../state/battle";
import { SEATS, WHOSE, setCommandPoints, setGaps, theirs, type Seat } from "../../state/game";
import {
  commandPoints,
  gapBetween,
  gaps,
  inMelee,
  plan,
  planFor,
  planner,
  setGap,
} from "../../state/planning";
import { Actions } from "../answer/Actions";
import { Answer, Facts, onlyDetail } from "../answer/Answer";
import { Toggle } from "../common/Fields";
import { Problems } from "../common/Problems";

const MOST_POINTS = 99;
const INCHES = Array.from({ length: 60 }, (_, at) => at + 1);
const OUT = "out";

function Points({ seat }: { seat: Seat }): VNode {
  const [points, label] = [commandPoints(seat), `${WHOSE[seat]} CP`];
  const button = (sign: string, words: string, next: number): VNode => (
    <button
      aria-label={`${label}: ${words}`}
      disabled={next < 0 || next > MOST_POINTS}
      onClick={() => setCommandPoints(seat, next)}
    >
      {sign}
    </button>
  );
  return (
    <div class="points">
      {button("−", "one fewer", points - 1)}
      <output>
        {label} <b>{points}</b>
      </output>
      {button("+", "one more", points + 1)}
    </div>
  );
}

/** Without an `attacker`, it is for every unit. */
function Reach({ attacker, target }: { attacker: string | null; target: string }): VNode {
  const gap = gapBetween(attacker, target);
  const choose = (value: string): void =>
    setGap(attacker, target, value === OUT ? null : value ? Number(value) : undefined);
  const forAll = attacker === null ? undefined : gapBetween(null, target)?.inches;
  return (
    <select
      aria-label={`From ${attacker ?? "every unit"} to ${target}`}
      value={gap ? (gap.inches ?? OUT) : ""}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">
        {forAll ? `${forAll}″, as all` : attacker === null ? "All in reach" : "In reach"}
      </option>
      <option value={OUT}>Out of reach</option>
      {INCHES.map((inches) => (
        <option key={inches} value={inches}>
          {inches}″ before moving
        </option>
      ))}
    </select>
  );
}

function Bonuses({ party }: { party: Party }): VNode {
  return (
    <>
      {party.bonuses.map((name) => (
        <mark key={name}>{name}</mark>
      ))}
    </>
  );
}

function Orders({ order: { target, attackers, result } }: { order: Order }): VNode {
  return (
    <section class="order">
      <div class="entry">
        <p>
          <b>{target.name}</b> <Bonuses party={target} /> <small>{result}</small>
        </p>
        {theirs.value && <Reach attacker={null} target={target.unit} />}
      </div>
      {attackers.map((attacker) => (
        <div key={attacker.name} class="entry">
          <p>
            {attacker.name} <Bonuses party={attacker} />
          </p>
          {theirs.value && <Reach attacker={attacker.unit} target={target.unit} />}
        </div>
      ))}
    </section>
  );
}

/** A pair that is ruled out is in no order, so this is where it is let back in. */
function Gaps(): VNode | null {
  if (gaps.value.length === 0) return null;
  return (
    <section class="card order" aria-label="Distances">
      <div class="heading">
        <h3>Distances</h3>
        <button class="quiet" onClick={() => setGaps(planner.value, [])}>
          Clear them
        </button>
      </div>
      {gaps.value.map(({ attacker, target }) => (
        <div key={`${attacker} ${target}`} class="entry">
          <p>
            {attacker ?? "Every unit"} to {target}
          </p>
          <Reach attacker={attacker} target={target} />
        </div>
      ))}
    </section>
  );
}

export function Plan(): VNode {
  const { answer, asked } = plan;
  const status = answer.status.value;
  const view = status === "busy" || status === "done" ? answer.output.value?.view : undefined;
  const detail = view && onlyDetail(view);
  return (
    <>
      <section class="card planning">
        <h2 class="unseen">What to plan</h2>
        {SEATS.filter((seat) => seat === "ours" || theirs.value).map((seat) => (
          <Points key={seat} seat={seat} />
        ))}
        <div class="chips">
          <Toggle label="Shooting" isOn={!inMelee.value} onFlip={() => (inMelee.value = false)} />
          <Toggle label="Fights" isOn={inMelee.value} onFlip={() => (inMelee.value = true)} />
          {theirs.value && (
            <Toggle
              label="Their turn"
              isOn={planner.value === "theirs"}
              onFlip={() => planFor(planner.value === "ours" ? "theirs" : "ours")}
            />
          )}
        </div>
      </section>
      <Problems problems={[...answer.problems.value, ...(answer.fresh?.problems ?? [])]} />
      {detail && (
        <section class={`card answer plan ${status}`} aria-label="The plan" aria-busy={status === "busy"}>
          <Facts detail={{ ...detail, advice: detail.spending || "There is nothing to spend." }} />
          <div class="orders" inert={status === "busy"}>
            {detail.orders.map((order) => (
              <Orders key={order.target.name} order={order} />
            ))}
          </div>
        </section>
      )}
      <Gaps />
      {view && detail && asked.value && (
        <Answer
          view={{ ...view, details: [{ ...detail, tables: detail.tables.slice(1), plots: [] }] }}
          status={status}
          onOpen={open}
        >
          <Actions asked={asked.value} title={view.title} />
        </Answer>
      )}
    </>
  );
}
