import type { VNode } from "preact";
import type { Army, Switch } from "../../generated/types";
import { toggled } from "../../state/parts";
import { survey } from "../../state/survey";
import { ours, played, set, situation, theirs, type Fielded } from "../../state/table";
import { useCorrecting } from "../armies/correcting";
import { ANY, Effects, switchName } from "../common/Effects";
import { Toggle } from "../common/Fields";
import { COMMON } from "../common/Situation";

const names = (switches: Switch[]): string =>
  switches.map(({ written, unchecked }) => switchName(written, unchecked)).join(", ");

/** `whose` is "My" or "Their". */
function OfArmy({ army, fielded, whose }: { army: Army; fielded: Fielded; whose: string }): VNode {
  const [correct, problems] = useCorrecting(fielded.list, army.written);
  const on = army.switches.filter(({ written }) => situation.value.includes(written));
  return (
    <div>
      <div class="entry switch">
        <Toggle
          label={`${whose} army as played`}
          isOn={played.value.includes(fielded.key)}
          onFlip={() => set({ played: toggled(played.value, fielded.key) })}
        />
        <p>
          <small>
            {names(army.switches.filter((own) => own.as_played)) || "Nothing yet. Choose among its switches."}
          </small>
        </p>
      </div>
      <details class="fold">
        <summary>
          <b>{whose} switches</b> <small>{names(on) || `${army.switches.length} to choose from`}</small>
        </summary>
        {problems}
        {army.switches.map(({ written, lines, is_option, as_played, unchecked }) => (
          <div key={written} class="entry switch">
            <Toggle
              label={switchName(written, unchecked)}
              isOn={situation.value.includes(written)}
              onFlip={() => set({ situation: toggled(situation.value, written) })}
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
    </div>
  );
}

/** The situation of the whole battle, and then each army's own rules. */
export function Switches(): VNode {
  const named = (name: string | undefined): Army | undefined =>
    survey.output.value?.armies.find((army) => army.name === name && army.switches.length > 0);
  const [us, them] = [named(ours.value?.army.name), named(theirs.value?.army.name)];
  const isOfArmy = (item: string): boolean =>
    [us, them].some((army) => army?.switches.some(({ written }) => written === item));
  return (
    <>
      <Effects
        effects={situation.value.filter((item) => !isOfArmy(item))}
        groups={ANY}
        label="more"
        offered={COMMON}
        onChange={(items) =>
          set({ situation: [...new Set([...items, ...situation.value.filter(isOfArmy)])] })
        }
      />
      {us && ours.value && <OfArmy army={us} fielded={ours.value} whose="My" />}
      {them && them !== us && theirs.value && <OfArmy army={them} fielded={theirs.value} whose="Their" />}
    </>
  );
}
