// The full module, which has every lesson, and file loading. This is a separate bundle in dist/,
// fetched on demand.
import createModule, { type MainModule, type NativePlayer } from "#modules/lessons_all.js";
import { isIgnoredPath } from "../toolchain/project.js";
import { downloadAll } from "./download.js";
import {
  getMainFileName,
  type InputFile,
  type OpenedFiles,
  programFilePattern,
} from "./file-kinds.js";
import {
  checkFile,
  isOutOfMemoryError,
  type ModelFile,
  readBlob,
  streamFiles,
} from "./file-stream.js";
import { createThreadedInstanceFactory } from "./threads.js";
import type { State } from "./types.js";
import { createInstanceFactory } from "./wasm.js";

export { downloadAll, downloadFile, getUrlFileName } from "./download.js";

export interface OpenOptions {
  signal?: AbortSignal;
  /** Called with the file that is being fetched or read, and the completed fraction of that. */
  onProgress?: (fileName: string, fraction: number) => void;
}

const instantiateSingleThreaded = createInstanceFactory(
  new URL("./lessons_all.wasm", import.meta.url),
  createModule,
);
const instantiateThreaded = createThreadedInstanceFactory<MainModule>(
  new URL("./lessons_all_threads.js", import.meta.url),
  new URL("./lessons_all_threads.wasm", import.meta.url),
);

/** A page shares the processor with other pages; the command does not. */
const maxThreadCount = globalThis.document ? 8 : 32;

export const compileSingleThreaded = instantiateSingleThreaded.compile;

/** Uses threads where possible, unless `compiledModule`, which has none, is given. */
export async function instantiate(compiledModule?: WebAssembly.Module): Promise<MainModule> {
  const threadCount = compiledModule ? 1 : Math.min(maxThreadCount, navigator.hardwareConcurrency);
  return (await instantiateThreaded(threadCount)) ?? instantiateSingleThreaded(compiledModule);
}

export function createFileFromBlob(
  name: string,
  blob: Blob,
  resolveRelative?: InputFile["resolveRelative"],
): InputFile {
  return { name: name.normalize(), size: blob.size, blob, resolveRelative };
}

export function createInputFile(file: ModelFile): InputFile {
  const [name, content] = checkFile("load: each file", file);
  // A Blob cannot be made from a view of shared memory.
  return createFileFromBlob(name, content instanceof Blob ? content : new Blob([content.slice()]));
}

const isModel = ({ name }: InputFile) => /\.obj$/i.test(name);
const isImage = ({ name }: InputFile) => /\.(png|jpe?g|bmp|tga|gif|p[bgnp]m)$/i.test(name);

