// Runs Clang and LLD, built for WASI, on an in-memory file system.
import { Directory, PreopenDirectory, type WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { parseTar } from "nanotar";
import { MemoryFile, OpenMemoryFile } from "./memory-file.js";
import { normalizePath } from "./paths.js";
import { createWasi } from "./wasi-host.js";

export interface ToolResult {
  exitCode: number;
  /** Standard output and standard error. */
  log: string;
}

export class Clang {
  readonly #module: WebAssembly.Module;
  readonly #root = new PreopenDirectory("/", new Map());

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.writeFile("/tmp/.keep", new Uint8Array());
    // The tools open every path from the root. The files that they create must be MemoryFiles,
    // and an #include can have backslashes.
    const openPath = this.#root.path_open.bind(this.#root);
    this.#root.path_open = (lookupFlags, path, openFlags, ...rest) => {
      if (openFlags & wasi.OFLAGS_CREAT && !this.readFile(path)) {
        this.writeFile(path, new Uint8Array());
      }
      return openPath(lookupFlags, normalizePath(path), openFlags & ~wasi.OFLAGS_EXCL, ...rest);
    };
  }

  /** Unpacks the tar `archive` into /usr. */
  mountSysroot(archive: Uint8Array): void {
    for (const { name, type, data } of parseTar(archive)) {
      if (type === "file") this.writeFile(`/usr/${name}`, data ?? new Uint8Array());
    }
  }

  /** The parent directory of `path`, created if it is missing, and the last component. */
  #resolve(path: string): [Directory, string] {
    const names = normalizePath(path).split("/");
    let directory = this.#root.dir;
    for (const name of names.slice(0, -1)) {
      const existing = directory.contents.get(name);
      const child = existing instanceof Directory ? existing : new Directory(new Map());
      directory.contents.set(name, child);
      directory = child;
    }
    return [directory, names.at(-1) ?? ""];
  }

  writeFile(path: string, data: Uint8Array): void {
    const [directory, name] = this.#resolve(path);
    directory.contents.set(name, new MemoryFile(data));
  }

  /** The contents of `path`, or undefined if it is not a file. */
  readFile(path: string): Uint8Array | undefined {
    const [directory, name] = this.#resolve(path);
    const entry = directory.contents.get(name);
    return entry instanceof MemoryFile ? entry.data : undefined;
  }

  remove(path: string): void {
    const [directory, name] = this.#resolve(path);
    directory.contents.delete(name);
  }

  /** Runs one tool; `command[0]` is `clang` or `wasm-ld`. */
  async runTool(command: string[]): Promise<ToolResult> {
    const log = new MemoryFile();
    const output = new OpenMemoryFile(log);
    const descriptors = [new OpenMemoryFile(new MemoryFile()), output, output, this.#root];
    const host = createWasi(["llvm", ...command], descriptors);
    const imports = { wasi_snapshot_preview1: host.wasiImport };
    const instance = await WebAssembly.instantiate(this.#module, imports);
    const readLog = () => new TextDecoder().decode(log.data);
    try {
      const exitCode = host.start(instance as unknown as Parameters<WASI["start"]>[0]);
      return { exitCode, log: readLog() };
    } catch (error) {
      return { exitCode: 1, log: `${readLog()}\nerror: ${command[0]} crashed: ${error}\n` };
    }
  }
}
