// Installs missing build dependencies. The toolchain goes to the user's cache directory, which all
// clones share. This script imports nothing from node_modules, because it may have to install them.
import { hash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { unpackDebianSource } from "./debian-sources.mjs";
import {
  cacheDirectory,
  captureOutput,
  exitWithError,
  findExecutable,
  root,
  runCommand,
  runIfChanged,
} from "./shell.mjs";

/**
 * Micromamba's installer defines a shell function and sets MAMBA_EXE; it does not change PATH.
 * @returns {string | undefined} the path of the executable
 */
function findMicromamba() {
  const { MAMBA_EXE } = process.env;
  return (
    findExecutable("micromamba") ?? (MAMBA_EXE && existsSync(MAMBA_EXE) ? MAMBA_EXE : undefined)
  );
}

/**
 * Installs conda-forge `packages` into a separate prefix called `name`.
 * @param {string} name
 * @param {string[]} packages
 * @returns {Promise<string>} the prefix directory
 */
export async function installCondaPackages(name, packages) {
  const prefix = join(cacheDirectory, name);
  await runIfChanged(join(prefix, ".installed"), packages.join(" "), () => {
    const micromamba = findMicromamba();
    if (!micromamba) {
      exitWithError(
        `Installing ${packages.join(", ")} needs micromamba: https://mamba.readthedocs.io`,
      );
    }
    console.log(`Installing ${packages.join(", ")} into ${prefix} ...`);
    rmSync(prefix, { recursive: true, force: true });
    const prefixArgs = ["--root-prefix", join(cacheDirectory, "mamba"), "--prefix", prefix];
    const channelArgs = ["--override-channels", "--channel", "conda-forge"];
    runCommand(micromamba, [
      "create",
      "--yes",
      "--quiet",
      ...prefixArgs,
      ...channelArgs,
      ...packages,
    ]);
  });
  return prefix;
}

/** @param {string} directory */
export function prependToPath(directory) {
  process.env.PATH = `${directory}${delimiter}${process.env.PATH}`;
}

/** @returns {Promise<void>} */
function installNpmPackages() {
  const lockfileHash = hash("sha256", readFileSync(join(root, "package-lock.json")));
  return runIfChanged(join(root, "node_modules/.installed"), lockfileHash, () => {
    console.log("Installing npm packages ...");
    runCommand("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
  });
}

/** @returns {Promise<void>} */
async function installEmscripten() {
  if (findExecutable("emcc") && /\) 4\./.test(captureOutput("emcc", ["--version"]))) {
    const missingProgram = ["cmake", "ninja"].find((program) => !findExecutable(program));
    if (missingProgram)
      exitWithError(`Emscripten is on PATH, but the build also needs ${missingProgram}.`);
    return;
  }
  if (!findMicromamba() && !existsSync(join(cacheDirectory, "emscripten/.installed"))) {
    exitWithError(
      "Pixelstep is built with Emscripten 4. Do one of these, then run the command again:\n" +
        "  - install micromamba (https://mamba.readthedocs.io), and the rest is installed for you;\n" +
        "  - put emcc 4 (https://emscripten.org), cmake 4.4 and ninja on PATH.",
    );
  }
  const emscripten = await installCondaPackages("emscripten", [
    "emscripten=4.0.9",
    "cmake>=4.4",
    "nodejs>=26",
    "ninja",
  ]);
  // The Binaryen that comes with that package is too old for its optimizing builds.
  process.env.EM_BINARYEN_ROOT = await installCondaPackages("binaryen", ["binaryen=121"]);
  prependToPath(join(emscripten, "bin"));
}

/**
 * Finds local copies of the C++ libraries. CMake downloads from upstream those that have none.
 * @returns {Promise<string[]>} CMake options that name the copies
 */
async function installLibraries() {
  const sourceDirectory = join(cacheDirectory, "sources");
  await runIfChanged(join(sourceDirectory, ".imgui"), "1.92", () =>
    unpackDebianSource("imgui", /_1\.92\./, join(sourceDirectory, "imgui")),
  );
  await runIfChanged(join(sourceDirectory, ".stb"), "0.0", () =>
    unpackDebianSource("libstb", /^libstb_/, join(sourceDirectory, "stb")),
  );
  await runIfChanged(join(sourceDirectory, ".libdeflate"), "1", () =>
    unpackDebianSource(
      "libdeflate",
      /^libdeflate_1\./,
      join(sourceDirectory, "libdeflate"),
      "trixie",
    ),
  );
  if (findMicromamba()) {
    const doctestPrefix = await installCondaPackages("headers", ["doctest=2.5"]);
    await runIfChanged(join(sourceDirectory, ".doctest"), "2.5", () =>
      cpSync(join(doctestPrefix, "include/doctest"), join(sourceDirectory, "doctest/doctest"), {
        recursive: true,
      }),
    );
    const fastFloatPrefix = await installCondaPackages("fast_float", ["fast_float=8.1"]);
    await runIfChanged(join(sourceDirectory, ".fast_float"), "8.1", () =>
      cpSync(
        join(fastFloatPrefix, "include/fast_float"),
        join(sourceDirectory, "fast_float/include/fast_float"),
        {
          recursive: true,
        },
      ),
    );
  }
  return ["imgui", "stb", "libdeflate", "doctest", "fast_float"]
    .filter((name) => existsSync(join(sourceDirectory, name)))
    .map(
      (name) => `-DFETCHCONTENT_SOURCE_DIR_${name.toUpperCase()}=${join(sourceDirectory, name)}`,
    );
}

/**
 * Installs the build dependencies, and adds the toolchain to this process's PATH.
 * @returns {Promise<string[]>} options for CMake
 */
export async function setUp() {
  await installNpmPackages();
  await installEmscripten();
  prependToPath(join(root, "node_modules/.bin"));
  return installLibraries();
}
