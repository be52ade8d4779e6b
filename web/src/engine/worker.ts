import { call, initSync } from "../generated/engine";
import type { Outcome, Reply, Request } from "./messages";

const MILLISECONDS_BETWEEN_REPORTS = 80;

const reply = (message: Reply): void => postMessage(message);
let lastReport = 0;
let panic = "";

Object.assign(globalThis, {
  oddsmithHost: {
    progress(done: number, all: number, best: string): void {
      if (performance.now() - lastReport < MILLISECONDS_BETWEEN_REPORTS) return;
      lastReport = performance.now();
      reply({ progress: { done, all, best } });
    },
    panicked(message: string): void {
      panic = message;
    },
  },
});

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  try {
    lastReport = performance.now();
    if (data.start) {
      initSync({ module: data.start.module });
      call("use_built_in", "null", data.start.builtIn);
    }
    if (data.datasheets !== null) call("use_datasheets", JSON.stringify(data.datasheets), new Uint8Array());
    reply({ outcome: JSON.parse(call(data.name, data.input, data.bytes)) as Outcome });
  } catch (cause) {
    reply({ crash: panic || String(cause) });
  }
});
