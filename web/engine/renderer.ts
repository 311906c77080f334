import type { MainModule, Renderer as NativeRenderer } from "#modules/engine.js";
import {
  type Bytes,
  checkBytes,
  createFileSources,
  type LoadOptions,
  type ModelFile,
  streamFiles,
} from "../runtime/file-stream.js";
import { terminateThreads } from "../runtime/threads.js";
import {
  checkArray,
  checkColor,
  checkColors,
  checkCoordinate,
  checkCoordinates,
  checkOptionNames,
  throwArgumentError,
} from "../runtime/validation.js";
import { checkOpacity, type DrawOptions, DrawOptionWriter } from "./draw-options.js";
import { createMesh, Mesh, type MeshData, type RgbaImage } from "./mesh.js";
import {
  type BvhOptions,
  type BvhSummary,
  buildBvh,
  type CastOptions,
  castRays,
  type RayHits,
} from "./rays.js";

/** Triangle counts of a draw call. `drawn`, `culled` and `missed` sum to the mesh's total. */
export interface DrawStatistics {
  drawn: number;
  culled: number;
  /** Off screen, behind the camera, or covering no pixel sample. */
  missed: number;
  /** Clipped by the near plane, or because they extend far off screen. */
  clipped: number;
}

type NumberArray = Int32Array | Uint32Array | Float32Array | Float64Array | readonly number[];

/** The native method behind each batched call. */
const batchMethods = {
  rects: "drawRects",
  lines: "drawLines",
  triangles: "drawTriangles",
} as const;
type BatchKind = keyof typeof batchMethods;

interface Instance {
  module: MainModule;
  native: NativeRenderer;
  optionWriter: DrawOptionWriter;
}

/** Views of the staging buffers in wasm memory that batches are copied to. */
interface StagingBuffers {
  integers: Int32Array;
  floats: Float32Array;
  colors: Uint32Array;
}

/**
 * A framebuffer and its draw calls. Colors are `0xRRGGBB`, y points down, and fractional pixel
 * coordinates are rounded down. An `opacity` below 1 blends a shape over the framebuffer. A call that
 * throws draws nothing.
 */
export class Renderer {
  readonly width: number;
  readonly height: number;
  /** The number of threads in use: 1 where threads are unsupported. */
  readonly threads: number;
  /** The number of samples per pixel. `pixels` holds their averages. */
  readonly samples: number;
  readonly #maxCoordinate: number;
  readonly #maxVertexCoordinate: number;
  #liveInstance: Instance | undefined;
  #stagingBuffers: StagingBuffers | undefined;
  #pixels: Uint8ClampedArray<ArrayBuffer> | undefined;

  /** @internal */
  constructor(module: MainModule, width: number, height: number, threads: number, samples: number) {
    this.samples = samples;
    this.threads = threads;
    this.width = width;
    this.height = height;
    this.#maxCoordinate = module.maxCoordinate;
    this.#maxVertexCoordinate = module.maxVertexCoordinate;
    const native = new module.Renderer(width, height, samples);
    const optionWriter = new DrawOptionWriter(module, () => native.getDrawOptionBuffer());
    this.#liveInstance = { module, native, optionWriter };
  }

  /**
   * A view of the framebuffer, as RGBA. It is detached when wasm memory grows, so do not cache it.
   * With threads it is in shared memory, which `ImageData` rejects: pass a `slice()`.
   */
  get pixels(): Uint8ClampedArray<ArrayBuffer> {
    if (!this.#pixels?.length) {
      const { buffer, byteOffset, length } = this.#native.getPixels();
      this.#pixels = new Uint8ClampedArray(buffer, byteOffset, length);
    }
    return this.#pixels;
  }

  /** Fills the framebuffer with `color`, and clears the depth buffer. */
  clear(color: number): void {
    this.#native.clear(checkColor("clear: color", color));
  }

  pixel(x: number, y: number, color: number, opacity?: number): void {
    const { integers, colors } = this.#getStagingBuffers();
    integers[0] = this.#toPixelCoordinate("pixel: x", x);
    integers[1] = this.#toPixelCoordinate("pixel: y", y);
    integers[2] = integers[3] = 1;
    colors[0] = checkColor("pixel: color", color);
    this.#native.drawRects(1, checkOpacity("pixel: opacity", opacity));
  }

