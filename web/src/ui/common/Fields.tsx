import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { isMistake } from "../../state/parts";

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** Its `name` is that of the field of a part, which says what it may hold. */
export function Field({
  label,
  name,
  value,
  onChange,
  hint,
}: Props & { name: string; hint?: string }): VNode {
  const isBad = isMistake(name, value);
  return (
    <div>
      <label class="field">
        <span>{label}</span>
        <input
          value={value}
          placeholder={hint}
          aria-invalid={isBad}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      {isBad && <small class="mistake">A number, like 10</small>}
    </div>
  );
}

/** Each of the `choices` is a value and its words. A value that is none of them is offered too. */
export function Choice({ label, value, onChange, choices }: Props & { choices: [string, string][] }): VNode {
  const id = useId();
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {all.map(([own, words]) => (
          <option key={own} value={own}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Toggle(props: { label: string; isOn: boolean; onFlip: () => void }): VNode {
  return (
    <button class="chip" aria-pressed={props.isOn} onClick={props.onFlip}>
      {props.label}
    </button>
  );
}
