import type { VNode } from "preact";
import {
  RULES,
  STANDARD_TARGETS,
  inPlay,
  is40k,
  ours,
  playable,
  rules,
  seat,
  set,
  swapSeats,
  theirs,
  type Seat,
} from "../../state/table";
import { Choice } from "../common/Fields";

export function Seats(): VNode {
  const armies = playable.value.map(({ key, army }): [string, string] => [key, army.name]);
  const standard: [string, string][] = is40k(rules.value) ? [[STANDARD_TARGETS, "Standard targets"]] : [];
  const choose = (place: Seat) => (chosen: string) =>
    seat(
      place,
      playable.value.find(({ key }) => key === chosen),
    );
  if (!ours.value) {
    return (
      <p class="row">
        You have no army for these rules. <button onClick={() => set({ tab: "armies" })}>Add one</button>
      </p>
    );
  }
  return (
    <>
      <div class="seats">
        <Choice label="Your army" value={ours.value.key} choices={armies} onChange={choose("ours")} />
        <button class="quiet" aria-label="Swap the armies" disabled={!theirs.value} onClick={swapSeats}>
          ⇄
        </button>
        <Choice
          label="Against"
          value={theirs.value?.key ?? STANDARD_TARGETS}
          choices={[...armies, ...standard]}
          onChange={choose("theirs")}
        />
      </div>
      {inPlay.value
        .filter((list) => list.rules !== rules.value)
        .map((list) => (
          <p key={list.id} class="problem warning">
            {list.source.name} is for {RULES[list.rules]}, and is being used with the rules of{" "}
            {RULES[rules.value]}.
          </p>
        ))}
    </>
  );
}
