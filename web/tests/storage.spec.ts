import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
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
