// Tests the start page and the manual.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../../tools/shell.mjs";
import { expect, findViolations, lessonNames, openFigure, readMember, test } from "./fixtures.mjs";

function recordRequests(page) {
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  return urls;
}

test("a bare address lists every lesson with a thumbnail, and fetches no wasm", async ({
  page,
  site,
}) => {
  const urls = recordRequests(page);
  await page.goto(site);
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "2D",
    "3D",
    "Rays",
    "Your own work",
  ]);
  const cards = page.locator(".lessons a");
  const names = await cards.evaluateAll((links) =>
    links.map(({ hash }) => hash.match(/lesson=(\w+)/)[1]),
  );
  // The last card is the gallery of mistakes.
  expect(names.slice(0, -1)).toEqual(lessonNames);
  const imageWidths = await cards.locator("img").evaluateAll((images) =>
    Promise.all(
      images.map((image) =>
        Object.assign(image, { loading: "eager" })
          .decode()
          .then(() => image.naturalWidth),
      ),
    ),
  );
  expect(imageWidths).toEqual(names.map(() => 576));
  expect(urls.filter((url) => url.endsWith(".wasm"))).toEqual([]);
});

test("each card opens its lesson, and Back returns to the start page", async ({ page, site }) => {
  test.slow();
  await page.goto(site);
  for (const [index, lesson] of lessonNames.entries()) {
    await page.locator(".lessons a").nth(index).click();
    expect(await readMember(page.locator("pixel-step"), "state")).toMatchObject({ lesson });
    await expect(page.getByRole("application")).toBeInViewport();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.goBack();
  }
});

test("a link to a lesson skips the start page", async ({ page, site }) => {
  const urls = recordRequests(page);
  for (const link of ["#lesson=triangle", "?lesson=triangle"]) {
    const figure = await openFigure(page, site + link);
    expect(await readMember(figure, "state")).toMatchObject({ lesson: "triangle" });
    await expect(page.getByText("Drop your own work")).toBeHidden();
  }
  expect(urls.filter((url) => url.includes("thumbnails"))).toEqual([]);
});

test("a file dropped on the start page opens, and is then listed there", async ({ page, site }) => {
  await page.goto(site);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"], "<b>one.obj"));
    return transfer;
  });
  await page.getByText("Drop your own work").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("<b>one.obj is stored")).toBeVisible({ timeout: 30_000 });
  await page.goBack();
  await page.reload();
  await page.getByRole("link", { name: "<b>one.obj" }).click();
  expect(await readMember(page.locator("pixel-step"), "state")).toMatchObject({
    model: "file",
    "model-file": "<b>one.obj",
  });
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.goBack();
  await page.getByRole("button", { name: "Remove <b>one.obj" }).click();
  await expect(page.getByText("Stored in this browser", { exact: true })).toBeHidden();
});

for (const [width, colorScheme] of [
  [360, "dark"],
  [1920, "light"],
]) {
  test(`the start page and the manual fit ${width} pixels, and axe finds no violation`, async ({
    page,
    site,
  }) => {
    test.slow();
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    for (const path of [
      "",
      "manual/index.html",
      "manual/embedding.html",
      "manual/lessons/line.html",
    ]) {
      await page.goto(site + path);
      expect(await findViolations(page), path).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(width);
    }
  });
}

test("the manual has every page of the docs, and all its links resolve", () => {
  const readPage = (path) => readFileSync(path, "utf8");
  for (const path of globSync("**/*.md", { cwd: join(root, "docs") }))
    expect(readPage(join(root, "dist/manual", path.replace(/md$/, "html")))).toContain("<h1");
  const brokenLinks = globSync(join(root, "dist/manual/**/*.html")).flatMap((pagePath) =>
    Array.from(readPage(pagePath).matchAll(/ (?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"/g))
      .filter(([, path, fragment]) => {
        const targetPath = path ? join(dirname(pagePath), path) : pagePath;
        const isHeading = fragment && !fragment.includes("=");
        return (
          !existsSync(targetPath) ||
          (isHeading && !readPage(targetPath).includes(`id="${fragment}"`))
        );
      })
      .map(([link]) => `${pagePath}:${link}`),
  );
  expect(brokenLinks).toEqual([]);
});
