// Shared by the scripts in this directory: project paths and subprocess helpers.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const root = dirname(import.meta.dirname);
export const cacheDirectory = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "pixelstep",
);

/**
 * Prints `message` and exits with status 1.
 * @param {string} message
 * @returns {never}
 */
export function exitWithError(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

// Every script imports this module, so this is the first thing that any of them does.
if (process.platform === "win32") {
  exitWithError(
    "Pixelstep is built on Linux or macOS. On Windows, run this command in WSL: " +
      "https://learn.microsoft.com/windows/wsl/install",
  );
}

/**
 * Runs `program` in the project root with inherited stdio, and exits if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} its standard output, where `options` captures that
 */
export function runCommand(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (result.status !== 0) {
    exitWithError(
      `${program} failed: ${result.error?.message ?? result.signal ?? `exit ${result.status}`}`,
    );
  }
  return String(result.stdout ?? "").trim();
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string} the program's standard output
 */
export function captureOutput(program, args) {
  return runCommand(program, args, { stdio: ["ignore", "pipe", "inherit"] });
}

/**
 * @param {string} program
 * @returns {string | undefined} its path, if it is on PATH
 */
export function findExecutable(program) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return directories.map((directory) => join(directory, program)).find((path) => existsSync(path));
}

/**
 * Runs `action` unless the file `stampPath` records that it completed for the same `inputs`.
 * @param {string} stampPath
 * @param {string} inputs
 * @param {() => unknown} action returns false to leave the stamp unwritten, so that the next call retries
 * @returns {Promise<void>}
 */
export async function runIfChanged(stampPath, inputs, action) {
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === inputs) return;
  if ((await action()) === false) return;
  mkdirSync(dirname(stampPath), { recursive: true });
  writeFileSync(stampPath, inputs);
}

/**
 * Runs `script` with the current Node executable, not the one bundled with Emscripten.
 * @param {string} script
 * @param {string[]} args
 * @returns {void}
 */
export function runNode(script, args) {
  runCommand(process.execPath, [script, ...args]);
}
