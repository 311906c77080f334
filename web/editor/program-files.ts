// The files of a user's program: which ones make a program, and their paths within it.
import type { InputFile } from "../runtime/file-kinds.js";
import type { ProjectFile, SourceFile } from "../toolchain/client.js";

/** Edited sources that are too large for a link are stored with the program's files, under this. */
const editDirectory = ".pixelstep-edits/";

export const isBundle = ({ name }: InputFile): boolean => /\.pixelstep$/i.test(name);
const isEdit = ({ name }: InputFile) => name.startsWith(editDirectory);

/** Returns the files without stored edits. A directory that contains them all is the program's. */
export function toProjectFiles(files: InputFile[]): ProjectFile[] {
  const originalFiles = files.filter((file) => !isEdit(file));
  const prefix = `${originalFiles[0]?.name.split("/")[0]}/`;
  const prefixLength = originalFiles.every(({ name }) => name.startsWith(prefix))
    ? prefix.length
    : 0;
  return originalFiles.map(({ name, blob }) => ({ path: name.slice(prefixLength), blob }));
}

/** Returns `files` with `sources` added, or in place of the files that have their paths. */
export function overlaySources(files: ProjectFile[], sources: SourceFile[]): ProjectFile[] {
  const paths = new Set(sources.map(({ path }) => path));
  return [
    ...files.filter(({ path }) => !paths.has(path)),
    ...sources.map(({ path, text }) => ({ path, blob: new Blob([text]) })),
  ];
}

export function replaceStoredEdits(files: InputFile[], sources: SourceFile[]): InputFile[] {
  const edits = overlaySources([], sources).map(({ path, blob }) => ({
    name: editDirectory + path,
    size: blob.size,
    blob,
  }));
  return [...files.filter((file) => !isEdit(file)), ...edits];
}

export function hasStoredEdits(files: InputFile[]): boolean {
  return files.some(isEdit);
}

export function readStoredEdits(files: InputFile[]): Promise<SourceFile[]> {
  return Promise.all(
    files.filter(isEdit).map(async ({ name, blob }) => ({
      path: name.slice(editDirectory.length),
      text: await blob.text(),
    })),
  );
}
