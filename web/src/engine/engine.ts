// Calls into the library, each in a worker.

import { signal } from "@preact/signals";
import type { Calls, Problem } from "../generated/types";
import { inflated, packed } from "../packing";
import type { Progress, Reply, Request } from "./messages";

declare const WORKER_SOURCE: string;

/** Most work that is no longer wanted ends by itself sooner than a new worker could start. */
const GRACE_MILLISECONDS = 40;

export type Input<Name extends keyof Calls> = Calls[Name][0];
export type Output<Name extends keyof Calls> = Calls[Name][1];

/** The library's reasons for giving no result. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map(({ message, help }) => (help ? `${message}; ${help}` : message)).join("\n"));
  }
}

export function problemsOf(cause: unknown): Problem[] {
  if (cause instanceof Refusal) return cause.problems;
  const message = cause instanceof Error ? cause.message : String(cause);
  return [{ severity: "error", message, help: null, advice: null, origin: null, file: null, text: null, range: null, fix: null }];
}

interface Extras {
  bytes?: Uint8Array;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Job extends Extras {
  name: string;
  input: string;
  resolve: (output: unknown) => void;
  reject: (cause: unknown) => void;
}

/** The text of the player's datasheets. */
export const datasheetsText = signal("");

export const compiled = (async () => WebAssembly.compile(await inflated(packed("module"), "gzip")))();
const builtIn = packed("built-in");
let module: WebAssembly.Module | null = null;
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** One worker's queue. A call cannot be interrupted, so to cancel one is to replace the worker. */
export class Engine {
  /** It is started before it is needed, while the module is still being compiled. */
  #worker = this.#start();
  #hasModule = false;
  #isDead = false;
  #datasheets = "";
  #queue: Job[] = [];
  #running: Job | null = null;

  async call<Name extends keyof Calls>(name: Name, input: Input<Name>, extras: Extras = {}): Promise<Output<Name>> {
    module = await compiled;
    extras.signal?.throwIfAborted();
    const output = await new Promise((resolve, reject) => {
      const job = { ...extras, name, input: JSON.stringify(input), resolve, reject };
      extras.signal?.addEventListener("abort", () => this.#drop(job));
      this.#queue.push(job);
      this.#next();
    });
    return output as Output<Name>;
  }

  #drop(job: Job): void {
    job.reject(job.signal?.reason);
    this.#queue = this.#queue.filter((other) => other !== job);
    setTimeout(() => {
      if (this.#running === job) this.#replace();
    }, GRACE_MILLISECONDS);
  }

  #replace(): void {
    this.#worker.terminate();
    this.#isDead = false;
    [this.#worker, this.#hasModule, this.#running, this.#datasheets] = [this.#start(), false, null, ""];
    this.#next();
  }

  #next(): void {
    if (this.#isDead && this.#queue.length > 0) return this.#replace();
    const job = this.#running ? undefined : this.#queue.shift();
    if (!job) return;
    const datasheets = datasheetsText.peek() === this.#datasheets ? null : datasheetsText.peek();
    [this.#running, this.#datasheets] = [job, datasheetsText.peek()];
    const { name, input, bytes = new Uint8Array() } = job;
    const start = module && !this.#hasModule ? { module, builtIn } : null;
    this.#worker.postMessage({ start, datasheets, name, input, bytes } satisfies Request);
    this.#hasModule = true;
  }

  #start(): Worker {
    const worker = new Worker(workerUrl);
    const hear = (reply: Reply): void => {
      const job = this.#running;
      if (worker !== this.#worker) return;
      if ("progress" in reply) return job?.onProgress?.(reply.progress);
      if ("crash" in reply) {
        // One that cannot even start is replaced when there is work for it, and not over and over.
        if (!job) return void (this.#isDead = true);
        job.reject(new Error(`the calculation broke down, and nothing else was lost (${reply.crash})`));
        return this.#replace();
      }
      if ("Ok" in reply.outcome) job?.resolve(reply.outcome.Ok);
      else job?.reject(new Refusal(reply.outcome.Err));
      this.#running = null;
      this.#next();
    };
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => hear(data));
    worker.addEventListener("messageerror", () => hear({ crash: "its reply could not be read" }));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      hear({ crash: event.message || "its worker could not run" });
    });
    return worker;
  }
}

/** For reading and converting, so that typing never waits for odds. */
export const reader = new Engine();
export const solver = new Engine();
