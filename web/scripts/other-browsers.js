// Drives the built page's main paths in Firefox and in WebKit. Playwright has only its own builds of those.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { onPath } from "./chromium.js";

/** @typedef {{ go(url: string): Promise<unknown>, run(script: string): Promise<unknown>, close(): Promise<unknown> }} Browser */

const SECONDS_PATIENCE = 60;
const ARMY = "army Blue\nunit Gun\nT4 Sv3+ W4\nCannon: 6 @ S9 AP-4 [Torrent]";

/** @type {(condition: () => Promise<unknown>, what: string) => Promise<void>} */
async function until(condition, what) {
  const end = Date.now() + SECONDS_PATIENCE * 1000;
  while (!(await condition().catch(() => false))) {
    if (Date.now() > end) throw new Error(`never saw ${what}`);
    await sleep(100);
  }
}

/** @type {(server: import("node:http").Server) => Promise<number>} */
async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/** @type {() => Promise<Browser>} */
async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
  });
  const page = await browser.newPage();
  return {
    go: (url) => page.goto(url),
    run: (script) => page.evaluate(script),
    close: () => browser.close(),
  };
}

/** @type {() => Promise<Browser>} */
async function webKit() {
  const spare = createServer();
  const port = await listening(spare);
  await once(spare.close(), "close");
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const stop = () => driver.pid && process.kill(-driver.pid);
  /** @type {(path: string, body?: object) => Promise<any>} */
  const send = async (path, body) => {
    const reply = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(value.message);
    return value;
  };
  try {
    await until(() => send("/status"), "WebKit's driver");
    const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
    return {
      go: (url) => send(`${session}/url`, { url }),
      run: (script) => send(`${session}/execute/sync`, { script: `return ${script}`, args: [] }),
      close: async () => stop(),
    };
  } catch (cause) {
    stop();
    throw cause;
  }
}

/** @type {(browser: Browser, home: string) => Promise<void>} */
async function play(browser, home) {
  /** @type {(work: (argument: string) => unknown, argument: string) => Promise<void>} */
  const eventually = (work, argument) =>
    until(() => browser.run(`(${work})(${JSON.stringify(argument)})`), argument);
  /** @type {(text: string) => Promise<void>} */
  const see = (text) => eventually((wanted) => document.body.innerText.includes(wanted), text);
  /** @type {(name: string) => Promise<void>} */
  const tap = (name) =>
    eventually((wanted) => {
      const found = [...document.querySelectorAll("button")].find(
        (it) => !it.disabled && (it.ariaLabel ?? it.innerText).trim() === wanted,
      );
      found?.click();
      return !!found;
    }, name);

  await browser.go(`${home}#q=2d6%3E%3D9`);
  await see("27.8% (5/18)");
  await tap("Armies");
  await eventually((text) => {
    const box = document.querySelector("textarea");
    return !!box && Object.assign(box, { value: text }).dispatchEvent(new Event("input"));
  }, ARMY);
  await tap("Add this list");
  await tap("See the odds");
  await tap("Gun: lose a wound");
  await tap("Gun");
  await see("Show all 8");
  await browser.go(`${home}?again`);
  await see("3 of 4 wounds");
  await tap("Briefing");
  await see("What to point at");
}

const server = createServer((request, response) => {
  const isScript = request.url?.endsWith("offline.js");
  response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
  response.end(readFileSync(isScript ? "dist/offline.js" : "dist/oddsmith.html"));
});
const home = `http://127.0.0.1:${await listening(server)}/`;
for (const start of [firefox, webKit]) {
  const browser = await start();
  await play(browser, home).finally(browser.close);
  console.log(`${start.name}: a link, a pasted army, a loss and a briefing work`);
}
server.close();
server.closeAllConnections();