/** Returns the files of a program, if `files` are one or belong to the open one. */
function findProgramFiles(
  files: InputFile[],
  previous: OpenedFiles,
  state: State,
): InputFile[] | undefined {
  const isProgramFile = ({ name }: InputFile) => programFilePattern.test(name);
  // A renderer's directory often has models, which the lessons that show models prefer.
  if ((state.model !== undefined && files.some(isModel)) || !files.some(isProgramFile)) {
    if (
      state.example !== "file" ||
      !previous.program ||
      /\.pixelstep$/i.test(previous.program[0].name)
    )
      return undefined;
    // Headers and data that are dropped later are added to the open program.
    const directory = previous.program[0].name.match(/^[^/]+\//)?.[0] ?? "";
    const prefix = previous.program.every(({ name }) => name.startsWith(directory))
      ? directory
      : "";
    const addedFiles = files.map((file) => ({ ...file, name: prefix + file.name }));
    const isReplaced = ({ name }: InputFile) => addedFiles.some((file) => file.name === name);
    return [...previous.program.filter((file) => !isReplaced(file)), ...addedFiles];
  }
  const keptFiles = files.filter(({ name }) => !isIgnoredPath(name.replace(/^[^/]+\//, "")));
  const units = keptFiles.filter(isProgramFile).sort((a, b) => (a.name < b.name ? -1 : 1));
  const mainFile = units.find(({ name }) => /(^|\/)main\.\w+$/.test(name)) ?? units[0];
  if (!mainFile) return [files.find(isProgramFile) as InputFile];
  return [mainFile, ...keptFiles.filter((file) => file !== mainFile)];
}

/**
 * Separates a program, a model's files from an image to compare. `isOrdered` means that the user chose the
 * order of `files`.
 */
export function classifyFiles(
  files: InputFile[],
  previous: OpenedFiles,
  state: State,
  isOrdered: boolean,
): OpenedFiles {
  const program = findProgramFiles(files, previous, state);
  if (program) return { program };
  const isCompareLesson = state.lesson === "compare";
  const lastFile = files[files.length - 1];
  if (files.some(isModel)) {
    const hasModelAndImage = isCompareLesson && isOrdered && isImage(lastFile);
    return hasModelAndImage ? { model: files.slice(0, -1), image: lastFile } : { model: files };
  }
  const isMaterial = (file: InputFile) => /\.mtl$/i.test(file.name);
  if (isCompareLesson && files.length === 1 && !isMaterial(lastFile)) return { image: lastFile };
  // Materials and textures that are dropped later are added to the open model.
  if (previous.model && files.every((file) => isImage(file) || isMaterial(file))) {
    const retainedFiles = previous.model.filter(
      ({ name }) => !files.some((file) => file.name === name),
    );
    const batchIndex =
      1 + previous.model.reduce((max, file) => Math.max(max, file.batchIndex ?? 0), 0);
    for (const file of retainedFiles) if (file.isUnused) file.batchIndex = -1;
    for (const file of files) file.batchIndex = batchIndex;
    return { model: [...retainedFiles, ...files] };
  }
  return files.length === 1 && isImage(lastFile) ? { image: lastFile } : { model: files };
}

/** Throws the error message that `open` returns, if any. */
function runOpenFunction(fileName: string, open: () => string): void {
  try {
    const message = open();
    if (message) throw new Error(message);
  } catch (error) {
    if (isOutOfMemoryError(error)) error.message += ` while opening ${fileName}`;
    throw error;
  }
}

/** Loads a model, and returns warnings. The referenced files that it resolves join `files`. */
async function openModel(
  module: MainModule,
  native: NativePlayer,
  files: InputFile[],
  { signal, onProgress }: OpenOptions,
): Promise<string> {
  const mainFile = files.find(isModel) ?? files[0];
  const usedFiles = new Set<InputFile>();
  const toFileSource = (file: InputFile) => ({
    ...file,
    read: (start: number, end: number) => usedFiles.add(file) && readBlob(file.blob, start, end),
  });
  const errorsByFileName = new Map<string, string>();
  const loader = new module.ModelLoader(files);
  const loaderUntilMissingFile = {
    isDone: () => loader.isDone() || loader.getMissingFileName() !== "",
    getRequestedChunk: () => loader.getRequestedChunk(),
    advance: (bytes: Uint8Array) => loader.advance(bytes),
    getProgress: () => loader.getProgress(),
  };
  const resolveMissingFiles = async () => {
    const paths: string[] = [];
    for (; loader.getMissingFileName(); loader.advance(new Uint8Array()))
      paths.push(loader.getMissingFileName());
    const dependencies = await downloadAll(
      mainFile.resolveRelative ? paths : [],
      async (path, options) =>
        mainFile.resolveRelative?.(path, options).catch((error: Error) => {
          errorsByFileName.set(path.split("/").pop() as string, error.message);
        }),
      { signal, onProgress: (fraction) => onProgress?.(paths[0], fraction) },
    );
    for (const file of dependencies)
      if (file) loader.addFile(files[files.push({ ...file, batchIndex: -1 }) - 1]);
  };
  try {
    while (!loader.isDone()) {
      await streamFiles(loaderUntilMissingFile, files.map(toFileSource), {
        signal,
        onProgress: () =>
          onProgress?.(getMainFileName({ model: files }, "model") ?? "", loader.getProgress()),
      });
      if (!loader.isDone()) await resolveMissingFiles();
    }
    signal?.throwIfAborted();
    runOpenFunction(mainFile.name, () => module.openModel(native, loader));
  } finally {
    loader.delete();
  }
  for (const file of files) file.isUnused = file.size > 0 && !usedFiles.has(file);
  // The loader cannot tell a failed download from a file that does not exist.
  const isFailedDownload = (warning: string) =>
    warning.includes("is missing") &&
    [...errorsByFileName.keys()].some((name) => warning.includes(name));
  const errors = [...errorsByFileName.values()];
  if (errors.length > 2) errors.splice(1, Infinity, `${errors.length - 1} more files failed too.`);
  const warnings = module.getModelWarnings(native).split("\n");
  return [...errors, ...warnings.filter((line) => line && !isFailedDownload(line))].join("\n");
}

/** Opens files in a player, and returns warnings. */
export async function openFiles(
  module: MainModule,
  native: NativePlayer,
  { model, image }: OpenedFiles,
  options: OpenOptions,
): Promise<string> {
  const imageBytes = image && (await readBlob(image.blob));
  const warnings = model ? await openModel(module, native, model, options) : "";
  options.signal?.throwIfAborted();
  if (image) runOpenFunction(image.name, () => module.openImage(native, image.name, imageBytes));
  return warnings;
}
