import { expect } from "@playwright/test";
import { addRosters, button, expectAccessible, headline, open, question, test } from "./app";

test("two rosters meet, and a cell opens in detail", async ({ page, isMobile }) => {
  await addRosters(page);
  await button(page, "See the odds").click();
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

test("switches and losses change the briefing, and outlast the page", async ({ page }) => {
  await open(page, "Battle");
  const rig = page
    .locator(".answer.done .block", { has: page.getByRole("heading", { name: "War rig" }) })
    .first();
  await expect(rig).toContainText("8.0 wounds");
  await page.locator("summary", { hasText: "My switches" }).click();
  await button(page, "Marked for Death").click();
  await expect(rig).not.toContainText("8.0 wounds");
  await expect(button(page, "Marked for Death")).toHaveAttribute("aria-pressed", "true");

  await button(page, "Losses").click();
  await button(page, "War rig: lose a wound").click();
  await button(page, "Ironhides: lose a model").click();
  await button(page, "Lancer tank: destroy").click();
  await expect(page.getByText("5 of 6 models, 15 of 18 wounds")).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await expect(rig).toContainText("War rig (15 wounds left)");
  await expect(page.locator(".answer.done")).not.toContainText("Lancer tank");

  await button(page, "Losses").click();
  await button(page, "New game").click();
  await expect(page.getByText("6 of 6 models, 18 of 18 wounds")).toBeVisible();
});

test("an army is put as played, and a change to what that includes is kept", async ({ page }) => {
  await open(page, "Battle");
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
  await expect(included).toContainText("Counted as played: Lock Shields.");

  await page.locator(".answer.done .pick").first().click();
  await button(page, "Change it under Ask").click();
  await expect(question(page)).toContainText("[as played]");
  await button(page, "Attacker as played").click();
  await expect(question(page)).not.toContainText("as played");
});

test("a plan of the whole phase can be changed in the form", async ({ page }) => {
  await addRosters(page);
  await button(page, "Battle").click();
  await button(page, "Plan my fights").click();
  await expect(page.locator(".advice")).toContainText("Put Sentries and Reeve into Reavers");
  await expect(page.getByLabel("I want to know")).toHaveValue("plan");
});

test("duellists meet too", async ({ page }) => {
  await open(page, "Battle");
  await page.getByLabel("Rules").selectOption("duel");
  await page.locator(".answer.done .pick", { hasText: "14.0 damage" }).first().click();
  await expect(headline(page)).toContainText("13.3%");
});
