import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Army, List, Owner, Part, Reading, Unit } from "../../generated/types";
import { field, openBestWargear } from "../../state/field";
import { hasMistake } from "../../state/parts";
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

const ownerOf = (unit: Unit): Owner => ({ army: unit.army ?? "", unit: unit.name });

/** Only a line with a name can be corrected, since an amendment finds it by that. */
function Line({ list, unit, part, text }: { list: List; unit: Unit; part: Part; text: string }): VNode {
  const [draft, setDraft] = useState<Part | null>(null);
  const [correct, problems] = useCorrecting(list, ownerOf(unit));
  const name = part.kind === "text" ? "" : part.name;
  const close = (isDone: boolean): void => void (isDone && setDraft(null));
  const save = async (now: Part): Promise<boolean> =>
    JSON.stringify(now) === JSON.stringify(part) || correct({ kind: "put", was: part, now });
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
            <button class="primary" disabled={hasMistake(draft)} onClick={() => void save(draft).then(close)}>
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
  const [correct, problems] = useCorrecting(list, ownerOf(unit));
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
      {isOpen && !profile && <p class="hint">Change its stats below, under “Its text”.</p>}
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
          {list.readings.length > 0 && (
            <div class="chips">
              <button onClick={() => openBestWargear(list, unit, false)}>
                Best wargear against {field.value.length > 0 ? "this field" : "the standard targets"}
              </button>
              <button onClick={() => openBestWargear(list, unit, true)}>The same in melee</button>
            </div>
          )}
          {profile.not_modelled.length > 0 && (
            <p class="problem warning">Not in the odds: {profile.not_modelled.join("; ")}</p>
          )}
          {profile.out_of_date && <p class="problem warning">Out of date: {profile.out_of_date}</p>}
          <Abilities list={list} owner={ownerOf(unit)} readings={readings} rules={profile.rules} />
        </>
      )}
    </details>
  );
}
