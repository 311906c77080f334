// Exports a state as an image or as CSV, in the element's worker and in the CLI. Each export uses its
// own player.

import { yieldToEventLoop } from "../runtime/event-loop.js";
import { type OpenedFiles, splitFileParameters } from "../runtime/file-kinds.js";
import { maxImageSize, modes, moduleLevels, Player } from "../runtime/player.js";
import type { QueryParameters } from "../runtime/query-string.js";
import type { ImageExportOptions, ImageMimeType } from "../runtime/types.js";
import { checkInteger, throwArgumentError } from "../runtime/validation.js";
import { GifWriter } from "./gif.js";

type Bytes = Uint8Array<ArrayBuffer>;
type ProgressOptions = Pick<ImageExportOptions, "signal" | "onProgress">;

const maxFrameCount = 299;
/** The row limit of a spreadsheet, minus the header row. */
const maxRowCount = 1_048_575;

/** A state, with the files that it shows. */
export interface ExportSource {
  parameters: QueryParameters;
  openedFiles?: OpenedFiles;
  /** The base URL of the site, for files that a lesson fetches. */
  siteUrl?: string;
  /** The single-threaded full module, if another thread has compiled it. */
  compiledModule?: WebAssembly.Module;
  /** Receives the file loader's warnings. */
  onWarnings?: (warnings: string) => void;
  /** Called when the state and the files are applied. It may throw to reject them. */
  validatePlayer?: (player: Player) => void;
}

/** Reports progress, yields to the event loop, and throws if `signal` has aborted. */
async function reportProgressAndYield(
  fraction: number,
  { signal, onProgress }: ProgressOptions,
): Promise<void> {
  onProgress?.(fraction);
  await yieldToEventLoop();
  signal?.throwIfAborted();
}

async function finishJobs(player: Player, { signal }: ProgressOptions): Promise<void> {
  while (player.isBusy) {
    await player.waitForJobs();
    signal?.throwIfAborted();
    player.advanceJobs();
    if (!player.isBusy) player.native.update();
  }
}

/** Runs `callback` with a temporary player that has the given state and files. */
export async function withPlayer<T>(
  source: ExportSource,
  { signal }: ProgressOptions,
  callback: (player: Player) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const { openedFiles, onWarnings } = source;
  const { parameters } = splitFileParameters(source.parameters);
  const player = await Player.create(moduleLevels.lessons_all, source.compiledModule);
  if (source.siteUrl) player.siteUrl = new URL(source.siteUrl);
  try {
    const message = player.native.openState(parameters);
    if (message) throw new Error(message);
    if (openedFiles) {
      const warnings = await player.openFiles(openedFiles, { signal });
      if (warnings) onWarnings?.(warnings);
      // Explicit parameters override the defaults that opening the files sets.
      player.native.applyParameters(parameters, false);
    }
    source.validatePlayer?.(player);
    await finishJobs(player, { signal });
    if (player.program && !player.program.isBuilt) throw new Error(player.inspect().narration);
    return await callback(player);
  } finally {
    player.dispose();
  }
}

function checkRange(label: string, value: number, min: number, max: number): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  return throwArgumentError(label, `a number from ${min} to ${max}`, value);
}

function configureImageSize(
  player: Player,
  options: ImageExportOptions,
): { width: number; height: number } {
  if (options.raw) {
    if ((options.width ?? options.height ?? options.scale) !== undefined) {
      throw new Error("A raw image has the size of the grid: set grid, not width, height or scale");
    }
    const [width, height] = player.state.grid.split("x").map(Number);
    return { width, height };
  }
  const scale = checkRange("scale", options.scale ?? 1, 0.5, 8);
  // An omitted dimension preserves the figure's aspect ratio, subject to the minimum size.
  const minSize = Math.ceil(240 * scale);
  const resolveDimension = (name: string, requested: number | undefined, fallback: number) =>
    checkInteger(
      name,
      requested ?? Math.min(maxImageSize, Math.max(minSize, Math.round(fallback))),
      minSize,
      maxImageSize,
    );
  const width = resolveDimension("width", options.width, (options.height ?? 600 * scale) * 1.4);
  const height = resolveDimension("height", options.height, Math.max(width / 1.4, 400 * scale));
  player.native.setEnvironment(width, height, scale, modes.indexOf("figure"), false);
  return { width, height };
}

