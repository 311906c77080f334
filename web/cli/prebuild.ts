// Run by the site's build as `prebuild DIRECTORY DIGEST`: compiles the runtime that is linked into
// every program, and the examples. DIRECTORY has the debugger's module, and receives the results.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createTar, type TarFileInput } from "nanotar";
import { baseCommand, getLanguageOptions } from "../toolchain/tool-commands.js";
import { loadInstalledClang, packCompiler } from "./compiler-files.js";
import { Toolchain } from "./program.js";

const [outputDirectory, digest] = process.argv.slice(2);
const guestDirectory = "engine/debugger/guest";
const examplesDirectory = "engine/debugger/examples";

/** SDL2's other headers, which all lead to SDL.h. */
const sdlHeaderNames = [
  ...["blendmode", "endian", "error", "hints", "keyboard", "log", "main", "mouse", "pixels"],
  ...["rect", "render", "scancode", "stdinc", "surface", "timer", "video", "assert", "quit"],
];

async function buildRuntime(): Promise<Uint8Array> {
  const clang = await loadInstalledClang();
  const files: TarFileInput[] = [
    { name: "pixelstep/digest", data: digest },
    ...sdlHeaderNames.map((name) => ({
      name: `pixelstep/include/SDL2/SDL_${name}.h`,
      data: '#include "SDL.h"\n',
    })),
  ];
  const paths = readdirSync(guestDirectory, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.[ch]$/.test(path))
    .sort();
  for (const path of paths) {
    const data = readFileSync(join(guestDirectory, path));
    clang.writeFile(`/usr/pixelstep/${path}`, data);
    if (path.startsWith("include/")) files.push({ name: `pixelstep/${path}`, data });
  }
  const sources = paths.filter((path) => path.endsWith(".c"));
  const objects = sources.map((path) => `/tmp/${path}.o`);
  const commands = sources.map((path, index) => [
    ...[...baseCommand, ...getLanguageOptions("gnu23"), "-O2", "-Wall", "-Werror"],
    ...["-ffunction-sections", "-fdata-sections", "-relaxed-aliasing", "-emit-obj"],
    ...["-o", objects[index], "-x", "c", `/usr/pixelstep/${path}`],
  ]);
  for (const command of [...commands, ["wasm-ld", "-r", ...objects, "-o", "/tmp/runtime.o"]]) {
    const { exitCode, log } = await clang.runTool(command);
    if (exitCode !== 0) throw new Error(log);
  }
  files.push({ name: "pixelstep/runtime.o", data: clang.readFile("/tmp/runtime.o") });
  return createTar(files, { attrs: { mtime: 1 } });
}

writeFileSync(join(outputDirectory, "program-runtime.tar"), await buildRuntime());
symlinkSync(await packCompiler(), join(outputDirectory, "compiler"), "junction");
mkdirSync(join(outputDirectory, "examples"), { recursive: true });
const toolchain = new Toolchain(pathToFileURL(`${outputDirectory}/`));
for (const name of readdirSync(examplesDirectory).filter((file) => file.endsWith(".c"))) {
  const { runner } = await toolchain.openProgram([join(examplesDirectory, name)]);
  const { blob } = await runner.createBundle("");
  const path = join(outputDirectory, "examples", `${basename(name, ".c")}.pixelstep`);
  writeFileSync(path, await blob.bytes());
}
