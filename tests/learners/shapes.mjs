// A learner's renderer for rectangles, triangles and lines.
import { createCanvas, encodeImage } from "./images.mjs";
import { drawLine } from "./lines.mjs";

const { min, max, floor, ceil, round, trunc } = Math;

export const evaluateEdge = (a, b, x, y) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);

/**
 * Tests each pixel of the bounding box, and calls `setPixel(x, y, barycentrics)` for those covered.
 */
export function fillByEdges(vertices, { width, height }, setPixel, { sample, edges, mistakes }) {
  const [a, b, c] = vertices;
  const area = evaluateEdge(a, b, ...c);
  const windingSign = Math.sign(area);
  if (area === 0 || windingSign === mistakes["one-winding"]) return;
  const fillRule = mistakes.cracks ? "exclusive" : mistakes["double-edges"] ? "inclusive" : edges;
  const triangleEdges = [
    [b, c],
    [c, a],
    [a, b],
  ].map(([p, q]) => {
    const isTopLeft = (p[1] - q[1] || q[0] - p[0]) * windingSign > 0;
    const inclusionByRule = {
      inclusive: true,
      exclusive: false,
      "top-left": isTopLeft,
      "bottom-right": !isTopLeft,
    };
    return { p, q, isInclusive: inclusionByRule[fillRule] };
  });
  const sampleOffset = sample === "center" ? 0.5 : 0;
  const computeRange = (axis, size) => {
    const coordinates = vertices.map((p) => p[axis]);
    const last = floor(max(...coordinates)) - (mistakes["short-box"] ? 1 : 0);
    const margin = mistakes["no-bounds-check"] === "anywhere" ? size : 0;
    return [max(floor(min(...coordinates)), -margin), min(last, size - 1 + margin)];
  };
  const [[left, right], [top, bottom]] = [computeRange(0, width), computeRange(1, height)];
  // Simulates 32-bit fixed point with `mistakes.overflow` fractional bits.
  const scale = 4 ** (mistakes.overflow ?? 0);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const barycentrics = [];
      for (const { p, q, isInclusive } of triangleEdges) {
        const exactValue = evaluateEdge(p, q, x + sampleOffset, y + sampleOffset) * windingSign;
        const value = mistakes.overflow ? ((exactValue * scale) | 0) / scale : exactValue;
        if (value < 0 || (value === 0 && !isInclusive)) break;
        barycentrics.push(value / (area * windingSign));
      }
      if (barycentrics.length === 3) setPixel(x, y, barycentrics);
    }
  }
}

/** Tests the barycentric coordinates in single precision, so rounding decides some edge samples. */
function fillByBarycentrics(vertices, scene, setPixel, program) {
  const testSample = (x, y, barycentrics) => {
    const [u, v] = barycentrics.map(Math.fround);
    if (Math.fround(Math.fround(1 - u) - v) >= 0) setPixel(x, y, barycentrics);
  };
  fillByEdges(vertices, scene, testSample, { ...program, edges: "inclusive" });
}

/** Fills the span between the two edge intersections of each scanline. */
function fillByScanlines(vertices, { height }, setPixel, { sample, mistakes }) {
  const [a, b, c] = vertices.toSorted((p, q) => p[1] - q[1]);
  const roundSpanEnd = mistakes["span-ends"];
  const sampleOffset = sample === "center" ? 0.5 : 0;
  const intersectEdge = (p, q, y) => p[0] + ((q[0] - p[0]) * (y - p[1])) / (q[1] - p[1]);
  for (let y = max(ceil(a[1] - sampleOffset), 0); y + sampleOffset < c[1] && y < height; y++) {
    const spanEnds = [
      intersectEdge(a, c, y + sampleOffset),
      y + sampleOffset < b[1]
        ? intersectEdge(a, b, y + sampleOffset)
        : intersectEdge(b, c, y + sampleOffset),
    ];
    const [left, right] = [min(...spanEnds) - sampleOffset, max(...spanEnds) - sampleOffset];
    const [first, last] = roundSpanEnd
      ? [roundSpanEnd(left), roundSpanEnd(right)]
      : [ceil(left), ceil(right) - 1];
    for (let x = first; x <= last; x++) {
      const evaluateOppositeEdge = (i) =>
        evaluateEdge(
          vertices[(i + 1) % 3],
          vertices[(i + 2) % 3],
          x + sampleOffset,
          y + sampleOffset,
        );
      setPixel(
        x,
        y,
        [0, 1, 2].map(
          (i) => evaluateOppositeEdge(i) / evaluateEdge(vertices[0], vertices[1], ...vertices[2]),
        ),
      );
    }
  }
}

