import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { URL, addRosters, button, downloaded, file, headline, open, question, test } from "./app";

test("a link is the line, and a plus in it is a plus", async ({ page }) => {
  await page.goto(`${URL}#q=${encodeURIComponent("2d6 >= 9")}`);
  await expect(headline(page)).toContainText("27.8% (5/18)");
  await page.goto(`${URL}#q=1%20@%20BS3+%20S4%20vs%20T4%20Sv7+%20W1`);
  await expect(headline(page)).toContainText("33.3% (1/3)");
  await page.goto(`${URL}#q=d6&units=eJzLL`);
  await expect(page.getByText("This link’s units are damaged")).toBeVisible();
});

test("a link carries its units and its edition to another browser", async ({ page, browser }) => {
  await addRosters(page);
  await button(page, "Ask").click();
  await page.getByLabel("Rules").selectOption("10");
  await question(page).fill("Sentries and Reeve in melee vs Reavers");
  await expect(page.locator(".answer.done h2")).toHaveText("Sentries and Reeve in melee vs Reavers");
  await button(page, "Share a link").click();
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();

  const other = await browser.newPage();
  expect(link).toMatch(/^#q=/);
  await other.goto(URL + link);
  await expect(headline(other)).toHaveText((await headline(page).textContent()) ?? "");
  await expect(other.getByLabel("Rules")).toHaveValue("10");
  await button(other, "cover").click();
  await expect(question(other)).toContainText("with cover");
  await button(other, "cover").click();
  await expect(question(other)).not.toContainText("with cover");
  await button(other, "Armies").click();
  await other.reload();
  await button(other, "Ask").click();
  await expect(headline(other)).toHaveText((await headline(page).textContent()) ?? "");
  await other.close();
});

test("a link of the first format still opens", async ({ page }) => {
  const units =
    "eJxVkEFPwkAUhO_7KyZ6wSCRbQvRJiYqxMCFoDVyIBwW-oCNZdtslwL_3ldWtF7ffDM7s5Rqp3MDKcU1TO6giiLTlMaY6M3WYabcahvjU290JoSyu1NTEGJvtENCxllNJVoPXRSuvBFAePTnU4yPCEkVtjELMB-btaqvtz5g4cmBskttKEaAJwTRFV4S5pMIz9OOxFBiPiJVnWo6t-donRKXiSHZIIOmoXvmB1leUudtr6wjWy6E2pFJm9XvLqU5s4dDvjdpiYzW7mfTO1FFaPX9IFYU6w2PPHrkb97YVBGPjPA6mfbaXGGrrFrx8wuPj1S2JJuig5JDvtgZcvlZEnDx-3ppgOHjMPQb__MHoiJG_xfvXT5GfAM1EYQC";
  await page.goto(`${URL}#q=Sentries%20and%20Reeve%20vs%20MEQ&units=${units}`);
  await expect(headline(page)).toContainText("0.67 (2/3)");
});

test("a link is never read against the reader's armies", async ({ page }) => {
  await open(page, "Armies");
  await page.getByLabel("Pick a file").setInputFiles(file("a.odds", "army Blue\nunit Marines\nT9 Sv2+ W1"));
  await expect(page.getByText("Added Blue")).toBeVisible();
  await page.goto(`${URL}#q=${encodeURIComponent("18 shots hitting on 4s, strength 4 into marines")}`);
  await expect(page.locator(".answer.done h2")).toContainText("MEQ");
  await button(page, "Use my armies").click();
  await expect(page.locator(".answer.done h2")).toContainText("Marines");
});

test("an answer is saved, copied and printed", async ({ page }) => {
  await open(page);
  await question(page).fill("Slag team vs War rig with half range");
  await expect(headline(page)).toContainText("6.69");
  for (const [kind, text] of Object.entries({
    html: "<h1>Slag team vs",
    md: "# Slag team vs",
    csv: ",6.688490,",
    odds: "unit War rig",
  })) {
    expect(await downloaded(page, () => page.getByLabel("Save as").selectOption(kind))).toContain(text);
  }
  await button(page, "Copy for a chat").click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(/• Mean damage: 6\.69/);
  await button(page, "Close").click();
  await page.evaluate(() => (window.print = () => {}));
  await page.keyboard.press("Control+p");
  await expect(page.locator(".printing h1")).toHaveText("Slag team vs War rig with half range");
  await expect(page.locator(".printing")).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".printing")).toBeVisible();
  await expect(page.locator("#app")).toBeHidden();
});

test("the licences of its libraries are in the page", async ({ page }) => {
  await open(page);
  await button(page, "Licences").click();
  await expect(page.getByRole("dialog")).toContainText(
    /preact[^]*Permission is hereby granted[^]*num-bigint/,
  );
});

test("names stay text, and no request may leave", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await open(page, "Armies");
  await page
    .getByLabel("Pick a file")
    .setInputFiles(file("a.odds", `army "${name} army"\nunit "${name}"\nT4 Sv3+ W1\n1 @ BS3+ S4`));
  await button(page, "See the odds").click();
  await button(page, "Briefing").click();
  await expect(page.locator(".answer.done")).toContainText(name);
  await page.goto(`${URL}#q=${encodeURIComponent(`"${name}": 1 @ BS3+ S4 vs MEQ`)}`);
  await expect(page.locator(".answer.done h2")).toContainText(name);
  await expect(page.locator("img[src=x]")).toHaveCount(0);

  const refused = await page.evaluate(() => {
    fetch("http://localhost:9/").catch(() => {});
    return new Promise((resolve) =>
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)),
    );
  });
  expect(refused).toBe("connect-src");
});

test("served, it can be installed, and opens with the server gone", async ({ page, context }) => {
  const types: Record<string, string> = {
    html: "text/html",
    js: "text/javascript",
    svg: "image/svg+xml",
    png: "image/png",
  };
  const server = createServer(({ url = "" }, response) => {
    const name = url.replace("/odds/", "") || "index.html";
    response.setHeader("content-type", types[name.split(".")[1] ?? ""] ?? "application/json");
    response.end(readFileSync(`dist/${name}`));
  }).listen(0, "localhost");
  await new Promise((resolve) => server.once("listening", resolve));
  const home = `http://localhost:${(server.address() as AddressInfo).port}/odds/`;

  await context.setOffline(false);
  await page.goto(home);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const { installabilityErrors } = await (
    await context.newCDPSession(page)
  ).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  server.close();
  server.closeAllConnections();
  await page.goto(`${home}oddsmith.html#q=2d6%3E%3D9`);
  await expect(headline(page)).toContainText("27.8% (5/18)");
});
