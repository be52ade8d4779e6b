import type { VNode } from "preact";
import { reader } from "../../engine/engine";
import { Work } from "../../engine/work";
import type { List, Reading } from "../../generated/types";
import { download } from "../../saving";
import { ask } from "../../state/asking";
import { openList, pasted, replace, replaceWithPasted } from "../../state/bringing";
import { setInField } from "../../state/field";
import { isExample, listWith, remove } from "../../state/lists";
import { armiesOf, ours, seat, theirs } from "../../state/game";
import { fail } from "../../state/notices";
import { RULES, is40k } from "../../state/table";
import { NoteList } from "../answer/Answer";
import { Toggle } from "../common/Fields";
import { FilePicker } from "../common/Files";
import { Problems } from "../common/Problems";
import { Abilities } from "./Abilities";
import { Corrections, ListText } from "./Corrections";
import { Rename } from "./Rename";
import { UnitCard } from "./UnitCard";

const inspection = new Work(reader, "survey", () => {
  const list = listWith(openList.value ?? "");
  return list ? { rules: list.rules, sources: [{ ...list.source, losses: [] }], has_datasheets: true } : null;
});

function Contents({ list }: { list: List }): VNode {
  const names = list.armies.map((army) => army.name);
  const survey = inspection.output.value;
  const armies = survey?.armies.filter((army) => names.includes(army.name)) ?? [];
  // An import knows each ability's words, which its text has lost.
  const readings = list.readings.length > 0 ? list.readings : (survey?.readings ?? []);
  const of = (owner: string): Reading[] => readings.filter((reading) => reading.owner === owner);
  const notes = [...list.notes, ...(list.source.notes ?? []).map((note) => note.text)];
  const tryOut = (question: string): void => {
    const [first, second] = armiesOf(list);
    seat("ours", first);
    if (second) seat("theirs", second);
    ask(question, list.rules);
  };
  return (
    <>
      {armiesOf(list).map((fielded) => (
        <div key={fielded.key} class="chips">
          {list.armies.length > 1 && <b>{fielded.army.name}</b>}
          <Toggle
            label="My army"
            isOn={ours.value?.key === fielded.key}
            onFlip={() => seat("ours", fielded)}
          />
          <Toggle
            label="The opponent"
            isOn={theirs.value?.key === fielded.key}
            onFlip={() => seat("theirs", fielded)}
          />
          {is40k(list.rules) && (
            <Toggle
              label="In the field"
              isOn={!!list.is_in_field}
              onFlip={() => setInField(list.id, !list.is_in_field)}
            />
          )}
          <Rename list={list} army={fielded.army.name} />
        </div>
      ))}
      <Problems problems={[...inspection.problems.value, ...(inspection.fresh?.problems ?? [])]} />
      {notes.length > 0 && (
        <details class="fold">
          <summary>
            <b>What was guessed or left out</b> <small>{notes.length}</small>
          </summary>
          <NoteList items={notes} />
        </details>
      )}
      {armies.map((army) => (
        <div key={army.name}>
          {of(army.name).length + army.rules.length > 0 && (
            <details class="fold">
              <summary>
                <b>Army rules</b>
              </summary>
              <Abilities
                list={list}
                owner={{ army: army.name, unit: null }}
                readings={of(army.name)}
                rules={army.rules}
              />
            </details>
          )}
          {army.units.map((unit) => (
            <UnitCard key={unit.name} list={list} army={army} unit={unit} readings={of(unit.name)} />
          ))}
        </div>
      ))}
      <Corrections list={list} units={armies.flatMap((army) => army.units)} />
      <ListText list={list} />
      <div class="chips">
        {list.questions.slice(0, 20).map((question) => (
          <button key={question} class="chip" onClick={() => tryOut(question)}>
            {question}
          </button>
        ))}
      </div>
      <div class="chips">
        <button
          onClick={() => download(list.source.name, "odds", `${list.source.text}\n${list.source.amendments}`)}
        >
          Save as .odds
        </button>
        <FilePicker
          label="Update from a file"
          isSingle
          onPick={([file]) => void (file && replace(list.id, file).catch(fail))}
        />
        {pasted.value.trim() && (
          <button onClick={() => void replaceWithPasted(list.id).catch(fail)}>
            Update from the pasted text
          </button>
        )}
        <button aria-label={`Remove ${list.source.name}`} onClick={() => remove(list)}>
          Remove
        </button>
      </div>
    </>
  );
}

export function ListCard({ list }: { list: List }): VNode {
  const isOpen = openList.value === list.id;
  const toggle = (open: boolean): void => {
    if (open !== isOpen) openList.value = open ? list.id : null;
  };
  const { faction, points, date } = list.summary ?? {};
  const facts = [
    faction,
    !!points && `${points} pts`,
    RULES[list.rules],
    isExample(list) ? "an example" : date,
  ];
  return (
    <details class="fold list" open={isOpen} onToggle={(event) => toggle(event.currentTarget.open)}>
      <summary>
        <b>{list.source.name}</b> {ours.value?.list.id === list.id && <span class="status">my army</span>}{" "}
        {theirs.value?.list.id === list.id && <span class="status">the opponent</span>}
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </summary>
      {isOpen && <Contents list={list} />}
    </details>
  );
}
