// The module that is in the built page, held to the cases that the command is held to.

import { readFileSync, readdirSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { call, initSync } from "../src/generated/engine.js";

const CASES = "../tests/cases";

function run(name: string, input: unknown, bytes = new Uint8Array()) {
  return JSON.parse(call(name, JSON.stringify(input), bytes));
}

function holdDatasheets(file: string | undefined) {
  run("use_datasheets", "");
  if (!file) return;
  const added = { kind: "add", file, date: "2026-01-01" };
  run("use_datasheets", run("change_datasheets", added, readFileSync(`${CASES}/${file}`)).Ok.text);
}

function answer({ args, stdin }: { args: string[]; stdin?: string }) {
  const flag = (name: string) => (args.includes(name) ? args.splice(args.indexOf(name), 2)[1] : undefined);
  const [rules, load] = [flag("--edition") ?? flag("--system") ?? null, flag("--load")];
  holdDatasheets(flag("--datasheets"));
  const brought = { id: "", file: "list", date: "", rules: "11", taken: [], replaces: null };
  const sources = load ? [run("bring", brought, readFileSync(`${CASES}/${load}`)).Ok.list.source] : [];
  const question = stdin ? `${stdin}\n` : args.join(" ");
  return run("write", [{ inputs: { rules, sources, has_datasheets: true }, question }, "json"]);
}

test.beforeAll(() => {
  const packed =
    /<script id="module"[^>]*>([^<]*)/.exec(readFileSync("dist/oddsmith.html", "utf8"))?.[1] ?? "";
  Object.assign(globalThis, { oddsmithHost: { progress() {}, panicked: console.error } });
  initSync({ module: gunzipSync(Buffer.from(packed, "base64")) });
});

for (const set of readdirSync(CASES).filter((name) => name.endsWith(".jsonl"))) {
  test(set, () => {
    for (const line of readFileSync(`${CASES}/${set}`, "utf8").trim().split("\n")) {
      const exact = JSON.parse(line);
      // The page has no strict mode.
      if (exact.args.includes("--strict")) continue;
      const { Ok, Err } = answer(exact);
      if (exact.refused) {
        expect(Err[0].message, exact.about).not.toContain("the page asked wrongly");
        continue;
      }
      expect(Err, exact.about).toBeUndefined();
      const { results } = JSON.parse(Ok);
      for (const [path, wanted] of Object.entries(exact.expect)) {
        const steps = (path.startsWith("#") ? path.slice(1) : `0/${path}`).split("/");
        expect(
          steps.reduce((value, step) => value[step], results),
          `${exact.about}: ${path}`,
        ).toEqual(wanted);
      }
    }
  });
}
