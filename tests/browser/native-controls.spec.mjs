// Tests the native controls over the widgets: keyboard input, the clipboard, scrolling and links.
import {
  dispatchSwipe,
  expect,
  getCenter,
  interpolatePoints,
  openFigure,
  readMember,
  test,
} from "./fixtures.mjs";

test("Space plays after a mouse click, and clicks a button reached with Tab", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line&step=0&speed=0.1`);
  await page.getByRole("button", { name: "Next pixel" }).click();
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Pause" })).toBeAttached();
  await page.keyboard.press("Space");
  expect(await readMember(figure, "step")).toBe(1);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  expect(await readMember(figure, "state")).toMatchObject({ step: "end" });
  // Safari's Tab key skips controls that have no tabindex.
  await expect(page.locator(".controls :is(a, button, input, select):not([tabindex])")).toHaveCount(
    0,
  );
});

test("a field accepts loose syntax, Escape discards typing, and a click commits it", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  const field = page.getByRole("textbox", { name: "From" });
  for (const [text, from] of [
    ["(2,3)", "2,3"],
    ["4 5", "4,5"],
  ]) {
    await field.fill(text);
    await field.press("Enter");
    expect(await readMember(figure, "state")).toMatchObject({ from });
  }
  await field.fill("9,9");
  await field.press("Escape");
  await expect(field).not.toBeFocused();
  await expect(field).toHaveValue("4,5");
  await field.fill("7,1");
  await page.getByRole("tab", { name: "Triangle" }).click();
  await page.goBack();
  await expect
    .poll(() => readMember(figure, "state"))
    .toMatchObject({ lesson: "line", from: "7,1" });
});

test("a function opens by click or keyboard, and its code can be copied", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openFigure(page, `${site}index.html#lesson=triangle`);
  const link = page.getByRole("link", { name: "Go to evaluate_edges" });
  await link.click();
  await page.getByRole("button", { name: "Copy code" }).click();
  await expect(page.getByRole("log")).toHaveText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^\/\/\/ .*evaluate_edges\(/s,
  );
  await page.getByRole("button", { name: "Return" }).press("Enter");
  await expect(page.locator("pre")).toContainText("rasterize_bounding_box");
  await link.press("Enter");
  await expect(page.locator("pre")).not.toContainText("rasterize_bounding_box");
});

test("a figure with code has the same pixels after a resize and back", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 400 });
  const figure = await openFigure(page, `${site}embed.html#lesson=triangle&panels=code`);
  const expected = await page.screenshot();
  for (const [width, height] of [
    [400, 700],
    [1280, 400],
  ]) {
    await page.setViewportSize({ width, height });
    await readMember(figure, "step");
    await page.screenshot();
  }
  expect((await page.screenshot()).equals(expected)).toBe(true);
});

test("the gallery and its filter are in the link and the history", async ({ page, site }) => {
  await openFigure(page, `${site}index.html#lesson=line`);
  await page.getByRole("combobox", { name: "Your own work" }).selectOption("Mistakes");
  await page.getByRole("button", { name: "holes", exact: true }).click();
  await expect(page).toHaveURL(/gallery=holes/);
  await page.getByRole("button", { name: "Cracks along shared edges" }).click();
  await expect(page).not.toHaveURL(/gallery/);
  await page.goBack();
  await page.reload();
  await expect(page.getByRole("button", { name: "Cracks along shared edges" })).toBeAttached();
  await expect(page.getByRole("button", { name: "Red and blue" })).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("a scroll that starts on the slider keeps the step, and an error is visible", async ({
    page,
    site,
  }) => {
    const figure = await openFigure(page, `${site}index.html#lesson=line&step=3`);
    const [x, y] = await getCenter(page.getByRole("slider", { name: "Step" }));
    await dispatchSwipe(page, interpolatePoints([x, y], [x + 4, y - 150]));
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(await readMember(figure, "step")).toBe(3);

    const field = page.getByRole("textbox", { name: "From" });
    await field.fill("x");
    await field.press("Enter");
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 0.99 });
  });
});
