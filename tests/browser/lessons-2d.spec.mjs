// Tests the pixels lesson, the line methods and the scanline fill.
import { createHash } from "node:crypto";
import { expect, openFigure, test } from "./fixtures.mjs";

const getState = (figure) => figure.evaluate((element) => element.ready.then(() => element.state));

test("a pixel can be selected in the grid or by its index, and painted", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=pixels&grid=9x7&size=0,0`);
  const viewport = page.getByRole("application", { name: "Stage" });
  const { width, height } = await viewport.boundingBox();
  const centerClick = { position: { x: width / 2 + 5, y: height / 2 + 13 } };
  await viewport.click(centerClick);
  expect((await getState(figure)).pick).toBe("4,3");
  await expect(page.getByText("3 * 9 + 4 = 31, and byte offset 4 * 31 = 124")).toBeAttached();

  await page.getByRole("slider", { name: "Place in the list" }).press("ArrowRight");
  expect((await getState(figure)).pick).toBe("5,3");

  await page.getByRole("radio", { name: "paint" }).click();
  await viewport.click(centerClick);
  expect((await getState(figure)).paint).toBe(`4,3,${0xffb814}`);
  expect(await figure.evaluate((element) => element.pixelHistory(4, 3))).toMatchObject([
    { verdict: "visible", kind: "paint", color: "#FFB814" },
  ]);
});

test("the reference preset exports the reference file", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=pixels`);
  await page.getByRole("combobox", { name: "Preset" }).selectOption("The 800×600 reference image");
  const base64 = await figure.evaluate(async (element) => {
    await element.ready;
    const blob = await element.toBlob("image/bmp", { raw: true });
    return new Uint8Array(await blob.arrayBuffer()).toBase64();
  });
  expect(createHash("sha256").update(Buffer.from(base64, "base64")).digest("hex")).toBe(
    "c54591e6ee648d8fc4f78d423066003c74b0dc3f2f45c18f000b574d1f644149",
  );
});

test("the line benchmark times nine methods, and runs only on request", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  const chart = page.getByRole("img", { name: "random lines" });
  await expect(chart).toHaveCount(0);
  await page.getByRole("checkbox", { name: "Race" }).click();
  await getState(figure);
  expect((await chart.getAttribute("aria-description")).match(/\d ms/g)).toHaveLength(9);
});

for (const [name, state] of Object.entries({
  pixels: "lesson=pixels",
  "pixels-bmp": "lesson=pixels&grid=4x3&corner=1,1&size=2,1&view=bmp&theme=dark",
  "line-lerp": "lesson=line&method=lerp&dt=0.027&step=24",
  "triangle-scanline": "lesson=triangle&method=scanline&step=84",
})) {
  test(`the ${name} figure matches the reference screenshot`, async ({ page, site }) => {
    await page.setViewportSize({ width: 840, height: 600 });
    await expect(await openFigure(page, `${site}embed.html#${state}`)).toHaveScreenshot(
      `${name}.png`,
    );
  });
}