function renderFrame({ native }: Player, raw: boolean): Bytes {
  if (raw) return native.getDisplayedPixels();
  native.update();
  native.render();
  return native.getScreen();
}

async function encodeGif(player: Player, options: ImageExportOptions): Promise<Bytes> {
  const { width, height } = configureImageSize(player, options);
  const stepCount = player.native.getStepCount();
  const firstStep = checkInteger("The first step", options.firstStep ?? 0, 0, stepCount);
  const lastStep = Math.min(
    stepCount,
    checkInteger("The last step", options.lastStep ?? stepCount, firstStep, 2 ** 53),
  );
  const speed = Math.min(25, Math.max(1, Number(player.state.speed)));
  const delay = 1000 / checkRange("fps", options.fps ?? speed, 0.1, 50);
  const frameCount = Math.min(maxFrameCount, lastStep - firstStep + 1);
  const renderAtFraction = async (fraction: number) => {
    player.native.applyParameters(
      [["step", String(Math.round(firstStep + fraction * (lastStep - firstStep)))]],
      true,
    );
    await finishJobs(player, options);
    return renderFrame(player, Boolean(options.raw));
  };

  const histogram = new Map<number, number>();
  for (const fraction of [0.2, 0.6, 1])
    GifWriter.countColors(await renderAtFraction(fraction), histogram);
  const gif = new GifWriter(width, height, histogram);
  for (let i = 0; i < frameCount; i++) {
    await reportProgressAndYield(i / frameCount, options);
    const isLastFrame = i === frameCount - 1;
    gif.addFrame(
      await renderAtFraction(i / Math.max(1, frameCount - 1)),
      isLastFrame ? Math.max(delay, 1500) : delay,
    );
  }
  options.onProgress?.(1);
  return gif.finish();
}

export function exportImage(
  source: ExportSource,
  type: ImageMimeType,
  options: ImageExportOptions,
): Promise<Bytes> {
  return withPlayer(source, options, async (player) => {
    if (type === "image/gif") return encodeGif(player, options);
    configureImageSize(player, options);
    renderFrame(player, Boolean(options.raw));
    return player.encodeImage(type.slice("image/".length), Boolean(options.raw));
  });
}

/** Exports every step as CSV. The byte-order mark makes spreadsheets read it as UTF-8. */
export function exportCsv(source: ExportSource, progress: ProgressOptions): Promise<Blob> {
  return withPlayer(source, progress, async (player) => {
    const { native } = player;
    const stepCount = native.getStepCount();
    if (stepCount > maxRowCount) {
      throw new Error(
        `A CSV export is limited to ${maxRowCount} steps, but this state has ${stepCount}. Use a smaller grid.`,
      );
    }
    native.applyParameters([["step", "0"]], true);
    // Each batch replays the lesson from its start, so only a page's main thread uses small ones.
    const batchSize = globalThis.document ? 2000 : Math.max(2000, Math.ceil(stepCount / 16));
    const table = player.createStepTable();
    try {
      for (let firstStep = 1; firstStep <= stepCount; firstStep += batchSize) {
        await reportProgressAndYield(firstStep / (stepCount + 1), progress);
        table.appendRows(native, firstStep, firstStep + batchSize - 1);
      }
      // A Blob cannot be made from a view of shared memory.
      const parts = ["\uFEFF", table.formatHeader(), table.getRows().slice()];
      return new Blob(parts, { type: "text/csv" });
    } finally {
      table.delete();
    }
  });
}
