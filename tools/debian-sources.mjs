// Downloads library sources from Debian's archive, which is reachable on restricted networks that
// block GitHub. apt uses temporary directories, so the system is not modified.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCommand } from "./shell.mjs";

const hostSourcesPath = "/etc/apt/sources.list.d/debian.sources";

/**
 * Unpacks the upstream source of the Debian package `name` into `directory`.
 * @param {string} name
 * @param {RegExp} versionPattern matches the versions that the project builds with
 * @param {string} directory
 * @param {string} [suite] the Debian release
 * @returns {boolean} false if this is not Debian, or its archive has no such version
 */
export function unpackDebianSource(name, versionPattern, directory, suite = "forky") {
  if (!existsSync(hostSourcesPath)) return false;
  using temporaryDirectory = mkdtempDisposableSync(join(tmpdir(), "pixelstep-apt-"));
  const workDirectory = temporaryDirectory.path;
  mkdirSync(join(workDirectory, "lists/partial"), { recursive: true });
  const [stanza = ""] = readFileSync(hostSourcesPath, "utf8")
    .trim()
    .split(/\n\s*\n/);
  writeFileSync(
    join(workDirectory, "debian.sources"),
    `${stanza.replace(/^Types:.*/m, "Types: deb-src").replace(/^Suites:.*/m, `Suites: ${suite}`)}\n`,
  );
  const options = [
    "Dir::Etc::sourcelist=/dev/null",
    `Dir::Etc::sourceparts=${workDirectory}`,
    `Dir::State::lists=${workDirectory}/lists`,
    `Dir::Cache=${workDirectory}`,
  ].flatMap((option) => ["-o", option]);
  for (const command of [["update"], ["source", "--download-only", "--only-source", name]]) {
    if (spawnSync("apt-get", [...options, ...command], { cwd: workDirectory }).status !== 0)
      return false;
  }
  const archive = readdirSync(workDirectory).find((file) => /\.orig\.tar\.\w+$/.test(file));
  if (!archive || !versionPattern.test(archive)) return false;
  console.log(`Downloaded ${archive} from Debian.`);
  mkdirSync(directory, { recursive: true });
  runCommand("tar", ["-xf", join(workDirectory, archive), "-C", directory, "--strip-components=1"]);
  return true;
}
