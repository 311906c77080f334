// The program lesson without a compiler: the built examples, and the links to them.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import { expect, findViolations, openFigure, openPost, test } from "./fixtures.mjs";
import { createPlayground } from "./program-fixtures.mjs";

const listDrawnPixels = (rows) =>
  rows.flatMap((row, y) => row.flatMap((color, x) => (color ? [`${x},${y}`] : [])));

function recordRequests(page) {
  const paths = [];
  page.context().on("request", (request) => paths.push(new URL(request.url()).pathname));
  return paths;
}

test("every example draws, and steps with no compiler", async ({ page, site }) => {
  const paths = recordRequests(page);
  await openFigure(page, `${site}index.html#lesson=program`);
  const { call, getRows, press, source } = createPlayground(page);
  for (const example of ["bresenham", "rectangle", "triangle", "zbuffer", "sphere"]) {
    await call("open", `lesson=program&example=${example}&step=3`);
    const { stack, source: location, pixel } = await call("inspect");
    expect(stack.at(-1).function).toBe("main");
    expect(location.file).toBe(`${example}.c`);
    await expect(source.locator(".current")).toContainText("set_pixel");
    expect(listDrawnPixels(await getRows())).toContain(`${pixel.x},${pixel.y}`);
    await press("Step over");
    await press("Step back");
    expect((await call("inspect")).stack).toEqual(stack);
  }
  expect(paths.filter((path) => path.includes("compiler"))).toEqual([]);
});

test("Edit opens a lesson's example on the same scene, and a handle reruns it", async ({
  page,
  site,
}) => {
  await openFigure(page, `${site}index.html#lesson=line&from=2,9&to=17,3&grid=20x12`);
  const { call, getRows } = createPlayground(page);
  const expectedPixels = listDrawnPixels(await getRows());
  await page.getByRole("button", { name: "Edit this code" }).click();
  expect(await call("state")).toMatchObject({ lesson: "program", example: "bresenham" });
  expect(listDrawnPixels(await getRows())).toEqual(expectedPixels);

  await page.getByRole("button", { name: "Move to" }).press("ArrowRight");
  expect(listDrawnPixels(await getRows())).toContain("18,3");
  expect((await call("state")).inputs).toBe("from:2,9;to:18,3");
});

test("a slider reruns the program", async ({ page, site }) => {
  await openFigure(page, `${site}index.html#lesson=program&example=sphere&grid=64x48`);
  const { getRows } = createPlayground(page);
  const rows = await getRows();
  await page.getByRole("slider", { name: "radius" }).press("End");
  expect(await getRows()).not.toEqual(rows);
});

test("an embed shows the code with no editor, and loads it on Edit", async ({ page, site }) => {
  const paths = recordRequests(page);
  await openPost(page, site, '<pixel-step lesson="program" panels="code,variables"></pixel-step>');
  const { call, press, source } = createPlayground(page);
  await call("ready");
  await expect(page.getByRole("group", { name: "Code" })).toContainText("set_pixel");
  expect(paths.filter((path) => /editor|compiler|lessons_(all|2d)\.wasm/.test(path))).toEqual([]);
  await press("Edit");
  await expect(source).toContainText("set_pixel");
  await call("set", { lesson: "line", step: 2 });
  expect((await call("inspect")).pixel).toEqual({ x: 4, y: 3 });
});

test("an export has the program's image", async ({ page, site }) => {
  const figure = await openFigure(
    page,
    `${site}index.html#lesson=program&example=triangle&step=40`,
  );
  const [exported, expected] = await figure.evaluate(async (element) => {
    const bitmap = await createImageBitmap(await element.toBlob("image/png", { raw: true }));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    return [context.getImageData(0, 0, bitmap.width, bitmap.height), element.pixels()].map(
      ({ data }) => [...data],
    );
  });
  expect(exported).toEqual(expected);
});

test("damaged code and a damaged bundle are named, and lose nothing", async ({ page, site }) => {
  await openFigure(page, `${site}index.html#lesson=program&code=1.AAAA`);
  const { call, load } = createPlayground(page);
  expect((await call("inspect")).narration).toContain("truncated or damaged");
  await call("open", "lesson=program&step=5");
  const state = await call("state");
  await expect(load({ "broken.pixelstep": "no bundle" })).rejects.toThrow(/bundle/);
  expect(await call("state")).toEqual(state);
  await call("set", { step: 6 });
  expect((await call("inspect")).stack).not.toEqual([]);
});

test("pixelstep render runs an example, and refuses to compile", () => {
  const path = test.info().outputPath("steps.csv");
  const render = (state) =>
    spawnSync(process.execPath, [join(root, "dist/cli.js"), "render", state, "-o", path], {
      encoding: "utf8",
    });
  expect(render("lesson=program&example=rectangle&inputs=from:1,2;to:2,2").stderr).toBe("");
  expect(readFileSync(path, "utf8")).toMatch(/^1,1,2,#2BC4B2,.*\s+2,2,2,#2BC4B2,/m);
  expect(render("lesson=program&code=1.AAAA")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("pixelstep bundle"),
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`the debugger has no accessibility violations in the ${colorScheme} theme`, async ({
    page,
    site,
  }) => {
    await page.emulateMedia({ colorScheme });
    await openFigure(
      page,
      `${site}index.html#lesson=program&example=zbuffer&pixel=18,12&chart=z&breakpoints=28`,
    );
    expect(await findViolations(page)).toEqual([]);
  });
}
