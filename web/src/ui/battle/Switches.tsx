import type { VNode } from "preact";
import type { Army, List, Switch } from "../../generated/types";
import { SEATS, WHOSE, flip, game, ours, setSituation, theirs, type Seat } from "../../state/game";
import { AS_PLAYED } from "../../state/parts";
import { surveyed } from "../../state/standing";
import { useCorrecting } from "../armies/correcting";
import { ANY, Effects, switchName } from "../common/Effects";
import { Toggle } from "../common/Fields";
import { COMMON } from "../common/Situation";

const names = (switches: Switch[]): string =>
  switches.map(({ written, unchecked }) => switchName(written, unchecked)).join(", ");

/** These say how one attack is made, and mean nothing for a whole army. */
const OF_ONE_MATCHUP = ["split fire", "strike back"];

/** Its `owner` is the army as its list names it. */
function OfArmy({ army, seat, list, owner }: { army: Army; seat: Seat; list: List; owner: string }): VNode {
  const [correct, problems] = useCorrecting(list, { army: owner, unit: null });
  const { switches } = game.value[seat];
  const on = army.switches.filter(({ written }) => switches.includes(written));
  const played = names(army.switches.filter((own) => own.as_played));
  return (
    <details class="fold">
      <summary>
        <b>{WHOSE[seat]} switches</b> <small>{names(on)}</small>
      </summary>
      <p class="hint">“As played” has {played || "nothing yet"}.</p>
      {problems}
      {army.switches.map(({ written, lines, is_option, as_played, unchecked }) => (
        <div key={written} class="entry switch">
          <Toggle
            label={switchName(written, unchecked)}
            isOn={switches.includes(written)}
            onFlip={() => flip(seat, written)}
          />
          <p>
            {lines.map((line) => (
              <small key={line}>{line}</small>
            ))}
            {is_option && !unchecked && (
              <label class="tick">
                <input
                  type="checkbox"
                  checked={as_played}
                  aria-label={`Part of “as played”: ${switchName(written, false)}`}
                  onClick={(event) => {
                    // It shows what is stored, and so stays as it is if the change is refused.
                    event.preventDefault();
                    void correct({ kind: "played", written, is_played: !as_played });
                  }}
                />
                Part of “as played”
              </label>
            )}
          </p>
        </div>
      ))}
    </details>
  );
}

/** The situation of the whole battle, and then each army's own rules. */
export function Switches(): VNode {
  const sides = SEATS.flatMap((seat) => {
    const [army, fielded] = [surveyed(seat), (seat === "ours" ? ours : theirs).value];
    return army?.switches.length && fielded
      ? [{ seat, army, list: fielded.list, owner: fielded.army.name }]
      : [];
  });
  return (
    <>
      <Effects
        effects={game.value.situation}
        groups={ANY}
        except={OF_ONE_MATCHUP}
        label="more"
        offered={COMMON}
        onChange={setSituation}
      >
        {sides.map(({ seat }) => (
          <Toggle
            key={seat}
            label={`${WHOSE[seat]} army as played`}
            isOn={game.value[seat].switches.includes(AS_PLAYED)}
            onFlip={() => flip(seat, AS_PLAYED)}
          />
        ))}
      </Effects>
      {sides.map((side) => (
        <OfArmy key={side.seat} {...side} />
      ))}
    </>
  );
}
