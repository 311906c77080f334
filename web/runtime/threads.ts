// The multithreaded builds. Each is a separate script in dist/, which its workers also run.
import { createInstanceFactory, importAsset, type ModuleFactory } from "./wasm.js";

interface ThreadedModule {
  setMaxThreadCount(threadCount: number): void;
  startThreads(): boolean;
  PThread: { unusedWorkers: object[]; allocateUnusedWorker(): void; terminateAllThreads(): void };
}

/**
 * Threads need shared memory, and a script that this origin may start workers from. WebKit can
 * report `crossOriginIsolated` without having `SharedArrayBuffer`.
 */
function supportsThreads({ protocol, origin }: URL): boolean {
  if (!globalThis.SharedArrayBuffer) return false;
  return protocol === "file:" || (globalThis.crossOriginIsolated && origin === location.origin);
}

/**
 * Replaces Emscripten's worker startup, which fails if a bundler renames the script and under `node
 * --eval`.
 */
function startWorker(scriptUrl: URL): object {
  // Emscripten's script detects that it runs in a worker by this name.
  const name = "em-pthread";
  if (scriptUrl.protocol !== "file:") return new Worker(scriptUrl, { type: "module", name });
  const workerThreads = process.getBuiltinModule("worker_threads");
  return new workerThreads.Worker(scriptUrl, { workerData: name, execArgv: [] });
}

/**
 * Returns a function that creates instances with up to `threadCount` threads. It gives undefined
 * where that is impossible, as when the browser has no more shared memory.
 */
export function createThreadedInstanceFactory<T>(
  scriptUrl: URL,
  wasmUrl: URL,
): (threadCount: number) => Promise<T | undefined> {
  type Factory = ModuleFactory<T & ThreadedModule>;
  const createModule: Factory = async (hooks) =>
    (await importAsset<{ default: Factory }>(scriptUrl)).default(hooks);
  const instantiate = createInstanceFactory(wasmUrl, createModule);
  return async (threadCount) => {
    if (threadCount < 2 || !supportsThreads(scriptUrl)) return undefined;
    const module = await instantiate().catch(() => undefined);
    if (!module) return undefined;
    const { PThread } = module;
    PThread.allocateUnusedWorker = () => PThread.unusedWorkers.push(startWorker(scriptUrl));
    module.setMaxThreadCount(threadCount);
    return module;
  };
}

/**
 * Waits for the workers to start, with a timeout. Without them, rendering is correct but slower.
 */
export async function startThreads(module: object): Promise<void> {
  while (!(module as ThreadedModule).startThreads())
    await new Promise((resolve) => setTimeout(resolve, 5));
}

/** Terminates the workers of `module`, if it has any. */
export function terminateThreads(module: object): void {
  (module as Partial<ThreadedModule>).PThread?.terminateAllThreads();
}
