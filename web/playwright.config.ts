import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "dot",
  use: { launchOptions, offline: true, actionTimeout: 20_000 },
  projects: [
    {
      name: "phone",
      use: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
      testIgnore: "exact.spec.ts",
    },
    { name: "desktop", use: { viewport: { width: 1360, height: 860 } } },
  ],
});
