// Scenes that both the engine and WebGL can draw: `meshData` for createMesh, and `options` for
// drawMesh. A scene may also have `samples`, for createRenderer.
import { loadModelMeshData } from "./model.mjs";
import { createRandom, height, width } from "./timing.mjs";

export const subtract = (a, b) => a.map((value, i) => value - b[i]);
export const normalize = (a) => a.map((value) => value / Math.hypot(...a));
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** Returns a tube along a trefoil knot, with exactly 2 × columnCount × rowCount triangles. */
export function createKnot(columnCount, rowCount) {
  const evaluateCurve = (t) => {
    const radius = 2 + Math.cos(3 * t);
    return [radius * Math.cos(2 * t), radius * Math.sin(2 * t), Math.sin(3 * t)];
  };
  const vertexCount = (columnCount + 1) * (rowCount + 1);
  const positions = new Float32Array(3 * vertexCount);
  const normals = new Float32Array(3 * vertexCount);
  const uvs = new Float32Array(2 * vertexCount);
  const indices = new Uint32Array(6 * columnCount * rowCount);
  for (let column = 0; column <= columnCount; column++) {
    const t = (2 * Math.PI * (column % columnCount)) / columnCount;
    const center = evaluateCurve(t);
    const tangent = subtract(evaluateCurve(t + 1e-4), center);
    const binormal = normalize(cross(tangent, [0, 0, 1]));
    const up = normalize(cross(binormal, tangent));
    for (let row = 0; row <= rowCount; row++) {
      const angle = (2 * Math.PI * (row % rowCount)) / rowCount;
      const vertexIndex = column * (rowCount + 1) + row;
      for (let axis = 0; axis < 3; axis++) {
        const normal = binormal[axis] * Math.cos(angle) + up[axis] * Math.sin(angle);
        normals[3 * vertexIndex + axis] = normal;
        positions[3 * vertexIndex + axis] = center[axis] + 0.65 * normal;
      }
      uvs.set([(6 * column) / columnCount, row / rowCount], 2 * vertexIndex);
      if (column === columnCount || row === rowCount) continue;
      const nextRingIndex = vertexIndex + rowCount + 1;
      indices.set(
        [
          vertexIndex,
          nextRingIndex,
          nextRingIndex + 1,
          vertexIndex,
          nextRingIndex + 1,
          vertexIndex + 1,
        ],
        6 * (column * rowCount + row),
      );
    }
  }
  return { positions, normals, uvs, indices };
}

/** Returns a seamlessly tiling texture with a sine wave in each color channel. */
export function createWaveTexture(size) {
  const data = new Uint8Array(4 * size * size);
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [i % size, Math.floor(i / size)].map(
      (coordinate) => (2 * Math.PI * coordinate) / size,
    );
    const levels = [Math.sin(4 * x), Math.sin(3 * y), Math.sin(5 * x + 2 * y), 1];
    data.set(
      levels.map((level) => 155 + 100 * level),
      4 * i,
    );
  }
  return { width: size, height: size, data };
}

/** With these options the knot covers 35% of a 16:9 image. */
export const knotOptions = {
  camera: { eye: [0.3, 0, 8.85], target: [0.3, 0, 0], fovY: 45, near: 1 },
  light: [-1, 2, 3],
  shader: "phong",
  cull: "back",
  filter: "bilinear",
};

/** Returns triangles that each cover about an eighth of the image, with random vertex depths. */
export function createLargeTriangles(count = 200) {
  const random = createRandom(1);
  const aspect = width / height;
  const positions = [];
  while (positions.length < count * 9) {
    const [a, b, c] = [0, 1, 2].map(() => [
      aspect * (2 * random() - 1),
      2 * random() - 1,
      -random(),
    ]);
    const fraction = Math.abs(cross(subtract(b, a), subtract(c, a))[2]) / 2 / (4 * aspect);
    if (fraction > 0.1 && fraction < 0.155) positions.push(...a, ...b, ...c);
  }
  return {
    meshData: {
      positions: Float32Array.from(positions),
      colors: Float32Array.from(positions, random),
    },
    options: {
      camera: {
        eye: [0, 0, 1],
        target: [0, 0, 0],
        fovY: 90,
        near: 0.5,
        projection: "orthographic",
      },
      shader: "unlit",
      cull: "none",
    },
  };
}

/**
 * Returns the large triangles, each at a constant depth. Where multisampled triangles intersect,
 * SwiftShader's depths are not those at the sample positions, so it is no reference there.
 */
function createParallelTriangles() {
  const scene = createLargeTriangles();
  const { positions } = scene.meshData;
  for (let i = 0; i < positions.length; i += 9)
    positions[i + 5] = positions[i + 8] = positions[i + 2];
  return scene;
}

/** Returns 5,000 triangles about two pixels wide, with random endpoints. */
export function createThinTriangles() {
  const random = createRandom(3);
  const getRandomPoint = () => [(width / height) * (2 * random() - 1), 2 * random() - 1, -random()];
  const positions = [];
  while (positions.length < 5000 * 9) {
    const [x, y, z] = getRandomPoint();
    positions.push(...getRandomPoint(), x, y, z, x + 0.006, y + 0.004, z);
  }
  return {
    meshData: {
      positions: Float32Array.from(positions),
      colors: Float32Array.from(positions, random),
    },
    options: createLargeTriangles().options,
  };
}

