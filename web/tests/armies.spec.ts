import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  addRosters,
  button,
  downloaded,
  expectAccessible,
  file,
  headline,
  open,
  question,
  test,
} from "./app";

const LIST = "Mist Guard (90 points)\n  • 3x Mist Walker\n     ◦ 3x Fog rifle\n";
const DATASHEETS =
  'army Mist Host\nunit Mist Guard (90 pts)\n  5x Mist Walker: T4 Sv3+ W2\n  5x Fog rifle: 2 @ 24" BS3+ S4\n';

test("a pasted list waits for its datasheets", async ({ page }) => {
  await open(page, "Armies");
  await page.getByLabel("A pasted list").fill(LIST);
  await button(page, "Add this list").click();
  await expect(page.locator(".problem")).toContainText("has no stats");
  await page.getByLabel("Add datasheets", { exact: true }).setInputFiles(file("mist.odds", DATASHEETS));
  await page.locator("summary", { hasText: "Mist Guard" }).last().click();
  await expect(page.locator(".entry", { hasText: "3x Fog rifle" })).toBeVisible();
  await expectAccessible(page);
});

test("a list is updated by pasting, and one of another edition uses the datasheets that there are", async ({
  page,
}) => {
  await open(page, "Armies");
  await page.getByLabel("Add datasheets from a file").setInputFiles(file("mist.odds", DATASHEETS));
  await expect(page.getByText("Added the datasheets")).toBeVisible();
  await page
    .getByLabel("A pasted list")
    .fill(`${LIST}\nExported with App Version: v1.20.0 (50), Data Version: v450`);
  await button(page, "Add this list").click();
  await page.locator("summary", { hasText: "What was guessed" }).click();
  await expect(page.getByText("the list is of 10th edition, and is given 11th")).toBeVisible();

  await page.getByLabel("A pasted list").fill(LIST.replaceAll("3x", "4x"));
  await button(page, "Update from the pasted text").click();
  await expect(page.getByText("is up to date")).toBeVisible();
  await page.locator("summary", { hasText: "Mist Guard" }).last().click();
  await expect(page.locator(".entry", { hasText: "4x Fog rifle" })).toBeVisible();
  await expect(page.getByLabel("A pasted list")).toHaveValue("");
});

test("a dropped file is read, and a faulty one says where", async ({ page }) => {
  await open(page);
  const drop = async (text: string) => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "Patrol.odds"));
      return transfer;
    }, text);
    await page.dispatchEvent("main", "drop", { dataTransfer });
  };
  await drop("unit Scout\r\n  T4 Sv3+ W1\r\n  2 @ BS3+ S4 AP-1 AP-2\r\n");
  await expect(page.locator(".problem")).toContainText("given twice");
  await drop("\ufeffunit Scout\r\n  T4 Sv3+ W1\r\n  2 @ BS3+ S4\r\n");
  await expect(page.getByText("Added Patrol, as your army.")).toBeVisible();
});

test("corrections are kept as amend lines, through a new export", async ({ page }) => {
  await addRosters(page);
  await page.locator("summary", { hasText: "Night Watch" }).click();
  await page.locator("summary", { hasText: "Army rules" }).click();
  await expect(page.locator(".entry", { hasText: "Vigil" }).first()).toContainText(
    "Add 1 to the hit roll at dusk.",
  );
  await page.locator("summary", { hasText: /^Reeve/ }).click();
  await page.getByLabel("Reeve leads").selectOption("");
  await page.locator("summary", { hasText: /^Sentries/ }).click();
  await button(page, "Edit Carbine").click();
  await page.getByLabel("Strength").fill("9");
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(page.locator(".entry", { hasText: "Carbine" })).toContainText("S9");

  await page.getByLabel("Update from a file").setInputFiles("../tests/fixtures/watch.json");
  await expect(page.getByText("Night Watch is up to date")).toBeVisible();
  const saved = await downloaded(page, () => button(page, "Save as .odds").click());
  expect(saved).toContain(
    'amend Night Watch/Reeve\n  leads nobody\namend Night Watch/Sentries\n  3x Carbine: 2 @ 24" BS3+ S9',
  );

  await button(page, "Ask").click();
  await question(page).fill("Sentries vs Reavers");
  await expect(headline(page)).toBeVisible();
  await expect(page.locator(".reading")).toContainText("S9");
});

test("a correction that cannot be read is not kept", async ({ page }) => {
  await addRosters(page);
  await page.locator("summary", { hasText: "Corrections" }).click();
  await page.getByRole("textbox", { name: "Corrections" }).fill("amend Reavers\n  remove Nothing");
  await button(page, "Save corrections").click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Nothing");
  await expect(page.locator("summary", { hasText: "Corrections" })).toContainText("none");
});

