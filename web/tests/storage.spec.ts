import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type { List } from "../src/generated/types";
import { ROSTERS, URL, addRosters, button, downloaded, file, headline, open, question, test } from "./app";

const list = (page: Page, name: string) => page.locator(".list > summary", { hasText: name });

test("armies come back, and so does one that was removed", async ({ page }) => {
  await addRosters(page);
  await button(page, "Remove Salt & Iron").click();
  await expect(list(page, "Salt & Iron")).toHaveCount(0);
  await button(page, "Undo").click();
  await list(page, "Night Watch").click();
  await button(page, "Remove Night Watch").click();
  await page.reload();
  await expect(list(page, "Salt & Iron")).toBeVisible();
  await button(page, "Bring back Night Watch").click();
  await expect(list(page, "Night Watch")).toBeVisible();
});

test("a backup restores in another browser", async ({ page, browser }) => {
  await addRosters(page);
  await page.getByLabel("Add datasheets from a file").setInputFiles(ROSTERS[0] ?? "");
  await expect(page.getByText("2 datasheets for")).toBeVisible();
  await button(page, "Ask").click();
  await question(page).fill("2d6 >= 9");
  await expect(headline(page)).toContainText("27.8%");
  await button(page, "Pin").click();
  await expect(page.locator(".pin")).toHaveCount(1);
  await button(page, "Armies").click();
  const backup = await downloaded(page, () => button(page, "Save a backup").click());

  const other = await browser.newPage();
  await open(other, "Armies");
  const restore = (text: string) =>
    other.getByLabel("Restore a backup").setInputFiles(file("backup.json", text));
  await restore(backup.slice(0, -9));
  await expect(other.locator(".problem")).toContainText("not a whole oddsmith backup");
  await restore('{"oddsmith_backup": 2}');
  await expect(other.locator(".problem")).toContainText("needs a newer oddsmith");
  await restore(backup);
  await expect(list(other, "Night Watch")).toBeVisible();
  await expect(other.getByText("2 datasheets for")).toBeVisible();
  await button(other, "Ask").click();
  await expect(other.locator(".pin")).toContainText("27.8%");
  await other.close();
});

test("a backup of format 1 still opens", async ({ page }) => {
  await open(page, "Armies");
  await page
    .getByLabel("Restore a backup")
    .setInputFiles(file("old.json", readFileSync("tests/backup-1.json", "utf8")));
  await expect(list(page, "Old Guard")).toBeVisible();
  await button(page, "Ask").click();
  await question(page).fill("1 @ S9 AP-4 [Torrent] vs Veteran");
  await expect(headline(page)).toContainText("83.3% (5/6)");
});

test("two tabs keep each other's changes", async ({ page, context }) => {
  const other = await context.newPage();
  await open(page, "Armies");
  await open(other, "Armies");
  await Promise.all(
    [page, other].map((tab, at) => tab.getByLabel("Pick a file").setInputFiles(ROSTERS[at] ?? "")),
  );
  for (const tab of [page, other]) {
    await expect(list(tab, "Night Watch")).toBeVisible();
    await expect(list(tab, "Salt & Iron")).toBeVisible();
  }
});

const BROKEN: [string, () => void][] = [
  [
    "storage is full",
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
  ],
  [
    "does not let the page store",
    () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      };
    },
  ],
];

for (const [reason, breakIt] of BROKEN) {
  test(`it works on, and says so, when ${reason}`, async ({ page }) => {
    await page.addInitScript(breakIt);
    await addRosters(page);
    await expect(page.getByRole("alert")).toContainText(reason);
    expect(await downloaded(page, () => button(page.getByRole("alert"), "Save a backup").click())).toContain(
      "Reavers",
    );
  });
}

test("what a newer version stored is left as it is", async ({ page }) => {
  const newer = { format: 2, value: "later" };
  const stored = (record?: object) =>
    page.evaluate(
      (record) =>
        new Promise((resolve) => {
          const opening = indexedDB.open("oddsmith");
          opening.onsuccess = () => {
            const store = opening.result.transaction("records", "readwrite").objectStore("records");
            if (record) store.put(record, "lists");
            const reading = store.get("lists");
            store.transaction.oncomplete = () => resolve(reading.result);
          };
        }),
      record,
    );
  await open(page);
  await stored(newer);
  await page.goto(URL);
  await addRosters(page);
  await expect(page.getByRole("alert")).toContainText("from a newer oddsmith");
  expect(await stored()).toEqual(newer);
});

