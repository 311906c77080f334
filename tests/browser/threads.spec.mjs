// Tests the multithreaded builds: identical output, use only where supported, and no idle CPU time.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { createRenderer } from "pixelstep/engine";
import { root } from "../../tools/shell.mjs";
import {
  createComparisonScenes,
  createKnot,
  generateRandomRays,
  knotOptions,
} from "../bench/scenes.mjs";
import {
  expect,
  isolationHeaders,
  openFigure,
  readMember,
  startServer,
  test,
} from "./fixtures.mjs";

const computeSha256 = (data) => createHash("sha256").update(data.slice()).digest("hex");

let isolatedServer;
test.beforeAll(async () => {
  isolatedServer = await startServer(join(root, "dist"), (response) =>
    response.setHeaders(new Map(Object.entries(isolationHeaders))),
  );
});
test.afterAll(() => isolatedServer.close());

// The widths are not multiples of four, so four-pixel groups extend past the end of a row.
for (const [width, height] of [
  [333, 250],
  [65, 700],
]) {
  test(`any number of threads gives the same bytes, at ${width}×${height}`, async () => {
    const scenes = Object.values(createComparisonScenes());
    const results = [];
    for (const threads of [1, 2, 3, 5]) {
      const renderers = {
        1: await createRenderer({ width, height, threads }),
        4: await createRenderer({ width, height, threads, samples: 4 }),
      };
      const result = scenes.map(({ meshData, options, samples = 1 }) => {
        const renderer = renderers[samples];
        expect(renderer.threads).toBe(threads);
        const mesh = renderer.createMesh(meshData);
        const renderFrame = (methodName, overrides) => {
          renderer.clear(0x102030);
          return [
            renderer[methodName](mesh, { ...options, ...overrides }),
            computeSha256(renderer.pixels),
          ];
        };
        const hits = renderer.castRays(mesh, generateRandomRays(mesh.bounds, 5000));
        return [
          renderFrame("drawMesh"),
          // Without the depth test, every pixel depends on the draw order.
          renderFrame("drawMesh", { depthTest: false, shader: "faces", cull: "none" }),
          renderFrame("traceMesh"),
          computeSha256(hits.triangles),
          computeSha256(hits.distances),
        ];
      });
      results.push(result);
      for (const renderer of Object.values(renderers)) renderer.dispose();
    }
    for (const result of results) expect(result).toEqual(results[0]);
    expect(new Set(results[0].map(([[, pixelHash]]) => pixelHash)).size).toBe(scenes.length);
  });
}

test("file decoding and encoding give the same results with and without threads", async () => {
  const bytes = new TextEncoder().encode("mtllib où.mtl\nv 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n");
  const results = [];
  for (const threads of [1, 2]) {
    const renderer = await createRenderer({ width: 90, height: 70, threads });
    const model = await renderer.loadModel([{ name: "corner.obj", bytes }]);
    // This allocation grows the memory beyond its initial size.
    await renderer.buildBvh(renderer.createMesh(createKnot(625, 80)));
    renderer.drawMesh(model);
    renderer.line(0, 0, 80, 50, 0xff0000);
    const file = renderer.encode("png");
    expect(new Blob([file]).size).toBe(file.length);
    results.push([
      model.warnings,
      computeSha256((await renderer.decodeImage(file)).data),
      computeSha256(renderer.pixels),
    ]);
    renderer.dispose();
  }
  expect(results[1]).toEqual(results[0]);
  expect(results[0][1]).toBe(results[0][2]);
});

test("in Node, workers run jobs, sleep when idle, and let the process exit", () => {
  test.skip(process.platform !== "linux", "it reads the threads' states from /proc");
  const script = `
    import { readdirSync, readFileSync } from "node:fs";
    import { setTimeout } from "node:timers/promises";
    import { createRenderer } from "pixelstep/engine";
    import { createKnot } from "./tests/bench/scenes.mjs";
    const listTasks = () => readdirSync("/proc/self/task");
    const readSchedstat = (task) => readFileSync("/proc/self/task/" + task + "/schedstat", "utf8");
    const waitUntil = async (predicate) => { while (!(await predicate())) await setTimeout(10); };
    const renderer = await createRenderer({ width: 640, height: 480, threads: 3 });
    const before = listTasks();
    const secondRenderer = await createRenderer({ width: 640, height: 480, threads: 3 });
    const workers = listTasks().filter((task) => !before.includes(task));
    const mesh = secondRenderer.createMesh(createKnot(125, 20));
    const readWorkerStats = () => workers.map(readSchedstat).join();
    const areWorkersIdle = async () => { const previous = readWorkerStats(); await setTimeout(200); return readWorkerStats() === previous; };
    await waitUntil(areWorkersIdle);
    const idleStats = readWorkerStats();
    await waitUntil(() => secondRenderer.drawMesh(mesh) && readWorkerStats() !== idleStats);
    await waitUntil(areWorkersIdle);
    secondRenderer.dispose();
    await waitUntil(() => !listTasks().some((task) => workers.includes(task)));
    console.log([workers.length, renderer.threads].join(" "));`;
  const args = ["--input-type=module", "-e", script];
  const result = spawnSync(process.execPath, args, {
    cwd: root,
    encoding: "utf8",
    timeout: 50_000,
  });
  expect(result).toMatchObject({ status: 0, stdout: "2 3\n", stderr: "" });
});

