import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { BUILT_IN } from "../../generated/builtIn";
import type { StoredSource } from "../../generated/types";
import { download } from "../../saving";
import {
  backup,
  bring,
  bringing,
  namesake,
  pasted,
  pastedFile,
  settleNamesake,
  type Kind,
} from "../../state/bringing";
import { datasheets, removeDatasheets } from "../../state/datasheets";
import { bringBack, isExample, mayBeCleared, storedLists } from "../../state/lists";
import { fail } from "../../state/notices";
import { RULES } from "../../state/table";
import { FilePicker } from "../common/Files";
import { Problems } from "../common/Problems";
import { ListCard } from "./ListCard";

async function addPasted(kind: Kind): Promise<void> {
  if (await bring(kind, [pastedFile()])) pasted.value = "";
}

/** A pasted list that lacked its stats is tried again. */
async function addDatasheets(files: File[]): Promise<void> {
  const isWaiting = bringing.value?.problems.some((problem) => problem.advice?.kind === "add_datasheets");
  if ((await bring("datasheets", files)) && isWaiting && pasted.value.trim()) await addPasted("list");
}

function Outcome({ kind }: { kind: Kind }): VNode {
  const own = bringing.value?.kind === kind ? bringing.value : null;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void (own?.problems.length && panel.current?.scrollIntoView({ block: "nearest" })), [own]);
  return (
    <div ref={panel}>
      {own?.isBusy && <progress aria-label="Reading it" />}
      <Problems
        problems={own?.problems ?? []}
        remedy={({ advice }) =>
          advice?.kind === "add_datasheets" && (
            <FilePicker label="Add datasheets" onPick={(files) => void addDatasheets(files)} />
          )
        }
      />
    </div>
  );
}

function Namesake(): VNode | null {
  if (!namesake.value) return null;
  return (
    <div class="problem note" role="alert" ref={(panel) => panel?.scrollIntoView({ block: "nearest" })}>
      <p>You have an army called {namesake.value.list.source.name}. Is this a new version of it?</p>
      <button onClick={() => void settleNamesake(true).catch(fail)}>Yes, update it</button>
      <button onClick={() => void settleNamesake(false).catch(fail)}>No, add it too</button>
    </div>
  );
}

function Add(): VNode {
  return (
    <section class="card">
      <h2>Add an army</h2>
      <p class="hint">Paste a list from any army builder, or pick a roster or .odds file.</p>
      <textarea
        rows={4}
        aria-label="A pasted list"
        placeholder="Paste a list here"
        spellcheck={false}
        value={pasted.value}
        onInput={(event) => (pasted.value = event.currentTarget.value)}
      />
      <div class="chips">
        <button class="primary" disabled={!pasted.value.trim()} onClick={() => void addPasted("list")}>
          Add this list
        </button>
        <FilePicker label="Pick a file" onPick={(files) => void bring("list", files)} />
        <span class="hint mouse">or drop it on the page</span>
      </div>
      <Outcome kind="list" />
      <Namesake />
    </section>
  );
}

function Source({ source, isBuiltIn }: { source: StoredSource; isBuiltIn: boolean }): VNode {
  const { name, units, rules, note } = source;
  return (
    <div class="entry">
      <p>
        <b>{isBuiltIn ? `${name} (built in)` : name}</b> {units.length}{" "}
        {units.length === 1 ? "datasheet" : "datasheets"} for {RULES[rules]}
        <small>The {note}</small>
      </p>
      {!isBuiltIn && (
        <button aria-label={`Remove the datasheets of ${name}`} onClick={() => void removeDatasheets(name)}>
          Remove
        </button>
      )}
    </div>
  );
}

function Datasheets(): VNode {
  return (
    <section class="card" id="datasheets">
      <h2>Datasheets</h2>
      <p class="hint">
        These give pasted lists their stats. For other or newer units, add a roster file that has them, or a
        release of the{" "}
        <a href="https://40kdc.alpacasoft.dev" target="_blank" rel="noreferrer">
          40kdc data set
        </a>
        .
      </p>
      {BUILT_IN.map((source) => (
        <Source key={source.name} source={source} isBuiltIn />
      ))}
      {datasheets.value.sources.map((source) => (
        <Source key={source.name} source={source} isBuiltIn={false} />
      ))}
      <div class="chips">
        <FilePicker label="Add datasheets from a file" onPick={(files) => void addDatasheets(files)} />
        {pasted.value.trim() && (
          <button onClick={() => void addPasted("datasheets")}>Add the pasted text</button>
        )}
      </div>
      <Outcome kind="datasheets" />
    </section>
  );
}

function Backup(): VNode {
  return (
    <section class="card" id="backup">
      <h2>Backup</h2>
      <p class="hint">Your armies, games and datasheets are only in this browser. A backup has them all.</p>
      <div class="chips">
        <button onClick={() => download("oddsmith backup", "json", backup())}>Save a backup</button>
        <FilePicker label="Restore a backup" isSingle onPick={(files) => void bring("backup", files)} />
      </div>
      <Outcome kind="backup" />
      {storedLists.value.removed.length > 0 && <h3>Removed or replaced</h3>}
      {storedLists.value.removed.map(({ id, source }) => (
        <div key={id} class="entry">
          <p>{source.name}</p>
          <button aria-label={`Bring back ${source.name}`} onClick={() => bringBack(id)}>
            Bring back
          </button>
        </div>
      ))}
    </section>
  );
}

export function Armies(): VNode {
  return (
    <div class="armies">
      <Add />
      <section class="card lists">
        <h2>Your armies</h2>
        {mayBeCleared.value && !storedLists.value.lists.every(isExample) && (
          <p class="problem warning">
            This browser may clear them, and Safari does after a week without a visit. Save a backup below. To
            keep them for longer, add the page to your home screen and restore the backup there.
          </p>
        )}
        {storedLists.value.lists.length === 0 && <p class="hint">There are none yet.</p>}
        {storedLists.value.lists.map((list) => (
          <ListCard key={list.id} list={list} />
        ))}
      </section>
      <Datasheets />
      <Backup />
    </div>
  );
}
