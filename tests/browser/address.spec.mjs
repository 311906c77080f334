// Tests that the playground's address and history follow its state.
import { expect, openFigure, readMember, test } from "./fixtures.mjs";

const getAddressState = async (page) =>
  Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.hash.slice(1))));

test("the address is current when a held key is released, within the browsers' rate limit", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    window.writeTimes = [];
    const { replaceState } = history;
    history.replaceState = (...args) =>
      writeTimes.push(performance.now()) && replaceState.apply(history, args);
  });
  await openFigure(page, `${site}index.html#lesson=triangle&step=0`);
  const [hash, writeCount, seconds] = await page.evaluate(() => {
    const dispatchKey = (type) =>
      document.body.dispatchEvent(new KeyboardEvent(type, { key: "ArrowRight", bubbles: true }));
    for (let i = 0; i < 150; i++) dispatchKey("keydown");
    dispatchKey("keyup");
    return [location.hash, writeTimes.length, (writeTimes.at(-1) - writeTimes[0]) / 1000];
  });
  expect(hash).toContain("&step=150&");
  expect(writeCount).toBeLessThan(26 + 7.4 * seconds);
});

for (const [lesson, name, maxNewEntryCount] of [
  ["triangle", "step", 0],
  ["cube", "angle", 1],
]) {
  test(`the address follows ${name} while the ${lesson} lesson plays`, async ({ page, site }) => {
    const figure = await openFigure(page, `${site}index.html#lesson=${lesson}&step=1&speed=10`);
    const initialLength = await page.evaluate(() => history.length);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    const addresses = new Set();
    await expect
      .poll(async () => addresses.add(await page.evaluate(() => location.hash)).size)
      .toBeGreaterThan(3);
    await page.getByRole("button", { name: "Pause" }).click();
    expect(await getAddressState(page)).toEqual(await readMember(figure, "state"));
    expect(await page.evaluate(() => history.length)).toBe(initialLength + maxNewEntryCount);
  });
}

test("Back and Forward add no entry, and carry the gallery of mistakes", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  await figure.evaluate((element) => element.set({ to: "5,5" }));
  await figure.evaluate((element) => element.set({ gallery: "holes" }));
  const getHistoryLength = () => page.evaluate(() => history.length);
  const initialLength = await getHistoryLength();
  for (const [navigate, to, gallery] of [
    ["goBack", "5,5", undefined],
    ["goBack", "27,13", undefined],
    ["goForward", "5,5", undefined],
    ["goForward", "5,5", "holes"],
  ]) {
    await page[navigate]();
    const state = await readMember(figure, "state");
    expect([state.to, state.gallery]).toEqual([to, gallery]);
    expect(await getHistoryLength()).toBe(initialLength);
  }
});
