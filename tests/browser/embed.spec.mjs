// Tests <pixel-step> embedded in a host page.
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import {
  dispatchSwipe,
  expect,
  getCenter,
  getLiveMemorySizes,
  installCallCounters,
  interpolatePoints,
  openFigure,
  openPost,
  readMember,
  startServer,
  test,
} from "./fixtures.mjs";

const lineFigureHtml = `<pixel-step lesson="line" from="2,3" to="20,9" step="5"><p>A line.</p></pixel-step>`;
const createSpacer = (viewportCount) => `<div style="height: ${viewportCount * 100}vh"></div>`;

test("the two-line embed works cross-origin under a strict Content Security Policy", async ({
  page,
  site,
}) => {
  const crossOriginServer = await startServer(join(root, "dist"), (response) =>
    response.setHeader("Access-Control-Allow-Origin", "*"),
  );
  const { origin } = new URL(crossOriginServer.url);
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}`;
  const consoleMessages = [];
  page.on("console", (message) => consoleMessages.push(message.text()));
  const figure = await openPost(page, site, lineFigureHtml, {
    script: `${crossOriginServer.url}pixelstep.js`,
    headers: { "Content-Security-Policy": policy },
  });
  await page.getByRole("button", { name: "Next pixel" }).click();
  expect(await readMember(figure, "step")).toBe(6);
  const playgroundLink = page.getByRole("link", { name: "Open in the playground" });
  expect(await playgroundLink.getAttribute("href")).toContain(
    `${crossOriginServer.url}index.html#lesson=line&step=6`,
  );
  await figure.evaluate((element) => element.set({ lesson: "cube" }));
  expect(await readMember(figure, "state")).toMatchObject({ lesson: "cube" });
  expect(consoleMessages).toEqual([]);
  crossOriginServer.close();
});

