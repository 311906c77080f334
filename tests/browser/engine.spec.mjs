// Tests `pixelstep/engine` in Node and in a browser.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRenderer } from "pixelstep/engine";
import { expect, test } from "./fixtures.mjs";

/** References no outer variable, so that its source can also be evaluated in a page. */
function drawScene(renderer) {
  renderer.clear(0x102030);
  renderer.rect(-3, 2, 20, 9, 0xff0000);
  renderer.line(-1e9, -5e8, 1e9, 5e8, 0x00ff00);
  renderer.triangle(3.5, 1, 30, 9.25, 11, 22, 0x0000ff);
  renderer.pixel(1, 23, 0xffffff);
  return Array.from(renderer.pixels);
}

const toAsciiRows = (renderer) =>
  Array.from({ length: renderer.height }, (_, y) =>
    Array.from({ length: renderer.width }, (_, x) =>
      renderer.pixels[4 * (y * renderer.width + x)] ? "#" : ".",
    ).join(""),
  );

test("each call draws its pixels and no others", async () => {
  const renderer = await createRenderer({ width: 8, height: 4 });
  renderer.line(0, 0, 6, 3, 0xff0000);
  expect(toAsciiRows(renderer)).toEqual(["##......", "..##....", "....##..", "......#."]);
  renderer.clear(0);
  renderer.rect(6, -1, 9, 3, 0xff0000);
  renderer.triangle(0, 0, 0, 4, 4, 4, 0xff0000);
  for (const [x, y] of [
    [8, 2],
    [-0.5, 0],
    [0, 4],
    [5.9, 3.9],
  ])
    renderer.pixel(x, y, 0xff8040);
  expect(toAsciiRows(renderer)).toEqual(["......##", "#.....##", "##......", "###..#.."]);
  expect([...renderer.pixels.slice(4 * 29, 4 * 30)]).toEqual([0xff, 0x80, 0x40, 0xff]);
});

test("a page draws the same bytes as Node", async ({ page, site }) => {
  await page.goto(`${site}blank.html`);
  const browserPixels = await page.evaluate(`import("./engine.js").then(async (engine) =>
    (${drawScene})(await engine.createRenderer({ width: 32, height: 24 })))`);
  expect(browserPixels).toEqual(drawScene(await createRenderer({ width: 32, height: 24 })));
});

for (const [singleMethod, batchMethod, coordsPerShape, ArrayType] of [
  ["line", "lines", 4, Int32Array],
  ["rect", "rects", 4, Int32Array],
  ["triangle", "triangles", 6, Float32Array],
]) {
  test(`${batchMethod} equals ${singleMethod} called in a loop`, async () => {
    const colors = Uint32Array.from({ length: 5000 }, (_, i) => i * 3001);
    const coords = ArrayType.from(
      { length: 5000 * coordsPerShape },
      (_, i) => Math.sin(i * i) * 70 + 30,
    );
    const batchRenderer = await createRenderer({ width: 97, height: 61 });
    const loopRenderer = await createRenderer({ width: 97, height: 61 });
    batchRenderer[batchMethod](coords, colors);
    for (let i = 0; i < 5000; i++)
      loopRenderer[singleMethod](
        ...coords.slice(i * coordsPerShape, (i + 1) * coordsPerShape),
        colors[i],
      );
    expect(Buffer.from(batchRenderer.pixels).equals(Buffer.from(loopRenderer.pixels))).toBe(true);
    expect(new Set(batchRenderer.pixels).size).toBeGreaterThan(10);
  });
}

test("the reference scene encodes to the reference BMP", async () => {
  const renderer = await createRenderer({ width: 800, height: 600 });
  renderer.clear(0x202020);
  renderer.rect(100, 100, 300, 200, 0x00ff00);
  renderer.line(100, 100, 400, 300, 0xffffff);
  const file = renderer.encode("bmp");
  expect(file.length).toBe(1_920_054);
  expect(createHash("sha256").update(file).digest("hex")).toBe(
    "c54591e6ee648d8fc4f78d423066003c74b0dc3f2f45c18f000b574d1f644149",
  );
  expect(renderer.pixels.length).toBe(800 * 600 * 4);
});

