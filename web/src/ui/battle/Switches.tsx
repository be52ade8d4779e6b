import type { VNode } from "preact";
import type { Army } from "../../generated/types";
import { toggled } from "../../state/parts";
import { survey } from "../../state/survey";
import { ours, set, situation, theirs } from "../../state/table";
import { ANY, Effects } from "../common/Effects";
import { Toggle } from "../common/Fields";
import { COMMON } from "../common/Situation";

const plain = (written: string): string => written.replaceAll('"', "");

function OfArmy({ army, title }: { army: Army; title: string }): VNode {
  const on = army.switches.filter(({ written }) => situation.value.includes(written));
  return (
    <details class="fold">
      <summary>
        <b>{title}</b>{" "}
        <small>{on.map(({ written }) => plain(written)).join(", ") || `${army.switches.length} off`}</small>
      </summary>
      {army.switches.map(({ written, lines }) => (
        <div key={written} class="entry switch">
          <Toggle
            label={plain(written)}
            isOn={situation.value.includes(written)}
            onFlip={() => set({ situation: toggled(situation.value, written) })}
          />
          <p>
            {lines.map((line) => (
              <small key={line}>{line}</small>
            ))}
          </p>
        </div>
      ))}
    </details>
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
      {us && <OfArmy army={us} title="My switches" />}
      {them && them !== us && <OfArmy army={them} title="Their switches" />}
    </>
  );
}
