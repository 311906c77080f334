import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getLaunchOptions } from "../../tools/browser.mjs";
import { root } from "../../tools/shell.mjs";
import { expect, openFigure, startServer, test } from "./fixtures.mjs";

const spotDirectory = join(process.env.PIXELSTEP_MODELS ?? "", "spot");

test.use({
  launchOptions: {
    ...getLaunchOptions(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  },
});

const getState = (figure) => figure.evaluate((element) => element.ready.then(() => element.state));

/** Returns the color of framebuffer pixel (x, y), formatted like "#14B8A6". */
const getPixelColor = (figure, x, y) =>
  figure.evaluate(
    (element, [x, y]) => {
      const { width, data } = element.pixels();
      const bytes = Array.from(data.slice(4 * (y * width + x)).slice(0, 3));
      return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`.toUpperCase();
    },
    [x, y],
  );

/**
 * Clicks the visible entry of the open pixel history, and checks that the step is at that pixel.
 */
async function stepVisibleRow(page, figure) {
  const [x, y] = (await getState(figure)).pixel.split(",").map(Number);
  const color = await getPixelColor(figure, x, y);
  const history = await figure.evaluate(
    (element, position) => element.pixelHistory(...position),
    [x, y],
  );
  const visibleEntry = history.find((entry) => entry.verdict === "visible");
  expect(visibleEntry.color).toBe(color);

  await page.getByRole("button", { name: `Triangle ${visibleEntry.primitive}, visible` }).click();
  expect((await getState(figure)).triangle).toBe(String(visibleEntry.primitive));
  const step = await figure.evaluate((element) => element.inspect());
  expect(step.pixel).toEqual({ x, y });
  expect(step.variables).toMatchObject({ primitive: visibleEntry.primitive, color });
  return visibleEntry;
}

test("a pixel history links to the step of its pixel, and back", async ({ page, site }) => {
  await page.setViewportSize({ width: 900, height: 600 });
  const figure = await openFigure(page, `${site}embed.html#lesson=model&theme=light&pixel=480,262`);
  await expect(figure).toHaveScreenshot("model-history.png");
  const initialState = await getState(figure);
  await stepVisibleRow(page, figure);

  // The link alone restores the magnified triangle view.
  const link = new URLSearchParams(await getState(figure));
  await page.goto("about:blank");
  await openFigure(page, `${site}embed.html#${link}`);
  await expect(figure).toHaveScreenshot("model-triangle.png");
  await page.getByRole("button", { name: "Back to the model" }).click();
  expect(await getState(figure)).toEqual(initialState);
});

test("the keys move the cursor, and a drag orbits", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=model&orbit=0,0`);
  const cursor = page.getByRole("button", { name: "Move pixel" });
  for (const [key, pixel] of [
    ["ArrowUp", "400,300"],
    ["ArrowRight", "401,300"],
    ["ArrowUp", "401,299"],
  ]) {
    await cursor.press(key);
    expect((await getState(figure)).pixel).toBe(pixel);
  }
  const viewport = await page.getByRole("application", { name: "Stage" }).boundingBox();
  const y = viewport.y + viewport.height * 0.75;
  await page.mouse.move(viewport.x + 60, y);
  await page.mouse.down();
  await page.mouse.move(viewport.x + 120, y, { steps: 3 });
  await page.mouse.up();
  expect((await getState(figure)).orbit).toMatch(/^-\d\d[.\d]*,0$/);
});

test("Spot is textured and upright, and a click steps its pixel", async ({ page, site }) => {
  test.skip(
    !existsSync(spotDirectory),
    "PIXELSTEP_MODELS does not name a directory that contains Spot",
  );
  const figure = await openFigure(page, `${site}index.html#lesson=model&orbit=180,0&shader=unlit`);
  const files = ["spot_triangulated.obj", "spot_texture.png"].map((name) => [
    name,
    readFileSync(join(spotDirectory, name), "base64"),
  ]);
  await figure.evaluate(async (element, files) => {
    const decodeBase64 = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
    await element.load(files.map(([name, text]) => new File([decodeBase64(text)], name)));
    await element.ready;
  }, files);

  // In the front view, the pink muzzle is at the center and the hooves are at the bottom of the
  // image.
  const getVisibleEntry = (x, y) =>
    figure.evaluate(
      (element, position) =>
        element.pixelHistory(...position).find((entry) => entry.verdict === "visible"),
      [x, y],
    );
  const [muzzle, belly] = [await getVisibleEntry(400, 290), await getVisibleEntry(400, 420)];
  expect(muzzle.position_y).toBeGreaterThan(belly.position_y);
  expect(muzzle.color).toBe("#FFC6A7");

  await page.getByRole("application", { name: "Stage" }).click();
  expect((await stepVisibleRow(page, figure)).texel).toMatch(/^\d+, \d+$/);
});

test("rendered images match WebGL's", async ({ page }) => {
  const { url, close } = await startServer(root);
  await page.goto(`${url}blank.html`);
  const results = await page.evaluate(async () => {
    const { createRenderer } = await import("./dist/engine.js");
    const { createComparisonScenes } = await import("./tests/bench/scenes.mjs");
    const { computeMismatchFraction } = await import("./tests/bench/timing.mjs");
    const { createWebglScene } = await import("./tests/bench/webgl.mjs");
    const results = [];
    for (const [name, scene] of Object.entries(createComparisonScenes())) {
      const renderer = await createRenderer({ width: 640, height: 360, samples: scene.samples });
      const peer = createWebglScene(640, 360, scene);
      peer.draw();
      const blankPixels = renderer.pixels.slice();
      renderer.drawMesh(renderer.createMesh(scene.meshData), scene.options);
      const [coveredFraction, mismatchFraction] = [blankPixels, peer.readPixels()].map((pixels) =>
        computeMismatchFraction(renderer.pixels, pixels, 8),
      );
      results.push({ name, coveredFraction, mismatchFraction });
      renderer.dispose();
    }
    return results;
  });
  close();
  for (const { name, coveredFraction, mismatchFraction } of results) {
    expect.soft(coveredFraction, name).toBeGreaterThan(0.2);
    expect.soft(mismatchFraction, name).toBeLessThan(0.001);
  }
});

test("on a phone, a click selects the tab with the pixel history", async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await openFigure(page, `${site}index.html#lesson=model`);
  await page.getByRole("application", { name: "Stage" }).click({ position: { x: 200, y: 90 } });
  await expect(page.getByRole("tab", { name: "Detail", selected: true })).toBeAttached();
  await expect(page.getByRole("button", { name: /^Triangle \d+/ }).first()).toBeAttached();
});
