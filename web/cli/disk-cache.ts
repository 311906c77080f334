// Keeps precompiled headers and object files between runs of the command.
import { hash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { BuildCache } from "../toolchain/unit-compiler.js";
import { cacheDirectory } from "./compiler-files.js";

const maxCacheSize = 2 ** 30;
const directory = join(cacheDirectory, "objects");

export class DiskCache implements BuildCache {
  readonly #version: string;

  /** `version` identifies the compiler, the instrumenter and the runtime's headers. */
  constructor(version: string) {
    this.#version = version;
  }

  #getPath(key: string): string {
    return join(directory, hash("sha256", this.#version + key));
  }

  get(key: string): Uint8Array[] | undefined {
    const path = this.#getPath(key);
    if (!fs.existsSync(path)) return undefined;
    fs.utimesSync(path, new Date(), new Date());
    return deserialize(fs.readFileSync(path));
  }

  set(key: string, parts: Uint8Array[]): void {
    const path = this.#getPath(key);
    fs.mkdirSync(directory, { recursive: true });
    fs.writeFileSync(`${path}.${process.pid}`, serialize(parts));
    fs.renameSync(`${path}.${process.pid}`, path);
    const entries = fs.readdirSync(directory).flatMap((name) => {
      const stats = fs.statSync(join(directory, name), { throwIfNoEntry: false });
      return stats ? [{ name, stats }] : [];
    });
    let size = 0;
    for (const { name, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      size += stats.size;
      if (size > maxCacheSize) fs.rmSync(join(directory, name), { force: true });
    }
  }
}
