import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { AbilityFields, Reading } from "../../generated/types";
import { AbilityForm, type Holder } from "./AbilityForm";

const STATUSES: Record<string, string> = {
  applied: "counted",
  option: "a switch",
  "no effect": "touches no dice",
  "not modelled": "not modelled",
};

/** By what it has now, where it has any effects. */
function statusOf(lines: AbilityFields[], reading: Reading | undefined): string {
  if (lines.length > 0) return lines.every((line) => line.is_option) ? "option" : "applied";
  return reading && !["applied", "option"].includes(reading.status) ? reading.status : "left out";
}

const inWords = ({ reach, choices }: AbilityFields): string =>
  `${reach} ${choices.map((effects) => `[${effects.join(", ")}]`).join(" or ")}`.trim();

/** The `readings` have each ability's words as the list came, and the `rules` its effects as corrected. */
export function Abilities({
  readings,
  rules,
  ...holder
}: Holder & { readings: Reading[]; rules: AbilityFields[] }): VNode {
  const [editing, setEditing] = useState<string | null>(null);
  const linesOf = (name: string): AbilityFields[] => rules.filter((line) => line.name === name);
  const form = (name: string): VNode | false =>
    editing === name && (
      <AbilityForm {...holder} name={name} lines={linesOf(name)} onClose={() => setEditing(null)} />
    );
  const entry = (name: string): VNode => {
    const [lines, reading] = [linesOf(name), readings.find((it) => it.name === name)];
    const status = statusOf(lines, reading);
    return (
      <div key={name}>
        <div class="entry">
          <p>
            <b>{name}</b>{" "}
            <span class={`status ${status.replace(" ", "-")}`}>{STATUSES[status] ?? status}</span>
            <small>{reading?.text}</small>
            {lines.map(inWords).map((line) => (
              <code key={line}>{line}</code>
            ))}
            {reading?.notes.map((note) => (
              <small key={note}>{note}</small>
            ))}
          </p>
          <button class="quiet" aria-label={`Edit ${name}`} onClick={() => setEditing(name)}>
            Edit
          </button>
        </div>
        {form(name)}
      </div>
    );
  };
  return (
    <>
      {[...new Set([...readings, ...rules].map(({ name }) => name))].map(entry)}
      {form("") || (
        <button class="quiet" onClick={() => setEditing("")}>
          + an ability or a stratagem
        </button>
      )}
    </>
  );
}
