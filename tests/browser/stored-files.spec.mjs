// Tests that the playground keeps opened files across Reload, and what it does without them.
import { expect, openFigure, readMember, test } from "./fixtures.mjs";

const squareFiles = {
  "square.obj":
    "mtllib square.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n",
  "square.mtl": "newmtl m\nmap_Kd green.ppm\n",
  "green.ppm": "P3 1 1 255 0 255 0\n",
};
const triangleFiles = { "triangle.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" };
const view = { step: "1", zoom: "2", triangle: "1", grid: "40x30" };

const loadFiles = (figure, files) =>
  figure.evaluate(
    (element, files) =>
      element.load(Object.entries(files).map(([name, text]) => new File([text], name))),
    files,
  );

const capture = async (figure) => [
  await readMember(figure, "state"),
  await readMember(figure, "pixels"),
];

async function openSquare(page, site) {
  const figure = await openFigure(page, `${site}index.html#lesson=model&grid=40x30`);
  await loadFiles(figure, squareFiles);
  await figure.evaluate((element, view) => element.set(view), view);
  return figure;
}

test("a model and its view survive Reload and Back, and the page says so", async ({
  page,
  site,
}) => {
  const figure = await openSquare(page, site);
  const square = await capture(figure);
  expect(square[0]).toMatchObject({ ...view, "model-file": "square.obj" });
  await page.reload();
  expect(await capture(figure)).toEqual(square);
  await expect(page.getByText("square.obj is stored in this browser")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);

  await loadFiles(figure, triangleFiles);
  await expect(page).toHaveURL(/model-file=triangle\.obj/);
  await page.goBack();
  expect(await capture(figure)).toEqual(square);
});

test("an image to compare survives Reload", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=compare&lines=0,0,1,0`);
  await loadFiles(figure, { "mine & 100%.ppm": "P3 2 1 255 255 255 255 0 0 0\n" });
  const expected = await capture(figure);
  expect(expected[0]).toMatchObject({ grid: "2x1", "image-file": "mine & 100%.ppm" });
  await page.reload();
  expect(await capture(figure)).toEqual(expected);
});

test("a removed file is named, and its view applies only once it is opened again", async ({
  page,
  site,
}) => {
  const figure = await openSquare(page, site);
  const square = await capture(figure);
  const link = page.url();
  await page.getByRole("button", { name: "Remove square.obj" }).click();
  await expect(page.getByText("is stored")).toHaveCount(0);
  const defaultView = { step: "end", zoom: "1", triangle: "none" };

  await page.reload();
  const state = await readMember(figure, "state");
  expect(state).toMatchObject({ zoom: "1", triangle: "none", "model-file": "square.obj" });
  expect(state.step).not.toBe(view.step);
  await expect(page.getByRole("alert")).toContainText('"square.obj"');
  await loadFiles(figure, triangleFiles);
  expect(await readMember(figure, "state")).toMatchObject(defaultView);

  await page.goto("about:blank");
  await openFigure(page, link);
  await loadFiles(figure, squareFiles);
  expect(await capture(figure)).toEqual(square);
});

test("a file opens when storage is full, with a warning that Reload loses it", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  const figure = await openSquare(page, site);
  expect((await readMember(figure, "state")).model).toBe("file");
  await expect(page.getByText(/Reload will lose square\.obj.*full/)).toBeVisible();
});

test("an embed stores nothing", async ({ page, site }) => {
  await loadFiles(await openFigure(page, `${site}embed.html#lesson=model&grid=40x30`), squareFiles);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
});
