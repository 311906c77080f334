// Benchmarks ray casting and BVH construction against three-mesh-bvh with its surface area
// heuristic.
import { createRenderer } from "/dist/engine.js";
import {
  coordinateToColor,
  createTracedScene,
  cross,
  generateRandomRays,
  normalize,
  subtract,
} from "./scenes.mjs";
import { computeMismatchFraction, height, measureAlternating, width } from "./timing.mjs";

/** Creates the same mesh in the engine and in the peer. */
async function createFixture(sceneName) {
  const three = await import("three");
  const { MeshBVH, SAH } = await import("three-mesh-bvh");

  const { meshData, options } = await createTracedScene(sceneName);
  const { positions, indices } = meshData;
  const renderer = await createRenderer({ width, height });
  const mesh = renderer.createMesh(meshData);
  const ray = new three.Ray();
  let bvh;
  return {
    renderer,
    mesh,
    options,
    /** The peer reorders the index buffer in place, so each build needs a new copy. */
    createPeerGeometry: () =>
      new three.BufferGeometry()
        .setAttribute("position", new three.BufferAttribute(positions, 3))
        .setIndex(new three.BufferAttribute(indices.slice(), 1)),
    buildPeerBvh(geometry) {
      bvh = new MeshBVH(geometry, { strategy: SAH });
    },
    castPeerRays(rays, distances, cull) {
      const side = cull === "back" ? three.FrontSide : three.DoubleSide;
      for (let i = 0; i < distances.length; i++) {
        ray.origin.fromArray(rays, 6 * i);
        ray.direction.fromArray(rays, 6 * i + 3);
        distances[i] = bvh.raycastFirst(ray, side)?.distance ?? Infinity;
      }
    },
  };
}

async function createFixtureWithBvhs(sceneName) {
  const fixture = await createFixture(sceneName);
  fixture.buildPeerBvh(fixture.createPeerGeometry());
  await fixture.renderer.buildBvh(fixture.mesh);
  return fixture;
}

/** Returns one ray per pixel, with its origin on the near plane. */
function generatePrimaryRays({ eye, target, fovY, near, projection }) {
  const forward = normalize(subtract(target, eye));
  const right = normalize(cross(forward, [0, 1, 0]));
  const up = cross(right, forward);
  const isOrthographic = projection === "orthographic";
  const planeDistance = isOrthographic ? Math.hypot(...subtract(target, eye)) : 1;
  const pixelSize = (2 * planeDistance * Math.tan((fovY * Math.PI) / 360)) / height;
  const rays = new Float64Array(6 * width * height);
  for (let i = 0; i < width * height; i++) {
    const x = ((i % width) + 0.5 - width / 2) * pixelSize;
    const y = (height / 2 - Math.floor(i / width) - 0.5) * pixelSize;
    const offset = right.map((component, axis) => component * x + up[axis] * y);
    const direction = forward.map(
      (component, axis) => component + (isOrthographic ? 0 : offset[axis]),
    );
    const origin = eye.map(
      (component, axis) => component + near * direction[axis] + (isOrthographic ? offset[axis] : 0),
    );
    rays.set([...origin, ...normalize(direction)], 6 * i);
  }
  return rays;
}

/** The peer's time excludes ray generation, shading and pixel writes. */
export async function benchmarkPrimaryRays(sceneName) {
  const { renderer, mesh, options, castPeerRays } = await createFixtureWithBvhs(sceneName);
  const rays = generatePrimaryRays(options.camera);
  const distances = new Float64Array(width * height);
  const times = await measureAlternating({
    candidate() {
      renderer.clear(0);
      renderer.traceMesh(mesh, options);
    },
    baseline: () => castPeerRays(rays, distances, options.cull),
  });
  const expectedPixels = Uint8ClampedArray.from(renderer.pixels, (_, byteIndex) => {
    const [i, axis] = [byteIndex >> 2, byteIndex & 3];
    if (distances[i] === Infinity) return 0;
    return 255 * coordinateToColor(rays[6 * i + axis] + distances[i] * rays[6 * i + 3 + axis]);
  });
  const fraction = computeMismatchFraction(renderer.pixels, expectedPixels, 1);
  return { ...times, differing: fraction, agree: fraction < 0.001 };
}

function compareHits(candidate, baseline) {
  const isSameHit = (distance, i) =>
    distance === baseline[i] || Math.abs(distance - baseline[i]) < 1e-3;
  const fraction =
    candidate.filter((distance, i) => !isSameHit(distance, i)).length / candidate.length;
  return { differing: fraction, agree: fraction < 0.001 && candidate.some(Number.isFinite) };
}

export async function benchmarkIncoherentRays(sceneName) {
  const { renderer, mesh, castPeerRays } = await createFixtureWithBvhs(sceneName);
  const distances = new Float64Array(100_000);
  const rays = generateRandomRays(mesh.bounds, distances.length);
  let hits;
  const times = await measureAlternating({
    candidate() {
      hits = renderer.castRays(mesh, rays);
    },
    baseline: () => castPeerRays(rays, distances, "none"),
  });
  return { ...times, ...compareHits(hits.distances, distances) };
}

/** Two BVHs are considered equivalent if they return the same hits. */
export async function benchmarkBvhBuild(sceneName) {
  const { renderer, mesh, createPeerGeometry, buildPeerBvh, castPeerRays } =
    await createFixture(sceneName);
  let geometry;
  const times = await measureAlternating(
    { candidate: () => renderer.buildBvh(mesh), baseline: () => buildPeerBvh(geometry) },
    () => {
      geometry = createPeerGeometry();
    },
  );
  const distances = new Float64Array(20_000);
  const rays = generateRandomRays(mesh.bounds, distances.length);
  castPeerRays(rays, distances, "none");
  return { ...times, ...compareHits(renderer.castRays(mesh, rays).distances, distances) };
}