test("an ability can be given to the whole army, as a switch", async ({ page }) => {
  await addRosters(page);
  await page.locator("summary", { hasText: /^Reavers/ }).click();
  await button(page, "+ an ability or a stratagem").click();
  await page.getByLabel("Its name").fill("Spite");
  await page.getByLabel("Add effect").selectOption("re-roll hits");
  await button(page, "Only melee").click();
  await button(page, "Only when I switch it on").click();
  await button(page, "For the whole army").click();
  await button(page, "Save").click();
  await expect(page.getByText("Kept as a correction.")).toBeVisible();
  await button(page, "Battle").click();
  await page.locator("summary", { hasText: "Their switches" }).click();
  await expect(page.locator(".switch", { hasText: "Spite" })).toContainText("re-roll hits: melee");
});

test("a list that is added again is recognised, and another army is no update", async ({ page }) => {
  await addRosters(page);
  await page.getByLabel("Pick a file").setInputFiles("../tests/fixtures/watch.json");
  await expect(page.getByText("You have this list already, as Night Watch.")).toBeVisible();
  await page.getByLabel("Update from a file").setInputFiles("../tests/fixtures/raiders.ros");
  await expect(page.getByText("has none of the units of Night Watch")).toBeVisible();
  await expect(page.locator(".list > summary", { hasText: "Night Watch" })).toHaveCount(1);
});

test("an update whose corrections no longer fit says so, and can be undone", async ({ page }) => {
  await open(page, "Armies");
  await page
    .getByLabel("Pick a file")
    .setInputFiles(file("new.odds", "army Ashen Wardens\nunit Captain\nT2 Sv7+ W1"));
  await button(page, "Yes, update it").click();
  await expect(page.getByText("Some of your corrections no longer fit")).toBeVisible();
  const saved = await downloaded(page, () => button(page, "Save as .odds").click());
  expect(saved).not.toContain("Lock Shields");
  await expect(page.locator(".correction", { hasText: "Lock Shields" })).toContainText("does not fit");
  expect(saved).toContain("\namend Ashen Wardens\n  option Marked for Death");
  await button(page, "Undo").click();
  await expect(page.locator("summary", { hasText: "Breachers" }).first()).toBeVisible();
});

test("a correction that was set aside comes back when it fits again", async ({ page }) => {
  await open(page, "Armies");
  await page.locator("summary", { hasText: "Ashen Wardens" }).click();
  const update = page.getByLabel("Update from a file");
  await update.setInputFiles(file("new.odds", "army Ashen Wardens\nunit Captain\nT2 Sv7+ W1"));
  await expect(page.getByText("no longer fit")).toBeVisible();
  await update.setInputFiles("../examples/wardens.odds");
  await expect(page.getByText("is up to date")).toBeVisible();
  const saved = await downloaded(page, () => button(page, "Save as .odds").click());
  expect(saved).toContain("\namend Ashen Wardens/Breachers\n  option Lock Shields");
});

test("weapons follow a corrected number of models, but for a special one", async ({ page }) => {
  await open(page, "Armies");
  const text = "army Blue\nunit Team\n5x Hand: T4 Sv3+ W1\n4x Rifle: 2 @ BS3+ S4\nTube: 1 @ BS3+ S9";
  await page.getByLabel("Pick a file").setInputFiles(file("blue.odds", text));
  await page.locator("summary", { hasText: /^Team/ }).click();
  await button(page, "Edit Hand").click();
  await page.getByLabel("Models").fill("10");
  await button(page, "Save").click();
  await expect(page.locator(".entry", { hasText: "Rifle" })).toContainText("9x Rifle");
  await expect(page.locator(".entry", { hasText: "Tube" })).toContainText(/^Tube/);
});

test("a correction changes only its own field of a new export", async ({ page }) => {
  await open(page, "Armies");
  const team = (size: number) =>
    file(
      "blue.odds",
      `army Blue\nunit Team\n${size}x Hand: T4 Sv3+ W1\n${size}x Rifle: 2 @ BS3+ S4\n${size}x Knife: 1 @ WS3+ S4`,
    );
  await page.getByLabel("Pick a file").setInputFiles(team(5));
  await page.locator("summary", { hasText: /^Team/ }).click();
  for (const [name, field] of [
    ["Rifle", "Strength"],
    ["Hand", "Toughness"],
  ] as const) {
    await button(page, `Edit ${name}`).click();
    await page.getByLabel(field).fill("9");
    await button(page, "Save").click();
    await expect(page.locator(".entry", { hasText: name })).toContainText("9");
  }
  await page.getByLabel("Update from a file").setInputFiles(team(10));
  await expect(page.getByText("is up to date")).toBeVisible();
  await expect(page.locator(".entry", { hasText: /Hand|Rifle|Knife/ })).toContainText([
    "10x Hand: T9",
    "10x Rifle: 2 @ BS3+ S9",
    "10x Knife",
  ]);
});

