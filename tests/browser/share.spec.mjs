// Tests sharing and exporting, through the playground's sheets and toBlob().
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, openFigure, openPost, readMember, test } from "./fixtures.mjs";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function clickAndReadClipboard(page, name) {
  await clickButton(page, name);
  await expect(page.getByRole("log")).toContainText(new RegExp(`Copied the ${name.slice(5)}`, "i"));
  return page.evaluate(() => navigator.clipboard.readText());
}

async function clickAndReadDownload(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), clickButton(page, name)]);
  return readFileSync(await download.path());
}

/** Decodes `bytes` in the browser. Returns the size, frame count and pixels of the last frame. */
function decodeImage(page, bytes, type) {
  return page.evaluate(
    async ([base64, type]) => {
      const decoder = new ImageDecoder({
        data: Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)),
        type,
      });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frameCount = decoder.tracks.selectedTrack.frameCount;
      const { image } = await decoder.decode({ frameIndex: frameCount - 1 });
      const [width, height] = [image.displayWidth, image.displayHeight];
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(image, 0, 0);
      const data = width * height < 1000 ? [...context.getImageData(0, 0, width, height).data] : [];
      return { width, height, frameCount, data };
    },
    [bytes.toString("base64"), type],
  );
}

async function exportBytes(figure, type, options) {
  const bytes = await figure.evaluate(
    async (element, args) => new Uint8Array(await (await element.toBlob(...args)).arrayBuffer()),
    [type, options],
  );
  return Buffer.from(bytes);
}

test("a copied link, element and iframe each restore the full state", async ({ page, site }) => {
  const figure = await openFigure(
    page,
    `${site}index.html#lesson=triangle&a=2.5,1&step=40&zoom=2&pan=-3,1`,
  );
  await clickButton(page, "Share");
  await page.getByRole("checkbox", { name: "variables" }).click();
  const state = await readMember(figure, "state");
  const link = await clickAndReadClipboard(page, "Copy link");
  await expect(page.getByRole("log")).toContainText("reachable only from this computer");
  expect(Object.fromEntries(new URLSearchParams(link.split("#")[1]))).toEqual(state);
  const element = await clickAndReadClipboard(page, "Copy element");
  const iframe = await clickAndReadClipboard(page, "Copy iframe");

  const postFigure = await openPost(
    page,
    site,
    `<main style="width: 720px">${element}${iframe}</main>`,
  );
  const iframeFigure = page.frameLocator("iframe").locator("pixel-step");
  expect(await readMember(postFigure, "state")).toEqual(state);
  expect(await readMember(iframeFigure, "state")).toEqual(state);
  expect((await iframeFigure.boundingBox()).height).toBeCloseTo(
    (await postFigure.boundingBox()).height,
    0,
  );
  await page.goto("about:blank");
  expect(await readMember(await openFigure(page, link), "state")).toEqual(state);
});

test("Markdown is a GIF with alt text, linked to the playground", async ({ page, site }) => {
  await openFigure(page, `${site}index.html#from=0,0&to=6,3`);
  await clickButton(page, "Share");
  const gif = await clickAndReadDownload(page, "Copy Markdown");
  expect(await decodeImage(page, gif, "image/gif")).toMatchObject({
    width: 840,
    height: 600,
    frameCount: 8,
  });
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^\[!\[The line lesson[^\]]+\]\(pixelstep-line\.gif\)\]\(http.*index\.html#lesson=line&.*to=6,3/,
  );
});

test("the Export sheet saves the figure, the pixels and the table", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#from=0,0&to=6,3&grid=7x4`);
  const data = [...(await readMember(figure, "pixels")).data];
  await clickButton(page, "Export");
  expect(
    await decodeImage(page, await clickAndReadDownload(page, "Pixels as PNG"), "image/png"),
  ).toMatchObject({
    width: 7,
    data,
  });
  expect(
    await decodeImage(page, await clickAndReadDownload(page, "Pixels as BMP"), "image/bmp"),
  ).toMatchObject({
    width: 7,
    data,
  });
  expect(
    await decodeImage(page, await clickAndReadDownload(page, "Figure as PNG"), "image/png"),
  ).toMatchObject({
    width: 1680,
  });
  const [header, ...rows] = String(await clickAndReadDownload(page, "Steps as CSV"))
    .trim()
    .split("\r\n");
  const column = header.split(",").indexOf("y");
  expect(rows.map((row) => row.split(",")[column]).join("")).toBe("0011223");
  const rawGif = await exportBytes(figure, "image/gif", { raw: true, firstStep: 2, lastStep: 5 });
  expect(await decodeImage(page, rawGif, "image/gif")).toMatchObject({
    width: 7,
    height: 4,
    frameCount: 4,
  });
});

test("a long GIF shows progress, can be canceled, and stays under 300 frames", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#lesson=triangle`);
  await clickButton(page, "Export");
  await clickButton(page, "Steps as GIF");
  await expect(page.getByRole("progressbar")).toBeAttached();
  await clickButton(page, "Cancel");
  await expect(page.getByRole("log")).toHaveText("Canceled.");
  expect(
    (await decodeImage(page, await exportBytes(figure, "image/gif", { raw: true }), "image/gif"))
      .frameCount,
  ).toBe(299);
  await expect(exportBytes(figure, "image/jpeg", {})).rejects.toThrow(/image\/png.*image\/jpeg/);
});

test("one link gives the same bytes on every run", async ({ page, site }) => {
  const hashes = new Set();
  for (const width of [1440, 500]) {
    await page.goto("about:blank");
    await page.setViewportSize({ width, height: 800 });
    const figure = await openFigure(page, `${site}embed.html#lesson=triangle&theme=dark`);
    hashes.add(
      createHash("sha256")
        .update(await exportBytes(figure, "image/png", {}))
        .digest("hex"),
    );
  }
  expect(hashes.size).toBe(1);
});

test("full screen has large text, and steps on Page Down", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#step=3`);
  const getButtonHeight = async () =>
    (await page.getByRole("button", { name: "Last" }).boundingBox()).height;
  const defaultHeight = await getButtonHeight();
  await clickButton(page, "Share");
  await clickButton(page, "Full screen");
  await expect.poll(getButtonHeight).toBeGreaterThan(1.4 * defaultHeight);
  await expect(page.getByRole("application")).toBeFocused();
  for (const key of ["PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
  await clickButton(page, "Next pixel");
  expect(await readMember(figure, "step")).toBe(5);
});

test("a GIF preserves the background color, and every color of an image with few colors", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}embed.html#lesson=triangle&theme=light&step=end`);
  const [figureFraction, rawFraction] = await figure.evaluate(async (element) => {
    const exportPixels = async (type, raw) => {
      const image = await createImageBitmap(
        await element.toBlob(type, { raw, firstStep: element.step }),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    };
    const computeMatchFraction = async (raw) => {
      const [png, gif] = [
        await exportPixels("image/png", raw),
        await exportPixels("image/gif", raw),
      ];
      return png.filter((color, i) => color === gif[i]).length / png.length;
    };
    return [await computeMatchFraction(false), await computeMatchFraction(true)];
  });
  expect(figureFraction).toBeGreaterThan(0.7);
  expect(rawFraction).toBe(1);
});
