import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { List } from "../../generated/types";
import { Problems } from "../common/Problems";
import { useEditing } from "./correcting";

const focus = (input: HTMLInputElement | null): void => input?.select();

export function Rename({ list, army }: { list: List; army: string }): VNode {
  const [name, setName] = useState<string | null>(null);
  const [edit, problems] = useEditing(list);
  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (name === army || (await edit({ kind: "rename", army, name: name ?? "" }))) setName(null);
  };
  if (name === null) {
    return (
      <button class="quiet" aria-label={`Rename ${army}`} onClick={() => setName(army)}>
        Rename
      </button>
    );
  }
  return (
    <form class="rename" onSubmit={(event) => void save(event)}>
      <div class="row">
        <input
          aria-label="Its new name"
          ref={focus}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button class="primary">Save</button>
      </div>
      <Problems problems={problems} />
    </form>
  );
}
