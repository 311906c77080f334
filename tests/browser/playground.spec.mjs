// Tests the playground through its buttons, the keyboard and its URL.
import { readFileSync } from "node:fs";
import lessons from "../../engine/lessons/lessons.json" with { type: "json" };
import {
  expect,
  findViolations,
  getCenter,
  installCallCounters,
  openFigure,
  readMember,
  test,
} from "./fixtures.mjs";

const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("the buttons step a line, and each panel updates", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line&from=0,0&to=6,3`);
  expect(await readMember(figure, "step")).toBe(7);
  await clickButton(page, "First");
  const rows = [];
  for (let x = 0; x <= 6; x++) {
    await clickButton(page, "Next pixel");
    const { pixel } = await readMember(figure, "inspect");
    expect(pixel.x).toBe(x);
    rows.push(pixel.y);
  }
  expect(rows).toEqual([0, 0, 1, 1, 2, 2, 3]);

  await page.getByRole("slider", { name: "Step" }).fill("2");
  await clickButton(page, "Previous pixel");
  await expect(page.getByRole("status")).toContainText(
    "e2 = 6 is more than -dy = -3, so x advances. It is not less than dx = 6, so y stays.",
  );
  const { variables, source } = await readMember(figure, "inspect");
  expect(variables).toMatchObject({ dx: 6, dy: 3, sx: 1, sy: 1, err: 3, e2: 6, step_y: false });
  const sourceLine = readFileSync(source.file, "utf8").split("\n")[source.line - 1];
  expect(sourceLine).toContain("[step_x, step_y] =");
  await expect(page.locator("pre")).toContainText(sourceLine.trim());
  await clickButton(page, "Last");
  expect(await readMember(figure, "state")).toMatchObject({ step: "end" });
});

test("the buttons step a triangle, and skip to the next filled pixel", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  await page.getByRole("tab", { name: "Triangle" }).click();
  await figure.evaluate((element) => element.set({ a: [4, 0], b: [0, 4], c: [4, 4], step: 0 }));
  await clickButton(page, "Next pixel");
  expect((await readMember(figure, "inspect")).pixel).toEqual({ x: 0, y: 0 });
  await expect(page.getByRole("status")).toContainText("outside");
  // The pixel center (3.5, 0.5) is exactly on a left edge, so the fill rule includes it.
  await clickButton(page, "Next filled pixel");
  expect(await readMember(figure, "step")).toBe(4);
  await clickButton(page, "More parameters");
  await page.getByRole("radio", { name: "exclusive" }).click();
  await clickButton(page, "Next filled pixel");
  expect((await readMember(figure, "inspect")).pixel).toEqual({ x: 3, y: 1 });
  await page.getByRole("combobox", { name: "Preset" }).selectOption("Zero area");
  expect(await readMember(figure, "stepCount")).toBe(0);
  await expect(page.getByRole("status")).toContainText("area");
});

test("play runs to the end, and then nothing is drawn or scheduled", async ({ page, site }) => {
  await installCallCounters(page);
  const figure = await openFigure(page, `${site}index.html#from=0,0&to=20,5&step=0&speed=1`);
  await clickButton(page, "Play");
  await clickButton(page, "Pause");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("100/s");
  await clickButton(page, "Play");
  await expect(page).toHaveURL(/step=end/);
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  expect(await readMember(figure, "step")).toBe(21);

  const initialCalls = await page.evaluate(() => calls);
  await page.waitForTimeout(500);
  expect(await page.evaluate(() => calls)).toEqual(initialCalls);
  expect(initialCalls).toMatchObject({ contexts: ["2d"], getImageData: 0, setInterval: 0 });
});

test("a whole lesson can be done by keyboard", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  const focusByTab = async (role, name) => {
    const control = page.getByRole(role, { name, exact: true });
    for (
      let pressCount = 0;
      !(await control.evaluate((element) => element.matches(":focus")));
      pressCount++
    ) {
      expect(pressCount).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
  };
  const pressKeys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
    return readMember(figure, "state");
  };
  expect(await pressKeys("Home", "ArrowRight", "ArrowRight", "ArrowLeft")).toMatchObject({
    step: "1",
  });
  await focusByTab("application", "Stage");
  expect(await pressKeys("End", "+")).toMatchObject({ step: "end", zoom: "2" });
  expect(await pressKeys("0", "Home")).toMatchObject({ zoom: "1", pan: "0,0" });
  await pressKeys("Space");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await pressKeys("Space", "Home");
  await focusByTab("button", "Move to");
  expect(await pressKeys("ArrowLeft", "ArrowUp", "ArrowUp")).toMatchObject({ to: "26,11" });
  await focusByTab("button", "Next pixel");
  expect(await pressKeys("Enter", "Space")).toMatchObject({ step: "2" });
  await focusByTab("slider", "Step");
  expect(await pressKeys("ArrowRight")).toMatchObject({ step: "3" });
  await focusByTab("combobox", "Preset");
  await page.keyboard.type("Vert");
  expect(await pressKeys()).toMatchObject({ from: "16,2", to: "16,15" });
  await focusByTab("textbox", "From");
  await page.keyboard.type("1, 2");
  expect(await pressKeys("Enter")).toMatchObject({ from: "1,2" });
  await focusByTab("button", "More parameters");
  await pressKeys("Enter");
  await focusByTab("radio", "strict");
  expect(await pressKeys("ArrowRight")).toMatchObject({ ties: "inclusive" });
  await focusByTab("checkbox", "Swap ends");
  expect(await pressKeys("Space")).toMatchObject({ swap: "on" });
});

