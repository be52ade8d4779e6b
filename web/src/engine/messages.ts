import type { Problem } from "../generated/types";

export interface Request {
  /** Given with the first. The built-in datasheets are still compressed. */
  start: { module: WebAssembly.Module; builtIn: Uint8Array } | null;
  /** Given when they have changed since the worker's last request. */
  datasheets: string | null;
  name: string;
  input: string;
  bytes: Uint8Array;
}

export interface Progress {
  done: number;
  all: number;
  /** What a ranking or a review has found so far. It may be empty. */
  best: string;
}

export type Outcome = { Ok: unknown } | { Err: Problem[] };

export type Reply = { progress: Progress } | { outcome: Outcome } | { crash: string };