test("restoring keeps a removed list that is newer than the backup's", async ({ page }) => {
  await addRosters(page);
  const backup = await downloaded(page, () => button(page, "Save a backup").click());
  await page.locator("summary", { hasText: "Corrections" }).click();
  await page
    .getByRole("textbox", { name: "Corrections" })
    .fill("amend Reavers\n  ability Spite: [+1 to hit]");
  await button(page, "Save corrections").click();
  await expect(page.getByText("Kept as a correction.")).toBeVisible();
  await button(page, "Remove Salt & Iron").click();
  await page.getByLabel("Restore a backup").setInputFiles(file("backup.json", backup));
  await expect(list(page, "Salt & Iron")).toBeVisible();
  await expect(button(page, "Bring back Salt & Iron")).toBeVisible();
});

test("restoring leaves a newer list in use, and the backup's can take its place", async ({ page }) => {
  await addRosters(page);
  const backup = await downloaded(page, () => button(page, "Save a backup").click());
  const corrections = page.locator("summary", { hasText: "Corrections" });
  await corrections.click();
  await page
    .getByRole("textbox", { name: "Corrections" })
    .fill("amend Reavers\n  ability Spite: [+1 to hit]");
  await button(page, "Save corrections").click();
  await expect(page.getByText("Kept as a correction.")).toBeVisible();
  await page.getByLabel("Restore a backup").setInputFiles(file("backup.json", backup));
  await expect(page.getByText("Your own Salt & Iron stayed")).toBeVisible();
  await expect(corrections).toContainText("1");
  await button(page, "Bring back Salt & Iron").click();
  await expect(corrections).toContainText("none");
  await expect(list(page, "Salt & Iron")).toHaveCount(1);
});

test("a list is read again from its original by a later build", async ({ page, browser }) => {
  await addRosters(page);
  const backup = JSON.parse(await downloaded(page, () => button(page, "Save a backup").click()));
  const watch = backup.lists.find((it: List) => it.source.name === "Night Watch");
  watch.original.read_by = "an earlier build";
  watch.source.text = watch.source.text.replaceAll("Carbine", "Misread");

  const other = await browser.newPage();
  await open(other, "Armies");
  await other.getByLabel("Restore a backup").setInputFiles(file("backup.json", JSON.stringify(backup)));
  await expect(other.getByText("Restored 2 lists")).toBeVisible();
  await other.reload();
  await expect(other.getByText("This version reads Night Watch afresh")).toBeVisible();
  const saved = await downloaded(other, () => button(other, "Save a backup").click());
  expect(saved).not.toContain("Misread");
  await other.close();
});

test("what the first format stored opens as games, with nothing lost", async ({ page }) => {
  await open(page);
  await page.evaluate(
    (records) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("oddsmith");
        opening.onsuccess = () => {
          const store = opening.result.transaction("records", "readwrite").objectStore("records");
          for (const [key, record] of Object.entries(records)) store.put(record, key);
          store.transaction.oncomplete = resolve;
        };
      }),
    JSON.parse(readFileSync("tests/storage-1.json", "utf8")),
  );
  for (let visit = 0; visit < 2; visit++) {
    await page.reload();
    await expect(page.getByRole("region", { name: "My units" })).toContainText("Night Watch");
    await expect(page.getByRole("region", { name: "Their units" })).toContainText("Destroyed");
    await expect(button(page, "cover")).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("button", { name: "Go back" })).toHaveCount(1);
  }
  await page.getByRole("button", { name: "Go back to Rust Tide" }).click();
  await expect(page.getByRole("region", { name: "My units" })).toContainText("15 of 16 wounds");
});

test("undoing the removal of datasheets keeps their order", async ({ page }) => {
  await open(page, "Armies");
  await page.getByLabel("Add datasheets from a file").setInputFiles(ROSTERS);
  const sources = page.locator("#datasheets .entry");
  await expect(sources.last()).toContainText("raiders");
  const before = await sources.allTextContents();
  await page.getByRole("button", { name: "Remove the datasheets" }).first().click();
  await expect(sources).toHaveCount(before.length - 1);
  await button(page, "Undo").click();
  await expect(sources).toHaveText(before);
});
