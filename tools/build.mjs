// `npm run build`: sets up, compiles the wasm modules, and writes the static site to dist/.
import { chmodSync, cpSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { writeFonts } from "./fonts.mjs";
import { writeLessonLists } from "./lessons.mjs";
import { writeListings } from "./listings.mjs";
import { writePrograms } from "./programs.mjs";
import { setUp } from "./setup.mjs";
import { findExecutable, root, runCommand, runIfChanged } from "./shell.mjs";
import { writeTeapot } from "./teapot.mjs";

const threadedModules = ["engine_threads", "lessons_all_threads"];
const modules = [
  "engine",
  "program_debugger",
  "lessons_2d",
  "lessons_pixels",
  "lessons_program",
  "lessons_all",
  ...threadedModules,
];
const resolveFromRoot = (/** @type {string} */ path) => join(root, path);

/**
 * @param {string[]} targets CMake targets
 * @param {string} buildDirectory relative to the repository
 * @param {boolean} isChecked whether to enable assertions and sanitizers
 * @returns {Promise<void>}
 */
export async function compileTargets(targets, buildDirectory, isChecked) {
  const options = await setUp();
  await writeFonts();
  writeLessonLists();
  writeListings();
  await writeTeapot();
  const configureArgs = ["cmake", "-S", ".", "-B", buildDirectory, "-G", "Ninja", ...options];
  if (isChecked) configureArgs.push("-DCHECKED=ON");
  await runIfChanged(
    resolveFromRoot(`${buildDirectory}/.configured`),
    `${root} ${findExecutable("emcc")} ${configureArgs}`,
    () => {
      console.log("The first build also compiles Emscripten's own libraries: allow a few minutes.");
      runCommand("emcmake", [...configureArgs, "--fresh"]);
    },
  );
  runCommand("cmake", ["--build", buildDirectory, "--target", ...targets, "--", "-k0"]);
}

/** @returns {Promise<void>} */
async function bundleSite() {
  rmSync(resolveFromRoot("dist"), { recursive: true, force: true });
  mkdirSync(resolveFromRoot("dist"));
  // Imported only now, because it needs the packages that `setUp` installs.
  const { bundleScripts, copyThreadedScript } = await import("./bundle.mjs");
  await bundleScripts();
  runCommand("tsc", ["--project", "tsconfig.types.json"]);
  cpSync(resolveFromRoot("web/site"), resolveFromRoot("dist"), {
    recursive: true,
    filter: (path) => !/\.(ts|template\.html)$/.test(path),
  });
  const fontLicense = "node_modules/@expo-google-fonts/inter/LICENSE_FONT";
  for (const file of ["LICENSE", "THIRD_PARTY_NOTICES.md", fontLicense]) {
    cpSync(resolveFromRoot(file), resolveFromRoot(`dist/${basename(file)}`));
  }
  chmodSync(resolveFromRoot("dist/cli.js"), 0o755);
  for (const name of modules)
    cpSync(resolveFromRoot(`build/modules/${name}.wasm`), resolveFromRoot(`dist/${name}.wasm`));
  for (const name of threadedModules) copyThreadedScript(name);
  await writePrograms(resolveFromRoot("dist"));
}

/**
 * Builds the modules and the scripts.
 * @param {string[]} [targets] CMake targets besides the modules
 * @returns {Promise<void>}
 */
export async function build(targets = []) {
  await compileTargets([...modules, ...targets], "build", Boolean(process.env.PIXELSTEP_CHECKED));
  await bundleSite();
}

/**
 * Builds everything: also the start page and the manual.
 * @param {string[]} [targets] CMake targets besides the modules
 * @returns {Promise<void>}
 */
export async function buildSite(targets = []) {
  await build(targets);
  await (await import("./pages.mjs")).writePages();
}

if (import.meta.main) await buildSite();
