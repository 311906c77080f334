// Tests when a figure holds a wasm instance, and that loading it shifts no layout.
import {
  expect,
  getLiveMemorySizes,
  installCallCounters,
  openPost,
  readMember,
  test,
} from "./fixtures.mjs";

const figureHtml = '<pixel-step step="5">A line.</pixel-step>';

test("figures that `ready` starts far away are freed, and keep their image and values", async ({
  page,
  site,
}) => {
  await installCallCounters(page);
  const figures = await openPost(
    page,
    site,
    `<div style="height: 900vh"></div>${figureHtml.repeat(12)}`,
  );
  const historyLengths = await figures.evaluateAll((elements) =>
    Promise.all(
      elements.map((element) => element.ready.then(() => element.pixelHistory(3, 3).length)),
    ),
  );
  expect(historyLengths).toEqual(Array(12).fill(1));
  await expect.poll(async () => (await getLiveMemorySizes(page)).length).toBeLessThanOrEqual(3);
  await expect.poll(() => getLiveMemorySizes(page), { timeout: 30_000 }).toEqual([]);
  await expect(page.locator("canvas")).toHaveCount(12);
  expect(await figures.first().evaluate((element) => element.inspect().pixel.x)).toBe(7);

  await figures.first().scrollIntoViewIfNeeded();
  await figures.first().getByRole("button", { name: "Next pixel" }).click();
  expect(await readMember(figures.first(), "step")).toBe(6);
  await expect(figures.first().locator("canvas")).toHaveCount(1);
});

test("in a scroll container, a figure starts before it shows, and stops only far away", async ({
  page,
  site,
}) => {
  await installCallCounters(page);
  const spacer = (height) => `<div style="height: ${height}px"></div>`;
  const figure = await openPost(
    page,
    site,
    `<main style="height: 600px; overflow: auto">${spacer(700)}${figureHtml}${spacer(9000)}</main>`,
  );
  await expect(figure).toHaveAttribute("ready");
  const scrollPastFigure = (distance) =>
    figure.evaluate(async (element, distance) => {
      element.parentElement.scrollTop = 700 + element.offsetHeight + distance;
      for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
    }, distance);
  for (const distance of [-300, 5, 500, -300]) await scrollPastFigure(distance);
  expect(await page.evaluate(() => calls.instantiate)).toBe(1);
  await expect(figure).toHaveAttribute("ready");
  await scrollPastFigure(6000);
  await expect(figure).not.toHaveAttribute("ready");
});

for (const width of [360, 500, 800, 1200]) {
  test(`pixelstep.css reserves each figure's exact height at a width of ${width} pixels`, async ({
    page,
    site,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    const attributeLists = [
      "",
      'lesson="pixels"',
      'panels="variables"',
      "panels",
      'panels="code, Menu"',
      'style="height: 300px"',
      "hidden",
    ];
    const body = attributeLists
      .map((attributes) => `<pixel-step ${attributes}>A <b>figure</b>.</pixel-step>`)
      .join("");
    const figures = await openPost(
      page,
      site,
      `<link rel="stylesheet" href="pixelstep.css">${body}`,
      { script: "post.js" },
    );
    const getBoxes = () =>
      figures.evaluateAll((elements) =>
        elements.map((element) => element.getBoundingClientRect().toJSON()),
      );
    const reservedBoxes = await getBoxes();
    expect(reservedBoxes[0].height).toBeGreaterThan(400);
    expect(reservedBoxes[5].height).toBe(300);
    await page.evaluate(() => import("./pixelstep.js"));
    await figures.evaluateAll((elements) => Promise.all(elements.map((element) => element.ready)));
    expect(await getBoxes()).toEqual(reservedBoxes);
  });
}

test("the example post has no layout shift when its script arrives late", async ({
  page,
  site,
}) => {
  const { promise: release, resolve } = Promise.withResolvers();
  await page.route("**/pixelstep.js", (route) => release.then(() => route.continue()));
  await page.goto(`${site}post.html`, { waitUntil: "commit" });
  await expect(page.getByRole("link", { name: "playground", exact: true })).toBeVisible();
  const getHeight = () => page.evaluate(() => document.body.offsetHeight);
  const initialHeight = await getHeight();
  resolve();
  await page.waitForFunction(() => customElements.get("pixel-step"));
  await readMember(page.locator("pixel-step").first(), "step");
  expect(await getHeight()).toBe(initialHeight);
});

for (const [lesson, parameter, values] of [
  ["line", "to", ["20,9", "5,17", "31,0"]],
  ["model", "shader", ["phong", "flat", "wireframe"]],
  ["rays", "view", ["sphere", "scene", "walk"]],
]) {
  test(`memory does not grow over 600 calls of set() in the ${lesson} lesson`, async ({
    page,
    site,
  }) => {
    test.slow();
    await installCallCounters(page);
    const figure = await openPost(
      page,
      site,
      `<pixel-step lesson="${lesson}" grid="32x18" panels="all" style="width: 720px"></pixel-step>`,
    );
    const session = await page.context().newCDPSession(page);
    const measureAfterCalls = async (callCount) => {
      await figure.evaluate(
        async (element, [callCount, parameter, values]) => {
          for (let i = 0; i < callCount; i++)
            await element.set(i % 10 === 0 ? { [parameter]: values[i % 3] } : { step: i % 30 });
        },
        [callCount, parameter, values],
      );
      // DOM nodes are freed in the collection after that of their wrappers.
      await page.requestGC();
      const wasmSizes = await getLiveMemorySizes(page);
      const { nodes } = await session.send("Memory.getDOMCounters");
      return { wasmSizes, nodes, heapSize: (await session.send("Runtime.getHeapUsage")).usedSize };
    };
    const before = await measureAfterCalls(300);
    const after = await measureAfterCalls(600);
    expect(after.wasmSizes).toEqual(before.wasmSizes);
    expect(after.nodes).toBeLessThan(2 * before.nodes);
    expect(after.heapSize).toBeLessThan(before.heapSize + 1e6);
  });
}
