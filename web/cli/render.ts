// `pixelstep render` exports a state and its files.
import {
  accessSync,
  constants,
  existsSync,
  openAsBlob,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { type ExportSource, exportCsv, exportImage } from "../export/export.js";
import {
  fileKinds,
  getMainFileName,
  type InputFile,
  listKinds,
  type OpenedFiles,
} from "../runtime/file-kinds.js";
import type { Player } from "../runtime/player.js";
import { parseLink, type QueryParameters } from "../runtime/query-string.js";
import type { ImageMimeType } from "../runtime/types.js";
import { booleanOption, parseNumberOption, stringOption } from "./options.js";

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

const printWarnings = (warnings: string) =>
  console.error(warnings.replace(/^/gm, "pixelstep: warning: "));

export async function openFile(path: string, name: string): Promise<InputFile> {
  const { createFileFromBlob } = await import("../runtime/lessons_all.js");
  if (!isFile(path)) throw new Error(`There is no file ${path}.`);
  // A blob reports an unreadable file without its path.
  accessSync(path, constants.R_OK);
  const resolveRelative = async (relativePath: string) => {
    const assetPath = join(dirname(path), relativePath);
    return isFile(assetPath) ? openFile(assetPath, join(dirname(name), relativePath)) : undefined;
  };
  return createFileFromBlob(name, await openAsBlob(path), resolveRelative);
}

/** Opens the files in `paths`, and recursively the files of any directories among them. */
export function openPaths(paths: string[]): Promise<InputFile[]> {
  const files = paths.flatMap((path) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
      return [openFile(path, basename(path))];
    return readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => openFile(file, relative(path, file)));
  });
  return Promise.all(files);
}

export function getParameterValue(
  parameters: QueryParameters,
  parameterName: string,
): string | undefined {
  return parameters
    .findLast(([name]) => name.trim().toLowerCase() === parameterName)?.[1]
    ?.trim()
    .toLowerCase();
}

/** Throws if the state ignores a file argument, or selects a file that is not an argument. */
function validateInputsApply({ state }: Player, openedFiles: OpenedFiles = {}): void {
  for (const kind of listKinds(fileKinds)) {
    // The texture lesson selects an image, or a model's texture, with its own parameter.
    const textureSelector = { image: "file", model: "model" }[kind as string];
    const [parameter, fileValue] =
      state.image && textureSelector ? ["image", textureSelector] : fileKinds[kind].selector;
    const fileName = getMainFileName(openedFiles, kind);
    const value = state[parameter];
    if (!fileName && value === fileValue) {
      throw new Error(`The state has ${parameter}=${value}: pass the ${kind} file as an argument.`);
    }
    if (!fileName || value === fileValue) continue;
    const cause =
      value === undefined
        ? `the ${state.lesson} lesson takes no ${kind}`
        : `the state has ${parameter}=${value}. Remove that parameter, or set it to ${fileValue}`;
    throw new Error(`${fileName} does not apply: ${cause}.`);
  }
  if (openedFiles.model && state.lesson === "rays" && state.view === "sphere") {
    throw new Error(
      `${getMainFileName(openedFiles, "model")} does not apply: the state has view=sphere. Choose another view.`,
    );
  }
  if (state.show === "difference" && state.mistake === "none") {
    printWarnings("show=difference does not apply, because the state has mistake=none.");
  }
}

export function createExportSource(
  parameters: QueryParameters,
  openedFiles: OpenedFiles | undefined,
  lesson: string,
): ExportSource {
  if (!openedFiles && getParameterValue(parameters, "src")) {
    throw new Error("The command does not fetch URLs: pass the files in src as arguments.");
  }
  const lessonParameter: QueryParameters =
    openedFiles && !getParameterValue(parameters, "lesson") ? [["lesson", lesson]] : [];
  return {
    parameters: [...lessonParameter, ...parameters],
    openedFiles,
    onWarnings: printWarnings,
    validatePlayer: (player) => validateInputsApply(player, openedFiles),
  };
}

/** Writes to a temporary file and renames it, so that `file` is never partially written. */
export function writeFileAtomically(file: string, content: Uint8Array | string): void {
  const temporaryPath = `${file}.${process.pid}.partial`;
  try {
    writeFileSync(temporaryPath, content);
    renameSync(temporaryPath, file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ENOTDIR") rmSync(temporaryPath, { force: true });
    throw Object.assign(new Error(`Could not write ${file}: ${message.split(",")[0]}`), {
      syscall: "write",
    });
  }
}

export async function runRenderCommand(args: string[]): Promise<void> {
  const options = {
    output: { ...stringOption, short: "o" },
    raw: booleanOption,
    size: stringOption,
    scale: stringOption,
    steps: stringOption,
    fps: stringOption,
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [state, ...paths] = positionals;
  if (state === undefined) {
    throw new Error("render takes a link or state, in quotes, such as 'lesson=line&step=5'.");
  }
  if (!values.output) throw new Error("render requires an output file: -o out.png");
  const format = extname(values.output).slice(1).toLowerCase();
  if (!["png", "bmp", "gif", "csv"].includes(format)) {
    throw new Error(
      `The output file must end in .png, .bmp, .gif or .csv, not "${values.output}".`,
    );
  }
  if (format !== "gif" && (values.steps ?? values.fps)) {
    throw new Error(
      "--steps and --fps apply only to a GIF. For a still image, set step in the state.",
    );
  }
  if (format === "csv" && (values.raw ?? values.size ?? values.scale)) {
    throw new Error("--raw, --size and --scale apply only to an image, not to a CSV file.");
  }
  const parameters = parseLink(state);
  const { classifyFiles } = await import("../runtime/lessons_all.js");
  const files = await openPaths(paths);
  const lesson = getParameterValue(parameters, "lesson") ?? "";
  const openedFiles =
    paths.length > 0 ? classifyFiles(files, {}, { lesson, model: "file" }, true) : undefined;
  const hasSources = openedFiles?.program?.every(({ name }) => !/\.pixelstep$/i.test(name));
  if (hasSources || getParameterValue(parameters, "code")) {
    throw new Error(
      "render takes an example or a bundle, and does not compile. Make a bundle with pixelstep bundle PATH -o NAME.pixelstep, or with Export in the playground.",
    );
  }
  const source = createExportSource(
    parameters,
    openedFiles,
    fileKinds[listKinds(openedFiles ?? {}).at(-1) ?? "model"].lesson,
  );
  if (format === "csv")
    return writeFileAtomically(values.output, await (await exportCsv(source, {})).bytes());

  const [width, height] = parseNumberOption("size", values.size, /^(\d+)[x×](\d+)$/i, "840x600");
  const [firstStep, lastStep] = parseNumberOption(
    "steps",
    values.steps,
    /^(\d+)\.\.(\d+|end)$/i,
    "0..20",
  );
  const [scale] = parseNumberOption("scale", values.scale, /^(\d*\.?\d+)$/, "2");
  const [fps] = parseNumberOption("fps", values.fps, /^(\d*\.?\d+)$/, "10");
  const imageOptions = { raw: values.raw, width, height, scale, firstStep, lastStep, fps };
  writeFileAtomically(
    values.output,
    await exportImage(source, `image/${format}` as ImageMimeType, imageOptions),
  );
}
