// The parts of the site that the in-page compiler builds: the runtime of users' programs, and the
// examples. They are kept in the cache directory under a digest of their inputs.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { cacheDirectory, root, runNode } from "./shell.mjs";

/** What determines an object file; the digest of these is part of the runtime's archive. */
const objectInputs = [
  "engine/debugger/{guest,instrument}/**/*.*",
  "engine/debugger/{debug_info.*,serialization.hpp}",
  "web/toolchain/{tool-commands,unit-compiler}.ts",
  "node_modules/@yowasp/clang/package.json",
];
const exampleInputs = [
  "engine/debugger/{examples/*.c,bundle.*}",
  "web/{toolchain/builder.ts,cli/prebuild.ts}",
];

/**
 * @param {string[]} patterns
 * @returns {string}
 */
function computeDigest(patterns) {
  const digest = createHash("sha256");
  for (const path of fs.globSync(patterns, { cwd: root }).sort()) {
    digest.update(path).update(fs.readFileSync(join(root, path)));
  }
  return digest.digest("hex").slice(0, 16);
}

/**
 * Adds the runtime's archive, the examples and a link to the compiler to `siteDirectory`, which has
 * the debugger's module. npm leaves the link out of the package.
 * @param {string} siteDirectory
 * @returns {Promise<void>}
 */
export async function writePrograms(siteDirectory) {
  const objectDigest = computeDigest(objectInputs);
  const cached = join(cacheDirectory, "programs", objectDigest + computeDigest(exampleInputs));
  const products = ["program-runtime.tar", "examples", "compiler"];
  if (!fs.existsSync(join(cached, "compiler"))) {
    fs.rmSync(cached, { recursive: true, force: true });
    console.log("Compiling the debugger's runtime and examples ...");
    const script = join(root, "build/prebuild.mjs");
    await (await import("esbuild")).build({
      absWorkingDir: root,
      entryPoints: ["web/cli/prebuild.ts"],
      outfile: script,
      bundle: true,
      format: "esm",
      platform: "node",
    });
    runNode(script, [siteDirectory, objectDigest]);
    const partial = `${cached}.${process.pid}`;
    for (const name of products) {
      fs.cpSync(join(siteDirectory, name), join(partial, name), { recursive: true });
    }
    if (!fs.existsSync(cached)) fs.renameSync(partial, cached);
    fs.rmSync(partial, { recursive: true, force: true });
  }
  for (const name of products)
    fs.rmSync(join(siteDirectory, name), { recursive: true, force: true });
  fs.cpSync(cached, siteDirectory, { recursive: true });
}
