// Benchmarks mesh rasterization against SwiftShader, and OBJ loading against three.js.
import { createRenderer } from "/dist/engine.js";
import { fetchModelBytes, getFaceVertices } from "./model.mjs";
import { createInstancedScene, createKnot, createScene, knotOptions } from "./scenes.mjs";
import { computeMismatchFraction, height, measureAlternating, width } from "./timing.mjs";
import { createWebglScene } from "./webgl.mjs";

export async function benchmarkDraw(sceneName) {
  const scene = await createScene(sceneName);
  const { meshData, options, samples } = scene;
  const renderer = await createRenderer({ width, height, samples });
  const mesh = renderer.createMesh(meshData);
  const peer = createWebglScene(width, height, scene);
  const drawFrame = () => {
    renderer.clear(0);
    renderer.drawMesh(mesh, options);
  };
  const times = await measureAlternating({ candidate: drawFrame, baseline: peer.draw });
  const fraction = computeMismatchFraction(renderer.pixels, peer.readPixels(), 8);
  return { ...times, differing: fraction, agree: fraction < 0.001 };
}

/** Benchmarks `shader` against the default shader, on the textured knot. */
export async function benchmarkShader(shader) {
  const { meshData, options } = await createScene("knot5k");
  const renderer = await createRenderer({ width, height });
  const mesh = renderer.createMesh(meshData);
  const createFrameCallback = (shader) => () => {
    renderer.clear(0);
    renderer.drawMesh(mesh, { ...options, shader });
  };
  return {
    ...(await measureAlternating({
      candidate: createFrameCallback(shader),
      baseline: createFrameCallback("phong"),
    })),
    agree: null,
  };
}

/** Benchmarks 10,000 draw calls of a small mesh against one call of the merged mesh. */
export async function benchmarkSmallDraws() {
  const renderer = await createRenderer({ width, height });
  const { meshData, transforms, mergedMeshData, options } = createInstancedScene();
  const [mesh, mergedMesh] = [meshData, mergedMeshData].map((data) => renderer.createMesh(data));
  const variants = {
    candidate() {
      renderer.clear(0);
      for (const transform of transforms) renderer.drawMesh(mesh, { ...options, transform });
    },
    baseline() {
      renderer.clear(0);
      renderer.drawMesh(mergedMesh, options);
    },
  };
  const times = await measureAlternating(variants);
  const mergedPixels = renderer.pixels.slice();
  variants.candidate();
  const fraction = computeMismatchFraction(renderer.pixels, mergedPixels, 8);
  return { ...times, differing: fraction, agree: fraction < 0.001 };
}

/** Serializes a mesh as Blender does: six decimals, and all three indices for every face vertex. */
function serializeObj({ positions, normals, uvs, indices }) {
  const lines = [];
  const appendRecords = (keyword, values, componentCount, formatValue) => {
    for (let i = 0; i < values.length; i += componentCount) {
      lines.push(
        `${keyword} ${Array.from(values.subarray(i, i + componentCount), formatValue).join(" ")}\n`,
      );
    }
  };
  appendRecords("v", positions, 3, (value) => value.toFixed(6));
  appendRecords("vt", uvs, 2, (value) => value.toFixed(6));
  appendRecords("vn", normals, 3, (value) => value.toFixed(4));
  appendRecords("f", indices, 3, (index) => `${index + 1}/${index + 1}/${index + 1}`);
  return lines.join("");
}

/** The peer receives decoded text, so its time excludes UTF-8 decoding. */
async function benchmarkLoad(bytes, options) {
  const { OBJLoader } = await import("three/addons/loaders/OBJLoader.js");
  const text = new TextDecoder().decode(bytes);
  const renderer = await createRenderer({ width, height });
  let model;
  let group;
  const times = await measureAlternating({
    async candidate() {
      model?.dispose();
      model = await renderer.loadModel([{ name: "model.obj", bytes }]);
    },
    baseline() {
      group = new OBJLoader().parse(text);
    },
  });

  const peerMesh = renderer.createMesh(getFaceVertices(group));
  const images = [model, peerMesh].map((mesh) => {
    renderer.clear(0);
    renderer.drawMesh(mesh, options);
    return renderer.pixels.slice();
  });
  const fraction = computeMismatchFraction(...images, 8);
  const agree = fraction < 0.001 && peerMesh.triangleCount === model.triangleCount;
  return { ...times, differing: fraction, agree };
}

/** Loads an OBJ file of 100 MB. */
export const benchmarkKnotLoad = () =>
  benchmarkLoad(new TextEncoder().encode(serializeObj(createKnot(1900, 250))), knotOptions);

/** Compares only depth, because the two loaders generate missing normals differently. */
export const benchmarkUserModelLoad = async () =>
  benchmarkLoad(await fetchModelBytes(), { shader: "depth", cull: "none" });