test("the command renders a model on every core", () => {
  const logWorkers = 'data:text/javascript,process.on("worker", () => console.log("worker"))';
  const outputArgs = ["--raw", "-o", test.info().outputPath("model.bmp")];
  const args = ["--import", logWorkers, "dist/cli.js", "render", "lesson=model", ...outputArgs];
  expect(spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "worker\n".repeat(Math.min(32, availableParallelism()) - 1),
  });
});

/** Draws the knot in a page at `url`, with three threads if they are available. */
async function drawInPage(page, url) {
  await page.goto(`${url}embed.html#lesson=line`);
  return page.evaluate(
    async ([meshData, options]) => {
      const { createRenderer } = await import("./engine.js");
      window.renderer = await createRenderer({ width: 201, height: 150, threads: 3 });
      renderer.drawMesh(renderer.createMesh(meshData), options);
      new ImageData(renderer.pixels.slice(), renderer.width);
      return { threads: renderer.threads, pixels: renderer.pixels.join() };
    },
    [createKnot(125, 20), knotOptions],
  );
}

test("a cross-origin isolated page uses threads, and other pages download no threaded build", async ({
  page,
  site,
}) => {
  const requestedFiles = [];
  page.on("request", (request) => requestedFiles.push(request.url().split("/").pop()));
  const singleThreadResult = await drawInPage(page, site);
  await openFigure(page, `${site}index.html#lesson=model&timing=on`);
  await expect(page.getByRole("img", { name: /no threads here/ })).toBeAttached();
  expect(singleThreadResult.threads).toBe(1);
  expect(requestedFiles).toEqual(expect.arrayContaining(["engine.wasm", "lessons_all.wasm"]));
  expect(requestedFiles.filter((file) => file.includes("threads"))).toEqual([]);

  requestedFiles.length = 0;
  expect(await drawInPage(page, isolatedServer.url)).toEqual({ ...singleThreadResult, threads: 3 });
  expect(requestedFiles).not.toContain("engine.wasm");
  expect(page.workers()).toHaveLength(2);
  await page.evaluate(() => renderer.dispose());
  await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
});

for (const state of [
  "lesson=model&grid=401x300",
  "lesson=rays&view=scene&model=teapot&grid=201x150",
]) {
  test(`the isolated playground renders identically with threads: ${state}`, async ({
    page,
    site,
  }) => {
    await page.addInitScript(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }),
    );
    const captureImages = (figure) =>
      figure.evaluate(async (element) => {
        await element.ready;
        const canvas = element.shadowRoot.querySelector("canvas");
        return [element.pixels().data.join(), canvas.toDataURL()];
      });
    const [pixels, canvasDataUrl] = await captureImages(
      await openFigure(page, `${site}index.html#${state}`),
    );
    const figure = await openFigure(page, `${isolatedServer.url}index.html#${state}`);
    expect((await captureImages(figure)).map((text) => computeSha256(text))).toEqual(
      [pixels, canvasDataUrl].map((text) => computeSha256(text)),
    );

    await figure.evaluate((element) => element.set({ timing: "on" }));
    await expect(page.getByRole("img", { name: /on 3 threads/ })).toBeAttached();
    expect(computeSha256((await captureImages(figure))[0])).toBe(computeSha256(pixels));
    await figure.evaluate((element) => element.set({ method: "simd" }));
    await expect(page.getByRole("img", { name: /threads/ })).toHaveCount(0);
    expect(computeSha256((await captureImages(figure))[0])).toBe(computeSha256(pixels));
    expect(await readMember(figure, "stepCount")).toBeGreaterThan(0);
    expect(await figure.evaluate(async (element) => (await element.toBlob()).size)).toBeGreaterThan(
      0,
    );

    await figure.evaluate((element) => element.remove());
    await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
  });
}
