// The engine's source files, from which the build derives the fonts and the code listings.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getLessonNames } from "./lessons.mjs";
import { root } from "./shell.mjs";

/** @param {string} module */
const createFilePattern = (module) =>
  new RegExp(`\\b(raster|${getLessonNames(module).join("|")})[/_.]|lessons/framework/`);

/** For each lessons module, a pattern that matches the source files of its lessons. */
export const lessonModules = {
  lessons_2d: createFilePattern("lessons_2d"),
  lessons_pixels: createFilePattern("lessons_pixels"),
  lessons_program: createFilePattern("lessons_program"),
  lessons_all: /./,
};

/** @returns {{ file: string, text: string }[]} sorted by path */
export function readEngineSources() {
  return ["engine", "shaders-none"]
    .flatMap((directory) => globSync(`${directory}/**/*.?pp`, { cwd: root }))
    .sort()
    .map((file) => ({ file, text: readFileSync(join(root, file), "utf8") }));
}
