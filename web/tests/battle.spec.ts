import { expect } from "@playwright/test";
import { addRosters, button, expectAccessible, headline, open, question, test } from "./app";

test("two rosters meet, and a cell opens in detail", async ({ page, isMobile }) => {
  await addRosters(page);
  await button(page, "See the odds").click();
  await button(page, "Briefing").click();
  await expect(page.getByRole("heading", { name: "What to point at Salt & Iron" })).toBeVisible();
  await expect(page.locator(".answer.done")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Grids").click();
  if (isMobile) await expect(page.locator(".grid.narrow").first()).toBeVisible();
  await expectAccessible(page);
  const cell = page.locator(".grid button").first();
  const figure = Number(await cell.locator("b").textContent());
  await cell.click();
  await expect(page.getByRole("dialog")).toContainText("Sentries and Reeve vs Reavers");
  const mean = await headline(page).locator("dt:text('Mean slain') + dd").textContent();
  expect(parseFloat(mean ?? "")).toBeCloseTo(figure, 0);
  await expectAccessible(page);
  await button(page, "Change it under Ask").click();
  await expect(question(page)).toHaveText("Sentries and Reeve vs Reavers");
});

test("any matchup is two taps away, from either side", async ({ page }) => {
  await open(page, "Battle");
  await button(page, "Slag team").click();
  const targets = page.getByRole("region", { name: "Its targets" }).locator(".pick");
  await expect(targets.first()).toContainText("Stomper");
  await expect(page.getByRole("region", { name: "What threatens it" }).locator(".pick")).toHaveCount(5);
  await expectAccessible(page);
  await targets.first().click();
  await expect(page.getByRole("dialog")).toContainText("Slag team vs Stomper");
  await button(page, "Close").click();

  await button(page, "War rig").click();
  const answers = page.getByRole("region", { name: "My answers" }).locator(".pick > b");
  await expect(answers).toHaveCount(5);
  const figures = (await answers.allTextContents()).map(Number);
  expect(figures).toEqual(figures.toSorted((one, other) => other - one));
  await page.setViewportSize({ width: 320, height: 640 });
  await expectAccessible(page);
});

test("an army is put as played, and a change to what that includes is kept", async ({ page }) => {
  await open(page, "Battle");
  await button(page, "Briefing").click();
  const included = page.locator(".answer.done .included");
  await expect(included).toContainText("As played would add: Marked for Death");
  await button(page, "My army as played").click();
  await expect(included).toContainText("Counted as played: Marked for Death");

  await page.locator("summary", { hasText: "My switches" }).click();
  await page.getByLabel("Part of “as played”: Lock Shields").click();
  await expect(page.getByLabel("Part of “as played”: Lock Shields")).toBeChecked();
  await page.getByLabel("Part of “as played”: Marked for Death").click();
  await expect(included).toContainText("Counted as played: Lock Shields.");
  await expectAccessible(page);
  await page.reload();
  await button(page, "Briefing").click();
  await expect(included).toContainText("Counted as played: Lock Shields.");

  await page.locator(".answer.done .pick").first().click();
  await button(page, "Change it under Ask").click();
  await expect(question(page)).toContainText("[as played]");
  await button(page, "Attacker as played").click();
  await expect(question(page)).not.toContainText("as played");
});

test("a plan of the whole phase can be changed in the form", async ({ page }) => {
  await addRosters(page);
  await button(page, "Ask").click();
  await question(page).fill("who fights what?");
  await expect(page.locator(".advice")).toContainText("Put Sentries and Reeve into Reavers");
  await expect(page.getByLabel("I want to know")).toHaveValue("plan");
});

test("duellists meet too", async ({ page }) => {
  await open(page, "Battle");
  await page.getByLabel("Rules").selectOption("duel");
  await page.locator(".answer.done .pick", { hasText: "14.0 damage" }).first().click();
  await expect(headline(page)).toContainText("13.3%");
});

test("so do the two sides of the RPG system, one of which only defends", async ({ page }) => {
  await open(page, "Battle");
  await page.getByLabel("Rules").selectOption("rpg");
  await expect(page.locator(".answer.done")).toContainText("Greataxe");
  await expect(page.locator(".problem")).toHaveCount(0);
});
