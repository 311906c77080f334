// Writes the Utah teapot of the npm package `teapot` (public domain) as C++ tables.
import { createRequire } from "node:module";
import { join } from "node:path";
import { root, runIfChanged } from "./shell.mjs";

/** @returns {Promise<void>} */
export function writeTeapot() {
  /** @type {{ positions: number[][], cells: number[][] }} */
  const { positions, cells } = createRequire(import.meta.url)("teapot");
  // Its patches repeat the vertices along their seams, which would show in the shading.
  const positionKeys = positions.map((position) => position.join(","));
  const uniqueKeys = [...new Set(positionKeys)];
  const indices = cells.flat().map((index) => uniqueKeys.indexOf(positionKeys[index]));
  const tables =
    `constexpr float teapot_positions[] = {${uniqueKeys}};\n` +
    `constexpr uint16_t teapot_indices[] = {${indices}};\n`;
  // The file is its own stamp: it is written only when its text would change.
  return runIfChanged(join(root, "build/generated/teapot.inc"), tables, () => {});
}
