// The script of both workers: one builds programs, the other runs them. They are separate so that
// stopping a program keeps the compiler and its cache.
import { Builder } from "./builder.js";
import type { Clang } from "./clang.js";
import { downloadClang } from "./compiler-download.js";
import { loadDebuggerModule } from "./debugger-module.js";
import type { Project } from "./project.js";
import { Runner } from "./runner.js";
import type { Progress, ProjectFile } from "./types.js";
import type { BuildCache } from "./unit-compiler.js";

const maxCacheSize = 200 * 2 ** 20;

/** Drops the least recently used entries. */
class MemoryCache implements BuildCache {
  readonly #entries = new Map<string, Uint8Array[]>();

  get(key: string): Uint8Array[] | undefined {
    const parts = this.#entries.get(key);
    if (this.#entries.delete(key) && parts) this.#entries.set(key, parts);
    return parts;
  }

  set(key: string, parts: Uint8Array[]): void {
    this.#entries.set(key, parts);
    let size = 0;
    for (const [oldKey, oldParts] of [...this.#entries].reverse()) {
      size += oldParts.reduce((sum, part) => sum + part.length, oldKey.length);
      if (size > maxCacheSize) this.#entries.delete(oldKey);
    }
  }
}

/** Exported for Node, which calls the methods on its own thread. */
export async function createMethods(postProgress: (progress: Progress) => void) {
  const siteUrl = new URL(".", import.meta.url);
  const debuggerModule = await loadDebuggerModule(siteUrl);
  let clang: Clang | undefined;
  const loadClang = async () => {
    clang ??= await downloadClang(siteUrl, postProgress);
    return clang;
  };
  const builder = new Builder(loadClang, debuggerModule, new MemoryCache());
  builder.onProgress = postProgress;
  const runner = new Runner(debuggerModule);
  runner.host.reportProgress = (statementCount) => postProgress({ phase: "run", statementCount });
  return {
    build: (project: Project, mainPath?: string) => builder.build(project, mainPath),
    loadProgram: (program: Uint8Array, files: ProjectFile[]) => runner.loadProgram(program, files),
    loadBundle: (bundle: Blob) => runner.loadBundle(bundle),
    getDataFiles: () => runner.getDataFiles(),
    run: (request: Uint8Array) => runner.handleRunRequest(request),
    query: (request: Uint8Array) => runner.session.handleRequest(request),
    createBundle: (state: string) => runner.createBundle(state),
  };
}

export type WorkerMethods = Awaited<ReturnType<typeof createMethods>>;

if ("WorkerGlobalScope" in globalThis) {
  const methods = createMethods((progress) => postMessage({ progress }));
  let queue = Promise.resolve();

  addEventListener("message", ({ data: { name, args } }) => {
    queue = queue.then(async () => {
      try {
        const method = (await methods)[name as keyof WorkerMethods];
        const result = await (method as (...args: unknown[]) => unknown)(...args);
        postMessage({ result }, { transfer: result instanceof Uint8Array ? [result.buffer] : [] });
      } catch (error) {
        // After a trap the module's state is unknown.
        const isFatal = error instanceof WebAssembly.RuntimeError;
        postMessage({ error: (error as Error).message, isFatal });
      }
    });
  });
}
