import type { VNode } from "preact";

/** A drop of files is taken from the browser, which would leave the page to show them. */
export function dropped(event: DragEvent): File[] {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  return files;
}

/** It names no kinds of file, since a phone would grey out those that it does not know. */
export function FilePicker(props: {
  label: string;
  isSingle?: boolean;
  onPick: (files: File[]) => void;
}): VNode {
  const pick = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) props.onPick(files);
  };
  return (
    <label class="button">
      {props.label}
      <input
        type="file"
        class="unseen"
        multiple={!props.isSingle}
        onChange={(event) => pick(event.currentTarget)}
      />
    </label>
  );
}
