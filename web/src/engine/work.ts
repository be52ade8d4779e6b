import { batch, computed, effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import type { Calls, Problem } from "../generated/types";
import { datasheetsText, problemsOf, type Engine, type Input, type Output } from "./engine";
import type { Progress } from "./messages";

export type Status = "busy" | "done" | "failed" | "cancelled";

interface Ending {
  key: string;
  datasheets: string;
  status: Status;
  problems: Problem[];
}

/** A call that is made again whenever its input changes. With no input, it rests. */
export class Work<Name extends keyof Calls> {
  /** The last there was, which is out of date unless the status is `done`. */
  readonly output = signal<Output<Name> | null>(null);
  readonly progress = signal<Progress | null>(null);
  readonly status: ReadonlySignal<Status>;
  readonly problems: ReadonlySignal<Problem[]>;
  readonly #ending = signal<Ending | null>(null);
  readonly #key: ReadonlySignal<string>;

  constructor(engine: Engine, name: Name, input: () => Input<Name> | null) {
    this.#key = computed(() => JSON.stringify(input()));
    const current = computed(() => {
      const ending = this.#ending.value;
      return ending?.key === this.#key.value && ending.datasheets === datasheetsText.value ? ending : null;
    });
    this.status = computed(() => current.value?.status ?? "busy");
    // Kept while it is busy, so that they do not flicker at each key.
    this.problems = computed(() => this.#ending.value?.problems ?? []);

    effect(() => {
      const [key, datasheets] = [this.#key.value, datasheetsText.value];
      if (current.value || key === "null") return;
      const controller = new AbortController();
      const end = (status: Status, problems: Problem[], output: Output<Name> | null): void => {
        if (controller.signal.aborted) return;
        batch(() => {
          this.output.value = output ?? this.output.peek();
          this.#ending.value = { key, datasheets, status, problems };
        });
      };
      this.progress.value = null;
      const onProgress = (progress: Progress): void => void (this.progress.value = progress);
      untracked(() => engine.call(name, JSON.parse(key) as Input<Name>, { signal: controller.signal, onProgress })).then(
        (output) => end("done", [], output),
        (cause: unknown) => end("failed", problemsOf(cause), null),
      );
      return () => controller.abort();
    });
  }

  /** The output, if it is for the present input. */
  get fresh(): Output<Name> | null {
    return this.status.value === "done" ? this.output.value : null;
  }

  cancel(): void {
    this.#ending.value = { key: this.#key.peek(), datasheets: datasheetsText.peek(), status: "cancelled", problems: [] };
  }

  retry(): void {
    this.#ending.value = null;
  }
}
