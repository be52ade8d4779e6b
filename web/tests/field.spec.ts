import { expect } from "@playwright/test";
import { button, expectAccessible, file, headline, open, test } from "./app";

const list = (name: string, faction: string, units: string[]) =>
  `${name} (1000 points)\n\n${faction}\nStrike Force (2000 points)\n\n${units.join("\n\n")}\n\n`;
const squads = (name: string, points: number) =>
  Array.from({ length: 3 }, () => `${name} (${points} points)`);

const MINE = list("Mine", "Necrons", [...squads("Immortals", 70), "Doomsday Ark (200 points)"]);
const EVENT =
  list("Brood", "Tyranids", squads("Termagants", 60)) +
  list("Nonsense", "Tyranids", squads("Zzyzx Qwerty", 60)) +
  list("Guns", "Tyranids", squads("Exocrine", 140));

test("pasted lists are kept as a field, and each figure of the review opens its matchup", async ({
  page,
}) => {
  await open(page, "Armies");
  await page.getByLabel("Pick a file").setInputFiles([file("mine.txt", MINE)]);
  await expect(page.getByText("as your army")).toBeVisible();
  await button(page, "Field").click();
  await page.getByLabel("Pasted lists").fill(EVENT);
  await button(page, "Add these lists").click();
  await expect(page.getByText(/List 2, which begins “Nonsense.*is left out/)).toBeVisible();
  const findings = page.getByRole("region", { name: "The findings" });
  await expect(findings).toContainText("The worst pairing is Guns");
  await button(page, "Add these lists").click();
  await expect(findings).toBeVisible();
  await expect(page.locator("summary").first()).toContainText("2 lists");
  await expectAccessible(page);

  await page.reload();
  const figure = page
    .getByRole("row", { name: /^Brood/ })
    .getByRole("button")
    .first();
  const share = parseInt(await figure.innerText());
  await figure.click();
  const points = Number(/Mean points\s*([\d.]+)/.exec(await headline(page).innerText())?.[1]);
  expect(Math.round((100 * points) / 180)).toBe(share);
  await page.keyboard.press("Escape");

  await button(page, "Armies").click();
  await page.locator("summary", { hasText: "Mine" }).click();
  await page.locator("summary", { hasText: "Immortals 1" }).click();
  await button(page, "Best wargear against this field").click();
  await expect(page.getByRole("dialog")).toContainText(/Immortals \(5 models.*is best.*Exocrine/);
  await expect(page.getByRole("dialog")).toContainText("Tesla carbine");
  await page.keyboard.press("Escape");

  await button(page, "Field").click();
  await page.locator("summary").first().click();
  await button(page, "Take Guns out of the field").click();
  await expect(findings).toContainText("The worst pairing is Brood");
});
