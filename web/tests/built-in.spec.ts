// The datasheets that the page comes with.

import { expect, type Page } from "@playwright/test";
import { BUILT_IN } from "../src/generated/builtIn";
import { button, downloaded, headline, open, question, test } from "./app";

const LISTS = [
  "Dawn (250 points)\n\nNecrons\n\nImmortals (70 points)\n\nLychguard (80 points)\n",
  "Dusk (250 points)\n\nTyranids\n\nTermagants (60 points)\n\nHormagaunts (65 points)\n",
];

test.skip(BUILT_IN.length === 0, "the page was built without them");

async function paste(page: Page, list: string): Promise<void> {
  await page.getByLabel("A pasted list").fill(list);
  await button(page, "Add this list").click();
  await expect(page.getByLabel("A pasted list")).toHaveValue("");
}

test("a fresh page turns two pasted lists into a sheet, and keeps no copy of its datasheets", async ({
  page,
}) => {
  await open(page, "Armies");
  await expect(page.locator("#datasheets")).toContainText("Powered by 40kdc-data");
  for (const list of LISTS) await paste(page, list);
  const backup = await downloaded(page, () => button(page, "Save a backup").click());
  expect(JSON.parse(backup).datasheets).toBe("");
  await button(page, "Battle").click();
  await expect(page.locator("main")).toContainText(/Hormagaunts[^]*Lychguard[^]*activation/);
});

test("a source that is added is stored alone", async ({ page }) => {
  await open(page, "Armies");
  await page.getByLabel("A pasted list").fill("unit Wisp\n  T3 Sv7+ W1\n");
  await button(page, "Add the pasted text").click();
  await expect(page.getByText("Added the datasheets")).toBeVisible();
  const { datasheets } = JSON.parse(await downloaded(page, () => button(page, "Save a backup").click()));
  expect(datasheets).toContain("Wisp");
  expect(datasheets).not.toContain("40kdc");
});

test("a built-in unit's name is completed and answered", async ({ page }) => {
  await open(page, "Ask");
  await question(page).fill("");
  await question(page).pressSequentially("Immortals vs Hormag");
  await page.locator(".cm-tooltip-autocomplete").getByText("Hormagaunts").first().click();
  await expect(question(page)).toHaveText("Immortals vs Hormagaunts");
  await expect(headline(page)).toBeVisible();
  await expect(page.locator("main")).toContainText("Powered by 40kdc-data");
});