test("the host page's CSS does not affect the element", async ({ page, site }) => {
  const headers = { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" };
  const columnCss = "<style>body { width: 720px }</style>";
  const conflictingCss = `<style>* { font: italic 40px/3 serif !important; color: red !important; direction: rtl;
    letter-spacing: 9px; text-align: center; box-sizing: content-box; margin: 0; padding: 0; text-indent: 5em }
    html { direction: ltr } body { margin: 8px } div, canvas, button { display: none !important }</style>`;
  for (const css of ["", conflictingCss]) {
    const figure = await openPost(page, site, columnCss + css + lineFigureHtml, { headers });
    await readMember(figure, "step");
    await expect(figure).toHaveScreenshot("embed-line.png");
  }
});

test("the corner link opens the same state in the playground", async ({ page, site, context }) => {
  const figure = await openPost(page, site, lineFigureHtml);
  await expect(page.getByRole("group", { name: "Code" })).toHaveCount(0);
  const newPagePromise = context.waitForEvent("page");
  await page.getByRole("link", { name: "Open in the playground" }).click();
  const playground = await newPagePromise;
  await playground.waitForLoadState();
  expect(await readMember(playground.locator("pixel-step"), "state")).toEqual(
    await readMember(figure, "state"),
  );
});

test("parameter attributes are observed, and other attributes are ignored", async ({
  page,
  site,
}) => {
  const figure = await openPost(page, site, lineFigureHtml);
  await readMember(figure, "step");
  const events = await figure.evaluate(async (element) => {
    const events = [];
    for (const type of ["change", "error"])
      element.addEventListener(type, (event) => events.push(event.message ?? type));
    const attributes = {
      class: "wide",
      "data-to": "x",
      title: "T",
      step: "9",
      panels: "code",
      to: "<i>",
    };
    for (const [name, value] of Object.entries(attributes)) {
      element.setAttribute(name, value);
      await element.ready;
    }
    return events;
  });
  expect(events).toEqual(["change", "change", expect.stringMatching(/^"to" .*<i>/)]);
  expect(await readMember(figure, "state")).toMatchObject({ step: "9", to: "20,9" });
  await expect(page.getByRole("group", { name: "Code" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("<i>");
  await expect(page.locator("pixel-step i")).toHaveCount(0);

  await figure.evaluate((element) => {
    for (const name of ["from", "to"]) element.removeAttribute(name);
    element.setAttribute("lesson", "cube");
  });
  await expect(page.getByRole("application")).toHaveAttribute("aria-description", /^Cube/);
  expect(await readMember(figure, "state")).toMatchObject({
    lesson: "cube",
    step: "9",
    panels: "code",
  });
});

test("the element starts near the viewport without layout shift, and restarts after unloading", async ({
  page,
  site,
}) => {
  await installCallCounters(page);
  const figure = await openPost(page, site, createSpacer(6) + lineFigureHtml + createSpacer(6));
  await page.waitForTimeout(200);
  expect(await page.evaluate(() => calls.compile)).toBe(0);
  await expect(page.getByText("A line.")).toBeVisible();
  const getBodyHeight = () => page.evaluate(() => document.body.offsetHeight);
  const initialHeight = await getBodyHeight();

  await figure.scrollIntoViewIfNeeded();
  await expect(figure).toHaveAttribute("ready");
  await expect(page.getByText("A line.")).toBeHidden();
  await figure.evaluate((element) => element.set({ step: 8 }));
  await page.evaluate(() => scrollTo(0, 0));
  await expect(figure).not.toHaveAttribute("ready");
  await expect.poll(() => getLiveMemorySizes(page)).toEqual([]);
  await figure.scrollIntoViewIfNeeded();
  await expect(page.getByRole("slider", { name: "Step" })).toHaveValue("8");
  expect(await getBodyHeight()).toBe(initialHeight);
});

test("the element keeps its state when moved or reattached, and frees its memory when removed", async ({
  page,
  site,
}) => {
  await installCallCounters(page);
  const figure = await openPost(page, site, `${lineFigureHtml}<section></section>`);
  await page.getByRole("button", { name: "Next pixel" }).click();
  await figure.evaluate((element) => document.querySelector("section").append(element));
  await page.getByRole("button", { name: "Next pixel" }).click();
  await figure.evaluate((element) => {
    window.detachedElement = element;
    element.remove();
  });
  await page.mouse.move(0, 0);
  await expect.poll(() => getLiveMemorySizes(page)).toEqual([]);
  await page.evaluate(() => document.body.append(detachedElement));
  await page.getByRole("button", { name: "Next pixel" }).click();
  expect(await readMember(figure, "step")).toBe(8);
});

test("twenty elements are independent, and share one download and one compilation", async ({
  page,
  site,
}) => {
  await installCallCounters(page);
  const requestedPaths = [];
  page.on("request", (request) => requestedPaths.push(request.url().replace(site, "")));
  const lessons = ["line", "triangle"];
  const figureTags = Array.from(
    { length: 20 },
    (_, i) => `<pixel-step lesson="${lessons[i % 2]}" step="${i}"></pixel-step>`,
  );
  const figures = await openPost(
    page,
    site,
    `<main style="width: 720px">${figureTags.join("")}</main>`,
  );
  await figures.evaluateAll((elements) => Promise.all(elements.map((element) => element.ready)));
  await figures.first().getByRole("button", { name: "Next pixel" }).click();
  const steps = await figures.evaluateAll((elements) => elements.map((element) => element.step));
  expect(steps).toEqual(figureTags.map((_, i) => i || 1));
  expect(requestedPaths).toEqual(["my-post.html", "pixelstep.js", "lessons_2d.wasm"]);
  expect(await page.evaluate(() => calls.compile)).toBe(1);
  expect(Math.max(...(await getLiveMemorySizes(page)))).toBeLessThan(16 * 2 ** 20);
});

test("a failed download shows the fallback content and an alert, and other figures still work", async ({
  page,
  site,
}) => {
  await page.route("**/lessons_all.wasm", (route) => route.fulfill({ status: 503 }));
  const figures = await openPost(
    page,
    site,
    `<pixel-step lesson="cube"><p>A cube.</p></pixel-step>${lineFigureHtml}`,
  );
  await expect(readMember(figures.first(), "step")).rejects.toThrow("503");
  await expect(page.getByRole("alert")).toContainText("lessons_all.wasm");
  await expect(page.getByText("A cube.")).toBeVisible();
  await expect(
    figures.last().evaluate((element) => element.set({ lesson: "cube" })),
  ).rejects.toThrow("503");
  expect(await readMember(figures.last(), "step")).toBe(5);

  await page.unroute("**/lessons_all.wasm");
  expect(await readMember(figures.first(), "state")).toMatchObject({ lesson: "cube" });
});

test("a hidden or zero-size figure becomes ready, and draws once it has a size", async ({
  page,
  site,
}) => {
  const figures = await openPost(
    page,
    site,
    `<div hidden>${lineFigureHtml}</div><div style="width: 0">${lineFigureHtml}</div>`,
  );
  for (const figure of await figures.all())
    expect((await readMember(figure, "inspect")).pixel.x).toBe(6);
  await page.evaluate(() => document.querySelector("[hidden]").removeAttribute("hidden"));
  await figures.first().getByRole("button", { name: "Next pixel" }).click();
  expect(await readMember(figures.first(), "step")).toBe(6);
});

test("the element does not capture the wheel, Tab or other keys, or change the URL", async ({
  page,
  site,
}) => {
  const body = `<input id="before">${lineFigureHtml.replace("step=", 'panels="parameters" step=')}<input id="after">${createSpacer(2)}`;
  const figure = await openPost(page, site, body);
  const state = await readMember(figure, "state");
  const getNavigationState = () => page.evaluate(() => [location.href, history.length]);
  const initialNavigationState = await getNavigationState();
  await page.locator("#before").pressSequentially("+ 0");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#before")).toHaveValue("+ 0");
  for (
    let i = 0;
    i < 60 && (await page.evaluate(() => document.activeElement.id)) !== "after";
    i++
  ) {
    await page.keyboard.press("Tab");
  }
  await expect(page.locator("#after")).toBeFocused();

  for (const region of [
    page.getByRole("application"),
    page.getByRole("group", { name: "Parameters" }),
  ]) {
    await page.evaluate(() => scrollTo(0, 0));
    await page.mouse.move(...(await getCenter(region)));
    await page.mouse.wheel(0, 100);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(100);
  }
  expect(await readMember(figure, "state")).toEqual(state);
  await page.getByRole("button", { name: "Last" }).click();
  expect(await getNavigationState()).toEqual(initialNavigationState);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 } });

  test("a swipe on the viewport scrolls the page, and a swipe on a handle drags it", async ({
    page,
    site,
  }) => {
    const figure = await openPost(page, site, lineFigureHtml + createSpacer(2));
    const state = await readMember(figure, "state");
    const handle = await getCenter(page.getByRole("button", { name: "Move to" }));
    await dispatchSwipe(page, interpolatePoints(handle, [handle[0], handle[1] - 50]));
    const draggedState = await readMember(figure, "state");
    expect(draggedState.to).not.toBe(state.to);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await dispatchSwipe(page, interpolatePoints([120, 190], [120, 40], 10));
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await readMember(figure, "state")).toEqual(draggedState);
  });
});

