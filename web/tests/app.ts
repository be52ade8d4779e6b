// The built file, and what every test holds it to.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const URL = pathToFileURL("dist/oddsmith.html").href;
export const ROSTERS = ["../tests/fixtures/watch.json", "../tests/fixtures/raiders.ros"];

export const test = base.extend({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (!/^(file|blob|data):|^http:\/\/localhost/.test(request.url())) faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const button = (page: Page | Locator, name: string): Locator =>
  page.getByRole("button", { name, exact: true });
export const question = (page: Page): Locator => page.getByRole("textbox", { name: "Your question" });
export const headline = (page: Page): Locator => page.locator(".headline.done");

export async function open(page: Page, screen?: string): Promise<void> {
  await page.goto(URL);
  await expect(page.locator("nav")).toBeVisible();
  if (screen) await button(page, screen).click();
}

/** With stats in the form, and not the units that the page opens on. */
export async function openStats(page: Page): Promise<void> {
  await open(page);
  await button(page, "Rifles into a mob").click();
  await expect(headline(page)).toContainText("3.70");
  await expect(page.getByLabel("Strength")).toHaveValue("4");
}

export async function addRosters(page: Page): Promise<void> {
  await open(page, "Armies");
  await page.getByLabel("Pick a file").setInputFiles(ROSTERS);
  await expect(page.getByText("Added Salt & Iron, as the opponent.")).toBeVisible();
}

export const file = (name: string, text: string): { name: string; mimeType: string; buffer: Buffer } => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});

export async function downloaded(page: Page, act: () => Promise<unknown>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await download.path(), "utf8");
}

/** In light and in dark, and with nothing to scroll to sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`)).toEqual(
      [],
    );
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
}
