// Generates the files of dist/ that need the built product: the start page, the manual, and the
// program of the example post.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import subsetFont from "subset-font";
import { writeManual } from "./manual.mjs";
import { root, runNode } from "./shell.mjs";
import { writeStartPage } from "./start-page.mjs";

/** Writes the interface's typeface as a web font, with Latin-1, Greek and punctuation. */
async function writeWebFonts() {
  const ranges = [
    [0x20, 0xff],
    [0x391, 0x3c9],
    [0x2013, 0x2026],
    [0x2190, 0x2193],
    [0x2212, 0x2212],
  ];
  const characters = ranges
    .flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i)),
    )
    .join("");
  for (const face of ["400Regular", "600SemiBold"]) {
    const font = readFileSync(
      join(root, `node_modules/@expo-google-fonts/inter/${face}/Inter_${face}.ttf`),
    );
    const options = { targetFormat: "woff2", noLayoutClosure: true, noHinting: true };
    writeFileSync(
      join(root, `dist/inter-${Number.parseInt(face, 10)}.woff2`),
      await subsetFont(font, characters, options),
    );
  }
}

/** @returns {Promise<void>} */
export async function writePages() {
  const compiledModule = await WebAssembly.compile(
    readFileSync(join(root, "dist/lessons_all.wasm")),
  );
  const { default: createModule } = await import(
    pathToFileURL(join(root, "build/modules/lessons_all.js")).href
  );
  const module = await createModule({
    /** @type {(imports: WebAssembly.Imports, onInstantiated: Function) => void} */
    instantiateWasm: (imports, onInstantiated) =>
      onInstantiated(new WebAssembly.Instance(compiledModule, imports)),
  });
  /** @type {import("./start-page.mjs").Lesson[]} */
  const lessons = module.getLessons();
  await writeWebFonts();
  await writeStartPage(lessons, compiledModule);
  writeManual(lessons.map(({ name }) => name));
  runNode("dist/cli.js", [
    "bundle",
    "web/site/circle.c",
    "--grid",
    "33x21",
    "-o",
    "dist/circle.pixelstep",
  ]);
}

if (import.meta.main) await writePages();
