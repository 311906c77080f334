// Writes the fonts of each lessons module as C++ arrays, subset to the characters in its source.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lessonModules, readEngineSources } from "./engine-sources.mjs";
import { root, runIfChanged } from "./shell.mjs";

const outputDirectory = join(root, "build/generated");

/**
 * @param {number} first
 * @param {number} last
 * @returns {string} the characters from `first` to `last`
 */
function getCharacterRange(first, last) {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
}

const ascii = getCharacterRange(0x20, 0x7e);
const latin1 = getCharacterRange(0xa0, 0xff);

/** Characters that are likely in a caption, a file name or a message from JavaScript. */
const userTextSymbols = "…−–—→←√αβγθ≤≥≈∞•‘’“”";

/**
 * @param {string} module
 * @param {RegExp} filePattern
 * @returns {[file: string, characters: string][]} in the order of `FontFace`
 */
function listFaces(module, filePattern) {
  const source = readEngineSources()
    .filter(({ file }) => filePattern.test(file) || /^engine\/(core|params|ui|player)\//.test(file))
    .map(({ text }) => text.replace(/(^|\s)\/\/ ?.*/g, ""))
    .join("");
  const symbols = [...new Set(source.match(/[^\0-\x7f]/gu))].sort().join("");
  const userText = latin1 + userTextSymbols;
  // The 2D modules show no source code of users, and none of their text in titles.
  const extraText = ["lessons_2d", "lessons_pixels"].includes(module) ? "" : userText;
  return [
    ["inter/400Regular/Inter_400Regular.ttf", ascii + symbols + userText],
    ["inter/600SemiBold/Inter_600SemiBold.ttf", ascii + symbols + extraText],
    ["jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf", ascii + symbols + extraText],
  ];
}

/**
 * @param {[file: string, characters: string][]} faces
 * @returns {Promise<string>}
 */
async function generateFontSource(faces) {
  const { default: subsetFont } = await import("subset-font");
  let arrays = "";
  for (const [index, [file, characters]] of faces.entries()) {
    const fullFont = readFileSync(join(root, "node_modules/@expo-google-fonts", file));
    const subset = await subsetFont(fullFont, characters, {
      targetFormat: "truetype",
      noLayoutClosure: true,
      noHinting: true,
      dropTables: ["GSUB", "GPOS", "GDEF", "STAT", "gasp"],
    });
    arrays += `const uint8_t face${index}[] = {${subset.join(",")}};\n`;
  }
  return `#include "ui/painter.hpp"
namespace pixelstep {
${arrays}std::span<const uint8_t> get_font_data(FontFace face) {
  const std::span<const uint8_t> files[] = {${faces.map((_, index) => `face${index}`)}};
  return files[static_cast<int>(face)];
}
}`;
}

/** @returns {Promise<void>} */
export async function writeFonts() {
  mkdirSync(outputDirectory, { recursive: true });
  for (const [module, filePattern] of Object.entries(lessonModules)) {
    const faces = listFaces(module, filePattern);
    const path = join(outputDirectory, `${module}_fonts.cpp`);
    await runIfChanged(`${path}.stamp`, JSON.stringify(faces), async () =>
      writeFileSync(path, await generateFontSource(faces)),
    );
  }
}