test("the element follows the color scheme, and autoplay respects visibility and reduced motion", async ({
  page,
  site,
}) => {
  await installCallCounters(page);
  const body = `<pixel-step autoplay speed="30"></pixel-step>${createSpacer(3)}`;
  await openPost(page, site, body);
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await page.evaluate(() => scrollTo(0, 1200));
  const countFrameRequests = async () => {
    const initialCount = await page.evaluate(() => calls.requestAnimationFrame);
    await page.waitForTimeout(200);
    return (await page.evaluate(() => calls.requestAnimationFrame)) - initialCount;
  };
  await expect.poll(countFrameRequests).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(countFrameRequests).toBeGreaterThan(0);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await openPost(page, site, body);
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  const getCornerRedValue = () =>
    page
      .locator("canvas")
      .evaluate((canvas) => canvas.getContext("2d").getImageData(2, 2, 1, 1).data[0]);
  expect(await getCornerRedValue()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(getCornerRedValue).toBeLessThan(50);
});

test("every figure of the example post starts, and the links in its text update them", async ({
  page,
  site,
}) => {
  await openFigure(page, `${site}post.html`);
  await page.getByRole("link", { name: "the second" }).click();
  expect((await readMember(page.locator("#gentle"), "inspect")).variables).toMatchObject({
    x: 2,
    step_y: true,
  });
  await page.getByRole("link", { name: "beyond that edge" }).click();
  await expect(page.locator("#areas").getByRole("status")).toContainText("outside");
  const circle = page.locator("#circle");
  await circle.evaluate((element) => element.set({ step: "end" }));
  const { width, data } = await readMember(circle, "pixels");
  const radii = [];
  for (let i = 0; i < data.length / 4; i++)
    if (data[4 * i] > 0) radii.push(Math.hypot((i % width) - 16, Math.floor(i / width) - 10));
  expect(radii.length).toBeGreaterThan(40);
  expect(new Set(radii.map(Math.round))).toEqual(new Set([8]));
  const figures = await page.locator("pixel-step").all();
  expect(figures.length).toBeGreaterThanOrEqual(6);
  for (const figure of figures) {
    await figure.scrollIntoViewIfNeeded();
    expect(await readMember(figure, "stepCount")).toBeGreaterThan(0);
    await expect(figure.getByRole("alert")).toHaveCount(0);
  }
});

test("the element keeps a step set before its upgrade, and its style after adoption by a template", async ({
  page,
  site,
}) => {
  const earlyScript = '<script>document.querySelector("pixel-step").step = 4</script>';
  const figure = await openPost(
    page,
    site,
    `<pixel-step></pixel-step><template></template>${earlyScript}`,
  );
  expect((await readMember(figure, "state")).step).toBe("4");
  const box = await figure.boundingBox();
  await figure.evaluate((element) => {
    document.querySelector("template").content.append(element);
    document.body.prepend(element);
  });
  await page.getByRole("button", { name: "Next pixel" }).click();
  expect(await readMember(figure, "step")).toBe(5);
  expect(await figure.boundingBox()).toEqual(box);
});
