// The datasheets that the page comes with.

import { expect, type Page } from "@playwright/test";
import { BUILT_IN } from "../src/generated/builtIn";
import { URL, button, downloaded, headline, open, openStats, question, test } from "./app";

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
    await openStats(page);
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

test("it opens on a matchup, whose size, wargear and leader are taps", async ({ page }) => {
  await open(page);
  await expect(page.locator(".answer.done h2")).toHaveText("Immortals vs Termagants");
  const attacker = page.locator(".side").first();
  await expect(attacker).toContainText("5x Gauss blaster");
  for (const tap of ["Tesla carbine", "10", "Plasmancer"]) await button(attacker, tap).click();
  await expect(page.locator(".answer.done h2")).toHaveText(
    "Immortals (10 models, with 10x Tesla carbine) and Plasmancer vs Termagants",
  );
  await page.reload();
  for (const tap of ["Plasmancer", "Tesla carbine", "5"]) await button(attacker, tap).click();
  await expect(page.locator(".answer.done h2")).toHaveText("Immortals (5 models) vs Termagants");
});

test("like squads keep their corrections and losses when a new export numbers them afresh", async ({
  page,
}) => {
  const [small, large] = [
    "Immortals (70 points)\n• 5x Immortal\n\n",
    "Immortals (140 points)\n• 10x Immortal\n\n",
  ];
  await open(page, "Armies");
  await paste(page, `Dawn (210 points)\n\nNecrons\n\n${small}${large}`);
  await page.locator("summary", { hasText: /^Immortals 2/ }).click();
  await button(page, "Edit Gauss blaster").click();
  await page.getByLabel("Strength").fill("9");
  await button(page, "Save").click();
  await button(page, "Battle").click();
  await button(page, "Immortals 2: lose a wound").click();
  await button(page, "Armies").click();
  await paste(page, `Dawn (350 points)\n\nNecrons\n\n${large}${small}${small}`);
  await button(page, "Yes, update it").click();
  await expect(page.getByText("Dawn is up to date")).toBeVisible();
  const saved = await downloaded(page, () => button(page, "Save as .odds").click());
  expect(saved).toMatch(/amend Dawn\/Immortals 2\n {2}10x Gauss blaster.* S9/);
  await button(page, "Battle").click();
  await expect(page.locator("#ours .unit")).toContainText(["9 of 10", "5 of 5", "5 of 5"]);
});

test("what was guessed of a list is on its saved sheet", async ({ page }) => {
  await open(page, "Armies");
  await paste(page, `${LISTS[0]}\nMoon Wyrm (100 points)\n`);
  await expect(page.locator(".list > summary").first()).toContainText(
    /Necrons · \d+ pts · .* · \d{4}-\d\d-\d\d/,
  );
  await button(page, "Battle").click();
  await button(page, "Briefing").click();
  const sheet = await downloaded(page, () => page.getByLabel("Save as").selectOption("md"));
  expect(sheet).toMatch(/About the input[^]*Moon Wyrm/);
  expect(sheet).toContain("Powered by 40kdc-data");
});

test("a pin lends no later question its units, and can be brought back", async ({ page }) => {
  await open(page, "Ask");
  const [plain, large] = ["Necrons/Immortals vs Termagants", "Necrons/Immortals vs Termagants (20 models)"];
  for (const [line, shown] of [
    [large, "20x"],
    [plain, "10x"],
    ["Necrons/Immortals vs MEQ", "Sv3+"],
  ] as const) {
    await question(page).fill(line);
    await expect(page.locator(".answer.done .reading li").last()).toContainText(shown);
    await button(page, "Pin").click();
    await expect(page.locator(".pin").last()).toContainText(line.slice(-10));
  }
  await button(page, "Undo").click();
  await page.locator(".pin").getByRole("button").first().click();
  await expect(question(page)).toHaveText(large);
  await question(page).fill(plain);
  await expect(page.locator(".answer.done .reading li").last()).toContainText("10x");
});
