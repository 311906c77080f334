// A learner's canvas and image encoders. Nothing in this directory uses the engine's drawing code.
import { crc32, deflateSync } from "node:zlib";

/** Creates a canvas of 0xRRGGBB colors. `mistakes` maps a mistake's name to its variant. */
export function createCanvas(width, height, background, mistakes = {}) {
  const pixels = new Uint32Array(width * height).fill(background);
  const [dx, dy] = mistakes.offset ?? [0, 0];
  const stride = mistakes["swapped-size"] ? height : width;
  const getPixelIndex = (px, py) => {
    let [x, y] = [px + dx, py + dy];
    if (mistakes.mirrored) x = width - 1 - x;
    if (mistakes["x-y-swapped"]) [x, y] = [y, x];
    const isInBounds = x >= 0 && y >= 0 && x < width && y < height;
    return isInBounds || mistakes["no-bounds-check"] ? y * stride + x : -1;
  };
  const setPixel = (x, y, color) => {
    if (!mistakes.blank) pixels[getPixelIndex(x, y)] = color;
  };
  return { width, height, pixels, setPixel, getPixel: (x, y) => pixels[getPixelIndex(x, y)] };
}

/** Encodes little-endian integers, each given as [size in bytes, value]. */
const encodeFields = (...fields) =>
  Buffer.from(
    fields.flatMap(([size, value]) => Array.from({ length: size }, (_, i) => value >> (8 * i))),
  );

/** Encodes `rows` with each pixel's channels in `channelOrder`; index 3 writes a zero byte. */
function encodeRows(rows, channelOrder, padding = 0) {
  const bytes = Buffer.alloc(rows.length * (rows[0].length * channelOrder.length + padding));
  let offset = 0;
  for (const row of rows) {
    for (const color of row)
      for (const i of channelOrder) bytes[offset++] = i < 3 ? color >> (16 - 8 * i) : 0;
    offset += padding;
  }
  return bytes;
}

function encodeBmp(rows, bitsPerPixel, topFirst, padded = true) {
  const width = rows[0].length;
  const data = encodeRows(
    topFirst ? rows : rows.toReversed(),
    bitsPerPixel === 24 ? [2, 1, 0] : [2, 1, 0, 3],
    padded && bitsPerPixel === 24 ? width % 4 : 0,
  );
  const encodeUint32s = (...values) => encodeFields(...values.map((value) => [4, value]));
  return Buffer.concat([
    Buffer.from("BM"),
    encodeUint32s(54 + data.length, 0, 54, 40, width, topFirst ? -rows.length : rows.length),
    encodeFields([2, 1], [2, bitsPerPixel]),
    encodeUint32s(0, data.length, 2835, 2835, 0, 0),
    data,
  ]);
}

function encodeTga(rows, useRle) {
  const size = encodeFields([2, rows[0].length], [2, rows.length], [1, 24], [1, useRle ? 0 : 0x20]);
  const header = Buffer.concat([encodeFields([2, 0], [2, useRle ? 10 : 2], [4, 0], [4, 0]), size]);
  if (!useRle) return Buffer.concat([header, encodeRows(rows, [2, 1, 0])]);
  const runs = [];
  for (const row of rows.toReversed()) {
    for (let x = 0, end = 0; x < row.length; x = end) {
      while (row[end] === row[x] && end - x < 128) end++;
      runs.push(127 + end - x, row[x], row[x] >> 8, row[x] >> 16);
    }
  }
  return Buffer.concat([header, Buffer.from(runs)]);
}

function encodePng(rows) {
  const encodeUint32 = (value) => encodeFields([4, value]).reverse();
  const encodeChunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return Buffer.concat([encodeUint32(body.length - 4), body, encodeUint32(crc32(body))]);
  };
  // Each row starts with filter type 0 (none).
  const data = Buffer.concat([Buffer.of(0), encodeRows(rows, [0, 1, 2], 1).subarray(0, -1)]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    encodeChunk(
      "IHDR",
      encodeUint32(rows[0].length),
      encodeUint32(rows.length),
      Buffer.of(8, 2, 0, 0, 0),
    ),
    encodeChunk("IDAT", deflateSync(data)),
    encodeChunk("IEND"),
  ]);
}

function encodePpm(rows, ascii) {
  const header = `P${ascii ? 3 : 6}\n${rows[0].length} ${rows.length}\n255\n`;
  const data = encodeRows(rows, [0, 1, 2]);
  return Buffer.concat([Buffer.from(header), ascii ? Buffer.from(`${data.join(" ")}\n`) : data]);
}

/** Encoders keyed by file name. Each takes the rows, top row first. */
export const encoders = {
  "24.bmp": (rows) => encodeBmp(rows, 24, false),
  "32.bmp": (rows) => encodeBmp(rows, 32, true),
  "plain.tga": (rows) => encodeTga(rows, false),
  "packed.tga": (rows) => encodeTga(rows, true),
  "out.png": encodePng,
  "binary.ppm": (rows) => encodePpm(rows, false),
  "ascii.ppm": (rows) => encodePpm(rows, true),
};

/** Encodes the canvas as `{ name, bytes }`. With `yUp`, row 0 is the bottom row. */
export function encodeImage(
  { width, height, pixels },
  { file = "out.png", yUp = false, mistakes = {} } = {},
) {
  const channelOrder = mistakes["red-blue"] ? [2, 1, 0] : mistakes["channel-order"];
  const reorderChannels = (color) =>
    channelOrder.reduce((sum, i) => (sum << 8) | ((color >> (16 - 8 * i)) & 255), 0);
  const outputPixels = channelOrder ? pixels.map(reorderChannels) : pixels;
  const rows = Array.from({ length: height }, (_, y) =>
    outputPixels.subarray(y * width, (y + 1) * width),
  );
  if (yUp !== Boolean(mistakes["upside-down"])) rows.reverse();
  const noPaddingVariant = mistakes["no-padding"];
  if (noPaddingVariant)
    return { name: "24.bmp", bytes: encodeBmp(rows, 24, noPaddingVariant === "top first", false) };
  return { name: file, bytes: encoders[file](rows) };
}
