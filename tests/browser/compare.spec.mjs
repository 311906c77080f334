import { createCase, createRandom, subjects } from "../learners/cases.mjs";
import { faultyLineMethods } from "../learners/lines.mjs";
import { drawShapes } from "../learners/shapes.mjs";
import { expect, getCenter, openFigure, readMember, test } from "./fixtures.mjs";

const scene = {
  width: 30,
  height: 20,
  background: 0x202040,
  colors: [0xff8000, 0xffffff],
  rects: [[20, 2, 6, 4]],
  lines: [[12, 2, 8, 17]],
};
const state = "lesson=compare&rects=20,2,6,4&lines=12,2,8,17";
const drawScene = (mistakes, file) => drawShapes(scene, { line: "midpoint", mistakes, file });
const xAlwaysImage = drawScene({ "x-always": faultyLineMethods["x-always"][0] }, "24.bmp");

const getVariables = async (figure) => (await readMember(figure, "inspect")).variables;
const serializeFile = ({ name, bytes }) => ({ name, bytes: [...bytes] });

function loadFiles(figure, ...files) {
  return figure.evaluate(
    (element, files) =>
      element.load(files.map(({ name, bytes }) => new File([Uint8Array.from(bytes)], name))),
    files.map(serializeFile),
  );
}

async function getPixelColor(figure, x, y) {
  const { width, data } = await readMember(figure, "pixels");
  return [0, 1, 2].reduce((color, i) => (color << 8) | data[4 * (y * width + x) + i], 0);
}

test("an incorrect image matches the reference screenshot", async ({ page, site }) => {
  await page.setViewportSize({ width: 900, height: 560 });
  const figure = await openFigure(page, `${site}embed.html#${state}&theme=light`);
  await loadFiles(figure, xAlwaysImage);
  await expect(figure).toHaveScreenshot("compare.png");
});

test("with no image open, the lesson prompts for one and accepts it from the file chooser", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#${state}&picture=file`);
  await expect(page.getByRole("status")).toContainText("No image is open");
  const fileChooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a picture…" }).click();
  const { name, bytes } = drawScene({}, "ascii.ppm");
  await (await fileChooser).setFiles({ name, mimeType: "", buffer: bytes });
  await expect(page.getByRole("status")).toContainText("Right.");
  expect(await readMember(figure, "state")).toMatchObject({ grid: "30x20" });
});

test("an image dropped on the line lesson is compared with that lesson's line", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  const singleLineImage = drawShapes(
    { ...scene, rects: [] },
    { line: "dda", mistakes: {}, file: "packed.tga" },
  );
  const dataTransfer = await page.evaluateHandle(({ name, bytes }) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, serializeFile(singleLineImage));
  await page.getByRole("application").dispatchEvent("drop", { dataTransfer });
  await page.getByRole("button", { name: "Compare with that line" }).click();
  await expect(page.getByRole("status")).toContainText("Right.");
  expect(await readMember(figure, "state")).toMatchObject({
    lesson: "compare",
    lines: "8,17,12,2",
  });
});

test("the actual, reference and difference views are shown, with a mismatch count", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#${state}`);
  await loadFiles(figure, xAlwaysImage);
  // The reference line has 16 pixels. The actual one has 5, at 45°, and only its first matches.
  expect(await getVariables(figure)).toMatchObject({ cause: "x-always", differing: 19 });
  await expect(page.getByRole("status")).toContainText("19 pixels differ");
  expect(await getPixelColor(figure, 8, 17)).not.toBe(await getPixelColor(figure, 8, 6));
  await page.getByRole("button", { name: "Show theirs" }).click();
  expect([await getPixelColor(figure, 8, 6), await getPixelColor(figure, 8, 17)]).toEqual([
    0xffffff, 0x202040,
  ]);
  await page.getByRole("button", { name: "Show ours" }).click();
  expect([await getPixelColor(figure, 8, 6), await getPixelColor(figure, 8, 17)]).toEqual([
    0, 0x2bc4b2,
  ]);
});

