import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { button, downloaded, file, headline, open, question, test } from "./app";

const ARMY = `army Blue
option Fury: [+1 to hit]
unit Squad (90 pts)
  3x T4 Sv4+ W2
  3x Rifle: 2 @ BS4+ S4
  3x Knife: 1 @ WS3+ S4
  ability Padding: [+1 wounds]
unit Chief (50 pts) leads Squad
  T4 Sv3+ W3
  Sword: 3 @ WS2+ S5 AP-1
unit Gun (60 pts)
  T6 Sv4+ W4
  Cannon: 2 @ BS4+ S9 AP-2 D=D3
  option Hide: [Stealth]
`;

const mine = (page: Page) => page.getByRole("region", { name: "My units" });
const theirs = (page: Page) => page.getByRole("region", { name: "Their units" });

async function mirror(page: Page): Promise<void> {
  await open(page, "Armies");
  await page.getByLabel("Pick a file").setInputFiles(file("blue.odds", ARMY));
  await button(page, "See the odds").click();
  await page.getByLabel("Against").selectOption({ label: "Blue" });
  await expect(theirs(page)).toContainText("3 of 3 models, 9 of 9 wounds");
}

async function flip(page: Page, whose: string, name: string): Promise<void> {
  const fold = page.locator("details", { hasText: `${whose} switches` });
  await fold.locator("summary").click();
  await button(fold, name).click();
  await fold.locator("summary").click();
}

const damages = (report: string): string[] =>
  JSON.parse(report).results.map((result: { damage: unknown }) => JSON.stringify(result.damage));

