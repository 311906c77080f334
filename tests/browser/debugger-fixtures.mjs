// Builds and runs programs in the test's own process, with the code that the workers use.
import { execFileSync } from "node:child_process";
import { cpSync, globSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../tools/shell.mjs";
import { Toolchain } from "../../web/cli/program.ts";

export const toolchain = new Toolchain(pathToFileURL(join(root, "dist/")));

export const getProgramPath = (name) => join(root, "tests/programs", name);

/** A first build of C++ also precompiles the standard headers. */
export const buildTimeout = 300_000;

export function toProjectFiles(texts) {
  return Object.entries(texts).map(([path, text]) => ({ path, blob: new Blob([text]) }));
}

function start({ runner }, options) {
  return { runner, session: runner.session, trace: runner.run({ arguments: [], ...options }) };
}

/** Runs a directory of tests/programs. */
export async function runTestProgram(name, options) {
  return start(await toolchain.openProgram([getProgramPath(name)]), options);
}

/** `texts` has the contents of each file by its path. */
export async function runSources(texts, options) {
  return start(await toolchain.buildFiles(toProjectFiles(texts)), options);
}

/** Copies a test program to `directory`, and compiles it there with GCC. Returns the executable. */
export function buildNatively(name, directory) {
  cpSync(getProgramPath(name), directory, { recursive: true });
  const sources = globSync("**/*.{c,cpp}", { cwd: directory });
  const [compiler, standard] = sources[0].endsWith(".c") ? ["gcc", "gnu17"] : ["g++", "gnu++20"];
  const options = [`-std=${standard}`, "-g", "-O0", "-ffp-contract=off", "-Iinclude"];
  execFileSync(compiler, [...options, ...sources, "-o", "program"], { cwd: directory });
  return join(directory, "program");
}

/** Reads an uncompressed BMP file into rows of 0xRRGGBB, top row first. */
export function readBmp(bytes) {
  const file = Buffer.from(bytes);
  const [width, height, pixelSize] = [file.readInt32LE(18), file.readInt32LE(22), file[28] / 8];
  const pitch = Math.ceil((width * pixelSize) / 4) * 4;
  const rows = createRows(width, Math.abs(height), (x, y) =>
    file.readUIntLE(file.readUInt32LE(10) + y * pitch + x * pixelSize, 3),
  );
  return height < 0 ? rows : rows.reverse();
}

export function createRows(width, height, getColor) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => getColor(x, y)),
  );
}

export const getImage = (session, bufferIndex = 0) =>
  readBmp(session.encodeImage(bufferIndex, "bmp"));

export const getWrites = ({ session, trace }, x, y) =>
  session.getPixelHistory(y * trace.width + x, 100).entries;

/** The text of each of a frame's variables, by name. */
export const getTexts = (frame) =>
  Object.fromEntries(frame.variables.map(({ name, text }) => [name, text]));

/** The number of the first line of `text` that contains `part`. */
export const findLine = (text, part) =>
  text.split("\n").findIndex((line) => line.includes(part)) + 1;
