import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { List, Reading } from "../../generated/types";
import { Effects } from "../common/Effects";
import { Toggle } from "../common/Fields";
import { useCorrecting } from "./correcting";

const STATUSES: Record<string, string> = {
  applied: "counted",
  option: "a switch",
  "no effect": "touches no dice",
  "not modelled": "not modelled",
};

interface Owner {
  list: List;
  army: string;
  /** A unit, or the army itself. */
  owner: string;
}

function Draft({
  list,
  army,
  owner,
  name: given,
  onClose,
}: Owner & { name: string; onClose: () => void }): VNode {
  const [name, setName] = useState(given);
  const [effects, setEffects] = useState<string[]>([]);
  const [isOption, setOption] = useState(false);
  const [isForAll, setForAll] = useState(false);
  const [correct, problems] = useCorrecting(list, isForAll ? army : owner);
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void panel.current?.scrollIntoView({ block: "nearest" }), []);
  const close = (isDone: boolean): void => void (isDone && onClose());
  return (
    <div class="draft" ref={panel}>
      {!given && (
        <label class="field">
          <span>Its name</span>
          <input value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
      )}
      <p class="hint">Say what it does, for the unit and its leaders.</p>
      <Effects
        effects={effects}
        groups={["reroll", "modifier", "ability", "defence"]}
        label="effect"
        onChange={setEffects}
      />
      {problems}
      <div class="chips">
        <Toggle label="Only when I switch it on" isOn={isOption} onFlip={() => setOption(!isOption)} />
        {owner !== army && (
          <Toggle label="For the whole army" isOn={isForAll} onFlip={() => setForAll(!isForAll)} />
        )}
      </div>
      <div class="chips">
        <button
          class="primary"
          disabled={effects.length === 0 || !name.trim()}
          onClick={() => void correct({ kind: "ability", name, effects, is_option: isOption }).then(close)}
        >
          Save
        </button>
        {given && (
          <button onClick={() => void correct({ kind: "remove", name }).then(close)}>Leave it out</button>
        )}
        <button onClick={onClose}>Cancel</button>
      </div>
    </div>
  );
}

/** The `readings` are as the list came, and the `current` lines as it has been corrected. */
export function Abilities({
  list,
  army,
  owner,
  readings,
  current,
}: Owner & { readings: Reading[]; current?: string[] }): VNode {
  const [editing, setEditing] = useState<string | null>(null);
  const draft = (name: string): VNode | false =>
    editing === name && (
      <Draft list={list} army={army} owner={owner} name={name} onClose={() => setEditing(null)} />
    );
  const original = readings.flatMap((reading) => reading.lines);
  const added = current?.filter((line) => !original.includes(line)) ?? [];
  return (
    <>
      {readings.map((reading, at) => (
        <div key={at}>
          <div class="entry">
            <p>
              <b>{reading.name}</b>{" "}
              <span class={`status ${reading.status.replace(" ", "-")}`}>
                {STATUSES[reading.status] ?? reading.status}
              </span>
              <small>{reading.text}</small>
              {reading.lines.map((line) => (
                <code key={line}>{current && !current.includes(line) ? <del>{line}</del> : line}</code>
              ))}
              {reading.notes.map((note) => (
                <small key={note}>{note}</small>
              ))}
            </p>
            <button
              class="quiet"
              aria-label={`Edit ${reading.name}`}
              onClick={() => setEditing(reading.name)}
            >
              Edit
            </button>
          </div>
          {draft(reading.name)}
        </div>
      ))}
      {added.map((line) => (
        <div key={line} class="entry">
          <p>
            <code>{line}</code>
          </p>
        </div>
      ))}
      {draft("") || (
        <button class="quiet" onClick={() => setEditing("")}>
          + an ability or a stratagem
        </button>
      )}
    </>
  );
}
