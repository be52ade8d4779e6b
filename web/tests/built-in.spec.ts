// The datasheets that the page comes with.

import { expect, type Page } from "@playwright/test";
import { BUILT_IN } from "../src/generated/builtIn";
import { URL, button, downloaded, headline, open, question, test } from "./app";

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
  await button(page, "Briefing").click();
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

test("a unit is found by the start of any word of its name", async ({ page }) => {
  await open(page, "Ask");
  await page.getByLabel("Search for a unit, as target").fill("raid land");
  await button(page, "Grey Knights/Land Raider").click();
  await expect(page.locator(".answer.done h2")).toContainText("Land Raider");
});

for (const line of [
  "Tyrannofex with rupture cannon into Grey Knights/Land Raider",
  "Immortals (10 models) vs Immortals",
  "20 boyz into 10 intercessors",
]) {
  test(`a link stands alone: ${line}`, async ({ page }) => {
    await open(page, "Ask");
    await expect(headline(page)).toContainText("3.70");
    await question(page).fill(line);
    await expect(headline(page)).not.toContainText("3.70");
    const figures = (await headline(page).textContent()) ?? "";
    await button(page, "Share a link").click();
    await page.goto(URL + (await page.getByRole("dialog").getByRole("textbox").inputValue()));
    await page.reload();
    await expect(page.getByText("came in its link")).toBeVisible();
    await expect(headline(page)).toHaveText(figures);
  });
}
