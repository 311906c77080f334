// The benchmark rows. `entryPoint` names a module in this directory and its export, which is called
// in a new page with `args`. `target` is the minimum ratio of the peer's time to the engine's.

const createRow = (name, peer, target, entryPoint, ...args) => ({
  name,
  peer,
  target,
  entryPoint,
  args,
});

const createShapesRow = (name, target, entryPoint) =>
  createRow(name, "CanvasKit", target, `shapes-2d.${entryPoint}`);
const createDrawRow = (name, target, ...args) =>
  createRow(name, "SwiftShader", target, "meshes.benchmarkDraw", ...args);
const createRaysRow = (name, target, entryPoint, scene) =>
  createRow(name, "three-mesh-bvh", target, `rays.${entryPoint}`, scene);
const createThreadsRow = (name, target, entryPoint, scene) => ({
  ...createRow(`two threads, ${name}`, "one thread", target, `threads.${entryPoint}`, scene),
  cores: 2,
});

export const defaultRows = [
  createDrawRow("200 large triangles", 12, "large"),
  createDrawRow("5k knot, textured", 3, "knot5k"),
  { ...createDrawRow("5k knot at 3840x2160", 3, "knot5k"), size: "3840x2160" },
  createDrawRow("5k knot, trilinear", 3, "knot5kTrilinear"),
  createDrawRow("5k knot, 4 samples", 3, "knot5kMultisampled"),
  createDrawRow("50 blended layers", 2, "layers"),
  createDrawRow("5k thin triangles", 3, "thin"),
  createDrawRow("100k knot", 9, "knot100k"),
  createDrawRow("1M knot", 14, "knot1m"),
  createRow("shader gouraud", "phong", 1.3, "meshes.benchmarkShader", "gouraud"),
  createRow("10k small meshes, one a call", "one mesh", 1 / 20, "meshes.benchmarkSmallDraws"),
  createShapesRow("100k long lines", 1.8, "benchmarkLongLines"),
  createShapesRow("100k short lines", 2.5, "benchmarkShortLines"),
  createShapesRow("10k flat triangles", 6, "benchmarkTriangles"),
  createShapesRow("10k rectangles", 4, "benchmarkRectangles"),
  createRaysRow("primary rays, 100k", 14, "benchmarkPrimaryRays", "knot100k"),
  createRaysRow("primary rays, 1M", 10, "benchmarkPrimaryRays", "knot1m"),
  createRaysRow("incoherent rays, 100k", 5, "benchmarkIncoherentRays", "knot100k"),
  createRaysRow("incoherent rays, 1M", 5, "benchmarkIncoherentRays", "knot1m"),
  createRaysRow("SAH build, 100k", 3, "benchmarkBvhBuild", "knot100k"),
  createRaysRow("SAH build, 1M", 3, "benchmarkBvhBuild", "knot1m"),
  createRow("100 MB OBJ", "three.js", 5, "meshes.benchmarkKnotLoad"),
  createThreadsRow("200 large triangles", 1.7, "benchmarkDraw", "large"),
  createThreadsRow("5k knot, textured", 1.7, "benchmarkDraw", "knot5k"),
  createThreadsRow("100k knot", 1.7, "benchmarkDraw", "knot100k"),
  createThreadsRow("1M knot", 1.7, "benchmarkDraw", "knot1m"),
  createThreadsRow("primary rays, 100k", 1.7, "benchmarkPrimaryRays", "knot100k"),
  createThreadsRow("primary rays, 1M", 1.7, "benchmarkPrimaryRays", "knot1m"),
  createThreadsRow("incoherent rays, 100k", 1.7, "benchmarkIncoherentRays", "knot100k"),
  createThreadsRow("incoherent rays, 1M", 1.7, "benchmarkIncoherentRays", "knot1m"),
];

/** For `--model`. */
export const modelRows = [
  createDrawRow("your model, drawn", null, "userModel"),
  createRaysRow("your model, primary rays", null, "benchmarkPrimaryRays", "userModel"),
  createRaysRow("your model, incoherent rays", null, "benchmarkIncoherentRays", "userModel"),
  createRaysRow("your model, SAH build", null, "benchmarkBvhBuild", "userModel"),
  createRow("your model, read", "three.js", null, "meshes.benchmarkUserModelLoad"),
  createThreadsRow("your model, drawn", null, "benchmarkDraw", "userModel"),
  createThreadsRow("your model, primary rays", null, "benchmarkPrimaryRays", "userModel"),
];

const shaders = ["wireframe", "faces", "unlit", "flat", "normals", "depth", "uv"];

/** For `--wide`: inputs and calls that no target covers. */
export const wideRows = [
  createDrawRow("inside the 5k knot", null, "inside"),
  createDrawRow("2,000 large triangles", null, "manyLarge"),
  { ...createDrawRow("5k knot at 64x64", null, "knot5k"), size: "64x64" },

  { ...createDrawRow("100k knot at 3840x2160", null, "knot100k"), size: "3840x2160" },
  // At the default size the peer would take minutes.
  {
    ...createRaysRow("primary rays, thin triangles, 160x90", null, "benchmarkPrimaryRays", "thin"),
    size: "160x90",
  },
  createRaysRow("primary rays, inside the knot", null, "benchmarkPrimaryRays", "inside"),
  ...shaders.map((shader) =>
    createRow(`shader ${shader}`, "phong", null, "meshes.benchmarkShader", shader),
  ),
  ...["lines", "triangles", "rects"].map((methodName) =>
    createRow(
      `10k ${methodName}, one a call`,
      "one batch",
      null,
      "shapes-2d.benchmarkSingleCalls",
      methodName,
    ),
  ),
];
