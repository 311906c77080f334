// Benchmarks flat 2D shapes against CanvasKit, on a raster surface with antialiasing off.
import { createRenderer } from "/dist/engine.js";
import {
  computeMismatchFraction,
  createRandom,
  height,
  measureAlternating,
  width,
} from "./timing.mjs";

const shapeCount = 10_000;

async function loadCanvasKit() {
  const directory = "/node_modules/canvaskit-wasm/bin/";
  const script = Object.assign(document.createElement("script"), {
    src: `${directory}canvaskit.js`,
  });
  await new Promise((resolve) =>
    document.head.appendChild(script).addEventListener("load", resolve),
  );
  return window.CanvasKitInit({ locateFile: (file) => directory + file });
}

/**
 * `preparePeer` builds the peer's shapes before timing starts, and returns a function that draws
 * batch `i`. The shapes of a batch have the same color.
 */
async function compareWithCanvasKit(
  methodName,
  coords,
  preparePeer,
  { batchCount = shapeCount, batchSize = 1, comparePixels = compareFillPixels } = {},
) {
  const random = createRandom(2);
  const palette = Uint32Array.from({ length: batchCount }, () => random() * 0xffffff);
  const colors = Uint32Array.from(
    { length: batchCount * batchSize },
    (_, i) => palette[Math.floor(i / batchSize)],
  );
  const renderer = await createRenderer({ width, height });

  const canvasKit = await loadCanvasKit();
  const memory = canvasKit.Malloc(Uint8Array, width * height * 4);
  const format = {
    width,
    height,
    colorType: canvasKit.ColorType.RGBA_8888,
    alphaType: canvasKit.AlphaType.Premul,
    colorSpace: canvasKit.ColorSpace.SRGB,
  };
  const surface = canvasKit.MakeRasterDirectSurface(format, memory, width * 4);
  const canvas = surface.getCanvas();
  const paints = Array.from(palette, (color) => {
    const paint = new canvasKit.Paint();
    paint.setAntiAlias(false);
    paint.setColorInt((0xff000000 | color) >>> 0);
    return paint;
  });
  const draw = preparePeer(canvasKit, canvas);

  const times = await measureAlternating({
    candidate() {
      renderer.clear(0);
      renderer[methodName](coords, colors);
    },
    baseline() {
      canvas.clear(canvasKit.BLACK);
      for (let i = 0; i < batchCount; i++) draw(i, paints[i]);
    },
  });
  const comparison = comparePixels(renderer.pixels, memory.toTypedArray());
  surface.delete();
  return { ...times, ...comparison };
}

/** Skia steps edges in fixed point, so coverage differs for a few samples very close to an edge. */
function compareFillPixels(candidate, baseline) {
  const fraction = computeMismatchFraction(candidate, baseline);
  return { differing: fraction, agree: fraction < 0.005 };
}

/** Skia omits one endpoint and breaks ties differently, so lines need a larger tolerance. */
function compareLinePixels(candidate, baseline) {
  const fraction = computeMismatchFraction(candidate, baseline);
  return { differing: fraction, agree: fraction < 0.1 };
}

/** Three random points in an s×s square span 11/144 s² on average: 78 pixels for s = 32. */
export function benchmarkTriangles() {
  const random = createRandom(1);
  const coords = new Float32Array(6 * shapeCount);
  for (let i = 0; i < shapeCount; i++) {
    const origin = [random() * (width - 32), random() * (height - 32)];
    for (let k = 0; k < 6; k++) {
      coords[6 * i + k] = Math.round((origin[k % 2] + random() * 32) * 16) / 16;
    }
  }
  return compareWithCanvasKit("triangles", coords, (canvasKit, canvas) => {
    const paths = Array.from({ length: shapeCount }, (_, i) => {
      const [x0, y0, x1, y1, x2, y2] = coords.subarray(6 * i);
      const { MOVE_VERB, LINE_VERB, CLOSE_VERB } = canvasKit;
      const commands = [MOVE_VERB, x0, y0, LINE_VERB, x1, y1, LINE_VERB, x2, y2, CLOSE_VERB];
      return canvasKit.Path.MakeFromCmds(commands);
    });
    return (i, paint) => canvas.drawPath(paths[i], paint);
  });
}

