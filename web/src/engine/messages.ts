import type { Problem } from "../generated/types";

export interface Request {
  module: WebAssembly.Module;
  /** Given when they have changed since the worker's last request. */
  datasheets: string | null;
  name: string;
  input: string;
  bytes: Uint8Array;
}

export interface Progress {
  done: number;
  all: number;
}

export type Outcome = { Ok: unknown } | { Err: Problem[] };

export type Reply = { progress: Progress } | { outcome: Outcome } | { crash: string };