export const unpackColor = (color) => [color >> 16, (color >> 8) & 255, color & 255];
export const packColor = (rgb) => rgb.reduce((sum, value) => (sum << 8) | (value & 255), 0);

function interpolateColors(colors, barycentrics) {
  const sumChannel = (i) =>
    colors.reduce((total, color, n) => total + unpackColor(color)[i] * barycentrics[n], 0);
  return packColor([0, 1, 2].map((i) => min(max(sumChannel(i), 0), 255)));
}

/** Renders `scene` with `program` and returns the encoded image file. */
export function drawShapes(scene, program) {
  const { mistakes } = program;
  const {
    width,
    height,
    rects = [],
    triangles = [],
    lines = [],
    colors,
    corners: vertexColors,
  } = scene;
  const image = createCanvas(width, height, scene.background, mistakes);
  let shapeIndex = 0;
  for (const [left, top, w, h] of rects) {
    const color = colors[shapeIndex++];
    const extraSize = mistakes["wide-rects"] ? 1 : 0;
    for (let y = top; y < top + h + extraSize; y++)
      for (let x = left; x < left + w + extraSize; x++) image.setPixel(x, y, color);
  }
  const toInteger = mistakes["vertices-truncated"]
    ? trunc
    : mistakes["vertices-rounded"]
      ? (n) => Math.sign(n) * round(Math.abs(n))
      : (n) => n;
  const fillMethods = { edges: fillByEdges, rows: fillByScanlines, weights: fillByBarycentrics };
  const fill = fillMethods[mistakes["span-ends"] ? "rows" : program.fill];
  for (const triangle of triangles) {
    const color = colors[shapeIndex++];
    const shade = (x, y, barycentrics) => {
      if (scene.translucent) return interpolateColors([image.getPixel(x, y), color], [0.5, 0.5]);
      if (!vertexColors) return color;
      const permuted = barycentrics.map(
        (_, i) => barycentrics[(i + (mistakes["wrong-vertices"] ?? 0)) % 3],
      );
      return interpolateColors(
        vertexColors,
        mistakes["integer-weights"] ? permuted.map(trunc) : permuted,
      );
    };
    const vertices = triangle.map((vertex) => vertex.map(toInteger));
    fill(
      vertices,
      scene,
      (x, y, barycentrics) => image.setPixel(x, y, shade(x, y, barycentrics)),
      program,
    );
  }
  for (const line of lines) {
    const color = colors[shapeIndex++];
    drawLine(line, (x, y) => image.setPixel(x, y, color), program);
  }
  return encodeImage(image, program);
}

/**
 * Returns the compare lesson's parameters that a learner would enter for `scene`. Colors are
 * included only if it has `declaredColors`.
 */
export function getShapesState(scene, { yUp }) {
  const state = {
    grid: `${scene.width}x${scene.height}`,
    origin: yUp ? "bottom-left" : "top-left",
  };
  for (const kind of ["rects", "triangles", "lines"]) {
    if (scene[kind]?.length) state[kind] = scene[kind].join(";");
  }
  const declaredColors = scene.declaredColors;
  for (const kind of declaredColors ? ["colors", "corners"] : []) {
    if (declaredColors[kind]) state[kind] = declaredColors[kind].map(unpackColor).join(";");
  }
  if (declaredColors) state.background = String(unpackColor(declaredColors.background));
  return state;
}
