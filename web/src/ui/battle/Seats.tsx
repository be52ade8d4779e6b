import type { VNode } from "preact";
import { STANDARD_TARGETS, fielded, inPlay, ours, playable, seat, swapSeats, theirs } from "../../state/game";
import { RULES, is40k, rules, set } from "../../state/table";
import { Choice } from "../common/Fields";

export function Seats(): VNode {
  const armies = playable.value.map(({ key, army }): [string, string] => [key, army.name]);
  const nobody: [string, string] = [STANDARD_TARGETS, is40k(rules.value) ? "Standard targets" : "Choose"];
  if (armies.length === 0) {
    return (
      <p class="row">
        You have no army for these rules. <button onClick={() => set({ tab: "armies" })}>Add one</button>
      </p>
    );
  }
  return (
    <>
      <div class="seats">
        <Choice
          label="Your army"
          value={ours.value?.key ?? ""}
          choices={ours.value ? armies : [["", "Choose"], ...armies]}
          onChange={(key) => seat("ours", fielded(key))}
        />
        <button
          class="quiet"
          aria-label="Swap the armies"
          disabled={!ours.value || !theirs.value}
          onClick={swapSeats}
        >
          ⇄
        </button>
        <Choice
          label="Against"
          value={theirs.value?.key ?? STANDARD_TARGETS}
          choices={[...armies, nobody]}
          onChange={(key) => seat("theirs", fielded(key))}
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
