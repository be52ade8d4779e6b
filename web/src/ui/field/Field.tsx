import type { VNode } from "preact";
import { open } from "../../state/battle";
import {
  addToField,
  adding,
  clearField,
  field,
  pastedLists,
  review,
  reviewAsked,
  setInField,
  unread,
} from "../../state/field";
import { fielded, ours, playable, seat } from "../../state/game";
import { is40k, rules } from "../../state/table";
import { Actions } from "../answer/Actions";
import { Answer, onlyDetail } from "../answer/Answer";
import { Choice } from "../common/Fields";
import { FilePicker } from "../common/Files";
import { Problems } from "../common/Problems";
import { Working } from "../common/Working";

async function addPasted(): Promise<void> {
  if (await addToField([new File([pastedLists.value], "The pasted list")])) pastedLists.value = "";
}

function Lists(): VNode {
  const count = field.value.length;
  return (
    <details class="fold" open={count === 0 || unread.value.length > 0 || !!adding.value}>
      <summary>
        <b>The field</b> <small>{count === 1 ? "1 list" : `${count} lists`}</small>
      </summary>
      <p class="hint">Paste the lists that you expect to meet, all at once, as an event publishes them.</p>
      <textarea
        rows={4}
        aria-label="Pasted lists"
        placeholder="Paste lists here"
        spellcheck={false}
        value={pastedLists.value}
        onInput={(event) => (pastedLists.value = event.currentTarget.value)}
      />
      <div class="chips">
        <button
          class="primary"
          disabled={!pastedLists.value.trim() || !!adding.value}
          onClick={() => void addPasted()}
        >
          Add these lists
        </button>
        <FilePicker label="Pick files" onPick={(files) => void addToField(files)} />
        {count > 0 && <button onClick={clearField}>Empty the field</button>}
      </div>
      {adding.value && (
        <progress aria-label="Reading them" value={adding.value.done} max={adding.value.all} />
      )}
      <Problems problems={unread.value} />
      {field.value.map(({ id, source, summary }) => (
        <div key={id} class="entry">
          <p>
            {source.name} <small>{summary?.faction}</small>
          </p>
          <button
            class="quiet"
            aria-label={`Take ${source.name} out of the field`}
            onClick={() => setInField(id, false)}
          >
            Take out
          </button>
        </div>
      ))}
    </details>
  );
}

function Review(): VNode | null {
  const [asked, viewed] = [reviewAsked.value, review.fresh];
  if (!asked) return null;
  return (
    <>
      <Working work={review} />
      <Problems problems={review.status.value === "failed" ? review.problems.value : []} />
      {viewed && (
        <>
          <section class="card" aria-label="The findings">
            <p class="advice">{onlyDetail(viewed.view)?.advice}</p>
          </section>
          <Answer
            view={{ ...viewed.view, title: "The review" }}
            status="done"
            onOpen={(question) => open(question, asked.inputs)}
          >
            <Actions asked={asked} title="Review" />
          </Answer>
        </>
      )}
    </>
  );
}

export function Field(): VNode {
  if (!is40k(rules.value)) return <p class="problem note">A field is for Warhammer 40,000.</p>;
  return (
    <div class="reviewing">
      <section class="card">
        <h2>Your list against a field</h2>
        <Choice
          label="Your list"
          value={ours.value?.key ?? ""}
          choices={playable.value.map(({ key, army }): [string, string] => [key, army.name])}
          onChange={(key) => seat("ours", fielded(key))}
        />
        <Lists />
      </section>
      <Review />
    </div>
  );
}