/** Returns `count` translucent layers that fill the image, listed from back to front. */
export function createBlendedLayers(count = 50) {
  const random = createRandom(5);
  const aspect = width / height;
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, -1],
    [1, 1],
    [-1, 1],
  ];
  const positions = Float32Array.from(
    Array.from({ length: count }, (_, layer) =>
      corners.map(([x, y]) => [aspect * x, y, layer / count - 1]),
    ).flat(2),
  );
  return {
    meshData: { positions, colors: positions.map(random) },
    options: { ...createLargeTriangles().options, opacity: 0.2 },
  };
}

/** Returns an octahedron, 10,000 `transforms` that scatter it, and all its copies as one mesh. */
export function createInstancedScene() {
  const random = createRandom(7);
  const positions = [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1];
  const indices = [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5];
  const scale = 0.04;
  const offsets = Array.from({ length: 10_000 }, () => [
    12 * random() - 6,
    7 * random() - 3.5,
    random(),
  ]);
  return {
    meshData: { positions, indices },
    transforms: offsets.map((offset) => [
      scale,
      0,
      0,
      0,
      0,
      scale,
      0,
      0,
      0,
      0,
      scale,
      0,
      ...offset,
      1,
    ]),
    mergedMeshData: {
      positions: offsets.flatMap((offset) =>
        positions.map((value, i) => scale * value + offset[i % 3]),
      ),
      indices: offsets.flatMap((_, copy) =>
        indices.map((index) => index + (copy * positions.length) / 3),
      ),
    },
    options: knotOptions,
  };
}

/** The camera is inside the knot's tube, and the near plane clips the tube. */
export const insideOptions = {
  ...knotOptions,
  camera: { eye: [3.3, 0, 0], target: [2.5, 2, 1], fovY: 90, near: 0.3 },
  cull: "none",
};

const createTexturedKnot = () => ({ ...createKnot(125, 20), texture: createWaveTexture(512) });

const createMipmappedScene = () => ({
  meshData: createTexturedKnot(),
  options: { ...knotOptions, filter: "trilinear" },
});

const sceneFactories = {
  large: createLargeTriangles,
  manyLarge: () => createLargeTriangles(2000),
  thin: createThinTriangles,
  knot5k: () => ({ meshData: createTexturedKnot(), options: knotOptions }),
  knot5kTrilinear: createMipmappedScene,
  knot5kMultisampled: () => ({ meshData: createTexturedKnot(), options: knotOptions, samples: 4 }),
  layers: createBlendedLayers,
  knot100k: () => ({ meshData: createKnot(625, 80), options: knotOptions }),
  knot1m: () => ({ meshData: createKnot(2000, 250), options: knotOptions }),
  inside: () => ({ meshData: createTexturedKnot(), options: insideOptions }),
  userModel: async () => ({ meshData: await loadModelMeshData(), options: knotOptions }),
};

export const createScene = async (name) => sceneFactories[name]();

export const coordinateToColor = (coordinate) => 0.5 + coordinate / 8;

/** Returns a scene whose vertex colors encode positions, so each pixel identifies its hit point. */
export async function createTracedScene(name) {
  const { meshData, options } = await createScene(name);
  const { positions, indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i) } =
    meshData;
  return {
    meshData: { positions, indices, colors: positions.map(coordinateToColor) },
    options: { ...options, shader: "unlit" },
  };
}

/** Returns `count` rays, each from one random point in the bounds toward another. */
export function generateRandomRays({ min, max }, count) {
  const random = createRandom(1);
  const getRandomPoint = () =>
    min.map((lowerBound, axis) => lowerBound + random() * (max[axis] - lowerBound));
  const rays = new Float64Array(6 * count);
  for (let i = 0; i < count; i++) {
    const origin = getRandomPoint();
    rays.set([...origin, ...normalize(subtract(getRandomPoint(), origin))], 6 * i);
  }
  return rays;
}

/** Returns the scenes on which the engine's output is compared with WebGL's. */
export function createComparisonScenes() {
  const textured = createTexturedKnot();
  const closeCamera = { ...insideOptions.camera, eye: [3.55, 0, 0], near: 0.002 };
  return {
    "large triangles": createLargeTriangles(),
    "thin triangles": createThinTriangles(),
    "textured knot": { meshData: textured, options: knotOptions },
    "nearest texels": { meshData: textured, options: { ...knotOptions, filter: "nearest" } },
    "front faces culled": { meshData: textured, options: { ...knotOptions, cull: "front" } },
    "mipmapped knot": createMipmappedScene(),
    "multisampled knot": { meshData: textured, options: knotOptions, samples: 4 },
    "multisampled triangles": { ...createParallelTriangles(), samples: 4 },
    "blended layers": createBlendedLayers(),
    "fine knot": { meshData: createKnot(625, 80), options: knotOptions },
    "inside the knot": { meshData: textured, options: insideOptions },
    "inside a coarse knot, by its wall": {
      meshData: { ...textured, ...createKnot(40, 8) },
      options: { ...insideOptions, camera: closeCamera },
    },
  };
}
