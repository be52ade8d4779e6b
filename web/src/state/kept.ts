import { batch, computed, signal } from "@preact/signals";
import { createStore, get, update, type UseStore } from "idb-keyval";

const FORMAT = 1;

interface Record<T> {
  format: number;
  value: T;
}

type Change<T> = (value: T) => T;

let store: UseStore | undefined;
const database = (): UseStore => (store ??= createStore("oddsmith", "records"));

function reason(cause: unknown): string {
  if (cause instanceof RangeError) return cause.message;
  const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
  return isFull ? "this browser’s storage is full" : "this browser does not let the page store anything";
}

/**
 * A value that outlives the page. A change is a function, applied to what is stored in one transaction, so
 * that it cannot undo another tab's. One that cannot be stored still shows, and is tried again with the next.
 */
export class Kept<T> {
  readonly #stored = signal<T | undefined>(undefined);
  readonly #pending = signal<Change<T>[]>([]);
  readonly #tabs: BroadcastChannel | undefined;
  #turn: Promise<void> = Promise.resolve();
  /** Why it cannot be read or stored. */
  readonly failure = signal<string | null>(null);
  readonly #value = computed(() => this.#applied(this.#pending.value, this.#stored.value));

  constructor(
    readonly key: string,
    readonly initial: T,
    { isShared }: { isShared: boolean },
  ) {
    if (!isShared) return;
    this.#tabs = new BroadcastChannel(`oddsmith ${key}`);
    this.#tabs.addEventListener("message", () => void this.load());
    addEventListener("focus", () => void this.load());
    addEventListener("beforeunload", (event) => {
      if (this.#pending.peek().length > 0) event.preventDefault();
    });
  }

  get value(): T {
    return this.#value.value;
  }

  load(): Promise<void> {
    return this.#inTurn(async () => {
      this.#stored.value = this.#opened(await get<Record<T>>(this.key, database()));
    });
  }

  change(change: Change<T>): void {
    this.#pending.value = [...this.#pending.peek(), change];
    void this.#inTurn(() => this.#save());
  }

  /** Whether every change so far has been stored, once each has been tried. */
  async isSaved(): Promise<boolean> {
    await this.#turn;
    return this.#pending.peek().length === 0;
  }

  async #save(): Promise<void> {
    const changes = this.#pending.peek();
    if (changes.length === 0) return;
    let value: T | undefined;
    const changed = (record: Record<T> | undefined): Record<T> => {
      value = this.#applied(changes, this.#opened(record));
      return { format: FORMAT, value };
    };
    await update(this.key, changed, database());
    batch(() => {
      this.#stored.value = value;
      this.#pending.value = this.#pending.peek().slice(changes.length);
      this.failure.value = null;
    });
    this.#tabs?.postMessage("changed");
  }

  #applied(changes: Change<T>[], stored: T | undefined): T {
    return changes.reduce<T>((value, change) => change(value), stored ?? this.initial);
  }

  #opened(record: Record<T> | undefined): T | undefined {
    if (record && record.format !== FORMAT) {
      throw new RangeError("what is stored here is from a newer oddsmith, and is left as it is");
    }
    return record?.value;
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return (this.#turn = this.#turn.then(work).catch((cause: unknown) => {
      this.failure.value = reason(cause);
    }));
  }
}
