// The animated GIF encoder.
import { applyPalette, GIFEncoder, quantize } from "gifenc";

function viewAsUint32(rgba: Uint8Array): Uint32Array {
  return new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
}

function packColors(colors: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(colors).buffer);
}

/** The pixel count of each color. */
type Histogram = Map<number, number>;

/**
 * All frames share one palette, and each stores only the pixels that differ from the previous
 * frame.
 */
export class GifWriter {
  readonly #encoder = GIFEncoder();
  readonly #width: number;
  readonly #height: number;
  readonly #palette: number[][];
  readonly #exactColorIndices: Map<number, number>;
  readonly #previousFrame: Uint32Array;
  #isFirstFrame = true;

  /** Adds the colors of the frame `rgba` to `histogram`. */
  static countColors(rgba: Uint8Array, histogram: Histogram): void {
    const colors = viewAsUint32(rgba);
    for (let start = 0, end = 1; start < colors.length; start = end++) {
      while (colors[end] === colors[start]) end++;
      histogram.set(colors[start], (histogram.get(colors[start]) ?? 0) + end - start);
    }
  }

  constructor(width: number, height: number, histogram: Histogram) {
    this.#width = width;
    this.#height = height;
    // The most frequent colors stay exact, because quantization would tint the background. The
    // others are quantized with equal weight, regardless of frequency.
    const colors = [...histogram].sort(([, a], [, b]) => b - a).map(([color]) => color);
    const exactColors = colors.splice(0, colors.length <= 255 ? 255 : 32);
    this.#exactColorIndices = new Map(exactColors.map((color, index) => [color, index]));
    this.#palette = exactColors.map((color) => [...packColors([color]).subarray(0, 3)]);
    if (colors.length > 0)
      this.#palette.push(...quantize(packColors(colors), 255 - exactColors.length));
    this.#previousFrame = new Uint32Array(width * height);
  }

  addFrame(rgba: Uint8Array, delay: number): void {
    const colors = viewAsUint32(rgba);
    const changedOffsets: number[] = [];
    for (let i = 0; i < colors.length; i++)
      if (colors[i] !== this.#previousFrame[i]) changedOffsets.push(i);
    this.#previousFrame.set(colors);
    const changedColors = changedOffsets.map((offset) => colors[offset]);
    const nearestIndices = applyPalette(packColors(changedColors), this.#palette);

    const transparentIndex = this.#palette.length;
    const indices = new Uint8Array(colors.length).fill(transparentIndex);
    for (let i = 0; i < changedOffsets.length; i++)
      indices[changedOffsets[i]] =
        this.#exactColorIndices.get(changedColors[i]) ?? nearestIndices[i];
    this.#encoder.writeFrame(indices, this.#width, this.#height, {
      palette: this.#isFirstFrame ? [...this.#palette, [0, 0, 0]] : undefined,
      transparent: !this.#isFirstFrame,
      transparentIndex,
      dispose: 1,
      delay,
    });
    this.#isFirstFrame = false;
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#encoder.finish();
    return this.#encoder.bytes();
  }
}
