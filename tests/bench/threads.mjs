// Benchmarks two threads against the single-threaded build. The outputs must be byte-identical.
import { createRenderer } from "/dist/engine.js";
import { createScene, createTracedScene, generateRandomRays } from "./scenes.mjs";
import { height, measureAlternating, width } from "./timing.mjs";

/** `runWorkload` returns the bytes to compare. */
async function compareThreadCounts(meshData, runWorkload) {
  const variants = {};
  const results = {};
  for (const [variant, threads] of Object.entries({ baseline: 1, candidate: 2 })) {
    const renderer = await createRenderer({ width, height, threads });
    if (renderer.threads !== threads) throw new Error("this page has no threads");
    const mesh = renderer.createMesh(meshData);
    variants[variant] = () => {
      results[variant] = runWorkload(renderer, mesh);
    };
  }
  const times = await measureAlternating(variants);
  const [candidate, baseline] = [results.candidate, results.baseline];
  const fraction = candidate.filter((value, i) => value !== baseline[i]).length / candidate.length;
  return { ...times, differing: fraction, agree: fraction === 0 };
}

function benchmarkFrames(methodName, { meshData, options }) {
  return compareThreadCounts(meshData, (renderer, mesh) => {
    renderer.clear(0);
    renderer[methodName](mesh, options);
    return renderer.pixels;
  });
}

export const benchmarkDraw = async (sceneName) =>
  benchmarkFrames("drawMesh", await createScene(sceneName));
export const benchmarkPrimaryRays = async (sceneName) =>
  benchmarkFrames("traceMesh", await createTracedScene(sceneName));

export async function benchmarkIncoherentRays(sceneName) {
  let rays;
  return compareThreadCounts((await createTracedScene(sceneName)).meshData, (renderer, mesh) => {
    rays ??= generateRandomRays(mesh.bounds, 100_000);
    return renderer.castRays(mesh, rays).distances;
  });
}
