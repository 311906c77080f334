// `npm run lint`: clang-format, clang-tidy and Biome on all code, tsc on the source, actionlint, and
// the layer check. With --fix it only formats. Other arguments limit clang-tidy to the files whose path has them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { build } from "./build.mjs";
import { checkLayers } from "./layers.mjs";
import { findListedFiles } from "./listings.mjs";
import { installCondaPackages, setUp } from "./setup.mjs";
import { captureOutput, exitWithError, root, runCommand } from "./shell.mjs";

const cliArgs = process.argv.slice(2);
const clangToolsDirectory = join(
  await installCondaPackages("clang-tools", ["clang-tools=22"]),
  "bin",
);
const cppFiles = captureOutput("git", [
  "ls-files",
  "--cached",
  "--others",
  "--exclude-standard",
  "*.?pp",
])
  .split("\n")
  .filter((file) => existsSync(join(root, file)));

/** The column limit of the headers that the code panel shows. */
const listingColumnLimit = 72;

/** @param {string[]} options */
function runClangFormat(options) {
  const listedFiles = findListedFiles();
  const { listed = [], other = [] } = Object.groupBy(cppFiles, (file) =>
    listedFiles.has(file) ? "listed" : "other",
  );
  const clangFormat = join(clangToolsDirectory, "clang-format");
  const listingStyle = `--style={BasedOnStyle: InheritParentConfig, ColumnLimit: ${listingColumnLimit}}`;
  runCommand(clangFormat, [...options, ...other]);
  runCommand(clangFormat, [...options, listingStyle, ...listed]);
}

/**
 * Copies the compilation database without the precompiled header, which only the Clang release
 * that wrote it can read.
 * @returns {string} the directory of the copy
 */
function writeTidyDatabase() {
  const directory = join(root, "build/clang-tidy");
  const database = readFileSync(join(root, "build/compile_commands.json"), "utf8");
  mkdirSync(directory, { recursive: true });
  writeFileSync(
    join(directory, "compile_commands.json"),
    database.replace(/ -Xclang -include-pch -Xclang .*?\.pch/g, ""),
  );
  return directory;
}

/** @returns {Promise<void>} */
async function runClangTidy() {
  const databaseDirectory = writeTidyDatabase();
  const sysroot = join(captureOutput("em-config", ["CACHE"]), "sysroot");
  const flags = [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    `-resource-dir=${captureOutput("em++", ["-print-resource-dir"])}`,
  ].map((flag) => `--extra-arg=${flag}`);
  const queue = cppFiles.filter(
    (file) =>
      file.endsWith(".cpp") &&
      // Those are inputs of the debugger, and not part of the build.
      !file.startsWith("tests/programs/") &&
      (cliArgs.length === 0 || cliArgs.some((filter) => file.includes(filter))),
  );
  let failureCount = 0;
  const runWorker = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const args = ["-p", databaseDirectory, "--quiet", ...flags, file];
      const child = spawn(join(clangToolsDirectory, "clang-tidy"), args, {
        cwd: root,
        stdio: "inherit",
      });
      const [status] = await once(child, "close");
      if (status !== 0) failureCount++;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, runWorker));
  if (failureCount > 0) exitWithError(`clang-tidy reported errors in ${failureCount} files.`);
}

if (cliArgs.includes("--fix")) {
  await setUp();
  runClangFormat(["-i"]);
  runCommand("biome", ["check", "--write", "."]);
} else {
  checkLayers();
  await build();
  runClangFormat(["--dry-run", "--Werror"]);
  runCommand("biome", ["check", "--error-on-warnings", "."]);
  runCommand("tsc", ["--strict", "--noEmit"]);
  runCommand(join(await installCondaPackages("actionlint", ["actionlint"]), "bin/actionlint"), []);
  await runClangTidy();
  console.log("The linters and the type checker found nothing.");
}
