// Times the built page in Chromium: `npm run bench -- ours.rosz theirs.rosz`. Without rosters, it uses the examples.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.js";

/** @typedef {import("@playwright/test").Page} Page */

const RUNS = 7;
const MILLISECONDS_BETWEEN_KEYS = 200;
const MILLISECONDS_BETWEEN_TAPS = 1000;
const url = pathToFileURL("dist/oddsmith.html").href;
const examples = ["wardens", "tide"].map((name) => readFileSync(`../examples/${name}.odds`));
const units = deflateSync(Buffer.concat(examples)).toString("base64url");
const rosters = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));

/** Keeps, in the page's own clock, the last key or click and the frame that shows each answer. */
function watch() {
  const times = { acted: 0, answered: 0 };
  Object.assign(globalThis, { times });
  for (const kind of ["keydown", "click"])
    addEventListener(kind, () => (times.acted = performance.now()), true);
  let shown = "";
  new MutationObserver(() => {
    // An answer that is worked out again counts, even if it reads the same.
    const answer = document.querySelector(".answer");
    const text = answer?.matches(".done") ? answer.textContent : "";
    if (text && text !== shown)
      requestAnimationFrame(() => setTimeout(() => (times.answered = performance.now())));
    shown = text;
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** @type {(page: Page, act: () => Promise<unknown>) => Promise<number>} */
async function timed(page, act) {
  await act();
  const elapsed = await page.waitForFunction(() => {
    const { acted, answered } = Reflect.get(globalThis, "times");
    return answered > acted && answered - acted;
  });
  return Number(await elapsed.jsonValue());
}

/** Each run has a new browser, so that nothing is compiled or stored beforehand. */
async function run() {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 390, height: 780 } });
  await page.addInitScript(watch);
  /** @type {Record<string, number>} */
  const times = {};
  const line = "Slag team vs War rig with range 1";
  times["A link, from opening to its answer"] = await timed(page, () =>
    page.goto(`${url}#q=${encodeURIComponent(line)}&units=${units}`),
  );
  await page.getByRole("textbox", { name: "Your question" }).click();
  await page.keyboard.press("Control+End");
  const edits = [];
  for (const key of ["2", "Backspace", "8", "Backspace", "5", "Backspace", "7"]) {
    await page.waitForTimeout(MILLISECONDS_BETWEEN_KEYS);
    edits.push(await timed(page, () => page.keyboard.press(key)));
  }
  times["The first edit, from its key to its answer"] = edits[0] ?? NaN;
  times["An edit, the median of seven"] = edits.toSorted((a, b) => a - b)[3] ?? NaN;
  await page.getByRole("button", { name: "Armies", exact: true }).click();
  if (rosters.length > 0) {
    await page.getByLabel("Pick a file").setInputFiles(rosters);
    await page.getByText("as the opponent").waitFor();
  }
  await page.getByRole("button", { name: "Battle" }).click();
  /** @type {(name: string) => () => Promise<void>} */
  const tap = (name) => () => page.getByRole("button", { name }).first().click();
  const pick = () => page.locator(".unit h4 button").first().click();
  const theirUnits = page.getByRole("region", { name: "Their units" });
  const hurt = () => theirUnits.getByRole("button", { name: "lose a wound" }).first().click();
  /** @type {[string, () => Promise<void>][]} */
  const steps = [
    ["A unit's targets, the first time", pick],
    ["Its targets, after a switch", tap("cover")],
    ["Its targets, after a loss", hurt],
    ["The briefing of two armies", tap("Briefing")],
    ["The briefing, after a switch", tap("cover")],
  ];
  for (const [what, act] of steps) {
    await page.waitForTimeout(MILLISECONDS_BETWEEN_TAPS);
    times[what] = await timed(page, act);
  }
  await browser.close();
  return times;
}

const runs = [];
for (let count = 0; count < RUNS; count++) runs.push(await run());
console.log("| What | Median | Slowest |\n|---|---|---|");
for (const what of Object.keys(runs[0] ?? {})) {
  const sorted = runs.map((times) => Math.round(times[what] ?? NaN)).sort((a, b) => a - b);
  console.log(`| ${what} | ${sorted[(RUNS - 1) / 2]} ms | ${sorted.at(-1)} ms |`);
}
