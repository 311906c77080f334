// The compiler on this computer: the npm package's files, and their form for a web site.
import { hash } from "node:crypto";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { Clang } from "../toolchain/clang.js";
import type { CompilerManifest } from "../toolchain/compiler-download.js";

/** Static hosts limit a file's size, and browsers the size of a cache entry. */
const partSize = 4 * 2 ** 20;

export const cacheDirectory = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "pixelstep",
);

function readPackageFile(name: string): Buffer<ArrayBuffer> {
  return fs.readFileSync(new URL(name, import.meta.resolve("@yowasp/clang")));
}

export function getCompilerVersion(): string {
  return JSON.parse(readPackageFile("../package.json").toString()).version;
}

/** Loads the compiler with its standard libraries, but without Pixelstep's runtime. */
export async function loadInstalledClang(): Promise<Clang> {
  const clang = new Clang(await WebAssembly.compile(readPackageFile("llvm.core.wasm")));
  clang.mountSysroot(readPackageFile("llvm-resources.tar"));
  return clang;
}

async function writeParts(directory: string, name: string) {
  const bytes = await promisify(gzip)(readPackageFile(name));
  return Array.from({ length: Math.ceil(bytes.length / partSize) }, (_, index) => {
    const part = bytes.subarray(index * partSize, (index + 1) * partSize);
    const partName = `${hash("sha256", part).slice(0, 16)}.bin`;
    fs.writeFileSync(join(directory, partName), part);
    return { name: partName, size: part.length };
  });
}

/** Returns a directory with the contents of a site's `compiler` directory, made on first use. */
export async function packCompiler(): Promise<string> {
  const directory = join(cacheDirectory, `compiler-${getCompilerVersion()}`);
  if (fs.existsSync(directory)) return directory;
  fs.mkdirSync(cacheDirectory, { recursive: true });
  using temporary = fs.mkdtempDisposableSync(`${directory}-`);
  const packed = join(temporary.path, "compiler");
  fs.mkdirSync(packed);
  const [clang, sysroot] = await Promise.all([
    writeParts(packed, "llvm.core.wasm"),
    writeParts(packed, "llvm-resources.tar"),
  ]);
  const manifest: CompilerManifest = { clang, sysroot };
  fs.writeFileSync(join(packed, "manifest.json"), JSON.stringify(manifest));
  // Another process may have finished first.
  if (!fs.existsSync(directory)) fs.renameSync(packed, directory);
  return directory;
}
