import { expect, type Page } from "@playwright/test";
import { button, expectAccessible, file, open, test } from "./app";

const HOME = `army Home
  stratagem Hard Rounds (2 CP): [+1 to wound]
  mark Quarry: [re-roll hits]
unit Gun (100 pts)
  M6" T9 Sv3+ W9 [Vehicle]
  2 @ 24" BS3+ S8 AP-3 D=D6
  3 @ WS3+ S6`;
const AWAY = `army Away
unit Truck (300 pts)
  M10" T9 Sv3+ W4
  2 @ 24" BS4+ S9 D3
unit Mob (40 pts)
  4x M6" T3 Sv5+ W1`;

const plan = (page: Page) => page.locator(".plan.done");

test("a plan spends a side's CP, follows what is ruled out, and outlasts a reload", async ({ page }) => {
  await open(page, "Armies");
  await page.getByLabel("Pick a file").setInputFiles([file("home.odds", HOME), file("away.odds", AWAY)]);
  await expect(page.getByText("as the opponent")).toBeVisible();
  await button(page, "Battle").click();
  await button(page, "Plan").click();
  await expect(plan(page)).toContainText("Use Quarry on Truck.");
  await button(page, "My CP: one more").dblclick();
  await expect(plan(page)).toContainText("Spend 2 CP: Hard Rounds for Gun.");
  await expectAccessible(page);

  await plan(page).getByLabel("From Gun to Truck").selectOption("Out of reach");
  await expect(plan(page).locator(".order")).toHaveText([/^Mob.*Gun/]);
  await page.reload();
  await button(page, "Plan").click();
  await expect(plan(page)).toContainText(/Spend \d CP/);
  await expect(plan(page).locator(".order")).toHaveText([/^Mob.*Gun/]);
  await page.getByRole("region", { name: "Distances" }).getByLabel("From Gun to Truck").selectOption("15");
  await button(page, "Fights").click();
  await expect(plan(page).locator(".order")).toHaveText([/^Mob.*Gun/]);
  await plan(page).getByLabel("From every unit to Mob").selectOption("13");
  await expect(page.locator("#answer.done")).toContainText("makes its charge 58.3% of the time");
  await button(page, "Undo the last action").click();
  await expect(page.locator("#answer.done")).not.toContainText("58.3% of the time");

  await button(page, "Shooting").click();
  await button(page, "Their turn").click();
  await expect(plan(page).locator(".order")).toHaveText([/^Gun.*Truck/]);
  await button(page, "New game").click();
  await expect(page.locator(".points").first()).toContainText("My CP 0");
});