/** The command reads two files of its own, and knows nothing of how the page makes its copy. */
async function expectTheCommands(
  page: Page,
  [us, them]: string[],
  losses: string,
  ending = "",
): Promise<void> {
  const folder = test.info().outputDir;
  const [blue, red] = [`Blue${us}`, `Red${them}`];
  const questions = `${blue} vs ${red}${ending}\n${red} vs ${blue}${ending}\n`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/game.odds`, questions + ARMY + ARMY.replace("Blue", "Red") + losses);
  const args = ["run", "--quiet", "--", "report", `${folder}/game.odds`, "--format", "json"];
  const wanted = damages(execFileSync("cargo", args, { cwd: "..", encoding: "utf8" }));
  expect(wanted.length).toBeGreaterThan(3);

  await page.reload();
  await button(page, "Grids").click();
  await expect(page.locator(".answer.done")).toBeVisible();
  expect(damages(await downloaded(page, () => page.getByLabel("Save as").selectOption("json")))).toEqual(
    wanted,
  );
  await button(page, "Units").click();
}

test("three turns and a second game of a mirror match have the command's figures", async ({ page }) => {
  // The command may have to be built.
  test.setTimeout(900_000);
  await mirror(page);
  await expectTheCommands(page, ["", ""], "");

  await button(theirs(page), "Squad: lose a wound").click();
  await expect(theirs(page)).toContainText("8 of 9 wounds");
  await expect(mine(page)).toContainText("9 of 9 wounds");
  await flip(page, "My", "Fury");
  await expectTheCommands(page, [" [Fury]", ""], "amend Red/Squad\n8 wounds left\n");

  await button(mine(page), "Squad: lose a model").click();
  await flip(page, "Their", "Hide");
  await button(page, "cover").click();
  const hurt = "amend Red/Squad\n8 wounds left\namend Blue/Squad\n6 wounds left\n";
  await expectTheCommands(page, [" [Fury]", " [Hide]"], hurt, " with cover");

  await button(theirs(page), "Gun").click();
  await button(theirs(page), "Gun: destroy").click();
  await expect(theirs(page)).toContainText("Destroyed");
  await expectTheCommands(page, [" [Fury]", " [Hide]"], `${hurt}amend Red\nremove Gun\n`, " with cover");
  await expect(page.locator(".problem")).toHaveCount(0);

  await button(page, "New game").click();
  await button(mine(page), "Gun: lose a wound").click();
  await expect(mine(page)).toContainText("3 of 4 wounds");
  await expectTheCommands(page, ["", ""], "amend Blue/Gun\n3 wounds left\n");
  await button(page, "Go back to Blue vs Blue, 3 units hurt").click();
  await expect(theirs(page)).toContainText("Destroyed");
});

test("a double tap does no harm, and every action can be undone", async ({ page }) => {
  await mirror(page);
  await button(mine(page), "Squad and Chief").click();
  await button(mine(page), "Squad: lose a wound").click();
  await button(mine(page), "Squad: lose a model").click();
  await button(mine(page), "Squad: regain a model").click();
  await button(mine(page), "Squad: lose a model").click();
  await button(mine(page), "Squad: destroy").dblclick();
  await expect(mine(page)).toContainText("Squad Destroyed");
  await button(page, "New game").dblclick();
  await expect(mine(page)).toContainText("9 of 9 wounds");
  await page.reload();
  for (const left of ["Squad Destroyed", "6 of 9", "9 of 9", "6 of 9", "8 of 9", "9 of 9"]) {
    await button(page, "Undo the last action").click();
    await expect(mine(page)).toContainText(left);
  }
});

test("a new opponent is met at full strength, and a wiped-out one is said to be", async ({ page }) => {
  await mirror(page);
  await button(mine(page), "Gun: lose a wound").click();
  await button(theirs(page), "Gun").click();
  await button(theirs(page), "Gun: destroy").click();
  await button(theirs(page), "Squad and Chief").click();
  for (const unit of ["Squad", "Chief"]) await button(theirs(page), `${unit}: destroy`).click();
  await button(page, "Briefing").click();
  await expect(page.locator(".problem")).toHaveText(["Their copy has no units left."]);

  await page.getByLabel("Against").selectOption({ label: "Rust Tide" });
  await button(page, "Units").click();
  await expect(mine(page)).toContainText("4 of 4 wounds");
});

test("removing my army leaves its seat empty, and its game waits for it", async ({ page }) => {
  await mirror(page);
  await page.getByLabel("Against").selectOption({ label: "Rust Tide" });
  await button(mine(page), "Gun: lose a wound").click();
  await button(page, "Armies").click();
  await button(page, "Remove Blue").click();
  await button(page, "Battle").click();
  await expect(page.getByLabel("Your army")).toHaveValue("");
  await button(page, "Undo").click();
  await expect(mine(page)).toContainText("3 of 4 wounds");
});

test("a new export keeps the losses of the units that it still has", async ({ page }) => {
  await mirror(page);
  for (const unit of ["Gun", "Squad"]) await button(mine(page), `${unit}: lose a wound`).click();
  await button(page, "Armies").click();
  await page
    .getByLabel("Pick a file")
    .setInputFiles(file("blue.odds", ARMY.replace("unit Gun", "unit Mortar")));
  await button(page, "Yes, update it").click();
  await expect(page.getByText("Blue is up to date")).toBeVisible();
  await button(page, "Battle").click();
  await button(mine(page), "Squad and Chief").click();
  await expect(mine(page)).toContainText("8 of 9 wounds");
  await expect(page.locator(".ranking.done").first()).toContainText("Mortar");
});

test("a unit that is hurt in its list starts the game so", async ({ page }) => {
  await open(page, "Armies");
  await page.getByLabel("Pick a file").setInputFiles(file("blue.odds", `${ARMY}amend Gun\n3 wounds left`));
  await button(page, "See the odds").click();
  await expect(mine(page).locator(".unit", { hasText: "Gun" })).toContainText("3 of 3 wounds");
});

test("a backup's game finds an army that was added again", async ({ page, browser }) => {
  await mirror(page);
  await button(mine(page), "Gun: lose a wound").click();
  await button(page, "Armies").click();
  const backup = await downloaded(page, () => button(page, "Save a backup").click());

  const other = await browser.newPage();
  await mirror(other);
  await button(other, "Armies").click();
  await other.getByLabel("Restore a backup").setInputFiles(file("backup.json", backup));
  await expect(other.getByText("Restored 1 list")).toBeVisible();
  await button(other, "Battle").click();
  await expect(mine(other)).toContainText("4 of 4 wounds");
  await button(other, "Go back to Blue vs Blue, 1 unit hurt").click();
  await expect(mine(other)).toContainText("3 of 4 wounds");
  await other.close();
});

test("a destroyed unit's name finds no other unit, and its squad goes on without it", async ({ page }) => {
  await open(page, "Armies");
  const army = `${ARMY}unit Chief in Armour\nT5 Sv2+ W6\n`;
  await page.getByLabel("Pick a file").setInputFiles(file("blue.odds", army));
  await button(page, "See the odds").click();
  await button(page, "Squad and Chief").click();
  await button(page, "Chief: destroy").click();
  await button(page, "Ask").click();
  for (const line of ["Gun vs Chief", "Chief vs Blue"]) {
    await question(page).fill(line);
    await expect(page.locator(".problem.error")).toContainText("Chief is destroyed");
  }
  await question(page).fill("gun into the squad");
  await expect(headline(page)).toBeVisible();
  await expect(page.locator(".answer.done h2")).toHaveText("Gun vs Squad");
});

test("a unit keeps what it has lost when a new export makes it larger or smaller", async ({ page }) => {
  await open(page, "Armies");
  const blue = (size: number, wounds = 2) =>
    file("blue.odds", `army Blue\nunit Team\n${size}x T4 Sv3+ W${wounds}\n${size}x Rifle: 2 @ BS3+ S4`);
  await page.getByLabel("Pick a file").setInputFiles(blue(5));
  await button(page, "Battle").click();
  await button(page, "Team: lose a model").click();
  for (const [size, wounds] of [
    [10, 2],
    [3, 2],
    [5, 3],
    [5, 1],
  ] as const) {
    await button(page, "Armies").click();
    await page.getByLabel("Pick a file").setInputFiles(blue(size, wounds));
    await button(page, "Yes, update it").click();
    await expect(page.getByText("Blue is up to date")).toBeVisible();
    await button(page, "Battle").click();
    await expect(mine(page)).toContainText(`${size - 1} of ${size} models, ${(size - 1) * wounds} of`);
  }
});
