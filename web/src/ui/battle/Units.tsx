import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Unit } from "../../generated/types";
import { forThem, forUs, ourAttacks, picked, theirAttacks } from "../../state/battle";
import { SEATS, armyIn, other, type Seat } from "../../state/game";
import { groupsOf, woundsLeft } from "../../state/standing";
import { survey } from "../../state/survey";
import { Problems } from "../common/Problems";
import { Ranking } from "./Ranking";
import { Wounds } from "./Wounds";

function Group({ seat, units }: { seat: Seat; units: Unit[] }): VNode {
  const name = units[0]?.name ?? "";
  const isPicked = picked.value?.seat === seat && picked.value.name === name;
  const isGone = units.every((unit) => woundsLeft(seat, unit) === 0);
  const isOurs = seat === "ours";
  const panel = useRef<HTMLDivElement>(null);
  // One that closes above it would otherwise pull it off the screen.
  useEffect(() => void (isPicked && panel.current?.scrollIntoView()), [isPicked]);
  return (
    <div class={isGone ? "unit gone" : "unit"} ref={panel}>
      <h4>
        <button aria-expanded={isPicked} onClick={() => (picked.value = isPicked ? null : { seat, name })}>
          {units.map((unit) => unit.name).join(" and ")}
        </button>
      </h4>
      {units.map((unit) => (
        <Wounds
          key={unit.name}
          seat={seat}
          unit={unit}
          isJoined={units.length > 1}
          hasEveryButton={isPicked}
        />
      ))}
      {isPicked && forUs.value && (
        <Ranking
          title={isOurs ? "Its targets" : "My answers"}
          question={ourAttacks}
          lists={isOurs ? "targets" : "attackers"}
          hasSource={!forThem.value}
        />
      )}
      {isPicked && forThem.value && (
        <Ranking
          title={isOurs ? "What threatens it" : "What it threatens"}
          question={theirAttacks}
          lists={isOurs ? "attackers" : "targets"}
          hasSource
        />
      )}
    </div>
  );
}

/** Both armies, each unit with what is left of it. One that is picked shows its matchups. */
export function Units(): VNode {
  return (
    <>
      <Problems problems={survey.problems.value} />
      <div class="sides">
        {SEATS.filter((seat) => armyIn(seat)).map((seat) => (
          <section
            key={seat}
            id={seat}
            class="card"
            aria-label={seat === "ours" ? "My units" : "Their units"}
          >
            <div class="heading">
              <h3>{armyIn(seat)?.name}</h3>
              {armyIn(other(seat)) && (
                <button
                  class="quiet jump"
                  onClick={() => document.getElementById(other(seat))?.scrollIntoView()}
                >
                  {seat === "ours" ? "Their units ↓" : "My units ↑"}
                </button>
              )}
            </div>
            <p class="hint">
              {seat === "ours" ? "Tap a unit for its targets." : "Tap a unit for your answers."}
            </p>
            {groupsOf(seat).map((units) => (
              <Group key={units[0]?.name} seat={seat} units={units} />
            ))}
          </section>
        ))}
      </div>
    </>
  );
}
