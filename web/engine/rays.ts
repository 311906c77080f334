import type { MainModule } from "#modules/engine.js";
import { type LoadOptions, streamFiles } from "../runtime/file-stream.js";
import {
  checkArray,
  checkChoice,
  checkInteger,
  checkOptionNames,
  throwArgumentError,
} from "../runtime/validation.js";
import { cullModes } from "./draw-options.js";
import { Mesh } from "./mesh.js";

// In the order of the C++ enumeration.
const methods = ["sah", "median"] as const;

export interface BvhOptions extends LoadOptions {
  /** Default: `sah`, the surface-area heuristic. */
  method?: (typeof methods)[number];
  /** The maximum number of triangles in a leaf, from 1 to 32. Default: 4. */
  leafSize?: number;
  /** The number of SAH bins along each axis, from 2 to 64. Default: 16. */
  bins?: number;
}

export interface BvhSummary {
  nodes: number;
  leaves: number;
  /** The maximum leaf depth. The root has depth 0. */
  depth: number;
}

export interface CastOptions {
  /** Default: `none`. */
  cull?: (typeof cullModes)[number];
}

export interface RayHits {
  /** For each ray, the index of the triangle that it hits, or -1. */
  triangles: Int32Array;
  /** The hit is at origin + distance × direction. `Infinity` for none. */
  distances: Float64Array;
}

/** `getModule` returns the module, or throws if the renderer has been disposed. */
export async function buildBvh(
  getModule: () => MainModule,
  mesh: Mesh,
  options: BvhOptions,
): Promise<BvhSummary> {
  const getHandle = () => Mesh.getHandle("buildBvh", mesh, getModule());
  const { BvhBuildJob, maxLeafSize, maxBinCount } = getModule();
  checkOptionNames("buildBvh: options", options, [
    "method",
    "leafSize",
    "bins",
    "signal",
    "onProgress",
  ]);
  const job = new BvhBuildJob(
    getHandle(),
    checkChoice("buildBvh: method", options.method ?? "sah", methods),
    checkInteger("buildBvh: leafSize", options.leafSize ?? 4, 1, maxLeafSize),
    checkInteger("buildBvh: bins", options.bins ?? 16, 2, maxBinCount),
  );
  const loader = {
    isDone: () => job.isDone(),
    getProgress: () => job.getProgress(),
    getRequestedChunk: () => ({ fileIndex: 0, offset: 0, size: 0 }),
    advance() {
      getHandle(); // throws if the mesh was disposed during a yield
      job.advance();
    },
  };
  try {
    await streamFiles(loader, [], options);
    return job.attachToMesh(getHandle());
  } finally {
    job.delete();
  }
}

/** The maximum number of rays per batch, which limits the C++ ray buffer to 7 MB. */
const maxBatchSize = 1 << 17;

export function castRays(
  module: MainModule,
  mesh: Mesh,
  rays: ArrayLike<number>,
  options: CastOptions,
): RayHits {
  const handle = Mesh.getHandle("castRays", mesh, module);
  checkArray("castRays: rays", rays);
  checkOptionNames("castRays: options", options, ["cull"]);
  const cull = checkChoice("castRays: cull", options.cull ?? "none", cullModes);
  if (rays.length % 6 !== 0)
    throwArgumentError("castRays: rays.length", "6 for each ray", rays.length);

  const rayCount = rays.length / 6;
  const limit = module.maxMeshCoordinate;
  const hits = { triangles: new Int32Array(rayCount), distances: new Float64Array(rayCount) };
  for (let firstRay = 0; firstRay < rayCount; firstRay += maxBatchSize) {
    const batchSize = Math.min(maxBatchSize, rayCount - firstRay);
    const { buffer, byteOffset } = module.allocateRayBuffer(handle, batchSize);
    const rayBuffer = new Float64Array(buffer, byteOffset, 6 * batchSize);
    for (let i = 0; i < rayBuffer.length; i++) {
      const value = rays[6 * firstRay + i];
      if (typeof value !== "number" || !(Math.abs(value) <= limit)) {
        throwArgumentError(
          `castRays: rays[${6 * firstRay + i}]`,
          `a number from -${limit} to ${limit}`,
          value,
        );
      }
      rayBuffer[i] = value;
      if (i % 6 === 5 && value === 0 && rayBuffer[i - 1] === 0 && rayBuffer[i - 2] === 0) {
        throw new Error(
          `castRays: ray ${firstRay + (i - 5) / 6} must have a direction, not 0, 0, 0`,
        );
      }
    }
    module.castBufferedRays(handle, cull);
    for (let i = 0; i < batchSize; i++) {
      hits.triangles[firstRay + i] = rayBuffer[6 * i];
      hits.distances[firstRay + i] = rayBuffer[6 * i + 1];
    }
  }
  return hits;
}
