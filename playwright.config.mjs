import { defineConfig } from "@playwright/test";
import { getLaunchOptions } from "./tools/browser.mjs";

export default defineConfig({
  testDir: "tests/browser",
  snapshotPathTemplate: "tests/browser/references/{arg}{ext}",
  forbidOnly: Boolean(process.env.CI),
  updateSnapshots: "none",
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  reporter: "list",
  expect: { toHaveScreenshot: { threshold: 0 } },
  use: { launchOptions: getLaunchOptions(), viewport: { width: 1440, height: 900 } },
});