test("Reload, Back and Forward keep the state, and a drag is one entry", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#to=20,9&step=5`);
  const getHistoryLength = () => page.evaluate(() => history.length);
  const initialLength = await getHistoryLength();
  const [x, y] = await getCenter(page.getByRole("button", { name: "Move to" }));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 150, y + 90, { steps: 30 });
  await page.mouse.up();
  await clickButton(page, "Next pixel");
  expect(await getHistoryLength()).toBe(initialLength + 1);
  const draggedState = await readMember(figure, "state");
  expect(draggedState.to).not.toBe("20,9");

  await page.reload();
  expect(await readMember(figure, "state")).toEqual(draggedState);
  await page.goBack();
  await expect.poll(() => readMember(figure, "state")).toMatchObject({ to: "20,9", step: "5" });
  await page.goForward();
  await expect.poll(() => readMember(figure, "state")).toEqual(draggedState);
});

test("an invalid value in a link is reported, and the valid values are applied", async ({
  page,
  site,
}) => {
  const figure = await openFigure(
    page,
    `${site}index.html#Lesson=LINE&from=2,x&to= 9 , 4&grid=20 × 10&colour=<b>%25s%25n`,
  );
  await expect(page.getByRole("alert")).toContainText(/from.*2,x/);
  await expect(page.getByRole("alert")).toContainText(/colour.*not a parameter/);
  expect(await readMember(figure, "state")).toMatchObject({
    from: "3,3",
    to: "9,4",
    grid: "20x10",
  });
  await clickButton(page, "Dismiss");
  await expect(page.getByRole("alert")).toHaveCount(0);

  const initialState = await readMember(figure, "state");
  const invalidUpdate = figure.evaluate((element) => element.set({ to: "1,1", grid: "9000x1" }));
  await expect(invalidUpdate).rejects.toThrow(/grid.*8,?192.*9000/);
  expect(await readMember(figure, "state")).toEqual(initialState);
});

test("a line with endpoints a billion pixels away is clipped to the grid", async ({
  page,
  site,
}) => {
  const maxCoordinate = "1000000000";
  const figure = await openFigure(
    page,
    `${site}index.html#from=-${maxCoordinate},-${maxCoordinate}&to=${maxCoordinate},${maxCoordinate}`,
  );
  expect(await readMember(figure, "stepCount")).toBe(18);
  expect((await readMember(figure, "inspect")).pixel).toEqual({ x: 17, y: 17 });
});

for (const lesson of ["line", "triangle"]) {
  for (const [width, height, theme] of [
    [1440, 900, "light"],
    [768, 1024, "dark"],
    [360, 760, "light"],
  ]) {
    test(`${lesson} matches the reference screenshot at a width of ${width} pixels`, async ({
      page,
      site,
    }) => {
      await page.setViewportSize({ width, height });
      await openFigure(page, `${site}index.html#lesson=${lesson}&theme=${theme}`);
      await expect(page).toHaveScreenshot(`playground-${lesson}-${width}.png`);
    });
  }
}

test("axe finds no violation", async ({ page, site }) => {
  test.slow();
  for (const path of ["post.html", "embed.html#panels=all", "index.html#to=bad"]) {
    await openFigure(page, site + path);
    expect(await findViolations(page), path).toEqual([]);
  }
  await clickButton(page, "Share");
  await clickButton(page, "Copy link");
  expect(await findViolations(page)).toEqual([]);
  await clickButton(page, "Close");
  await clickButton(page, "Help");
  expect(await findViolations(page)).toEqual([]);
  await clickButton(page, "Close");
  for (const state of [...lessons.map(({ name }) => `lesson=${name}`), "gallery=all"]) {
    await page.locator("pixel-step").evaluate((element, state) => element.open(state), state);
    await readMember(page.locator("pixel-step"), "step");
    expect(await findViolations(page), state).toEqual([]);
  }
});

test("the gallery filters by symptom, and a card opens its mistake", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#theme=light`);
  await page.getByRole("combobox", { name: "Your own work" }).selectOption("Mistakes");
  await clickButton(page, "holes");
  await readMember(figure, "step");
  await expect(page).toHaveScreenshot("gallery.png");
  await expect(page.getByRole("button", { name: "Red and blue" })).toHaveCount(0);
  await page.getByRole("button", { name: "Cracks along shared edges" }).click();
  expect(await readMember(figure, "state")).toMatchObject({
    lesson: "triangle",
    mistake: "cracks",
  });
  await clickButton(page, "First difference");
  expect((await readMember(figure, "inspect")).pixel).toEqual({ x: 5, y: 2 });
  await expect(page).toHaveScreenshot("mistake.png");
});
