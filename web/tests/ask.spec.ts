import { expect } from "@playwright/test";
import { button, expectAccessible, headline, open, question, test } from "./app";

test("the form and the line stay in step", async ({ page }) => {
  await open(page);
  await expect(headline(page)).toContainText("3.70");
  await expectAccessible(page);

  await page.getByLabel("Strength").fill("10");
  await page.getByLabel("Add ability").selectOption("Lethal Hits");
  await button(page, "cover").click();
  await expect(question(page)).toHaveText(
    "10x 2 @ BS3+ S10 AP-1 D1 [Lethal Hits] vs 10x T5 Sv5+ W1 with cover",
  );

  await question(page).fill("1 shot hitting on 2s, strength 8, damage D3 into T4 no save 9 wounds");
  await expect(page.getByLabel("Hits on")).toHaveValue("2");
  await expect(page.getByLabel("Damage", { exact: true })).toHaveValue("D3");
  await expect(headline(page)).toContainText("1.39 (25/18)");
  await expect(page.getByRole("figure").first()).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "What would help" })).toBeVisible();
});

test("picking a unit brings its leader, and several values make a sweep", async ({ page }) => {
  await open(page);
  await page.getByLabel("Attacker", { exact: true }).selectOption("Line squad");
  await page.getByLabel("Toughness").fill("3, 6");
  await expect(question(page)).toHaveText("Line squad and Captain vs 10x T{3, 6} Sv5+ W1");
  await expect(page.getByRole("table").first()).toContainText("T6");
});

test("a mistake is marked in place, with its suggestion, and leaves no old figures", async ({ page }) => {
  await open(page);
  await question(page).fill('"🎲": 2 @ BS3+ S4 vs Tnak');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Tnak");
  await expect(page.locator(".facts")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Use Tank").click();
  await expect(question(page)).toHaveText('"🎲": 2 @ BS3+ S4 vs Tank');
  await expect(headline(page)).toBeVisible();
});

test("names and effects complete", async ({ page }) => {
  await open(page);
  await expect(headline(page)).toBeVisible();
  await question(page).fill("");
  for (const [typed, offered] of [
    ["lancer t", "Lancer tank"],
    [" vs MEQ with half r", "half range"],
  ] as const) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: offered }).and(page.locator("li")).click();
  }
  await expect(question(page)).toHaveText("Lancer tank vs MEQ with half range");
});

test("every example of every system has an answer", async ({ page }) => {
  await open(page);
  for (const rules of ["11", "duel", "rpg"]) {
    await page.getByLabel("Rules").selectOption(rules);
    for (const example of await page.locator(".examples button").all()) {
      await example.click();
      await expect(page.locator(".answer.done")).toBeVisible();
      await expect(page.locator(".problem")).toHaveCount(0);
    }
  }
  await expect(page.locator(".answer.done h2")).toHaveText("4D6kh3");
});

test("long work can be stopped, and the next question is answered", async ({ page }) => {
  await open(page);
  await question(page).fill("{1001..1900} @ BS3+ S4 D=D6 vs 500x T4 Sv3+ W7 FNP5+");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await question(page).fill("2d6 >= 9");
  await expect(headline(page)).toContainText("27.8% (5/18)");
});

test("a worker that crashes is reported and replaced", async ({ page }) => {
  await open(page);
  await expect(headline(page)).toBeVisible();
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      const parse = JSON.parse;
      JSON.parse = (text) => {
        if (text.includes('"view"')) throw new WebAssembly.RuntimeError("unreachable");
        return parse(text);
      };
    });
  }
  await question(page).fill("2d6 >= 9");
  await expect(page.getByText("the calculation broke down")).toBeVisible();
  await button(page, "Try again").click();
  await expect(headline(page)).toContainText("27.8% (5/18)");
});

test("a keyboard gets past the line, and through the form", async ({ page }) => {
  await open(page);
  await question(page).focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await expect(button(page, "Rifles into a mob")).toBeFocused();
  await page.getByLabel("Weapons", { exact: true }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.type("D6");
  await expect(question(page)).toHaveText("10x D6 @ BS3+ S4 AP-1 D1 vs 10x T5 Sv5+ W1");
});

test("Enter takes no completion, and Tab takes the first", async ({ page }) => {
  await open(page);
  await expect(headline(page)).toBeVisible();
  await question(page).fill("");
  await page.keyboard.type("2 @ BS3+ S4 vs MEQ with half r");
  await expect(page.locator(".cm-tooltip-autocomplete")).toBeVisible();
  // The editor ignores keys for a moment after its list opens.
  await expect(async () => {
    await question(page).press("Tab");
    await expect(question(page)).toHaveText(/half range$/, { timeout: 500 });
  }).toPass();
  await question(page).fill("");
  await page.keyboard.type("2 @ BS3+ S4 AP -1");
  await expect(page.locator(".cm-tooltip-autocomplete")).toBeVisible();
  await page.waitForTimeout(200);
  await page.keyboard.press("Enter");
  await expect(question(page)).toHaveText("2 @ BS3+ S4 AP -1");
});

test("Back goes to the last screen, and each system keeps its question", async ({ page }) => {
  await open(page);
  await question(page).fill("3d6");
  await page.getByLabel("Rules").selectOption("duel");
  await expect(question(page)).toHaveText("Red vs Blue");
  await page.getByLabel("Rules").selectOption("10");
  await button(page, "Armies").click();
  await page.goBack();
  await expect(question(page)).toHaveText("3d6");
});
