// Calls the methods of worker.ts, in order, on a worker that is started when needed.
import { importAsset } from "../runtime/wasm.js";
import type { Progress } from "./types.js";
import type { WorkerMethods } from "./worker.js";

export class WorkerConnection {
  readonly #scriptUrl: URL;
  readonly #onProgress: (progress: Progress) => void;
  #worker: Worker | undefined;
  #threadMethods: Promise<WorkerMethods> | undefined;
  #pendingCalls: { resolve(result: never): void; reject(error: Error): void }[] = [];

  constructor(siteUrl: URL, onProgress: (progress: Progress) => void) {
    this.#scriptUrl = new URL("program-worker.js", siteUrl);
    this.#onProgress = onProgress;
  }

  get isStarted(): boolean {
    return this.#worker !== undefined || this.#threadMethods !== undefined;
  }

  get isBusy(): boolean {
    return this.#pendingCalls.length > 0;
  }

  #startWorker(): Worker {
    // A worker's script must have the page's origin, but it can import from another.
    const importer = `import ${JSON.stringify(this.#scriptUrl)}`;
    const url =
      this.#scriptUrl.origin === location.origin
        ? this.#scriptUrl
        : URL.createObjectURL(new Blob([importer], { type: "text/javascript" }));
    const worker = new Worker(url, { type: "module" });
    worker.onerror = () => this.terminate(new Error(`Pixelstep could not run ${this.#scriptUrl}.`));
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.progress) this.#onProgress(data.progress);
      else if (data.isFatal) this.terminate(new Error(`The debugger failed: ${data.error}`));
      else if ("error" in data) this.#pendingCalls.shift()?.reject(new Error(data.error));
      else this.#pendingCalls.shift()?.resolve(data.result as never);
    };
    return worker;
  }

  call<Name extends keyof WorkerMethods>(
    name: Name,
    ...args: Parameters<WorkerMethods[Name]>
  ): Promise<Awaited<ReturnType<WorkerMethods[Name]>>> {
    if (this.#scriptUrl.protocol === "file:") return this.#callInThread(name, args) as never;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ name, args });
    return new Promise((resolve, reject) => this.#pendingCalls.push({ resolve, reject }));
  }

  /** A command has no page to keep responsive, and is stopped with its process. */
  async #callInThread(name: keyof WorkerMethods, args: unknown[]): Promise<unknown> {
    this.#threadMethods ??= importAsset<typeof import("./worker.js")>(this.#scriptUrl).then(
      ({ createMethods }) => createMethods(() => {}),
    );
    return ((await this.#threadMethods)[name] as (...args: unknown[]) => unknown)(...args);
  }

  /** Ends the worker, and rejects the pending calls with `error`. */
  terminate(error: Error = new DOMException("The program was stopped.", "AbortError")): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#pendingCalls.splice(0)) reject(error);
  }
}
