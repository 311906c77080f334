// Loads real files through `pixelstep/engine` and compares them with an independent reader's
// values. The cases in tests/models always run. PIXELSTEP_MODELS may name a larger directory with
// its own expected.json.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createRenderer } from "pixelstep/engine";
import { root } from "../../tools/shell.mjs";
import { expect, test } from "./fixtures.mjs";

const modelsDirectory = join(root, "tests/models");
const readNamedFile = (path) => ({ name: basename(path), bytes: readFileSync(path) });

/** Reads the OBJ file at `path` and every non-OBJ file in the same directory. */
function readModelWithAssets(path) {
  const assetNames = readdirSync(dirname(path)).filter((name) => !name.endsWith(".obj"));
  return [path, ...assetNames.map((name) => join(dirname(path), name))].map(readNamedFile);
}

async function checkModel(renderer, path, expected) {
  const modelPromise = renderer.loadModel(readModelWithAssets(path));
  if (path.includes("UTF16"))
    return expect(modelPromise).rejects.toThrow(`${basename(path)} is UTF-16`);
  const model = await modelPromise;
  const [min, max] = [expected.bbox.min, expected.bbox.max].map((corner) =>
    corner.map((value) => expect.closeTo(value, 6)),
  );
  expect(model).toMatchObject({
    triangleCount: expected.triangles,
    segmentCount: expected.line_segments ?? 0,
    pointCount: expected.points ?? 0,
    bounds: { min, max },
  });
  if (expected.area !== null) expect(model.area / expected.area).toBeCloseTo(1, 5);
  expect(model.textures).toEqual(expect.arrayContaining(expected.diffuse_textures ?? []));
  model.dispose();
}

async function checkImage(renderer, path, expected) {
  const { width, height, data } = await renderer.decodeImage(readFileSync(path));
  expect([width, height]).toEqual([expected.width, expected.height]);
  const rgb = Buffer.from(data.filter((_, i) => i % 4 !== 3));
  const sums = [0, 0, 0];
  for (let i = 0; i < rgb.length; i++) sums[i % 3] += rgb[i];
  // JPEG decoders round differently, so those files have no hash.
  const means = sums.map((sum) => sum / width / height);
  expect(means).toEqual(expected.mean_rgb.map((mean) => expect.closeTo(mean, 0)));
  if (!expected.rgb8_sha256) return;
  expect(createHash("sha256").update(rgb).digest("hex")).toBe(expected.rgb8_sha256);
}

for (const [title, directory] of [
  ["the project's", modelsDirectory],
  ["third-party", process.env.PIXELSTEP_MODELS],
]) {
  test(`${title} models and images give their expected values`, async () => {
    test.skip(!directory, "PIXELSTEP_MODELS is not set");
    const { obj, images } = JSON.parse(readFileSync(join(directory, "expected.json"), "utf8"));
    const renderer = await createRenderer({ width: 1, height: 1 });
    for (const [checkFile, files] of [
      [checkModel, obj],
      [checkImage, images],
    ]) {
      for (const [name, expected] of Object.entries(files)) {
        await test.step(name, () => checkFile(renderer, join(directory, name), expected));
      }
    }
  });
}

/** Renders the model `name` from +z and returns its colors at `points` on the plane z = 0. */
async function sampleColors(name, points) {
  const renderer = await createRenderer({ width: 400, height: 400 });
  const model = await renderer.loadModel(readModelWithAssets(join(modelsDirectory, "cases", name)));
  const camera = { eye: [0, 0, 10], target: [0, 0, 0], fovY: 90 };
  renderer.clear(0);
  renderer.drawMesh(model, { camera, shader: "unlit", cull: "none", filter: "nearest" });
  return points.map(([x, y]) => {
    const byteOffset = 4 * (Math.floor(200 - 20 * y) * 400 + Math.floor(200 + 20 * x));
    return Buffer.from(renderer.pixels.slice(byteOffset, byteOffset + 3)).toString("hex");
  });
}

test("the test models render with the expected colors", async () => {
  const tileColors = ["ff0000", "00ff00", "0000ff", "ffffff"];
  const getTileCenters = (left, size) =>
    [0, 1, 2, 3].map((i) => [left + size * (i % 2 ? 0.75 : 0.25), size * (i < 2 ? 0.75 : 0.25)]);
  expect(await sampleColors("tga_origin.obj", getTileCenters(0, 1))).toEqual(tileColors);
  expect(await sampleColors("tga_origin.obj", getTileCenters(2, 1))).toEqual(tileColors);
  expect(await sampleColors("texture_options.obj", getTileCenters(0.5, 0.5))).toEqual(tileColors);
  const gapAndFacePoints = [
    [2.5, 2.5],
    [8, 1],
    [0.5, 2.5],
    [8, 4],
  ];
  expect(await sampleColors("concave_faces.obj", gapAndFacePoints)).toEqual([
    "000000",
    "000000",
    "cccccc",
    "cccccc",
  ]);
});
