import { expect } from "@playwright/test";
import { button, expectAccessible, headline, open, openStats, question, test } from "./app";

test("the form and the line stay in step", async ({ page }) => {
  await openStats(page);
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
  await openStats(page);
  await page.getByLabel("Attacker", { exact: true }).selectOption("Line squad");
  await page.getByLabel("Toughness").fill("3, 6");
  await expect(question(page)).toHaveText("Line squad and Captain vs 10x T{3, 6} Sv5+ W1");
  await expect(page.getByRole("table").first()).toContainText("T6");
  await button(page, "Armies").click();
  await button(page, "Ask").click();
  await page.reload();
  await expect(page.getByLabel("Toughness")).toHaveValue("3, 6");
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
  await expect(page.locator(".problem")).toContainText("the calculation broke down");
  await button(page, "Try again").click();
  await expect(headline(page)).toContainText("27.8% (5/18)");
});

test("a keyboard gets past the line, and through the form", async ({ page }) => {
  await openStats(page);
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
  await page.waitForTimeout(500);
  await question(page).press("Tab");
  await expect(question(page)).toHaveText(/half range$/);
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
  await expect(page.getByLabel("Defender")).toHaveValue("Blue");
  await page.getByLabel("Rules").selectOption("10");
  await button(page, "Armies").click();
  await page.goBack();
  await expect(question(page)).toHaveText("3d6");
});

test("a bad field is marked, and has no answer until it is mended", async ({ page }) => {
  await openStats(page);
  const count = page.getByLabel("Weapons", { exact: true });
  for (const bad of ["ten", ""]) {
    await count.fill(bad);
    await expect(count).toHaveAttribute("aria-invalid", "true");
    await expect(page.locator(".headline")).toHaveText("No answer: Mend the marked field.");
  }
  await expectAccessible(page);
  await count.fill("5");
  await expect(headline(page)).toContainText("1.85");
});

test("the form does not write over a line with a mistake, and outlasts a line break", async ({ page }) => {
  await openStats(page);
  await question(page).fill("2 @ BS3+ S9 vs Tnak");
  await expect(page.locator("[inert]")).toContainText("cover");
  await question(page).fill("2 @ BS3+ S9 vs Tank\n");
  await expect(page.getByLabel("Strength")).toHaveValue("9");
  await expect(page.locator("[inert]")).toHaveCount(0);
});

test("a unit's size stays open while it is typed over", async ({ page }) => {
  await open(page);
  await button(page, "Two units").click();
  await expect(page.locator(".side").first()).toContainText("Slag");
  await page.getByText("Losses and extras").first().click();
  const models = page.getByLabel("Models", { exact: true }).first();
  await models.fill("3");
  await models.press("Backspace");
  await models.pressSequentially("2");
  await expect(question(page)).toContainText("Slag team (2 models) vs");
});

test("two matchups are pinned side by side, and outlast a reload and a loss", async ({ page }) => {
  await openStats(page);
  await button(page, "Pin").click();
  await button(page, "Two units").click();
  await expect(headline(page)).toContainText("6.69");
  await button(page, "Pin").dblclick();
  await expect(page.locator(".pin")).toHaveCount(2);
  await button(page, "Battle").click();
  await button(page, "Slag team: lose a model").click();
  await button(page, "Ask").click();
  await page.reload();
  await expect(page.locator(".pin")).toContainText(["3.70", "6.69"]);
  await expect(headline(page)).not.toContainText("6.69");
  const [left, right] = await Promise.all((await page.locator(".pin").all()).map((pin) => pin.boundingBox()));
  expect(left?.y).toBe(right?.y);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Unpin" }).first().click();
  await expect(page.locator(".pin")).toContainText(["6.69"]);
});

test("several rolls share a chart, and a pool is answered", async ({ page }) => {
  await open(page);
  await question(page).fill("{3d6, 4d6kh3, matching(30d4)}");
  await expect(page.getByRole("figure", { name: /^At least\. 3D6\..*4D6kh3\./ })).toBeVisible();
  await expect(page.getByRole("row", { name: /^4D6kh3 62\.2%/ })).toBeVisible();
  await expectAccessible(page);

  await question(page).fill("let p = 5d6; matching(p) >= 3 or straight(p) >= 4");
  await expect(headline(page)).toContainText("36.7%");
});
