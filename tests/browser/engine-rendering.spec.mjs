// Tests the multisampling, blending, filtering and transform options of `pixelstep/engine`, in Node.
import { createRenderer } from "pixelstep/engine";
import { createKnot, createWaveTexture, knotOptions } from "../bench/scenes.mjs";
import { computeMismatchFraction } from "../bench/timing.mjs";
import { expect, test } from "./fixtures.mjs";

const size = { width: 160, height: 120 };

function getPixel(renderer, x, y) {
  const offset = 4 * (y * renderer.width + x);
  return Array.from(renderer.pixels.slice(offset, offset + 4));
}

function renderMesh(renderer, meshData, options, methodName = "drawMesh") {
  renderer.clear(0);
  renderer[methodName](renderer.createMesh(meshData), options);
  return renderer.pixels.slice();
}

test("each 2D call blends with its opacity, at any sample count", async () => {
  for (const samples of [1, 4]) {
    const renderer = await createRenderer({ width: 8, height: 8, samples });
    for (const draw of [
      () => renderer.pixel(1, 1, 0x0000ff, 0.2),
      () => renderer.rect(0, 0, 3, 3, 0x0000ff, 0.2),
      () => renderer.line(0, 0, 7, 7, 0x0000ff, 0.2),
      () => renderer.triangle(0, 0, 8, 0, 0, 8, 0x0000ff, 0.2),
      () => renderer.rects([0, 0, 3, 3], [0x0000ff], 0.2),
      () => renderer.lines([0, 0, 7, 7], [0x0000ff], 0.2),
      () => renderer.triangles([0, 0, 8, 0, 0, 8], [0x0000ff], 0.2),
    ]) {
      renderer.clear(0xff0000);
      draw();
      expect(getPixel(renderer, 1, 1)).toEqual([204, 0, 51, 255]);
      expect(getPixel(renderer, 7, 5)).toEqual([255, 0, 0, 255]);
    }
  }
});

test("multisampled triangles that share an edge leave no seam", async () => {
  const renderer = await createRenderer({ width: 8, height: 8, samples: 16 });
  renderer.triangle(0, 0, 8, 0, 0, 8, 0xffffff);
  expect(Math.abs(getPixel(renderer, 3, 4)[0] - 128)).toBeLessThanOrEqual(16);
  renderer.triangle(8, 8, 8, 0, 0, 8, 0xffffff);
  expect(new Set(renderer.pixels)).toEqual(new Set([255]));
});

test("the default filter averages a minified texture", async () => {
  const renderer = await createRenderer({ width: 7, height: 7 });
  const data = Uint8Array.from(
    { length: 4 * 64 * 64 },
    (_, i) => 255 * (((i >> 2) + (i >> 8)) & 1),
  );
  const meshData = {
    positions: [-1, -1, 0, 3, -1, 0, -1, 3, 0],
    uvs: [0, 0, 2, 0, 0, 2],
    texture: { width: 64, height: 64, data },
  };
  const options = { camera: { projection: "direct" }, shader: "unlit" };
  expect(new Set(renderMesh(renderer, meshData, options))).toEqual(new Set([128, 255]));
  expect(
    new Set(renderMesh(renderer, meshData, { ...options, filter: "bilinear" })).size,
  ).toBeGreaterThan(4);
});

test("a transform gives the image of the transformed mesh", async () => {
  const renderer = await createRenderer(size);
  const knot = createKnot(200, 40);
  // (x, y, z) goes to (0.5 y + 1, -x, 2 z), so a normal goes to (2 y, -x, 0.5 z).
  const transform = [0, -1, 0, 0, 0.5, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1];
  const mapVectors = (values, map) =>
    Array.from({ length: values.length / 3 }, (_, i) => map(values.slice(3 * i, 3 * i + 3))).flat();
  const transformedKnot = {
    ...knot,
    positions: mapVectors(knot.positions, ([x, y, z]) => [0.5 * y + 1, -x, 2 * z]),
    normals: mapVectors(knot.normals, ([x, y, z]) => [2 * y, -x, 0.5 * z]),
  };
  for (const methodName of ["drawMesh", "traceMesh"]) {
    for (const options of [
      knotOptions,
      { shader: "normals" },
      { shader: "gouraud" },
      { shader: "depth" },
    ]) {
      const actual = renderMesh(renderer, knot, { ...options, transform }, methodName);
      const expected = renderMesh(renderer, transformedKnot, options, methodName);
      expect(computeMismatchFraction(expected, new Uint8Array(expected.length))).toBeGreaterThan(
        0.05,
      );
      expect(
        computeMismatchFraction(actual, expected, 8),
        `${methodName} ${options.shader}`,
      ).toBeLessThan(0.002);
    }
  }
});

