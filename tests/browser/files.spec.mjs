// Tests loading a user's model through load(), src, drag and drop, and the file chooser.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import { expect, openFigure, openPost, readMember, test } from "./fixtures.mjs";

const casesDirectory = join(root, "tests/models/cases");
const wallFileNames = ["texture_options.obj", "texture_options.mtl", "four tiles.png"];
const squareObj = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

/** Loads `files`, given as `{ name: text }`. Returns the error message if loading fails. */
const loadFiles = (figure, files) =>
  figure.evaluate(
    (element, files) =>
      element
        .load(Object.entries(files).map(([name, text]) => new File([text], name)))
        .catch((error) => error.message),
    files,
  );

const getCenterFragment = (figure) =>
  figure.evaluate(async (element) => {
    await element.ready;
    return element.pixelHistory(390, 280).find(({ verdict }) => verdict === "visible");
  });

const serveCases = (page) =>
  page.route("**/models/*", (route) => {
    const name = decodeURIComponent(route.request().url().split("/").pop());
    return route.fulfill(
      wallFileNames.includes(name) ? { path: join(casesDirectory, name) } : { status: 404 },
    );
  });

test("src fetches a model and its referenced files, and is included in the link", async ({
  page,
  site,
}) => {
  await serveCases(page);
  const figure = await openPost(
    page,
    site,
    '<pixel-step src="models/texture_options.obj" shader="unlit"></pixel-step>',
  );
  expect(await readMember(figure, "state")).toMatchObject({ lesson: "model", shader: "unlit" });
  const fragment = await getCenterFragment(figure);
  expect(fragment.texel).toMatch(/^\d+, \d+$/);
  await expect(page.getByRole("alert")).toHaveCount(0);

  const link = await page.getByRole("link", { name: "playground" }).getAttribute("href");
  expect(await getCenterFragment(await openFigure(page, link))).toEqual(fragment);
});

test("a missing src is reported in an alert and an error event", async ({ page, site }) => {
  await serveCases(page);
  const figure = await openPost(page, site, '<pixel-step lesson="model"></pixel-step>');
  const message = await figure.evaluate((element) => {
    element.setAttribute("src", "models/gone.obj");
    return new Promise((resolve) =>
      element.addEventListener("error", (event) => resolve(event.message)),
    );
  });
  expect(message).toMatch(/gone\.obj.*404/);
  await expect(page.getByRole("alert")).toHaveText(message);
});

test("chosen files open, and copying a link warns that it excludes them", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#lesson=model`);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const fileChooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open files" }).click();
  await (await fileChooser).setFiles(wallFileNames.map((name) => join(casesDirectory, name)));
  await expect.poll(async () => (await readMember(figure, "state")).model).toBe("file");
  expect((await getCenterFragment(figure)).texel).toMatch(/^\d+, \d+$/);

  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("log")).toContainText('"texture_options.obj" is not included');
  expect(requests.filter((url) => !url.endsWith("icon.svg"))).toEqual([]);
});

test("a dropped directory opens in the model lesson", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = { items: [], files: [casesDirectory], dragOperationsMask: 1 };
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await expect(page.getByRole("alert")).toContainText(/There are \d+ OBJ files/);
  expect(await readMember(figure, "state")).toMatchObject({ lesson: "model", model: "file" });
});

test("a missing texture gives a warning, and can be loaded later", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=model`);
  const textFiles = wallFileNames
    .slice(0, 2)
    .map((name) => [name, readFileSync(join(casesDirectory, name), "utf8")]);
  await loadFiles(figure, Object.fromEntries(textFiles));
  await expect(page.getByRole("alert")).toContainText("four tiles.png");
  expect((await getCenterFragment(figure)).texel).toBeUndefined();

  await serveCases(page);
  await figure.evaluate((element) => element.load("models/four tiles.png"));
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await getCenterFragment(figure)).texel).toMatch(/^\d+, \d+$/);
});

test("a malformed file's name is reported as plain text, and the previous model is kept", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#lesson=model`);
  await loadFiles(figure, { "square.obj": squareObj });
  const initialFragment = await getCenterFragment(figure);
  const name = "<img src=x> %s%n {} моя 模型.obj";
  for (const [text, expectedMessage] of [
    ["v 0 0 0\nf 1 2 3\n", /line 2.*no vertex/],
    ["v 0,5 0 0\n", /line 1.*decimal commas/],
    ["solid cube\nfacet normal 0 0 1\n", /STL/],
    ["", /empty/],
  ]) {
    const message = await loadFiles(figure, { [name]: text });
    expect(message).toMatch(expectedMessage);
    expect(message).toContain(name);
    await expect(page.getByRole("alert")).toHaveText(message);
    expect(await getCenterFragment(figure)).toEqual(initialFragment);
  }
  await expect(page.locator("#playground img")).toHaveCount(0);
});

test("a large file shows progress, and can be canceled", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}index.html#lesson=model`);
  await figure.evaluate((element, squareObj) => {
    const commentChunk = new Blob([
      "# A long comment, so that the file takes a while.\n".repeat(20_000),
    ]);
    // Delays each read, so that the load can be canceled in time on any machine.
    const { arrayBuffer } = Blob.prototype;
    Blob.prototype.arrayBuffer = async function () {
      await new Promise((resolve) => setTimeout(resolve, 200));
      return arrayBuffer.call(this);
    };
    const file = new File([squareObj, ...Array(300).fill(commentChunk)], "large.obj");
    window.loadResult = element.load(file).catch((error) => error.name);
  }, squareObj);
  await expect(page.getByRole("progressbar")).toBeAttached();
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await page.evaluate(() => loadResult)).toBe("AbortError");
  expect((await readMember(figure, "state")).model).toBe("knot");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("a reattached figure restores its model", async ({ page, site }) => {
  const figure = await openPost(page, site, '<pixel-step lesson="model"></pixel-step>');
  await loadFiles(figure, { "square.obj": squareObj });
  const initialFragment = await getCenterFragment(figure);
  await figure.evaluate(async (element) => {
    element.remove();
    await new Promise((resolve) => setTimeout(resolve));
    document.body.append(element);
  });
  expect(await getCenterFragment(figure)).toEqual(initialFragment);
});
