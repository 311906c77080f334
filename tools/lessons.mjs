// Reads the list of lessons, and writes each module's part of it for engine/player/lesson_list.cpp.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import lessons from "../engine/lessons/lessons.json" with { type: "json" };
import { root } from "./shell.mjs";

const moduleNames = ["lessons_2d", "lessons_pixels", "lessons_program", "lessons_all"];

/**
 * @param {string} module
 * @returns {string[]} the names of the lessons that `module` contains, in tab order
 */
export function getLessonNames(module) {
  return lessons
    .filter((lesson) => module === "lessons_all" || lesson.module === module)
    .map((lesson) => lesson.name);
}

/** @returns {void} */
export function writeLessonLists() {
  for (const module of moduleNames) {
    const path = join(root, `build/generated/${module}/lesson_names.hpp`);
    const calls = getLessonNames(module).map((name) => `MACRO(${name})`);
    const text = `#define FOR_EACH_LESSON(MACRO) ${calls.join(" ")}\n`;
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
  }
}
