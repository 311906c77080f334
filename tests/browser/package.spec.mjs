// Tests the package as published: packed, then installed outside the checkout.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite8 from "vite";
import * as vite7 from "vite-7";
import webpack from "webpack";
import { root } from "../../tools/shell.mjs";
import {
  expect,
  isolationHeaders,
  openFigure,
  openPost,
  readMember,
  startServer,
  test,
} from "./fixtures.mjs";

test.describe.configure({ mode: "default" });

let projectDirectory;
const resolveProjectPath = (...path) => join(projectDirectory, ...path);
const runCommand = (program, ...args) =>
  spawnSync(program, args, { cwd: projectDirectory, encoding: "utf8" });
const runPixelstep = (...args) =>
  runCommand(resolveProjectPath("node_modules/.bin/pixelstep"), ...args);

test.beforeAll(() => {
  projectDirectory = mkdtempSync(join(tmpdir(), "pixelstep-blog-"));
  // Packed from a copy with no scripts, because `prepare` would rebuild dist/ under the other tests.
  const { scripts, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  mkdirSync(resolveProjectPath("copy/build"), { recursive: true });
  execFileSync("cp", ["-r", join(root, "dist"), resolveProjectPath("copy")]);
  execFileSync("cp", ["-r", join(root, "build/modules"), resolveProjectPath("copy/build")]);
  writeFileSync(resolveProjectPath("copy/package.json"), JSON.stringify(manifest));
  writeFileSync(resolveProjectPath("package.json"), '{ "type": "module" }');
  const tarball = runCommand("npm", "pack", "./copy").stdout.trim();
  expect(
    runCommand("npm", "install", "--prefer-offline", "--no-audit", `./${tarball}`).status,
  ).toBe(0);
  rmSync(resolveProjectPath("copy"), { recursive: true });
});
test.afterAll(() => rmSync(projectDirectory, { recursive: true }));

test("the command serves the playground", async ({ page }) => {
  const server = spawn(resolveProjectPath("node_modules/.bin/pixelstep"), ["--port", "0"]);
  const [output] = await once(server.stdout, "data");
  const figure = await openFigure(
    page,
    `${String(output).match(/http:\/\/127\.0\.0\.1:\d+\//)[0]}#lesson=line`,
  );
  await page.getByRole("button", { name: "First" }).click();
  expect(await readMember(figure, "step")).toBe(0);
  server.kill();
});

test("render writes the same bytes as the element", async ({ page, site }) => {
  const link = `${site}index.html#lesson=line&to=20,9&step=5`;
  const figure = await openFigure(page, link);
  for (const [format, raw] of [
    ["png", false],
    ["bmp", true],
    ["gif", true],
  ]) {
    const { status, stderr } = runPixelstep(
      "render",
      link,
      "-o",
      `out.${format}`,
      ...(raw ? ["--raw"] : []),
    );
    expect([status, stderr]).toEqual([0, ""]);
    const bytes = await figure.evaluate(
      async (element, [type, raw]) =>
        new Uint8Array(await (await element.toBlob(type, { raw })).arrayBuffer()),
      [`image/${format}`, raw],
    );
    const computeSha256 = (data) => createHash("sha256").update(data).digest("hex");
    expect(computeSha256(readFileSync(resolveProjectPath(`out.${format}`)))).toBe(
      computeSha256(bytes),
    );
  }
});

test("the CSV has a column for a variable that first appears in a late step", () => {
  // The first few thousand steps are outside the triangle, and have no color.
  const state = "lesson=triangle&grid=3000x3&a=2900,1.4&b=0,3&c=3000,3&sample=center";
  expect(runPixelstep("render", state, "-o", "steps.csv").status).toBe(0);
  const text = readFileSync(resolveProjectPath("steps.csv"), "utf8").replace(/"[^"]*"/g, "text");
  const [header, ...rows] = text
    .trim()
    .split("\r\n")
    .map((row) => row.split(","));
  expect(rows.map(([step]) => Number(step))).toEqual(Array.from({ length: 6000 }, (_, i) => i + 1));
  expect(new Set(rows.map((row) => row.length))).toEqual(new Set([header.length]));
  const colors = rows.map((row) => row[header.indexOf("color")]);
  expect(colors.findIndex((color) => color.startsWith("#"))).toBeGreaterThan(2000);
});

test("invalid input reports its cause, exits 2, and does not modify the existing output file", () => {
  expect(runPixelstep("--help").stdout).toContain("pixelstep render");
  writeFileSync(resolveProjectPath("kept.png"), "old");
  writeFileSync(resolveProjectPath("broken.obj"), "v 0 0 0\nf 1 2 3\n");
  const initialFiles = readdirSync(projectDirectory);
  for (const [args, expectedMessage] of [
    [["render", "to=1", "-o", "kept.png"], /"to" must be/],
    [["render", "lesson=lines", "-o", "kept.png"], /line.*triangle.*"lines"/],
    [["render", "step=1", "-o", "kept.jpg"], /\.png/],
    [["render", "step=1"], /-o/],
    [["render", "step=1", "--size", "big", "-o", "kept.png"], /--size.*"big"/],
    [["render", "step=1", "--colour", "-o", "kept.png"], /--colour/],
    [["render", "step=1", "absent.obj", "-o", "kept.png"], /absent\.obj/],
    [["render", "step=1", "broken.obj", "-o", "kept.png"], /broken\.obj.*line 2/],
    [["draw"], /"draw"/],
  ]) {
    expect(runPixelstep(...args), args.join(" ")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(expectedMessage),
    });
  }
  expect(runPixelstep("render", "step=1", "-o", "absent/a.png")).toMatchObject({ status: 1 });
  expect(readdirSync(projectDirectory)).toEqual(initialFiles);
  expect(readFileSync(resolveProjectPath("kept.png"), "utf8")).toBe("old");
});

