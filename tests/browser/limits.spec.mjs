// Tests each limit at and just above its maximum, and out-of-memory handling.
import { createRenderer } from "pixelstep/engine";
import { expect, openFigure, openPost, readMember, test } from "./fixtures.mjs";

test.describe.configure({ mode: "default" });

const setParameters = (figure, changes) =>
  figure.evaluate(
    (element, changes) => element.set(changes).catch((error) => error.message),
    changes,
  );

for (const [lesson, name, atLimit, overLimit, limit] of [
  ["line", "grid", "8192x8192", "8193x8192", "8192"],
  ["line", "from", "-1000000000,-1000000000", "-1000000001,0", "1000000000"],
  ["pixels", "size", "1000000000,1000000000", "1,1000000001", "1000000000"],
  ["triangle", "a", "-16384,16384", "0,16384.5", "16384"],
  ["model", "grid", "8192x64", "64x8193", "8192"],
  ["rays", "grid", "64x8192", "8193x64", "8192"],
]) {
  test(`${lesson}: ${name} accepts ${atLimit}, and rejects ${overLimit}`, async ({
    page,
    site,
  }) => {
    const figure = await openFigure(page, `${site}embed.html#lesson=${lesson}`);
    expect(await setParameters(figure, { [name]: atLimit })).toBeUndefined();
    expect(await readMember(figure, "stepCount")).toBeGreaterThan(0);
    const message = await setParameters(figure, { [name]: overLimit });
    expect(message).toContain(overLimit);
    expect(message.replaceAll(",", "")).toContain(limit);
    expect((await readMember(figure, "state"))[name]).toBe(atLimit);
  });
}

/**
 * Loads a model of `triangleCount` triangles, padded to `minFileSize` bytes, with a texture for
 * each of `textureSizes`. Returns the alert text, or "" if there is none.
 */
function loadGeneratedModel(figure, { triangleCount = 1, minFileSize = 0, textureSizes = [] }) {
  return figure.evaluate(
    async (element, { triangleCount, minFileSize, textureSizes }) => {
      const repeatLine = (line, count) => [
        ...Array(Math.floor(count / 1e5)).fill(new Blob([line.repeat(1e5)])),
        line.repeat(count % 1e5),
      ];
      const materials = textureSizes.map((_, i) => `newmtl m${i}\nmap_Kd t${i}.pgm\n`);
      const parts = [
        textureSizes.length > 0 ? "mtllib made.mtl\n" : "",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 0.001\nv 0 0.001 0\nvt 0 0\nf 1 2 3\n",
        ...textureSizes.map((_, i) => `usemtl m${i}\nf 1/1 2/1 3/1\n`),
        ...repeatLine("f 1 4 5\n", triangleCount - 1),
      ];
      const paddingByteCount = Math.max(0, minFileSize - new Blob(parts).size);
      parts.push(...repeatLine(`#${" ".repeat(48)}\n`, Math.floor(paddingByteCount / 50)));
      parts.push("\n".repeat(paddingByteCount % 50));
      const images = textureSizes.map(
        ([width, height], i) =>
          new File([`P5 ${width} ${height} 255\n`, new Uint8Array(width * height)], `t${i}.pgm`),
      );
      const materialFiles = textureSizes.length > 0 ? [new File(materials, "made.mtl")] : [];
      await element
        .load([new File(parts, "made.obj"), ...materialFiles, ...images])
        .catch(() => {});
      return element.shadowRoot.querySelector("[role=alert]")?.textContent ?? "";
    },
    { triangleCount, minFileSize, textureSizes },
  );
}

const maxTextureSize = [8192, 8192];
for (const [limitName, atLimit, overLimit, message] of [
  ["triangles", { triangleCount: 5e6 }, { triangleCount: 5e6 + 1 }, /5,?000,?000/],
  ["bytes", { minFileSize: 500e6 }, { minFileSize: 500e6 + 1 }, /500 MB/],
  ["texture width", { textureSizes: [[8192, 1]] }, { textureSizes: [[8193, 1]] }, /8,?193.*8,?192/],
  [
    "texture pixels",
    { textureSizes: [maxTextureSize, maxTextureSize] },
    { textureSizes: [maxTextureSize, maxTextureSize, [1, 1]] },
    /megapixels, and the limit is 128/,
  ],
]) {
  test(`a model at the limit of ${limitName} opens, and one above it gives an alert`, async ({
    page,
    site,
  }) => {
    test.slow();
    const figure = await openFigure(page, `${site}embed.html#lesson=model&grid=160x120`);
    expect(await loadGeneratedModel(figure, atLimit)).toBe("");
    expect((await readMember(figure, "state")).model).toBe("file");
    expect(await loadGeneratedModel(figure, overLimit)).toMatch(message);
    expect(await readMember(figure, "stepCount")).toBeGreaterThan(0);
  });
}

/** Limits the memory of each wasm instance in `page` to 64 MB. */
async function limitMemory(page) {
  await page.addInitScript(() => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pageCount) {
      if (this.buffer.byteLength + pageCount * 65536 > 64e6) throw new RangeError("No more memory");
      return grow.call(this, pageCount);
    };
  });
}

test("a figure that runs out of memory shows an alert, and other figures still work", async ({
  page,
  site,
}) => {
  await limitMemory(page);
  const figures = await openPost(
    page,
    site,
    '<pixel-step step="3">A line.</pixel-step><pixel-step step="3"></pixel-step>',
  );
  const [oversizedFigure, otherFigure] = await figures.all();
  expect(await readMember(otherFigure, "step")).toBe(3);
  expect(await setParameters(oversizedFigure, { grid: "8192x8192" })).toMatch(/out of memory/);
  await expect(oversizedFigure.getByRole("alert")).toContainText("memory");
  await otherFigure.getByRole("button", { name: "Next pixel" }).click();
  expect(await readMember(otherFigure, "step")).toBe(4);

  // The figure restarts from its last valid state.
  expect(await readMember(oversizedFigure, "state")).toMatchObject({ grid: "32x18", step: "3" });
});

test("a model that does not fit in memory is rejected by name, and the open model stays", async ({
  page,
  site,
}) => {
  await limitMemory(page);
  const figure = await openFigure(page, `${site}embed.html#lesson=model&grid=160x120`);
  expect(await loadGeneratedModel(figure, {})).toBe("");
  const state = await readMember(figure, "state");
  const stepCount = await readMember(figure, "stepCount");
  expect(await loadGeneratedModel(figure, { triangleCount: 2e6 })).toMatch(
    /Could not open made.obj: out of memory/,
  );
  expect(await readMember(figure, "state")).toEqual(state);
  expect(await readMember(figure, "stepCount")).toBe(stepCount);
});

test("a renderer uses memory beyond 2 GB", async () => {
  const renderer = await createRenderer({ width: 8, height: 8, threads: 1 });
  const triangle = { positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0], uvs: [0, 0, 0, 0, 0, 0] };
  const data = new Uint8ClampedArray(4 * 8192 * 8192).fill(200);
  const texture = { width: 8192, height: 8192, data };
  const meshes = Array.from({ length: 9 }, () => renderer.createMesh({ ...triangle, texture }));
  renderer.drawMesh(meshes.at(-1), { shader: "unlit", filter: "nearest" });
  expect(renderer.pixels.buffer.byteLength).toBeGreaterThan(2 ** 31);
  expect(renderer.pixels[4 * (4 * 8 + 4)]).toBe(200);
  renderer.dispose();
});
