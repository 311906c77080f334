// Decides which of a project's files make up the program, and how they are compiled.
import { type IncludeGraph, type Includes, stripComments } from "./include-graph.js";
import { countCommonPrefix, getDirectory } from "./paths.js";
import { isUnitPath, type Project } from "./project.js";
import type { SourceFile } from "./types.js";

/** Other people's libraries run as they are: their statements are neither counted nor stepped. */
const libraryPaths =
  /(^|\/)((third[-_]?party|3rd[-_]?party|vendor|externals?|extern|deps|glm|eigen3?)\/|(stb_\w+|lodepng|upng|tiny_obj_loader|tiny_gltf|svpng|miniz|cgltf|fast_obj|json)\.\w+$)/i;

export function isLibraryPath(path: string): boolean {
  return libraryPaths.test(path);
}

export interface Unit {
  path: string;
  isCpp: boolean;
  includes: Includes;
}

/** The files that define `main`. A library's examples count only if there is no other. */
export function findMainPaths(sources: SourceFile[]): string[] {
  const definition = /\b(int|void|auto|int32_t|^)\s*(SDL_)?main\s*\([^;{}]*\)[^;{}]*\{/m;
  const paths = sources
    .filter(({ path, text }) => isUnitPath(path) && definition.test(stripComments(text)))
    .map(({ path }) => path);
  const ownPaths = paths.filter((path) => !isLibraryPath(path));
  return ownPaths.length > 0 ? ownPaths : paths;
}

/**
 * The translation units of the program in `mainPath`, that one first. Left out are the files that
 * others include, and those that are nearer to another `main`.
 */
export function selectUnits(sources: SourceFile[], graph: IncludeGraph, mainPath: string): Unit[] {
  const libraryMains = findMainPaths(sources.filter(({ path }) => isLibraryPath(path)));
  const otherMains = [...findMainPaths(sources), ...libraryMains].filter(
    (path) => path !== mainPath,
  );
  const createUnit = (path: string) => ({
    path,
    isCpp: !path.endsWith(".c"),
    includes: graph.findIncludes(path),
  });
  const main = createUnit(mainPath);
  const belongsToOther = (path: string) =>
    !main.includes.paths.values().some((header) => getDirectory(header) === getDirectory(path)) &&
    otherMains.some(
      (other) =>
        !isLibraryPath(other) && countCommonPrefix(other, path) > countCommonPrefix(mainPath, path),
    );
  const others = sources
    .map(({ path }) => path)
    .filter((path) => isUnitPath(path) && path !== mainPath && !otherMains.includes(path))
    .filter((path) => !belongsToOther(path))
    .map(createUnit);
  const isIncluded = ({ path }: Unit) =>
    [main, ...others].some((unit) => unit.path !== path && unit.includes.paths.has(path));
  return [main, ...others.filter((unit) => !isIncluded(unit))];
}

export interface Standards {
  c: string;
  cpp: string;
  /**
   * Whether C's `inline` functions get a definition in each unit. Programs that define none link
   * only when they are optimized.
   */
  definesInlines: boolean;
}

/** The language standards that the project's build scripts name; otherwise those of GCC 16. */
export async function findStandards({ sources, dataFiles }: Project): Promise<Standards> {
  const scripts = dataFiles.filter(({ path }) =>
    /(^|\/)(CMakeLists\.txt|makefile|[^/]+\.vcxproj|build\.(sh|bat))$/i.test(path),
  );
  const text = (await Promise.all(scripts.map(({ blob }) => blob.text()))).join("\n");
  const findYears = (pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);
  const cppYears = findYears(
    /(?:(?:c|gnu)\+\+|CXX_STANDARD\s+|cxx_std_|stdcpp)(\d\d|2b|latest)\b/g,
  );
  const cYears = findYears(/(?:-std=(?:c|gnu)|\bCMAKE_C_STANDARD\s+)(\d\d)\b/g);
  const isAny = (years: string[], values: string[]) => years.some((year) => values.includes(year));
  let cpp = "20";
  if (isAny(cppYears, ["23", "2b", "26", "latest"])) cpp = "23";
  else if (cppYears.length > 0 && !cppYears.includes("20")) cpp = "17";
  const c = cYears.length > 0 && !cYears.includes("23") ? "gnu17" : "gnu23";
  const hasText = (pattern: RegExp) => sources.some((source) => pattern.test(source.text));
  const isC = sources.some(({ path }) => path.endsWith(".c"));
  const definesInlines = isC && hasText(/^inline\b/m) && !hasText(/\bextern inline\b/);
  return { c, cpp: `gnu++${cpp}`, definesInlines };
}