test("site copies working files, and does not overwrite an existing page", async ({ page }) => {
  mkdirSync(resolveProjectPath("public"));
  writeFileSync(resolveProjectPath("public/index.html"), "mine");
  expect(runPixelstep("site", "public")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("index.html"),
  });
  expect(readFileSync(resolveProjectPath("public/index.html"), "utf8")).toBe("mine");
  for (const _ of ["first", "again"]) expect(runPixelstep("site", "public/figures").status).toBe(0);
  const { url, close } = await startServer(resolveProjectPath("public"));
  const figure = await openFigure(page, `${url}figures/embed.html#lesson=cube`);
  expect(await readMember(figure, "stepCount")).toBeGreaterThan(0);
  close();
});

test("the package can be imported in Node, and its type declarations check", () => {
  const script = `import { PixelStepElement } from "pixelstep"; import { createRenderer } from "pixelstep/engine";
    console.log(typeof PixelStepElement, String((await createRenderer({ width: 2, height: 3 })).pixels.length));`;
  expect(runCommand(process.execPath, "--input-type=module", "-e", script).stdout).toBe(
    "function 24\n",
  );

  writeFileSync(
    resolveProjectPath("use.ts"),
    `import "pixelstep"; import { createRenderer } from "pixelstep/engine";
    export const step: number = document.createElement("pixel-step").stepCount;
    // @ts-expect-error
    (await createRenderer({ width: 1, height: 1 })).line("0");`,
  );
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  expect(runCommand(join(root, "node_modules/.bin/tsc"), ...options, "use.ts")).toMatchObject({
    status: 0,
    stdout: "",
  });
});

/** Writes an application that uses the element and the engine. */
function writeApplication() {
  writeFileSync(
    resolveProjectPath("index.html"),
    '<script type="module" src="main.js"></script><pixel-step step="4"></pixel-step>',
  );
  writeFileSync(
    resolveProjectPath("main.js"),
    `import "pixelstep"; import { createRenderer } from "pixelstep/engine";
    window.createRenderer = createRenderer;`,
  );
}