test("invalid arguments are reported by name, draw nothing, and leave the renderer usable", async () => {
  await expect(createRenderer({ width: 8193, height: 1 })).rejects.toThrow(/width.*8192.*8193/);
  await expect(createRenderer()).rejects.toThrow(/width and height/);
  const renderer = await createRenderer({ width: 2, height: 1 });
  expect(() => renderer.line(0, 0, 1e9 + 1, 0, 0xffffff)).toThrow(/x1.*1000000000.*1000000001/);
  expect(() => renderer.triangle(0, 0, 9, Number.NaN, 0, 9, 0xffffff)).toThrow(/y1.*NaN/);
  expect(() => renderer.clear("red")).toThrow(/color.*"red"/);
  expect(() => renderer.rects([0, 0, 2, 1], [])).toThrow(/4 coordinates and 0 colors/);
  expect(() => renderer.lines([0, 0, 1, 0, 0, 0, 1, 0], [0xffffff, -1])).toThrow(/color 1.*-1/);
  expect(() => renderer.triangles([0, 0, 0, 9, 16385, 0], [0xffffff])).toThrow(
    /coordinate 4.*16384/,
  );
  expect(() => renderer.encode("jpeg")).toThrow(/"png" or "bmp", not "jpeg"/);
  renderer.pixel(1, 0, 0xffffff);
  expect(toAsciiRows(renderer)).toEqual([".#"]);
  renderer.dispose();
  expect(() => renderer.clear(0)).toThrow(/disposed/);
});

/** Returns a 2×2 square that faces +z, as two triangles. */
const createSquare = (z = 0, colors = undefined) => ({
  positions: [-1, -1, z, 1, -1, z, 1, 1, z, -1, 1, z],
  indices: [0, 1, 2, 0, 2, 3],
  colors,
});
const createColoredSquare = (z, color) => createSquare(z, [color, color, color, color].flat());

/** At z = 0, the view frustum spans y from -2 to 2. */
const camera = { eye: [0, 0, 2], target: [0, 0, 0], fovY: 90 };

for (const methodName of ["drawMesh", "traceMesh"]) {
  test(`${methodName} covers the projected pixels, and culls`, async () => {
    const renderer = await createRenderer({ width: 8, height: 4 });
    const mesh = renderer.createMesh(createSquare());
    renderer[methodName](mesh, { camera, cull: "front" });
    renderer[methodName](mesh, { camera: { ...camera, near: 2.5 } });
    expect(toAsciiRows(renderer).join("")).not.toContain("#");
    renderer[methodName](mesh, { camera });
    expect(toAsciiRows(renderer)).toEqual(["........", "...##...", "...##...", "........"]);
    renderer.clear(0);
    renderer[methodName](mesh, {
      camera: { ...camera, eye: [0, 0, 1], projection: "orthographic" },
    });
    expect(toAsciiRows(renderer)).toEqual(Array(4).fill("..####.."));
  });

  test(`${methodName} reports an invalid argument by name, and draws nothing`, async () => {
    const renderer = await createRenderer({ width: 2, height: 1 });
    const mesh = renderer.createMesh(createSquare());
    for (const [options, message] of [
      [{ shader: "toon" }, /shader.*phong.*"toon"/],
      [{ cull: true }, /cull.*back, front, none.*true/],
      [{ shadow: true }, /options.*"shadow"/],
      [{ camera: { eye: [0, 0] } }, /eye.length.*3.*2/],
      [{ camera: { eye: [0, 0, Number.NaN] } }, /eye\[2\].*NaN/],
      [{ camera: { eye: [1, 2, 3], target: [1, 2, 3] } }, /eye and target must differ/],
      [{ camera: { fovY: 180 } }, /fovY.*below 180/],
      [{ light: [0, 0, 0] }, /light must be a direction/],
      [null, /options must be an object/],
    ]) {
      expect(() => renderer[methodName](mesh, options)).toThrow(
        new RegExp(`^${methodName}: .*${message.source}`),
      );
    }
    expect(() => renderer[methodName](createSquare())).toThrow(
      /mesh must be from createMesh or loadModel/,
    );
    const otherRenderer = await createRenderer({ width: 2, height: 1 });
    expect(() => otherRenderer[methodName](mesh)).toThrow(/belongs to another renderer/);
    mesh.dispose();
    mesh.dispose();
    expect(() => renderer[methodName](mesh)).toThrow(/mesh was disposed/);
    renderer[methodName](renderer.createMesh({ positions: [] }));
    expect(toAsciiRows(renderer)).toEqual([".."]);
  });
}

test("traced and rasterized meshes occlude each other", async () => {
  const renderer = await createRenderer({ width: 8, height: 8 });
  const [nearMesh, farMesh] = [
    createColoredSquare(0.1, [1, 0, 0]),
    createColoredSquare(0, [0, 1, 0]),
  ].map((meshData) => renderer.createMesh(meshData));
  for (const projection of ["perspective", "orthographic"]) {
    for (const [firstMethod, secondMethod] of [
      ["drawMesh", "traceMesh"],
      ["traceMesh", "drawMesh"],
    ]) {
      for (const meshes of [
        [nearMesh, farMesh],
        [farMesh, nearMesh],
      ]) {
        const options = { camera: { ...camera, projection }, shader: "unlit" };
        renderer.clear(0);
        renderer[firstMethod](meshes[0], options);
        renderer[secondMethod](meshes[1], options);
        expect([...renderer.pixels.slice(4 * 36, 4 * 37)]).toEqual([255, 0, 0, 255]);
      }
    }
  }
});

