// The kinds of files that a player opens, and how a link names them.
import type { FileSource, LoadOptions } from "./file-stream.js";
import type { QueryParameters } from "./query-string.js";
import type { State } from "./types.js";

export interface InputFile extends Omit<FileSource, "read"> {
  blob: Blob;
  /** Set for a file that was given with a model, but that the model does not reference. */
  isUnused?: boolean;
  /** Opens a file that this one references. Returns undefined if that file does not exist. */
  resolveRelative?(path: string, options: LoadOptions): Promise<InputFile | undefined>;
}

/** The files that a player has opened. */
export interface OpenedFiles {
  model?: InputFile[];
  image?: InputFile;
  /** A bundle, or sources and data. The first file gives the program its name. */
  program?: InputFile[];
}

export type FileKind = keyof OpenedFiles;

/** The name of the main file of each kind. */
export type FileNames = Partial<Record<FileKind, string>>;

interface FileKindInfo {
  /** The lesson that opens this kind by default. */
  lesson: string;
  /** The parameter, and its value, that select the opened file instead of a built-in one. */
  selector: [name: string, value: string];
  /** Matches the file that gives its name to the set. Default: the first file. */
  mainFilePattern?: RegExp;
}

export const fileKinds: Record<FileKind, FileKindInfo> = {
  model: { lesson: "model", selector: ["model", "file"], mainFilePattern: /\.obj$/i },
  image: { lesson: "compare", selector: ["picture", "file"] },
  program: { lesson: "program", selector: ["example", "file"] },
};

/** Matches the name of a bundle or a C or C++ translation unit, or a list of URLs that has one. */
export const programFilePattern = /\.(pixelstep|cc?|cpp|cxx|c\+\+)($|[?#,\s])/i;

/** Returns the kinds that are keys of `record`. */
export function listKinds(record: Partial<Record<FileKind, unknown>>): FileKind[] {
  return (Object.keys(fileKinds) as FileKind[]).filter((kind) => record[kind] !== undefined);
}

/** Returns the kinds of opened files that `state` displays. */
export function listSelectedKinds(state: State): FileKind[] {
  return listKinds(fileKinds).filter((kind) => {
    const [name, value] = fileKinds[kind].selector;
    return state[name] === value;
  });
}

/** Returns the name, without directories, of the main file of `kind`. */
export function getMainFileName(openedFiles: OpenedFiles, kind: FileKind): string | undefined {
  const files = [openedFiles[kind] ?? []].flat();
  const mainFile = files.find(({ name }) => fileKinds[kind].mainFilePattern?.test(name));
  // Most programs have a main.c or a main.cpp, so their directories tell them apart.
  return (mainFile ?? files[0])?.name.split("/").at(kind === "program" ? 0 : -1);
}

/** Returns the files that are in use, in a form that a worker or IndexedDB accepts. */
export function toCloneableFiles(openedFiles: OpenedFiles): OpenedFiles {
  const omitResolver = ({ resolveRelative, ...file }: InputFile) => file;
  return Object.fromEntries(
    Object.entries(openedFiles).map(([kind, files]: [string, InputFile | InputFile[]]) => [
      kind,
      Array.isArray(files)
        ? files.filter((file) => !file.isUnused).map(omitResolver)
        : omitResolver(files),
    ]),
  );
}

export function isFileParameter(name: string): boolean {
  return splitFileParameters([[name, ""]]).parameters.length === 0;
}

/** Separates `src` and the `KIND-file` parameters, which the player does not know, from the rest. */
export function splitFileParameters(inputParameters: QueryParameters): {
  src: string;
  fileNames: FileNames;
  parameters: QueryParameters;
} {
  let src = "";
  const fileNames: FileNames = {};
  const parameters = inputParameters.filter(([rawName, value]) => {
    const name = rawName.trim().toLowerCase();
    const kind = listKinds(fileKinds).find((kind) => name === `${kind}-file`);
    if (kind) fileNames[kind] = value ?? "";
    if (name === "src") src = value ?? "";
    return !kind && name !== "src";
  });
  return { src, fileNames, parameters };
}
