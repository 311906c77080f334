// `pixelstep/engine`: the renderer without the panels, for a page or Node.
import createModule, { type MainModule } from "#modules/engine.js";
import { Renderer } from "./engine/renderer.js";
import { createThreadedInstanceFactory, startThreads } from "./runtime/threads.js";
import { checkInteger, throwArgumentError } from "./runtime/validation.js";
import { createInstanceFactory } from "./runtime/wasm.js";

export type { Camera, DrawOptions } from "./engine/draw-options.js";
export type { Mesh, MeshData, RgbaImage } from "./engine/mesh.js";
export type { BvhOptions, BvhSummary, CastOptions, RayHits } from "./engine/rays.js";
export type { DrawStatistics } from "./engine/renderer.js";
export type { LoadOptions, ModelFile } from "./runtime/file-stream.js";
export type { Renderer };

export interface RendererOptions {
  width: number;
  height: number;
  /**
   * The maximum number of threads for meshes and rays, in Node or a cross-origin isolated page. The
   * image does not depend on it. Default: 1.
   */
  threads?: number;
  /** Samples per pixel, for antialiasing the edges of triangles. Default: 1. */
  samples?: 1 | 2 | 4 | 8 | 16;
}

const instantiateSingleThreaded = createInstanceFactory(
  new URL("./engine.wasm", import.meta.url),
  createModule,
);
const instantiateThreaded = createThreadedInstanceFactory<MainModule>(
  new URL("./engine_threads.js", import.meta.url),
  new URL("./engine_threads.wasm", import.meta.url),
);

/** More threads would only use memory: a frame has too little work for them. */
const maxThreadCount = 32;

/** Creates a renderer with a black framebuffer, in its own wasm instance. */
export async function createRenderer(options: RendererOptions): Promise<Renderer> {
  if (typeof options !== "object" || options === null) {
    throwArgumentError("createRenderer: the argument", "an object with width and height", options);
  }
  const requestedThreadCount = checkInteger(
    "createRenderer: threads",
    options.threads ?? 1,
    1,
    256,
  );
  const samples = options.samples ?? 1;
  if (![1, 2, 4, 8, 16].includes(samples))
    throwArgumentError("createRenderer: samples", "1, 2, 4, 8 or 16", samples);
  const threadCount = Math.min(requestedThreadCount, maxThreadCount);
  const threadedModule = await instantiateThreaded(threadCount);
  const module = threadedModule ?? (await instantiateSingleThreaded());
  const width = checkInteger("createRenderer: width", options.width, 1, module.maxImageSize);
  const height = checkInteger("createRenderer: height", options.height, 1, module.maxImageSize);
  const sampleCount = width * height * samples;
  if (sampleCount > module.maxSampleCount) {
    throwArgumentError(
      "createRenderer: width × height × samples",
      `at most ${module.maxSampleCount}`,
      sampleCount,
    );
  }
  if (threadedModule) await startThreads(module);
  return new Renderer(module, width, height, threadedModule ? threadCount : 1, samples);
}
