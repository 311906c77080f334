// Playwright cannot drive a stock Firefox, so Puppeteer does.
import puppeteer from "puppeteer-core";
import { findFirefox } from "../../tools/browser.mjs";
import { expect, hashLessons, lessonNames, openFigure, test } from "./fixtures.mjs";

test("Firefox steps, and draws the same bytes as Chromium", async ({ page, site }) => {
  test.skip(!findFirefox(), "There is no Firefox on PATH.");
  test.slow();
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox() });
  try {
    const firefoxPage = await firefox.newPage();
    await firefoxPage.goto(`${site}embed.html#step=3`);
    await (await firefoxPage.waitForSelector('>>> [aria-label="Next pixel"]')).click();
    expect(await firefoxPage.$eval("pixel-step", (figure) => figure.step)).toBe(4);
    await openFigure(page, `${site}embed.html`);
    expect(await firefoxPage.evaluate(hashLessons, lessonNames)).toEqual(
      await page.evaluate(hashLessons, lessonNames),
    );
  } finally {
    await firefox.close();
  }
});