  /** A width or height of zero or less draws nothing. */
  rect(x: number, y: number, w: number, h: number, color: number, opacity?: number): void {
    const { integers, colors } = this.#getStagingBuffers();
    integers[0] = this.#toPixelCoordinate("rect: x", x);
    integers[1] = this.#toPixelCoordinate("rect: y", y);
    integers[2] = this.#toPixelCoordinate("rect: w", w);
    integers[3] = this.#toPixelCoordinate("rect: h", h);
    colors[0] = checkColor("rect: color", color);
    this.#native.drawRects(1, checkOpacity("rect: opacity", opacity));
  }

  /** Draws a Bresenham line, including both endpoints. */
  line(x0: number, y0: number, x1: number, y1: number, color: number, opacity?: number): void {
    const { integers, colors } = this.#getStagingBuffers();
    integers[0] = this.#toPixelCoordinate("line: x0", x0);
    integers[1] = this.#toPixelCoordinate("line: y0", y0);
    integers[2] = this.#toPixelCoordinate("line: x1", x1);
    integers[3] = this.#toPixelCoordinate("line: y1", y1);
    colors[0] = checkColor("line: color", color);
    this.#native.drawLines(1, checkOpacity("line: opacity", opacity));
  }

  /** Accepts either winding. Vertices snap to 1/16 pixel; edges follow the top-left rule. */
  triangle(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    color: number,
    opacity?: number,
  ): void {
    const { floats, colors } = this.#getStagingBuffers();
    floats[0] = checkCoordinate("triangle: x0", x0, this.#maxVertexCoordinate);
    floats[1] = checkCoordinate("triangle: y0", y0, this.#maxVertexCoordinate);
    floats[2] = checkCoordinate("triangle: x1", x1, this.#maxVertexCoordinate);
    floats[3] = checkCoordinate("triangle: y1", y1, this.#maxVertexCoordinate);
    floats[4] = checkCoordinate("triangle: x2", x2, this.#maxVertexCoordinate);
    floats[5] = checkCoordinate("triangle: y2", y2, this.#maxVertexCoordinate);
    colors[0] = checkColor("triangle: color", color);
    this.#native.drawTriangles(1, checkOpacity("triangle: opacity", opacity));
  }

  /** `x, y, w, h` and one color for each rectangle. */
  rects(rectangles: NumberArray, colors: NumberArray, opacity?: number): void {
    this.#drawBatch("rects", rectangles, colors, opacity);
  }

  /** `x0, y0, x1, y1` and one color for each line. */
  lines(coords: NumberArray, colors: NumberArray, opacity?: number): void {
    this.#drawBatch("lines", coords, colors, opacity);
  }

  /** `x0, y0, x1, y1, x2, y2` and one color for each triangle. */
  triangles(coords: NumberArray, colors: NumberArray, opacity?: number): void {
    this.#drawBatch("triangles", coords, colors, opacity);
  }

  createMesh(meshData: MeshData): Mesh {
    return createMesh(this.#instance.module, meshData);
  }

  /** Reads an OBJ file with its MTL files and textures, without blocking the page. */
  async loadModel(files: Iterable<ModelFile>, options: LoadOptions = {}): Promise<Mesh> {
    const { module } = this.#instance;
    const sources = createFileSources("loadModel", files);
    checkOptionNames("loadModel: options", options, ["signal", "onProgress"]);
    const loader = new module.ModelLoader(sources);
    try {
      await streamFiles(loader, sources, options);
      return new Mesh("loadModel", this.#instance.module, loader.takeMesh());
    } finally {
      loader.delete();
    }
  }

  /**
   * Rasterizes `mesh`, depth-tested against meshes drawn with the same camera since the last clear.
   */
  drawMesh(mesh: Mesh, options: DrawOptions = {}): DrawStatistics {
    const { module, native, optionWriter } = this.#instance;
    const handle = Mesh.getHandle("drawMesh", mesh, module);
    optionWriter.write("drawMesh", options);
    return native.drawMesh(handle);
  }

  /**
   * Ray traces the same image as `drawMesh` with one ray per sample, omitting line segments and
   * points. The first trace of a mesh builds its BVH, unless `buildBvh` already has.
   */
  traceMesh(mesh: Mesh, options: DrawOptions = {}): void {
    const { module, native, optionWriter } = this.#instance;
    const handle = Mesh.getHandle("traceMesh", mesh, module);
    optionWriter.write("traceMesh", options);
    if (!native.traceMesh(handle))
      throw new Error("traceMesh: transform must be invertible, but its determinant is 0");
  }

  /** Builds the BVH of `mesh`, without blocking the page. */
  async buildBvh(mesh: Mesh, options: BvhOptions = {}): Promise<BvhSummary> {
    return buildBvh(() => this.#instance.module, mesh, options);
  }

  /** Finds each ray's nearest triangle. A ray is six numbers: its origin, and its direction. */
  castRays(mesh: Mesh, rays: NumberArray, options: CastOptions = {}): RayHits {
    return castRays(this.#instance.module, mesh, rays, options);
  }

  /** Reads PNG, JPEG, BMP, TGA, GIF, PPM, PGM or PBM. */
  async decodeImage(bytes: Bytes): Promise<RgbaImage> {
    const file = checkBytes("decodeImage: bytes", bytes);
    const { error, width, height, data } = this.#instance.module.decodeImage(file);
    if (error) throw new Error(`decodeImage: the file ${error}`);
    return { width, height, data: new Uint8ClampedArray(data.buffer) };
  }

  /** Encodes the framebuffer as an image file. */
  encode(format: "png" | "bmp"): Uint8Array<ArrayBuffer> {
    if (format !== "png" && format !== "bmp")
      throwArgumentError("encode: format", '"png" or "bmp"', format);
    return this.#native.encode(format);
  }

  /** Frees the renderer's memory, and terminates its threads. */
  dispose(): void {
    this.#liveInstance?.native.delete();
    if (this.#liveInstance) terminateThreads(this.#liveInstance.module);
    this.#liveInstance = this.#stagingBuffers = this.#pixels = undefined;
  }

  get #native(): NativeRenderer {
    return this.#instance.native;
  }

  get #instance(): Instance {
    if (!this.#liveInstance) throw new Error("This renderer was disposed");
    return this.#liveInstance;
  }

  #toPixelCoordinate(label: string, value: number): number {
    return Math.floor(checkCoordinate(label, value, this.#maxCoordinate));
  }

  #getStagingBuffers(): StagingBuffers {
    if (this.#stagingBuffers?.colors.length) return this.#stagingBuffers;
    const getViewArguments = (bytes: Uint8Array) =>
      [bytes.buffer, bytes.byteOffset, bytes.length / 4] as const;
    this.#stagingBuffers = {
      integers: new Int32Array(...getViewArguments(this.#native.getIntegerBuffer())),
      floats: new Float32Array(...getViewArguments(this.#native.getFloatBuffer())),
      colors: new Uint32Array(...getViewArguments(this.#native.getColorBuffer())),
    };
    return this.#stagingBuffers;
  }

  #drawBatch(
    functionName: BatchKind,
    coords: NumberArray,
    colors: NumberArray,
    opacity?: number,
  ): void {
    const staging = this.#getStagingBuffers();
    const isSubpixel = functionName === "triangles";
    const coordsPerPrimitive = isSubpixel ? 6 : 4;
    checkArray(`${functionName}: the coordinates`, coords);
    checkArray(`${functionName}: the colors`, colors);
    if (coords.length !== colors.length * coordsPerPrimitive) {
      throw new Error(
        `${functionName}: each needs ${coordsPerPrimitive} coordinates and one color, ` +
          `but there are ${coords.length} coordinates and ${colors.length} colors`,
      );
    }
    const limit = isSubpixel ? this.#maxVertexCoordinate : this.#maxCoordinate;
    checkCoordinates(functionName, coords, limit);
    checkColors(functionName, colors);
    const validOpacity = checkOpacity(`${functionName}: opacity`, opacity);

    const target = isSubpixel ? staging.floats : staging.integers;
    const source =
      isSubpixel || coords instanceof Int32Array ? coords : Int32Array.from(coords, Math.floor);
    for (let start = 0; start < colors.length; start += staging.colors.length) {
      const end = Math.min(start + staging.colors.length, colors.length);
      target.set(sliceArray(source, start * coordsPerPrimitive, end * coordsPerPrimitive));
      staging.colors.set(sliceArray(colors, start, end));
      this.#native[batchMethods[functionName]](end - start, validOpacity);
    }
  }
}

function sliceArray(values: NumberArray, start: number, end: number): ArrayLike<number> {
  return "subarray" in values ? values.subarray(start, end) : values.slice(start, end);
}
