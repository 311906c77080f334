// Tests that `pixelstep render` applies every input or rejects it, and reports every failure.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRenderer } from "pixelstep/engine";
import { root } from "../../tools/shell.mjs";
import { expect, test } from "./fixtures.mjs";

const getSamplePath = (name) => join(root, "tests/models/materials", name);

/** Runs `pixelstep render`, and adds the output file's path to the result. */
function runRender(args, { outputName = "out.png", nodeArgs = [] } = {}) {
  const outputPath = test.info().outputPath(outputName);
  const command = [...nodeArgs, join(root, "dist/cli.js"), "render", ...args, "-o", outputPath];
  return { ...spawnSync(process.execPath, command, { encoding: "utf8" }), outputPath };
}

/** Renders a raw image, and returns the number of pixels of each color, keyed by "r,g,b". */
async function countColors(...args) {
  const { status, stderr, outputPath } = runRender([...args, "--raw"]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const renderer = await createRenderer({ width: 1, height: 1 });
  const { data } = await renderer.decodeImage(readFileSync(outputPath));
  renderer.dispose();
  const counts = {};
  for (let i = 0; i < data.length; i += 4) {
    const color = data.subarray(i, i + 3).join();
    counts[color] = (counts[color] ?? 0) + 1;
  }
  return counts;
}

test("a raw image with show=difference marks the pixels that differ", async () => {
  // The steep line has 9 pixels. The mistake draws a diagonal of 3, of which only the first is right.
  const state = "lesson=line&grid=10x10&from=0,0&to=2,8&mistake=x-always&step=end";
  const wrongCounts = await countColors(`${state}&show=wrong`);
  const differenceCounts = await countColors(`${state}&show=difference`);
  expect(wrongCounts["0,0,0"]).toBe(100 - 3);
  expect(differenceCounts["0,0,0"]).toBe(100 - 9 - 2);
});

test("an input that does not apply is an error, and no file is written", () => {
  const model = getSamplePath("illum_one.obj");
  for (const [args, message, outputName] of [
    [["lesson=line", model], "illum_one.obj does not apply: the line lesson takes no model"],
    [["lesson=model&model=cube", model], "illum_one.obj does not apply: the state has model=cube"],
    [["lesson=model", getSamplePath("disc.png")], "the model lesson takes no image"],
    [["lesson=rays&view=sphere", model], "does not apply: the state has view=sphere"],
    [["lesson=model&model=file"], "pass the model file as an argument"],
    [["lesson=model&grid=8192x8192&samples=4"], "samples=4 with grid=8192x8192 exceeds the limit"],
    [["lesson=line", "--raw"], "apply only to an image", "out.csv"],
  ]) {
    const { status, stderr, outputPath } = runRender(args, { outputName });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(outputPath)).toBe(false);
  }
});

test("an image that is passed with an OBJ file becomes its texture", async () => {
  const imagePath = test.info().outputPath("yellow.ppm");
  writeFileSync(imagePath, "P3 1 1 1 1 1 0");
  const state = "lesson=model&grid=40x30&shader=unlit";
  const counts = await countColors(state, getSamplePath("cutout.obj"), imagePath);
  expect(Object.keys(counts).sort()).toEqual(["0,0,0", "255,0,0", "255,255,0"]);
});

test("a dark model gets a light background, unless the state describes that model", async () => {
  const modelPath = test.info().outputPath("black.obj");
  writeFileSync(modelPath, "v 0 0 0 .1 .1 .1\nv 1 0 0 .1 .1 .1\nv 0 1 0 .1 .1 .1\nf 1 2 3\n");
  for (const [state, expectedColor] of [
    ["lesson=model", "180,186,196"],
    ["lesson=rays&view=scene&floor=off", "180,186,196"],
    ["lesson=model&background=10,20,30", "10,20,30"],
    ["lesson=model&model=file", "0,0,0"],
  ]) {
    const counts = await countColors(`${state}&grid=40x30`, modelPath);
    expect(counts[expectedColor], state).toBeGreaterThan((40 * 30) / 2);
  }
});

test("running out of memory while encoding is an error, and no file is written", () => {
  // The framebuffer takes 67 MB, and so does its BMP file.
  const preloadPath = test.info().outputPath("limit-memory.mjs");
  writeFileSync(
    preloadPath,
    `const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pageCount) {
      if (this.buffer.byteLength + pageCount * 65536 > 100e6) throw new RangeError();
      return grow.call(this, pageCount);
    };`,
  );
  const { status, stderr, outputPath } = runRender(["lesson=line&grid=4096x4096", "--raw"], {
    outputName: "out.bmp",
    nodeArgs: ["--import", preloadPath],
  });
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^pixelstep: out of memory/),
  });
  expect(existsSync(outputPath)).toBe(false);
});
