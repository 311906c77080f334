// The files that the PATH arguments of a command name.
import { readdirSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { isIgnoredPath } from "../toolchain/project.js";

/** Does not follow symbolic links, which could lead outside `directory`. */
function listDirectory(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => !isIgnoredPath(name))
    .flatMap((entry) => {
      const path = join(directory, entry.name);
      return entry.isDirectory() ? listDirectory(path) : entry.isFile() ? [path] : [];
    });
}

/**
 * Maps each file's path in the program's directory to its path on this computer. The program's
 * directory is the innermost one that contains all of `paths`.
 */
export function listProjectFiles(paths: string[]): Map<string, string> {
  if (paths.length === 0) throw new Error("Name the program's directory, or its files.");
  const entries = paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error(`There is no file or directory ${path}.`);
    return { path: resolve(path), isDirectory: stats.isDirectory() };
  });
  let root = entries[0].isDirectory ? entries[0].path : dirname(entries[0].path);
  const isOutside = ({ path }: { path: string }) => relative(root, path).split(sep)[0] === "..";
  while (entries.some(isOutside)) root = dirname(root);
  const files = entries.flatMap(({ path, isDirectory }) =>
    isDirectory ? listDirectory(path) : [path],
  );
  return new Map(files.map((path) => [relative(root, path).replaceAll(sep, "/"), path]));
}
