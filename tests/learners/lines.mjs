// Line rasterizers as tutorials and learners write them. Each takes the endpoints and `setPixel(x,
// y)`.
const { abs, sign, max, round, fround, trunc } = Math;

/** Bresenham's algorithm for all eight octants. A `tieBias` of 1 compares with >= and <=. */
function drawBresenham([x0, y0, x1, y1], setPixel, tieBias) {
  const [dx, dy] = [abs(x1 - x0), abs(y1 - y0)];
  for (let x = x0, y = y0, err = dx - dy; ;) {
    setPixel(x, y);
    if (x === x1 && y === y1) return;
    const e2 = 2 * err;
    if (e2 + tieBias > -dy) [err, x] = [err - dy, x + sign(x1 - x0)];
    if (e2 - tieBias < dx) [err, y] = [err + dx, y + sign(y1 - y0)];
  }
}

/** Extends `drawXMajor`, which handles only left-to-right x-major lines, to all octants. */
const extendToAllOctants = (drawXMajor) => (line, setPixel) => {
  const isSteep = abs(line[3] - line[1]) > abs(line[2] - line[0]);
  let [x0, y0, x1, y1] = isSteep ? [line[1], line[0], line[3], line[2]] : line;
  if (x0 > x1) [x0, y0, x1, y1] = [x1, y1, x0, y0];
  drawXMajor([x0, y0, x1, y1], isSteep ? (x, y) => setPixel(y, x) : setPixel);
};

/** Returns a DDA that accumulates x and y in single precision. */
const createDda =
  (toInteger) =>
  ([x0, y0, x1, y1], setPixel) => {
    const stepCount = max(abs(x1 - x0), abs(y1 - y0));
    for (let i = 0, x = x0, y = y0; i <= stepCount; i++) {
      setPixel(toInteger(x), toInteger(y));
      x = fround(x + fround((x1 - x0) / stepCount));
      y = fround(y + fround((y1 - y0) / stepCount));
    }
  };

const createColumnRasterizer =
  (toInteger) =>
  ([x0, y0, x1, y1], setPixel) => {
    for (let x = x0; x <= x1; x++)
      setPixel(x, toInteger(y0 + (y1 - y0) * (fround((x - x0) / (x1 - x0)) || 0)));
  };

/** The midpoint algorithm, with decision variable `d`. Each iteration advances x by one pixel. */
function drawMidpoint(x0, y0, dx, dy, sx, sy, setPixel, tieBias) {
  for (let i = 0, y = y0, d = 2 * dy - dx; i <= dx; i++, d += 2 * dy) {
    setPixel(x0 + i * sx, y);
    if (d + tieBias > 0) [y, d] = [y + sy, d - 2 * dx];
  }
}

const drawAlongX = ([x0, y0, x1, y1], setPixel, tieBias = 0) =>
  drawMidpoint(x0, y0, abs(x1 - x0), abs(y1 - y0), sign(x1 - x0), sign(y1 - y0), setPixel, tieBias);

export const correctLineMethods = {
  bresenham: (line, setPixel) => drawBresenham(line, setPixel, 0),
  inclusive: (line, setPixel) => drawBresenham(line, setPixel, 1),
  backwards: ([x0, y0, x1, y1], setPixel) => drawBresenham([x1, y1, x0, y0], setPixel, 0),
  midpoint: extendToAllOctants(drawAlongX),
  rounded: extendToAllOctants(createColumnRasterizer(round)),
  dda: createDda(round),
  fixedPoint: extendToAllOctants(([x0, y0, x1, y1], setPixel) => {
    const slope = trunc(((y1 - y0) << 16) / (x1 - x0));
    for (let x = x0, y = (y0 << 16) + 0x8000; x <= x1; x++, y += slope) setPixel(x, y >> 16);
  }),
};

/**
 * Recomputes 2 * err between the two tests. Stops at the endpoint or after `maxPixelCount` pixels.
 */
function drawWithRecomputedE2([x0, y0, x1, y1], setPixel, tieBias, maxPixelCount) {
  const [dx, dy] = [abs(x1 - x0), abs(y1 - y0)];
  for (let i = 0, x = x0, y = y0, err = dx - dy; i < (maxPixelCount ?? max(dx, dy) + 1); i++) {
    setPixel(x, y);
    if (x === x1 && y === y1) return;
    if (2 * err + tieBias > -dy) [err, x] = [err - dy, x + sign(x1 - x0)];
    if (2 * err - tieBias < dx) [err, y] = [err + dx, y + sign(y1 - y0)];
  }
}

/** Iterates once per pixel of the major axis, and advances x in every iteration. */
function drawAlwaysSteppingX([x0, y0, x1, y1], setPixel) {
  const [dx, dy] = [abs(x1 - x0), abs(y1 - y0)];
  for (let i = 0, y = y0, err = dx - dy; i <= max(dx, dy); i++, err -= dy) {
    setPixel(x0 + (x0 < x1 ? i : -i), y);
    if (2 * err < dx) [err, y] = [err + dx, y + sign(y1 - y0)];
  }
}

/** The variants of each faulty rasterizer, keyed by the expected diagnosis. */
export const faultyLineMethods = {
  "first-octant": [0, 1].map(
    (tieBias) =>
      ([x0, y0, x1, y1], setPixel) =>
        drawMidpoint(x0, y0, x1 - x0, y1 - y0, 1, 1, setPixel, tieBias),
  ),
  "x-always": [drawAlongX, (line, setPixel) => drawAlongX(line, setPixel, 1), drawAlwaysSteppingX],
  "e2-twice": [[0], [1], [0, 4000], [1, 4000]].map(
    ([tieBias, maxPixelCount]) =>
      (line, setPixel) =>
        drawWithRecomputedE2(line, setPixel, tieBias, maxPixelCount),
  ),
  columns: [createColumnRasterizer(round)],
  swapped: [
    ([x0, y0, x1, y1], setPixel) =>
      createColumnRasterizer(round)(x0 > x1 ? [x1, y1, x0, y0] : [x0, y0, x1, y1], setPixel),
  ],
  lerp: [0.1, 0.02, 0.01].map((dt) => ([x0, y0, x1, y1], setPixel) => {
    for (let t = 0; t < 1; t = fround(t + dt))
      setPixel(round(x0 + (x1 - x0) * t), round(y0 + (y1 - y0) * t));
  }),
  truncate: [
    createDda(trunc),
    extendToAllOctants(createColumnRasterizer(trunc)),
    extendToAllOctants(([x0, y0, x1, y1], setPixel) => {
      for (let x = x0; x <= x1; x++)
        setPixel(x, y0 + (trunc(((y1 - y0) * (x - x0)) / (x1 - x0)) || 0));
    }),
  ],
};

export function drawLine(line, setPixel, { line: method, mistakes }) {
  const mistakeName = Object.keys(faultyLineMethods).find((name) => mistakes[name]);
  const draw = mistakeName ? mistakes[mistakeName] : correctLineMethods[method];
  if (!mistakes["no-last-pixel"]) return draw(line, setPixel);
  const pixels = [];
  draw(line, (x, y) => pixels.push([x, y]));
  for (const [x, y] of pixels.slice(0, -1)) setPixel(x, y);
}