test("an ability's form reads back its switch and its conditions", async ({ page }) => {
  await open(page, "Armies");
  const text =
    "army Blue\nunit Gun\nT4 Sv3+ W1\noption Aim [as played]: led unit [+1 to hit: ranged] or [Lance]";
  await page.getByLabel("Pick a file").setInputFiles(file("blue.odds", text));
  await page.locator("summary", { hasText: /^Gun/ }).click();
  await button(page, "Edit Aim").click();
  await expect(button(page, "Only when I switch it on")).toHaveAttribute("aria-pressed", "true");
  await page.getByLabel("Effect", { exact: true }).last().fill("Lethal Hits");
  await button(page, "Save").click();
  const card = page.locator(".entry", { hasText: "Aim" });
  await expect(card).toContainText("a switch");
  await expect(card).toContainText("or [Lethal Hits]");
  expect(await downloaded(page, () => button(page, "Save as .odds").click())).toContain(
    "option Aim [as played]: led unit [+1 to hit: ranged] or [Lethal Hits]",
  );
  await button(page, "Edit Aim").click();
  await button(page, "Leave it out").click();
  await expect(page.locator(".entry", { hasText: "a switch" })).toHaveCount(0);
});

test("a correction is listed and taken back, and unsaved text outlasts the screen", async ({ page }) => {
  await addRosters(page);
  const [fold, text] = [
    page.locator("summary", { hasText: "Corrections" }),
    page.getByRole("textbox", { name: "Corrections" }),
  ];
  await fold.click();
  await text.fill("amend reavers\n  ability Spite: [+1 to hit]");
  await button(page, "Battle").click();
  await button(page, "Armies").click();
  await fold.click();
  await button(page, "Save corrections").click();
  await expect(page.locator(".correction")).toContainText(["Reavers ability Spite"]);
  await page.getByRole("button", { name: "Take back" }).click();
  await expect(fold).toContainText("none");
});

test("a renamed army keeps its corrections and its game, and knows its new export", async ({ page }) => {
  await open(page, "Armies");
  const blue = (wounds: number) =>
    file("blue.odds", `army Blue\nunit Team\nHand: T4 Sv3+ W${wounds}\nRifle: 2 @ BS3+ S4`);
  await page.getByLabel("Pick a file").setInputFiles(blue(5));
  await page.locator("summary", { hasText: "Corrections" }).click();
  await page.getByRole("textbox", { name: "Corrections" }).fill("amend Team\n  Knife: 1 @ WS3+ S4");
  await button(page, "Save corrections").click();
  await button(page, "Battle").click();
  await button(page, "Team: lose a wound").click();
  await button(page, "Armies").click();
  await button(page, "Rename Blue").click();
  await page.getByLabel("Its new name").fill("rust tide");
  await button(page, "Save").click();
  await expect(page.locator(".problem.error")).toContainText("already");
  await page.getByLabel("Its new name").fill("Navy vs All");
  await button(page, "Save").click();
  await expect(page.getByText("Renamed.")).toBeVisible();
  await page.getByLabel("Pick a file").setInputFiles(blue(6));
  await button(page, "Yes, update it").click();
  await expect(page.getByText("Navy vs All is up to date, with your corrections.")).toBeVisible();
  await button(page, "Battle").click();
  await expect(page.locator("#ours")).toContainText(/Navy vs All[^]*5 of 6 wounds/);
});

test("a file goes where it belongs, whichever button it is given to", async ({ page }) => {
  await addRosters(page);
  const backup = await downloaded(page, () => button(page, "Save a backup").click());
  await page.getByLabel("Pick a file").setInputFiles(file("backup.json", backup));
  await expect(page.getByText("Restored 2 lists")).toBeVisible();
  await page.getByLabel("Restore a backup").setInputFiles(file("mist.odds", DATASHEETS));
  await expect(page.getByText("Added Mist Host")).toBeVisible();
  await page.getByLabel("Restore a backup").setInputFiles("static/icon.png");
  await expect(page.locator(".problem.error")).toContainText("is a picture");
  await expect(page.locator(".problem.error")).toBeInViewport();
});

test("a fighter's stats are changed in its list's text", async ({ page }) => {
  await open(page, "Armies");
  await page.getByLabel("Pick a file").setInputFiles("../examples/duel.odds");
  await button(page, "Yes, update it").click();
  await page.locator("summary", { hasText: "Its text" }).click();
  const text = page.getByRole("textbox", { name: "The list’s text" });
  await text.fill(readFileSync("../examples/duel.odds", "utf8").replace(/HP ?\d+/, "HP 77"));
  await button(page, "Save the text").click();
  await expect(button(page, "Save the text")).toBeDisabled();
  expect(await downloaded(page, () => button(page, "Save as .odds").click())).toContain("HP 77");
});