/** Pans pixel (x, y) to the center of the viewport and clicks it. */
async function clickPixel(page, figure, x, y) {
  const [width, height] = (await readMember(figure, "state")).grid.split("x");
  const pan = `${x + 0.5 - width / 2},${y + 0.5 - height / 2}`;
  await figure.evaluate((element, pan) => element.set({ zoom: 8, pan }), pan);
  await page.mouse.click(...(await getCenter(page.getByRole("application"))));
}

test("clicking a mismatched pixel links to the step that draws it", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#${state}`);
  await loadFiles(figure, xAlwaysImage);
  await clickPixel(page, figure, 9, 13);
  expect(await readMember(figure, "inspect")).toMatchObject({
    pixel: { x: 9, y: 13 },
    variables: { difference: "missing" },
  });
  await page.getByRole("button", { name: "See line 1 draw it" }).click();
  expect(await readMember(figure, "inspect")).toMatchObject({
    pixel: { x: 9, y: 13 },
    source: { file: "engine/raster/line.hpp" },
  });
});

test("a model's pixel links to its pixel history", async ({ page, site }) => {
  const { image, model, state } = createCase(subjects.models, createRandom(3), [
    "depth-cleared-to-min",
  ]);
  const figure = await openFigure(
    page,
    `${site}index.html#lesson=compare&${new URLSearchParams(state)}`,
  );
  await loadFiles(figure, ...model);
  await loadFiles(figure, image);
  expect(await getVariables(figure)).toMatchObject({ cause: "depth-cleared-to-min" });
  await figure.evaluate((element) => element.set({ step: element.stepCount >> 1 }));
  const { x, y } = (await readMember(figure, "inspect")).pixel;
  const getHistory = () =>
    figure.evaluate((element, position) => element.pixelHistory(...position), [x, y]);
  const initialHistory = await getHistory();
  expect(initialHistory).toContainEqual(expect.objectContaining({ verdict: "visible" }));
  await page.getByRole("button", { name: "Open its history" }).click();
  expect(await readMember(figure, "state")).toMatchObject({ lesson: "model", pixel: `${x},${y}` });
  expect(await getHistory()).toEqual(initialHistory);
});

test("setting origin corrects a vertically flipped image", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#${state}`);
  await loadFiles(figure, drawScene({ "upside-down": true }));
  expect(await getVariables(figure)).toMatchObject({ right: false, cause: "upside-down" });
  await page.getByRole("button", { name: "Set origin=bottom-left" }).click();
  expect(await getVariables(figure)).toMatchObject({ right: true });
});

test("the tinyrenderer preset keeps the scene and sets the conventions", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#${state}`);
  await loadFiles(figure, drawShapes(scene, { line: "rounded", mistakes: {}, yUp: true }));
  await page.getByRole("combobox", { name: "Preset" }).selectOption("tinyrenderer");
  expect(await getVariables(figure)).toMatchObject({ right: true });
  expect(await readMember(figure, "state")).toMatchObject({
    sample: "corner",
    edges: "inclusive",
    projection: "direct",
  });
});

test("an image that is an upscaled grid does not change the grid size", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=compare&grid=10x5&rects=2,1,3,2`);
  const upscaledScene = { ...scene, width: 40, rects: [[8, 4, 12, 8]], lines: [] };
  await loadFiles(figure, drawShapes(upscaledScene, { mistakes: {} }));
  await expect(page.getByRole("status")).toContainText(/^Right.*enlarged 4 times/);
});

test("each sample is diagnosed as the mistake that draws it", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=compare`);
  const samples = await page
    .getByRole("combobox", { name: "Theirs" })
    .locator("option")
    .allTextContents();
  expect(samples.length).toBeGreaterThan(10);
  for (const picture of samples.filter((name) => name !== "file")) {
    await figure.evaluate((element, picture) => element.set({ picture }), picture);
    expect.soft(await getVariables(figure)).toMatchObject({ cause: picture, unexplained: 0 });
  }
  const presets = page.getByRole("combobox", { name: "Preset" });
  for (const name of await presets.locator("option", { hasText: "Sample:" }).allTextContents()) {
    await presets.selectOption(name);
    const { picture } = await readMember(figure, "state");
    await expect.poll(() => getVariables(figure), name).toMatchObject({ cause: picture });
  }
});