test("camera.up rolls the image", async () => {
  const renderer = await createRenderer({ width: 9, height: 9 });
  const onPositiveX = { positions: [0.5, -0.3, 0, 1.2, 0, 0, 0.5, 0.3, 0] };
  const camera = { eye: [0, 0, 1], target: [0, 0, 0], fovY: 90, up: [1, 0, 0] };
  renderMesh(renderer, onPositiveX, { camera, shader: "unlit" });
  expect([getPixel(renderer, 4, 1)[0], getPixel(renderer, 7, 4)[0]]).toEqual([204, 0]);
});

test("a loaded model with d 0.5 is blended over what it covers", async () => {
  const renderer = await createRenderer(size);
  const files = {
    "glass.obj": `mtllib glass.mtl\nv -1 -1 1\nv 1 -1 1\nv 0 1 1\nv -2 -2 0\nv 2 -2 0\nv 0 2 0
      usemtl glass\nf 1 2 3\nusemtl wall\nf 4 5 6\n`,
    "glass.mtl": "newmtl glass\nKd 0 0 1\nd 0.5\nnewmtl wall\nKd 1 0 0\n",
  };
  const mesh = await renderer.loadModel(
    Object.entries(files).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) })),
  );
  renderer.drawMesh(mesh, { shader: "unlit" });
  expect(getPixel(renderer, 80, 60)).toEqual([127, 0, 128, 255]);
});

test("threads change no byte of a multisampled, mipmapped and blended image", async () => {
  const meshData = { ...createKnot(125, 20), texture: createWaveTexture(100) };
  const images = [];
  for (const threads of [1, 3]) {
    const renderer = await createRenderer({ width: 322, height: 201, samples: 4, threads });
    const mesh = renderer.createMesh(meshData);
    renderer.drawMesh(mesh, { shader: "gouraud" });
    renderer.drawMesh(mesh, { opacity: 0.5, cull: "none", camera: { up: [1, 0, 0] } });
    images.push(renderer.pixels.slice());
    renderer.dispose();
  }
  expect(computeMismatchFraction(...images)).toBe(0);
});

test("an invalid option is named, and nothing is drawn", async () => {
  await expect(createRenderer({ ...size, samples: 3 })).rejects.toThrow(
    "samples must be 1, 2, 4, 8 or 16, not 3",
  );
  await expect(createRenderer({ width: 8192, height: 8192, samples: 4 })).rejects.toThrow(
    "at most 134217728, not 268435456",
  );
  const renderer = await createRenderer(size);
  const mesh = renderer.createMesh(createKnot(20, 5));
  const rowMajor = [1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const flattening = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
  for (const [draw, message] of [
    [() => renderer.rect(0, 0, 9, 9, 0xffffff, 128), "rect: opacity must be a number from 0 to 1"],
    [() => renderer.drawMesh(mesh, { opacity: Number.NaN }), "opacity must be a number"],
    [() => renderer.drawMesh(mesh, { transform: [1, 0, 0] }), "transform.length must be 16"],
    [() => renderer.drawMesh(mesh, { transform: rowMajor }), "must be 0, 0, 0, 1, not 5, 0, 0, 1"],
    [() => renderer.traceMesh(mesh, { transform: flattening }), "transform must be invertible"],
    [() => renderer.drawMesh(mesh, { camera: { up: [0, 0, 0] } }), "camera.up must be a direction"],
  ]) {
    expect(draw).toThrow(message);
  }
  expect(new Set(renderer.pixels)).toEqual(new Set([0, 255]));
});
