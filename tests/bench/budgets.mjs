// User-facing performance budgets, each measured through <pixel-step> on the built site.
import { gzipSync } from "node:zlib";
import { computeMedian } from "./timing.mjs";

/** Calls `callback` with a page of `site` that contains `body` and has not loaded pixelstep.js. */
async function withPage(browser, site, body, options, callback) {
  const page = await browser.newPage(options);
  await page.route(`${site}bench.html`, (route) =>
    route.fulfill({
      contentType: "text/html",
      body: `<!doctype html><body style="margin: 0">${body}`,
    }),
  );
  await page.goto(`${site}bench.html`);
  return callback(page).finally(() => page.close());
}

/** Runs in the page. Returns the milliseconds from the script request to the first frame. */
async function measureStartup() {
  const startTime = performance.now();
  await import("./pixelstep.js");
  await Promise.all(Array.from(document.querySelectorAll("pixel-step"), ({ ready }) => ready));
  return performance.now() - startTime;
}

const lineFigureHtml = '<pixel-step lesson="line" style="width: 720px"></pixel-step>';
const highDpiOptions = { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 };

/**
 * Returns a benchmark that runs `script(element, argument)` in a playground of 2880×1800 device
 * pixels.
 */
function createPlaygroundBenchmark(attributes, script, argument) {
  const body = `<pixel-step playground ${attributes} style="height: 100vh"></pixel-step>`;
  return (browser, site) =>
    withPage(browser, site, body, highDpiOptions, async (page) => {
      await page.evaluate(measureStartup);
      const result = await page.locator("pixel-step").evaluate(script, argument);
      return Array.isArray(result) ? computeMedian(result.slice(10)) : result;
    });
}

async function measureSteps(element, isRandomAccess) {
  const times = [];
  for (let i = 0; i < 70; i++) {
    await new Promise(requestAnimationFrame);
    const step = isRandomAccess
      ? Math.floor(((i * 0.618) % 1) * element.stepCount)
      : (element.step % element.stepCount) + 1;
    const startTime = performance.now();
    await element.set({ step });
    times.push(performance.now() - startTime);
  }
  return times;
}

async function measureDrags(element) {
  const handle = element.shadowRoot.querySelector(".handle");
  const { x, y } = handle.getBoundingClientRect();
  const dispatchPointer = (type, dx, dy) => {
    const position = { clientX: x + 22 + dx, clientY: y + 22 + dy };
    handle.dispatchEvent(
      new PointerEvent(type, { ...position, bubbles: true, isPrimary: true, buttons: 1 }),
    );
  };
  dispatchPointer("pointerdown", 0, 0);
  const times = [];
  for (let i = 0; i < 70; i++) {
    await new Promise(requestAnimationFrame);
    const [previousState, startTime] = [JSON.stringify(element.state), performance.now()];
    dispatchPointer("pointermove", 70 * Math.cos(i * 2), 70 * Math.sin(i * 2));
    if (JSON.stringify(element.state) !== previousState) times.push(performance.now() - startTime);
  }
  return times;
}

function measurePixelHistories(element) {
  return Array.from({ length: 70 }, (_, i) => {
    const startTime = performance.now();
    element.pixelHistory(250 + i * 4, 200 + ((i * 37) % 200));
    return performance.now() - startTime;
  });
}

/**
 * Returns the longest task, in ms, while a million triangles are loaded or traced. The browser
 * reports no task under 50 ms.
 */
async function measureLongestTask(element, job) {
  const gridSize = 708;
  const rows = Array.from({ length: gridSize }, (_, y) => {
    const row = Array.from({ length: gridSize }, (_, x) => {
      const vertexIndex = y * gridSize + x + 1;
      const face =
        x > 0 && y > 0
          ? `f ${vertexIndex} ${vertexIndex - 1} ${vertexIndex - gridSize - 1} ${vertexIndex - gridSize}\n`
          : "";
      return `v ${x} ${y} ${(30 * Math.sin(x / 40) * Math.cos(y / 50)).toFixed(4)}\n${face}`;
    });
    return new Blob([row.join("")]);
  });
  const file = new File(rows, "hills.obj");
  await new Promise((resolve) => setTimeout(resolve, 500));
  const durations = [50];
  const recordDurations = (list) =>
    durations.push(...list.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(recordDurations).observe({ type: "longtask" });
  await (job === "load" ? element.load(file) : element.set({ model: "knot", detail: 1e6 }));
  await new Promise((resolve) => setTimeout(resolve, 500));
  return Math.max(...durations);
}

function measureDownloadSize(browser, site) {
  return withPage(browser, site, lineFigureHtml, {}, async (page) => {
    const bodies = [];
    page.on("response", (response) => bodies.push(response.body()));
    await page.evaluate(measureStartup);
    const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body, { level: 9 }).length);
    return sizes.reduce((sum, size) => sum + size) / 1000;
  });
}

async function measureFirstFrame(browser, site) {
  const times = [];
  for (let i = 0; i < 5; i++)
    times.push(
      await withPage(browser, site, lineFigureHtml, {}, (page) => page.evaluate(measureStartup)),
    );
  return computeMedian(times);
}

function measureMemory(browser, site) {
  return withPage(browser, site, lineFigureHtml.repeat(20), highDpiOptions, async (page) => {
    await page.evaluate(() => {
      const { instantiate } = WebAssembly;
      window.memories = [];
      WebAssembly.instantiate = async (...args) => {
        const instance = await instantiate(...args);
        memories.push(Object.values(instance.exports).find((wasmExport) => wasmExport.buffer));
        return instance;
      };
    });
    await page.evaluate(measureStartup);
    return page.evaluate(() => Math.max(...memories.map(({ buffer }) => buffer.byteLength)) / 1e6);
  });
}

const createTimeBudget = (name, budget, measure) => ({ name, unit: "ms", budget, measure });
const knotAttributes = 'lesson="model" detail="100000"';

export const budgets = [
  {
    name: "download of a line embed, gzipped",
    unit: "KB",
    budget: 300,
    measure: measureDownloadSize,
  },
  createTimeBudget("script to first image", 250, measureFirstFrame),
  ...["pixels", "line", "triangle", "vectors", "cube"].map((lesson) =>
    createTimeBudget(
      `step, ${lesson}`,
      8,
      createPlaygroundBenchmark(`lesson="${lesson}"`, measureSteps, false),
    ),
  ),
  ...["pixels", "line", "triangle", "vectors"].map((lesson) =>
    createTimeBudget(
      `drag, ${lesson}`,
      8,
      createPlaygroundBenchmark(`lesson="${lesson}"`, measureDrags),
    ),
  ),
  createTimeBudget(
    "jump to a step, 100k triangles",
    16,
    createPlaygroundBenchmark(knotAttributes, measureSteps, true),
  ),
  createTimeBudget(
    "a pixel's history, 100k triangles",
    16,
    createPlaygroundBenchmark(knotAttributes, measurePixelHistories),
  ),
  { name: "memory of each of 20 embeds", unit: "MB", budget: 16, measure: measureMemory },
  createTimeBudget(
    "longest task, loading 1M triangles",
    100,
    createPlaygroundBenchmark('lesson="model"', measureLongestTask, "load"),
  ),
  createTimeBudget(
    "longest task, tracing 1M triangles",
    100,
    createPlaygroundBenchmark('lesson="rays" view="scene"', measureLongestTask, "trace"),
  ),
];
