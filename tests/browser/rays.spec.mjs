import { expect, openFigure, test } from "./fixtures.mjs";

test.use({ viewport: { width: 900, height: 560 } });

const inspectFigure = (figure) =>
  figure.evaluate((element) => element.ready.then(() => element.inspect()));

for (const [name, state] of Object.entries({
  sphere: "grid=24x24&step=229&theme=light",
  scene: "view=scene&theme=dark",
  build: "view=build&model=teapot&step=1&theme=light",
  walk: "view=walk&model=knot&step=30&theme=dark",
})) {
  test(`the ${name} view matches the reference screenshot`, async ({ page, site }) => {
    const figure = await openFigure(page, `${site}embed.html#lesson=rays&${state}`);
    await expect(figure).toHaveScreenshot(`rays-${name}.png`);
  });
}

test("a click selects a pixel, whose rays can be stepped", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}embed.html#lesson=rays&view=scene`);
  const before = await inspectFigure(figure);
  await page.mouse.click(260, 180);
  const after = await inspectFigure(figure);
  expect(after.pixel).not.toEqual(before.pixel);
  await page.getByRole("button", { name: "First" }).click();
  await page.getByRole("button", { name: /^Next/ }).click();
  expect(await inspectFigure(figure)).toMatchObject({
    pixel: after.pixel,
    variables: { kind: "primary ray", hit: "sphere 0" },
    source: { file: "engine/raytrace/whitted.hpp" },
  });
});

test("the scaling benchmark runs only on request", async ({ page, site }) => {
  const figure = await openFigure(
    page,
    `${site}embed.html#lesson=rays&view=heat&count=10000&grid=64x64`,
  );
  const chart = page.getByRole("img", { name: /^Tests per ray/ });
  await expect(chart).toHaveCount(0);
  await page.getByRole("button", { name: "Measure" }).click();
  await inspectFigure(figure);
  await expect(chart).toHaveAccessibleDescription(
    /10000 spheres: brute force 10000, median \d\d?\b.*SAH \d\d?\b/,
  );
});

test("a million triangles are built and traced over many tasks", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}embed.html#lesson=rays&view=scene&grid=128x128`);
  const taskCount = await figure.evaluate(async (element) => {
    let count = 0;
    const timer = setInterval(() => count++);
    await element.set({ model: "knot", detail: 1000000 });
    clearInterval(timer);
    return count;
  });
  expect(taskCount).toBeGreaterThan(2);
  await figure.evaluate((element) => element.set({ view: "build", step: 1 }));
  expect((await inspectFigure(figure)).variables.count).toBeGreaterThan(990_000);
});