/** Checks each file that is loaded on demand: the three modules, their threads and the export. */
async function checkApplication(page, url) {
  const workerUrls = [];
  page.on("worker", (worker) => workerUrls.push(worker.url()));
  await page.goto(url);
  await page.waitForFunction(() => window.createRenderer);
  const figure = page.locator("pixel-step");
  expect(await readMember(figure, "step")).toBe(4);
  const renderers = await page.evaluate(() =>
    Promise.all(
      [1, 2].map(async (threads) => {
        const renderer = await createRenderer({ width: 2, height: 3, threads });
        return [renderer.threads, renderer.pixels.length];
      }),
    ),
  );
  expect(renderers).toEqual([
    [1, 24],
    [2, 24],
  ]);
  const signature = await figure.evaluate(async (element) => {
    await element.set({ lesson: "cube" });
    return (await element.toBlob("image/gif", { lastStep: 1 })).slice(0, 6).text();
  });
  expect(signature).toBe("GIF89a");
  expect(workerUrls.length).toBeGreaterThanOrEqual(2);
}

async function checkBuiltApplication(page, directory) {
  const scripts = readdirSync(directory, { recursive: true }).filter((file) =>
    file.endsWith(".js"),
  );
  const containsDiskPath = (file) =>
    readFileSync(join(directory, file), "utf8").includes(projectDirectory);
  expect(scripts.filter(containsDiskPath)).toEqual([]);
  const server = await startServer(directory, (response) =>
    response.setHeaders(new Map(Object.entries(isolationHeaders))),
  );
  await checkApplication(page, server.url);
  server.close();
}

for (const vite of [vite7, vite8]) {
  test(`the package works with Vite ${vite.version.split(".")[0]}, in development and production`, async ({
    page,
  }) => {
    test.slow();
    writeApplication();
    const config = { root: projectDirectory, base: "./", logLevel: "error", publicDir: false };
    // Vite reads its mode from this variable, and a build leaves it set.
    delete process.env.NODE_ENV;
    const devServer = await vite.createServer({
      ...config,
      server: { host: "127.0.0.1", port: 0, headers: isolationHeaders },
    });
    await devServer.listen();
    await checkApplication(page, devServer.resolvedUrls.local[0]);
    await page.goto("about:blank");
    await devServer.close();
    delete process.env.NODE_ENV;
    await vite.build(config);
    delete process.env.NODE_ENV;
    await checkBuiltApplication(page, resolveProjectPath("dist"));
  });
}

for (const mode of ["development", "production"]) {
  test(`the package works with webpack 5 in ${mode} mode, without warnings`, async ({ page }) => {
    test.slow();
    writeApplication();
    const path = resolveProjectPath(`webpack-${mode}`);
    const config = {
      mode,
      context: projectDirectory,
      entry: "./main.js",
      output: { path },
      performance: false,
    };
    const stats = await promisify(webpack)(config);
    expect(stats.toJson("errors-warnings")).toMatchObject({ errors: [], warnings: [] });
    writeFileSync(
      join(path, "index.html"),
      '<script defer src="main.js"></script><pixel-step step="4"></pixel-step>',
    );
    await checkBuiltApplication(page, path);
  });
}

test("React sets, changes and unsets the step", async ({ page }) => {
  const outdir = resolveProjectPath("react");
  await esbuild.build({
    stdin: {
      contents: `import { createRoot } from "react-dom/client"; import { flushSync } from "react-dom";
        const root = createRoot(document.querySelector("main"));
        window.renderStep = (step) => flushSync(() => root.render(<pixel-step from="0,0" to="6,3" step={step} />));`,
      loader: "jsx",
      resolveDir: root,
    },
    jsx: "automatic",
    bundle: true,
    outdir,
  });
  expect(runPixelstep("site", outdir).status).toBe(0);
  const { url, close } = await startServer(outdir);
  const figure = await openPost(page, url, '<main></main><script src="stdin.js"></script>');
  for (const [step, expectedStep] of [
    [undefined, 7],
    [3, 3],
    [undefined, 7],
    [0, 0],
    [null, 7],
  ]) {
    await page.evaluate((step) => renderStep(step), step);
    expect(await readMember(figure, "step")).toBe(expectedStep);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  close();
});
