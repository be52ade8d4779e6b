import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Army, List, Part, Reading, Unit } from "../../generated/types";
import { Choice } from "../common/Fields";
import { PartFields } from "../common/PartFields";
import { Abilities } from "./Abilities";
import { useCorrecting } from "./correcting";

interface Props {
  list: List;
  army: Army;
  unit: Unit;
  readings: Reading[];
}

/** Only a line with a name can be corrected, since an amendment finds it by that. */
function Line({ list, unit, part, text }: { list: List; unit: Unit; part: Part; text: string }): VNode {
  const [draft, setDraft] = useState<Part | null>(null);
  const [correct, problems] = useCorrecting(list, unit.written);
  const name = part.kind === "text" ? "" : part.name;
  const close = (isDone: boolean): void => void (isDone && setDraft(null));
  return (
    <>
      <div class="entry">
        <p>{text}</p>
        {name && !draft && (
          <button class="quiet" aria-label={`Edit ${name}`} onClick={() => setDraft(part)}>
            Edit
          </button>
        )}
      </div>
      {draft && (
        <div class="draft">
          <PartFields part={draft} attacks={draft.kind === "weapon"} onChange={setDraft} />
          {problems}
          <div class="chips">
            <button class="primary" onClick={() => void correct({ kind: "put", part: draft }).then(close)}>
              Save
            </button>
            <button onClick={() => void correct({ kind: "remove", name }).then(close)}>Take it out</button>
            <button onClick={() => setDraft(null)}>Cancel</button>
          </div>
        </div>
      )}
    </>
  );
}

function Leads({ list, army, unit }: Omit<Props, "readings">): VNode {
  const [correct, problems] = useCorrecting(list, unit.written);
  // In a real list, a leader joins a squad, and never a lone vehicle.
  const canBeLed = (other: Unit): boolean =>
    list.readings.length === 0 || other.profile?.strengths.length !== 1;
  const others = army.units.filter((other) => other !== unit && !other.leads && canBeLed(other));
  return (
    <>
      <Choice
        label={`${unit.name} leads`}
        value={unit.leads ?? ""}
        choices={[["", "Nobody"], ...others.map((other): [string, string] => [other.name, other.name])]}
        onChange={(name) => void correct({ kind: "leads", unit: name || null })}
      />
      {problems}
    </>
  );
}

export function UnitCard({ list, army, unit, readings }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const { profile } = unit;
  const unread = profile?.not_modelled.length ?? 0;
  const facts = [
    unit.points !== null && `${unit.points} pts`,
    unit.leads && `leads ${unit.leads}`,
    unread > 0 && `${unread} not modelled`,
    profile?.out_of_date && "out of date",
  ];
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>{unit.name}</b> <small>{facts.filter(Boolean).join(" · ")}</small>
      </summary>
      {isOpen && !profile && <p class="hint">Its stats are in the text of its list, under Corrections.</p>}
      {isOpen && profile && (
        <>
          {(profile.is_character || (profile.strengths.length === 1 && list.readings.length === 0)) && (
            <Leads list={list} army={army} unit={unit} />
          )}
          {profile.parts.map((part, at) => (
            <Line
              key={profile.lines[at]}
              list={list}
              unit={unit}
              part={part}
              text={profile.lines[at] ?? ""}
            />
          ))}
          {profile.not_modelled.length > 0 && (
            <p class="problem warning">Not in the odds: {profile.not_modelled.join("; ")}</p>
          )}
          {profile.out_of_date && <p class="problem warning">Out of date: {profile.out_of_date}</p>}
          <Abilities
            list={list}
            army={army.written}
            owner={unit.written}
            readings={readings}
            rules={profile.rules}
          />
        </>
      )}
    </details>
  );
}
