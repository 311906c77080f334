// Runs an export in a worker, so that the page stays responsive.
import { importAsset } from "../runtime/wasm.js";
import type { ExportRequest, ExportResponse } from "./worker.js";

const workerUrl = new URL("./export.js", import.meta.url);

/** Resolves to undefined if the worker cannot start. */
function runWorker(url: URL | string, ...request: ExportRequest): Promise<Blob | undefined> {
  const [source, type, { signal, onProgress, ...options }] = request;
  const { promise, resolve, reject } = Promise.withResolvers<Blob | undefined>();
  const abort = () => reject(signal?.reason);
  let worker: Worker;
  try {
    worker = new Worker(url, { type: "module" });
  } catch {
    return Promise.resolve(undefined);
  }
  signal?.addEventListener("abort", abort);
  worker.onerror = () => resolve(undefined);
  worker.onmessage = ({ data }: MessageEvent<ExportResponse>) => {
    if (typeof data === "number") onProgress?.(data);
    else if (typeof data === "string") reject(new Error(data));
    else resolve(data);
  };
  worker.postMessage([source, type, options]);
  return promise.finally(() => {
    signal?.removeEventListener("abort", abort);
    worker.terminate();
  });
}

export async function exportInWorker(...[state, type, options]: ExportRequest): Promise<Blob> {
  // The module has no threads: WebKit never frees the shared memory of one that has.
  const { compileSingleThreaded } = await import("../runtime/lessons_all.js");
  const source = { ...state, compiledModule: await compileSingleThreaded() };
  options.signal?.throwIfAborted();
  // A worker's script must have the page's origin, but may import one from another.
  const loaderUrl =
    workerUrl.origin !== location.origin &&
    URL.createObjectURL(
      new Blob([`import ${JSON.stringify(workerUrl)}`], { type: "text/javascript" }),
    );
  const blob = await runWorker(loaderUrl || workerUrl, source, type, options).finally(
    () => loaderUrl && URL.revokeObjectURL(loaderUrl),
  );
  if (blob) return blob;
  // A content security policy can forbid workers. The export then runs in time slices here.
  const { exportBlob } = await importAsset<typeof import("./worker.js")>(workerUrl);
  return exportBlob(source, type, options);
}
