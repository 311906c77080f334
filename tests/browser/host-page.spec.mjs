// Tests what a figure takes from its page: CSS colors, and attributes.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { findParameterNames } from "../../tools/bundle.mjs";
import { root } from "../../tools/shell.mjs";
import { expect, openFigure, openPost, readMember, test } from "./fixtures.mjs";

/** Returns the colors, as "r,g,b", of the figure on screen or of its export. */
const listColors = (figure, isExport = false) =>
  figure.evaluate(async (element, isExport) => {
    const image = await createImageBitmap(
      isExport ? await element.toBlob() : element.shadowRoot.querySelector("canvas"),
    );
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(
      context.getImageData(0, 0, image.width, image.height).data.buffer,
    );
    return [...new Set(pixels)].map((color) =>
      [0, 8, 16].map((shift) => (color >> shift) & 255).join(),
    );
  }, isExport);

test("the CSS properties color the figure and its exports, and changes are followed", async ({
  page,
  site,
}) => {
  const css = `:root { color-scheme: light dark; --pixelstep-background: light-dark(ivory, #102030);
    --pixelstep-text: light-dark(hsl(240 100% 25%), white); --pixelstep-accent: color(srgb 0.6 0 0) }`;
  const figure = await openPost(page, site, `<style>${css}</style><pixel-step></pixel-step>`);
  await readMember(figure, "step");
  expect(await listColors(figure)).toEqual(
    expect.arrayContaining(["255,255,240", "0,0,128", "153,0,0"]),
  );
  expect(await listColors(figure, true)).toContain("255,255,240");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => listColors(figure)).toContain("16,32,48");
  await page.evaluate(() =>
    document.body.style.setProperty("--pixelstep-background", "rgb(40 0 40)"),
  );
  await expect.poll(() => listColors(figure)).toContain("40,0,40");
});

test("a copied element has the palette as CSS properties", async ({ page, site }) => {
  await openFigure(page, `${site}index.html#palette=%23fffff0,auto,%23990000,auto`);
  for (const name of ["Share", "Copy element"])
    await page.getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("textbox", { name: "Text to copy" })).toHaveValue(
    /pixelstep\.css.* style="--pixelstep-background: #fffff0; --pixelstep-accent: #990000"/i,
  );
});

test("an attribute of another lesson gives a warning, and other attributes do not", async ({
  page,
  site,
}) => {
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  const attributes =
    'lesson="line" to="5,5" a="1,1" shader="flat" id="x" class="y" data-a="1" x-cloak';
  const figure = await openPost(page, site, `<pixel-step ${attributes}></pixel-step>`);
  await readMember(figure, "step");
  await figure.evaluate((element) => element.setAttribute("fov", "40"));
  await readMember(figure, "step");
  expect(warnings.map((text) => text.match(/"(.*)".*not of line/)[1])).toEqual([
    "a",
    "shader",
    "fov",
  ]);
});

test("the build finds the name of every parameter", () => {
  const tables = execFileSync(join(root, "dist/cli.js"), ["parameters"], { encoding: "utf8" });
  const names = Array.from(tables.matchAll(/^\| `([\w-]+)`/gm), ([, name]) => name);
  const foundNames = findParameterNames();
  expect(names.length).toBeGreaterThan(50);
  expect(names.filter((name) => !foundNames.includes(name))).toEqual([]);
});