export function benchmarkRectangles() {
  const random = createRandom(1);
  const getRandomSize = () => 8 + random() * 113;
  const rects = Int32Array.from(
    Array.from({ length: shapeCount }, () => [
      random() * width,
      random() * height,
      getRandomSize(),
      getRandomSize(),
    ]).flat(),
  );
  return compareWithCanvasKit("rects", rects, (_kit, canvas) => (i, paint) => {
    const x = rects[4 * i];
    const y = rects[4 * i + 1];
    canvas.drawRect4f(x, y, x + rects[4 * i + 2], y + rects[4 * i + 3], paint);
  });
}

/**
 * Converts a line for Skia: between pixel centers, and extended by 1/64 pixel (its smallest unit)
 * at each end, because it would otherwise omit one endpoint.
 */
function toSkiaLine([x0, y0, x1, y1]) {
  const isSteep = Math.abs(y1 - y0) >= Math.abs(x1 - x0);
  const [x, y] = isSteep ? [0, y1 < y0 ? -1 / 64 : 1 / 64] : [x1 < x0 ? -1 / 64 : 1 / 64, 0];
  return [x0 + 0.5 - x, y0 + 0.5 - y, x1 + 0.5 + x, y1 + 0.5 + y];
}

/** Draws 100 batches of 1,000 lines. `createEndpoints` returns the four coordinates of a line. */
function benchmarkLines(createEndpoints) {
  const [batchCount, batchSize] = [100, 1000];
  const random = createRandom(1);
  const coords = Int32Array.from(
    Array.from({ length: batchCount * batchSize }, () => createEndpoints(random)).flat(),
  );
  const preparePeer = (canvasKit, canvas) => {
    // Allocated in the peer's memory, so that no draw call copies the points.
    const points = Array.from({ length: batchCount }, (_, i) => {
      const memory = canvasKit.Malloc(Float32Array, 4 * batchSize);
      const floats = memory.toTypedArray();
      for (let k = 0; k < batchSize; k++)
        floats.set(toSkiaLine(coords.subarray(4 * (batchSize * i + k))), 4 * k);
      return memory;
    });
    return (i, paint) => canvas.drawPoints(canvasKit.PointMode.Lines, points[i], paint);
  };
  return compareWithCanvasKit("lines", coords, preparePeer, {
    batchCount,
    batchSize,
    comparePixels: compareLinePixels,
  });
}

export const benchmarkLongLines = () =>
  benchmarkLines((random) => [width, height, width, height].map((size) => random() * size));

export const benchmarkShortLines = () =>
  benchmarkLines((random) => {
    const start = [width, height].map((size) => 32 + Math.floor(random() * (size - 64)));
    return [...start, ...start.map((n) => n - 31 + Math.floor(random() * 63))];
  });

/** Benchmarks one call per small shape against one batched call for the same shapes. */
export async function benchmarkSingleCalls(methodName) {
  const random = createRandom(1);
  const coordsPerShape = methodName === "triangles" ? 6 : 4;
  const createShape = () => {
    const origin = [random() * (width - 32), random() * (height - 32)];
    const getOffset = (k) => (methodName === "rects" && k >= 2 ? 0 : origin[k % 2]);
    return Array.from({ length: coordsPerShape }, (_, k) => getOffset(k) + random() * 32);
  };
  const coords = (coordsPerShape === 6 ? Float32Array : Int32Array).from(
    Array.from({ length: shapeCount }, createShape).flat(),
  );
  const colors = Uint32Array.from({ length: shapeCount }, () => random() * 0xffffff);
  const loopRenderer = await createRenderer({ width, height });
  const batchRenderer = await createRenderer({ width, height });
  const draw = {
    lines: (k, color) =>
      loopRenderer.line(coords[k], coords[k + 1], coords[k + 2], coords[k + 3], color),
    rects: (k, color) =>
      loopRenderer.rect(coords[k], coords[k + 1], coords[k + 2], coords[k + 3], color),
    triangles: (k, color) =>
      loopRenderer.triangle(
        coords[k],
        coords[k + 1],
        coords[k + 2],
        coords[k + 3],
        coords[k + 4],
        coords[k + 5],
        color,
      ),
  }[methodName];
  const times = await measureAlternating({
    candidate() {
      for (let i = 0; i < shapeCount; i++) draw(i * coordsPerShape, colors[i]);
    },
    baseline: () => batchRenderer[methodName](coords, colors),
  });
  const fraction = computeMismatchFraction(loopRenderer.pixels, batchRenderer.pixels);
  return { ...times, differing: fraction, agree: fraction === 0 };
}