test("createMesh computes mesh statistics, and reports an invalid array by name", async () => {
  const renderer = await createRenderer({ width: 2, height: 1 });
  expect(renderer.createMesh(createSquare(3))).toMatchObject({
    triangleCount: 2,
    area: 4,
    bounds: { min: [-1, -1, 3], max: [1, 1, 3] },
    warnings: [],
  });
  const texture = { width: 1, height: 1, data: new Uint8Array(4) };
  for (const [meshData, message] of [
    [{ positions: undefined }, /positions must be an array/],
    [{ positions: [0, 0, Number.NaN, 1, 0, 0, 1, 1, 0, 0, 1, 0] }, /positions\[2\].*NaN/],
    [{ indices: [0, 1, 4] }, /indices\[2\] is 4, but there are 4 vertices/],
    [{ indices: [0, 1, -1] }, /indices\[2\].*-1/],
    [{ normals: [0, 0, 1] }, /normals must have 12 numbers/],
    [{ texture }, /texture needs uvs/],
    [{ texture: { ...texture, width: 2 } }, /texture.data must be 8/],
  ]) {
    expect(() => renderer.createMesh({ ...createSquare(), ...meshData })).toThrow(message);
  }
});

test("castRays returns hits in object space, for near and distant origins", async () => {
  const renderer = await createRenderer({ width: 1, height: 1 });
  const mesh = renderer.createMesh(createSquare(5e6));
  const rays = [
    [0.5, -0.5, 5e6 + 3, 0, 0, -2],
    [-0.5, 0.5, 5e6 - 1, 0, 0, 1],
    [0.5, -0.5, 5e6 + 3, 0, 0, 1],
    [1e9 + 0.5, -0.5, 5e6 + 1e9, -1, 0, -1],
  ].flat();
  const { triangles, distances } = renderer.castRays(mesh, rays);
  expect([...triangles]).toEqual([0, 1, -1, 0]);
  expect([...distances]).toEqual([1.5, 1, Infinity, expect.closeTo(1e9, 3)]);
  const batchHits = renderer.castRays(mesh, Array(3000).fill(rays).flat(), { cull: "back" });
  expect([...batchHits.triangles.slice(-4)]).toEqual([0, -1, -1, 0]);

  expect(() => renderer.castRays(mesh, [0, 0, 0])).toThrow(/6 for each ray, not 3/);
  expect(() => renderer.castRays(mesh, [0, 0, 0, 1, "2", 3])).toThrow(/rays\[4\].*"2"/);
  expect(() => renderer.castRays(mesh, [...rays, 1, 1, 1, 0, 0, 0])).toThrow(
    /ray 4 must have a direction/,
  );
});

test("buildBvh accepts options, can be canceled, and rejects after disposal", async () => {
  const renderer = await createRenderer({ width: 8, height: 4 });
  const positions = Array.from({ length: 64 }, (_, i) => [i, 0, 0, i + 1, 0, 0, i, 1, 0]).flat();
  const mesh = renderer.createMesh({ positions });
  expect(await renderer.buildBvh(mesh, { method: "median", leafSize: 2 })).toEqual({
    nodes: 63,
    leaves: 32,
    depth: 5,
  });
  expect(renderer.castRays(mesh, [40.2, 0.2, 1, 0, 0, -1]).triangles[0]).toBe(40);
  await expect(renderer.buildBvh(mesh, { leafSize: 33 })).rejects.toThrow(
    /leafSize.*1 to 32, not 33/,
  );
  await expect(renderer.buildBvh(mesh, { method: "best" })).rejects.toThrow(
    /sah, median, not "best"/,
  );
  await expect(renderer.buildBvh(mesh, { signal: AbortSignal.abort("no need") })).rejects.toBe(
    "no need",
  );
  await expect(renderer.buildBvh(mesh, { onProgress: () => mesh.dispose() })).rejects.toThrow(
    /disposed/,
  );
  const secondMesh = renderer.createMesh({ positions });
  renderer.dispose();
  await expect(renderer.buildBvh(secondMesh)).rejects.toThrow(/renderer was disposed/);
  expect(() => renderer.traceMesh(secondMesh)).toThrow(/renderer was disposed/);
});

test("the documented examples run and return their documented values", async () => {
  const markdown = readFileSync(new URL("../../docs/engine.md", import.meta.url), "utf8");
  const code = Array.from(markdown.matchAll(/```js\n(.*?)```/gs), ([, block]) => block)
    .join("")
    .replace(/^import .*/gm, "")
    .replace(/^(\S.*); \/\/ → (.*)/gm, "expect($1).toEqual($2);");
  expect(code.match(/^expect/gm).length).toBeGreaterThan(8);
  const AsyncFunction = (async () => {}).constructor;
  await AsyncFunction("createRenderer", "expect", code)(createRenderer, expect);
});
