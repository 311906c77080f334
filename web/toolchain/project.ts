// Sorts a user's files into sources and data, within the limits.
import { formatSize } from "./compression.js";
import { normalizePath } from "./paths.js";
import type { ProjectFile, SourceFile } from "./types.js";

export const maxSourceCount = 500;
export const maxSourceSize = 20 * 2 ** 20;
export const maxDataSize = 500 * 2 ** 20;

const ignoredDirectories = /(^|\/)(\.[^/]+|CMakeFiles|node_modules|__MACOSX|[^/]+\.dSYM)(\/|$)/;
const buildProducts =
  /\.(o|a|so|dylib|dll|lib|exe|out|pdb|ilk|idb|ipch|pch|gch|tlog|iobj|ipdb|sdf|suo|pixelstep)$/i;
const buildDirectories = /(^|\/)(build|_build|cmake-build-[^/]*|x64|Debug|Release)\//;

/** Whether `path` is a hidden file, a build product, or in a directory that has only those. */
export function isIgnoredPath(path: string): boolean {
  return ignoredDirectories.test(normalizePath(path)) || buildProducts.test(path);
}

export function isUnitPath(path: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+)$/i.test(path);
}

export function isSourcePath(path: string): boolean {
  return isUnitPath(path) || /\.(h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc)$/i.test(path);
}

export interface Project {
  sources: SourceFile[];
  dataFiles: ProjectFile[];
}

/** Visual Studio saves some sources as UTF-16. */
async function readSource({ path, blob }: ProjectFile): Promise<SourceFile> {
  const bytes = await blob.bytes();
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  return { path, text: new TextDecoder(encoding).decode(bytes) };
}

function stripCommonDirectory(files: ProjectFile[]): ProjectFile[] {
  const prefix = `${files[0]?.path.split("/")[0]}/`;
  if (!files.every(({ path }) => path.startsWith(prefix))) return files;
  return files.map(({ path, blob }) => ({ path: path.slice(prefix.length), blob }));
}

function checkSize(files: ProjectFile[], description: string, maxSize: number): void {
  const size = files.reduce((sum, { blob }) => sum + blob.size, 0);
  if (size <= maxSize) return;
  throw new RangeError(
    `The ${description} are ${formatSize(size)}; the limit is ${formatSize(maxSize)}. Give only the files that the program needs.`,
  );
}

/**
 * With `hasTopDirectory`, a directory that contains all of `files` is the program's own, and is
 * removed from their paths.
 */
export async function readProject(files: ProjectFile[], hasTopDirectory = false): Promise<Project> {
  const normalized = files.map(({ path, blob }) => ({ path: normalizePath(path), blob }));
  const keptFiles = (hasTopDirectory ? stripCommonDirectory(normalized) : normalized)
    .filter(({ path }) => !isIgnoredPath(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const allSources = keptFiles.filter(({ path }) => isSourcePath(path));
  const ownSources = allSources.filter(({ path }) => !buildDirectories.test(path));
  const sources = ownSources.some(({ path }) => isUnitPath(path)) ? ownSources : allSources;
  const dataFiles = keptFiles.filter(({ path }) => !isSourcePath(path));
  if (sources.length > maxSourceCount) {
    throw new RangeError(
      `There are ${sources.length} source files; the limit is ${maxSourceCount}. Give only the files that the program needs.`,
    );
  }
  checkSize(sources, "source files", maxSourceSize);
  checkSize(dataFiles, "data files", maxDataSize);
  return { sources: await Promise.all(sources.map(readSource)), dataFiles };
}
