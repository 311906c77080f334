#!/usr/bin/env node
// The `pixelstep` command. Exit codes: 0 on success, 1 for a system error, 2 for invalid input.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { moduleLevels, Player } from "../runtime/player.js";
import { runCompareCommand } from "./compare.js";
import { packCompiler } from "./compiler-files.js";
import { runDebugCommand } from "./debug.js";
import { booleanOption, stringOption } from "./options.js";
import { splitArguments } from "./program.js";
import { runRenderCommand } from "./render.js";
import { servePlayground } from "./serve.js";
import { runBundleCommand, runTraceCommand } from "./trace.js";

const helpText = `Pixelstep: a debugger for pixels.

  pixelstep [--port N]                      serves the playground on this computer
  pixelstep site DIR [--compiler]           copies the static site into DIR; with the compiler, visitors can edit code
  pixelstep debug PATH... [-- ARGS]         opens your C or C++ program in the playground, and rebuilds it on save
  pixelstep trace PATH... [-- ARGS]         builds and runs your program, and prints a pixel's writes
  pixelstep bundle PATH... -o FILE [-- ARGS]  packs your built program into a .pixelstep file for a post
  pixelstep render STATE [MODEL] -o FILE    writes a link or state as .png, .bmp, .gif or .csv
  pixelstep compare IMAGE STATE [MODEL]     checks your image against the reference, and explains any difference
  pixelstep parameters [LESSON]             lists the parameters of a state

MODEL is an OBJ file, with any textures that it does not reference; or their directory.
PATH is a program's directory, or its files. ARGS go to the program.

Options of trace:
  --pixel X,Y           prints every write to this pixel, with its stack and variables
  --json                prints the result as JSON
  -o, --output FILE     saves the program's image as .png or .bmp
  --main FILE           the program, if several files define main (also debug, bundle)
  --image NAME          the image, if the program writes several
  --grid WxH            of the image of pixelstep.h (32x24; also bundle)
  --frames N            of an SDL2 program (2)
  --max-statements N    after which the run stops (2000000000)

Options of compare:
  --json                prints verdict, causes, conventions, differingPixels and message
  --diff FILE           writes the difference image, as .png or .bmp

Options of render:
  -o, --output FILE
  --raw                 the bare framebuffer, not the annotated figure
  --size WxH            of the figure, in pixels (840x600)
  --scale N             pixels for each CSS pixel of its text and marks (1)
  --steps FIRST..LAST   of a GIF (all; long runs skip steps to stay under 300 frames)
  --fps N               of a GIF (the state's speed, from 1 to 25)

  pixelstep render 'lesson=line&to=20,9&step=5' -o out.png

Exit codes: 0 done, 1 a file or port could not be used, 2 bad input.
Those of compare: 0 right, 1 different, 2 bad input, 3 unverified.`;

const siteDirectory = import.meta.dirname;

async function copySite(args: string[]): Promise<void> {
  const options = { compiler: booleanOption };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length !== 1)
    throw new Error("site takes one directory: pixelstep site static/pixelstep");
  const [directory] = positionals;
  const files = readdirSync(siteDirectory).filter(
    (file) => !/^(cli\.js|types|compiler|.*\.jsx)$/.test(file),
  );
  // Overwrite an earlier copy of the site, but never the user's own files.
  const existingFiles = new Set(existsSync(directory) ? readdirSync(directory) : []);
  const conflictingFile = existingFiles.has("pixelstep.js")
    ? undefined
    : files.find((file) => existingFiles.has(file));
  if (conflictingFile) {
    throw new Error(
      `${join(directory, conflictingFile)} exists and is not Pixelstep's. Choose a separate directory, such as ${join(directory, "pixelstep")}.`,
    );
  }
  for (const file of files)
    cpSync(join(siteDirectory, file), join(directory, file), { recursive: true });
  if (values.compiler)
    cpSync(await packCompiler(), join(directory, "compiler"), { recursive: true });
  console.log(`Copied the site to ${directory}. Load pixelstep.js from there.`);
}

async function listParameters(args: string[]): Promise<void> {
  const [requestedLesson] = parseArgs({ args, allowPositionals: true }).positionals;
  const player = await Player.create(moduleLevels.lessons_all);
  const message = player.native.openState(requestedLesson ? [["lesson", requestedLesson]] : []);
  if (message) throw new Error(message);
  let previousLesson: string | undefined;
  for (const [lesson, name, defaultValue, allowedValues, description] of player.parameters) {
    if (requestedLesson && lesson && lesson !== player.state.lesson) continue;
    if (lesson !== previousLesson) {
      console.log(`\n## ${lesson ? `Lesson \`${lesson}\`` : "Every lesson"}\n`);
      console.log("| Name | Default | Takes | Meaning |\n| --- | --- | --- | --- |");
    }
    previousLesson = lesson;
    console.log(`| \`${name}\` | \`${defaultValue}\` | ${allowedValues} | ${description} |`);
  }
}

async function runPlaygroundCommand(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { port: stringOption } });
  console.log(`Pixelstep is at ${await servePlayground(values.port)} (Ctrl+C stops it)`);
}

async function main(args: string[]): Promise<void> {
  const [command, ...commandArgs] = args;
  const [ownArgs] = splitArguments(args);
  if (command === "help" || ownArgs.includes("--help") || ownArgs.includes("-h"))
    return console.log(helpText);
  if (command === "--version") {
    return console.log(
      JSON.parse(readFileSync(join(siteDirectory, "../package.json"), "utf8")).version,
    );
  }
  if (command === undefined || command.startsWith("-")) return runPlaygroundCommand(args);
  if (command === "render") return runRenderCommand(commandArgs);
  if (command === "compare") {
    // For compare, exit code 1 means that the images differ, so every error exits with 2.
    process.exitCode = 2;
    process.exitCode = await runCompareCommand(commandArgs);
    return;
  }
  if (command === "debug") return runDebugCommand(commandArgs);
  if (command === "trace") return runTraceCommand(commandArgs);
  if (command === "bundle") return runBundleCommand(commandArgs);
  if (command === "site") return copySite(commandArgs);
  if (command === "parameters") return listParameters(commandArgs);
  throw new Error(
    `There is no command "${command}". There are debug, trace, bundle, render, compare, site and parameters; see --help.`,
  );
}

main(process.argv.slice(2)).catch((error: NodeJS.ErrnoException) => {
  console.error(`pixelstep: ${error.message}`);
  process.exitCode ??= error.syscall || error instanceof WebAssembly.RuntimeError ? 1 : 2;
});
