// Shared fixtures: a static file server, and a check that fails a test on any uncaught page error.
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import lessons from "#lessons.json" with { type: "json" };
import { root } from "../../tools/shell.mjs";

export { expect };

export const lessonNames = lessons.map(({ name }) => name);

/** The cross-origin isolation headers, which a page needs to use threads. */
export const isolationHeaders = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

let currentPost;

/**
 * Serves `directory` under /blog/pixelstep/, with no extra headers unless `setHeaders` adds them.
 */
export async function startServer(directory, setHeaders) {
  const serveFile = sirv(directory, { dev: true, setHeaders });
  const server = createServer((request, response) => {
    const path = request.url.match(/^\/blog\/pixelstep(\/.*)/)?.[1];
    if (path === "/blank.html") {
      response.setHeader("Content-Type", "text/html");
      response.end("<!doctype html><title>Blank</title>");
    } else if (path === "/my-post.html") {
      response
        .writeHead(200, { "Content-Type": "text/html", ...currentPost.headers })
        .end(currentPost.html);
    } else if (path) {
      serveFile(Object.assign(request, { url: path }), response);
    } else {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/blog/pixelstep/`, close };
}

export const test = base.extend({
  /** The URL at which dist/ is served. */
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
    async ({}, use) => {
      const { url, close } = await startServer(join(root, "dist"));
      await use(url);
      close();
    },
    { scope: "worker" },
  ],

  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Navigates to `url` and returns the page's first <pixel-step> once it is ready. */
export async function openFigure(page, url) {
  await page.goto(url);
  const figure = page.locator("pixel-step").first();
  await figure.evaluate((element) => element.ready);
  return figure;
}

/** Opens a page with `body` and the element's script, served from the origin of `site`. */
export async function openPost(page, site, body, { headers, script = "pixelstep.js" } = {}) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>A post</title>
    <meta name="viewport" content="width=device-width">
    <script type="module" src="${script}"></script>${body}`;
  currentPost = { html, headers };
  await page.goto(`${site}my-post.html`);
  return page.locator("pixel-step");
}

/** Returns the property `member` of `figure`, or calls that method, once `figure` is ready. */
export function readMember(figure, member) {
  return figure.evaluate(async (element, member) => {
    await element.ready;
    return typeof element[member] === "function" ? element[member]() : element[member];
  }, member);
}

/** Counts canvas, timer and WebAssembly calls, which cost CPU time, in `window.calls`. */
export function installCallCounters(page) {
  return page.addInitScript(() => {
    window.calls = { contexts: [], memories: [] };
    const wrapWithCounter = (owner, name, onCall) => {
      const original = owner[name];
      calls[name] = 0;
      owner[name] = function (...args) {
        calls[name]++;
        const result = original.apply(this, args);
        onCall?.(args, result);
        return result;
      };
    };
    wrapWithCounter(HTMLCanvasElement.prototype, "getContext", ([contextType]) =>
      calls.contexts.push(contextType),
    );
    wrapWithCounter(OffscreenCanvas.prototype, "getContext", ([contextType]) =>
      calls.contexts.push(contextType),
    );
    for (const name of ["putImageData", "getImageData"])
      wrapWithCounter(CanvasRenderingContext2D.prototype, name);
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"])
      wrapWithCounter(window, name);
    wrapWithCounter(WebAssembly, "compile");
    wrapWithCounter(WebAssembly, "instantiate", async (_, instance) => {
      const wasmExports = Object.values((await instance).exports);
      calls.memories.push(
        new WeakRef(wasmExports.find((wasmExport) => wasmExport instanceof WebAssembly.Memory)),
      );
    });
  });
}

/** Returns the size of each wasm memory that is still reachable. Needs `installCallCounters`. */
export async function getLiveMemorySizes(page) {
  await page.requestGC();
  return page.evaluate(() =>
    calls.memories.flatMap((memory) => memory.deref()?.buffer.byteLength ?? []),
  );
}

/** Runs in a page. Returns each lesson's step count and the hash of its pixels. */
export async function hashLessons(names) {
  const figure = document.querySelector("pixel-step");
  const hashes = {};
  for (const lesson of names) {
    await figure.open(`lesson=${lesson}`);
    const hash = await crypto.subtle.digest("SHA-256", figure.pixels().data);
    hashes[lesson] = [figure.stepCount, ...new Uint32Array(hash)].join();
  }
  return hashes;
}

/** Returns axe's accessibility violations on `page`. */
export async function findViolations(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
  const { violations } = await page.evaluate(() => axe.run());
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Dispatches a single-touch gesture through `points`, each [x, y]. */
export async function dispatchSwipe(page, points) {
  const session = await page.context().newCDPSession(page);
  for (const [index, [x, y]] of points.entries()) {
    const type = index === 0 ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function getCenter(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Returns `segmentCount` + 1 evenly spaced points from `from` to `to`. */
export function interpolatePoints(from, to, segmentCount = 6) {
  return Array.from({ length: segmentCount + 1 }, (_, i) =>
    from.map((start, axis) => start + ((to[axis] - start) * i) / segmentCount),
  );
}
