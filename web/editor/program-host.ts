// Carries out the program lesson's requests, one at a time, in the debugger's workers. It uses no
// DOM, so exports have one too.
import type { MainModule, NativePlayer } from "#modules/lessons_program.js";
import type { InputFile } from "../runtime/file-kinds.js";
import type { Inspection, PixelHistoryEntry, StackFrame } from "../runtime/types.js";
import {
  type Diagnostic,
  ProgramClient,
  type Progress,
  type SourceFile,
} from "../toolchain/client.js";
import { decodeCode } from "../toolchain/code-link.js";
import { isBundle, readStoredEdits, toProjectFiles } from "./program-files.js";
import { emptyLoadResult, type LoadResult, loadProgram, readSources } from "./program-loader.js";

type SourceRequest = [example: string, code: string, mainPath: string];

/** An edit is compiled once typing has paused for this long. */
const editDelayMs = 150;

const formatMegabytes = (byteCount: number) => (byteCount / 1e6).toFixed(0);
const isAbortError = (error: unknown) => (error as Error).name === "AbortError";

export class ProgramHost {
  readonly module: MainModule;
  readonly native: NativePlayer;
  /** The opened sources and data, or bundle. */
  files: InputFile[] = [];
  /** The latest sources, including edits that are not built yet. */
  sources: SourceFile[] = [];
  /** The diagnostics of the last build. Undefined after an edit, until the next build. */
  diagnostics: Diagnostic[] | undefined;
  /** The value of `code` that the editor has last made from `sources`. */
  editedCode: string | undefined;

  readonly #client: ProgramClient;
  #task: Promise<void> | undefined;
  /** Whether the task has reported progress. A short task is cheaper to finish than to stop. */
  #isTaskLong = false;
  #stoppedStatementCount = 0;
  #shownMegabytes = "";
  readonly #heldPromises = new Set<Promise<unknown>>();
  #nextUpdate = Promise.withResolvers<void>();
  #lastEditTime = Number.NEGATIVE_INFINITY;
  #lastBuild: { key: string; files: InputFile[]; result: LoadResult } | undefined;
  #isDisposed = false;

  constructor(module: MainModule, native: NativePlayer, siteUrl: URL) {
    this.module = module;
    this.native = native;
    this.#client = new ProgramClient(siteUrl, (progress) => this.#reportProgress(progress));
  }

  get isBusy(): boolean {
    return (
      this.#task !== undefined ||
      this.#heldPromises.size > 0 ||
      this.module.hasProgramRequest(this.native)
    );
  }

  get isBuilt(): boolean {
    return this.#lastBuild?.result.isBuilt === true;
  }

  /** Starts the next task if there is none. Resolves when the player has something new to show. */
  waitForUpdate(): Promise<void> {
    const { promise } = this.#nextUpdate;
    if (!this.#task && this.module.hasProgramRequest(this.native)) {
      this.#isTaskLong = false;
      this.#task = this.#runTask()
        .catch((error) => this.#nextUpdate.reject(error))
        .finally(() => {
          this.#task = undefined;
          this.#notifyUpdate();
        });
    }
    return promise;
  }

  /** Keeps the host busy until `promise` has settled. */
  holdUntil(promise: Promise<unknown>): void {
    this.#heldPromises.add(promise);
    promise.finally(() => {
      this.#heldPromises.delete(promise);
      this.#notifyUpdate();
    });
  }

  /** Stops a long task whose result the state no longer needs. */
  stopSupersededTask(): void {
    if (this.#task && this.#isTaskLong && this.module.isTaskSuperseded(this.native))
      this.stopTask();
  }

  stopTask(): void {
    this.#isTaskLong = false;
    if (this.#task) this.#stoppedStatementCount = this.#client.stop();
  }

  /** Selects `files` in the player. Rejects, and changes nothing, if they are a damaged bundle. */
  async openFiles(files: InputFile[]): Promise<void> {
    const bundle = files.find(isBundle);
    let bundleQuery = "";
    if (bundle) {
      this.stopTask();
      await this.#task;
      const reading = this.#client.loadBundle(bundle.blob);
      this.#task = reading
        .then(
          () => {},
          () => {},
        )
        .finally(() => {
          this.#task = undefined;
          this.#notifyUpdate();
        });
      bundleQuery = (await reading).state;
    }
    const getPaths = (files: InputFile[]) => toProjectFiles(files).map(({ path }) => path);
    const paths = new Set(getPaths(files));
    const isSameProject = getPaths(this.files).every((path) => paths.has(path));
    this.files = files;
    this.editedCode = this.#lastBuild = undefined;
    this.module.openProgram(this.native, isSameProject, bundleQuery);
  }

  /** Records an edit. The caller then updates `code`, which requests the build. */
  editSource(path: string, text: string): void {
    this.sources = this.sources.map((source) => (source.path === path ? { path, text } : source));
    this.diagnostics = undefined;
    this.#lastEditTime = performance.now();
  }

  /** Returns the program that is on screen as a bundle, with the paths of the files in it. */
  async createBundle(): Promise<{ blob: Blob; paths: string[] }> {
    while (this.isBusy) await this.waitForUpdate();
    if (!this.isBuilt) throw new Error("The program has not been built. Correct its errors first.");
    return this.#client.createBundle(this.module.getBundleQuery(this.native));
  }

  /** Returns the members of `inspect()` that come from the program, or undefined in other lessons. */
  inspect(): Partial<Inspection> | undefined {
    const result: [StackFrame[], number] | null = this.module.inspectProgram(this.native);
    if (!result) return undefined;
    const [stack, frameIndex] = result;
    const frame: StackFrame | undefined = stack[frameIndex];
    const source = frame ? { file: frame.file, line: frame.line } : null;
    return { stack, source, variables: frame?.variables ?? {} };
  }

  /**
   * Returns the writes to a pixel, or null in other lessons. Only the selected pixel's stacks are
   * known without a replay in the worker, so the array can be awaited for those of any other.
   */
  getPixelHistory(x: number, y: number): PixelHistoryEntry[] | null {
    const { module, native } = this;
    const entries: PixelHistoryEntry[] | null = module.getProgramHistory(native, x, y, null);
    if (!entries || entries.every((entry) => entry.stack)) return entries;
    const queryStacks = async () => {
      while (this.isBusy) await this.waitForUpdate();
      const response = await this.#client.query(module.makeHistoryRequest(native, x, y));
      return module.getProgramHistory(native, x, y, response);
    };
    const then: PromiseLike<unknown>["then"] = (...callbacks) => queryStacks().then(...callbacks);
    const throwMissingStackError = () => {
      throw new Error(
        `The stack needs a replay: await pixelHistory(${x}, ${y}), or set pixel first`,
      );
    };
    for (const entry of entries.filter((entry) => !entry.stack))
      Object.defineProperty(entry, "stack", { get: throwMissingStackError });
    // biome-ignore lint/suspicious/noThenProperty: awaiting the array is what adds the stacks
    return Object.defineProperty(entries, "then", { value: then });
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#client.dispose();
    this.#notifyUpdate();
  }

  #notifyUpdate(): void {
    this.#nextUpdate.resolve();
    this.#nextUpdate = Promise.withResolvers();
  }

  #reportProgress(progress: Progress): void {
    const { module, native } = this;
    if (this.#isDisposed) return;
    if (progress.phase === "run") {
      module.reportRunProgress(native, progress.statementCount);
    } else if (progress.phase === "download") {
      const { loadedBytes, totalBytes } = progress;
      if (loadedBytes > 0 && formatMegabytes(loadedBytes) === this.#shownMegabytes) return;
      this.#shownMegabytes = formatMegabytes(loadedBytes);
      const sizes = `${formatMegabytes(loadedBytes)} of ${formatMegabytes(totalBytes)} MB`;
      module.reportLoadProgress(
        native,
        `Downloading the compiler: ${sizes}`,
        loadedBytes / totalBytes,
      );
    } else {
      const { path, doneCount, totalCount } = progress;
      module.reportLoadProgress(native, `Compiling ${path}`, doneCount / totalCount);
    }
    this.#isTaskLong = true;
    this.stopSupersededTask();
    this.#notifyUpdate();
  }

  async #runTask(): Promise<void> {
    const { module, native } = this;
    while (performance.now() < this.#lastEditTime + editDelayMs) {
      const delayMs = this.#lastEditTime + editDelayMs - performance.now();
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    }
    if (this.#isDisposed) return;
    const sourceRequest: SourceRequest | null = module.takeSourceRequest(native);
    if (sourceRequest) return this.#loadProgram(sourceRequest);
    const workerRequest: [isRun: boolean, Uint8Array] | null = module.takeWorkerRequest(native);
    if (!workerRequest) return;
    const [isRun, request] = workerRequest;
    const response = await (isRun ? this.#client.run(request) : this.#client.query(request)).catch(
      (error: Error) => error,
    );
    if (this.#isDisposed) return;
    if (!(response instanceof Error)) module.receiveResponse(native, response);
    else if (isAbortError(response)) module.handleInterruption(native, this.#stoppedStatementCount);
    else module.receiveError(native, response.message);
  }

  async #loadProgram([example, code, mainPath]: SourceRequest): Promise<void> {
    const files = example === "file" ? this.files : [];
    const key = JSON.stringify([example, code, mainPath]);
    const editTime = this.#lastEditTime;
    const isCached =
      this.#lastBuild?.key === key &&
      this.#lastBuild.result.isBuilt &&
      (example !== "file" || this.#lastBuild.files === files);
    let shownSources: SourceFile[] = [];
    let result = this.#lastBuild?.result ?? emptyLoadResult;
    try {
      if (!isCached) {
        const editedSources =
          code && code === this.editedCode
            ? this.sources
            : await (code ? decodeCode(code) : readStoredEdits(files));
        shownSources = await readSources(files, editedSources);
        if (shownSources.length > 0 && !this.#isDisposed) {
          if (editTime === this.#lastEditTime) this.sources = shownSources;
          this.module.showSources(this.native, shownSources);
        }
        result = await loadProgram(this.#client, example, files, editedSources, mainPath);
      }
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      const message = isAbortError(error)
        ? "The build was stopped. Run starts it again."
        : (error as Error).message;
      result = { ...emptyLoadResult, sources: shownSources, error: message };
    }
    if (this.#isDisposed) return;
    this.#lastBuild = { key, files, result };
    // The result must not replace what the user has typed since.
    if (editTime === this.#lastEditTime) {
      if (code !== this.editedCode) this.editedCode = undefined;
      this.sources = result.sources;
      this.diagnostics = result.diagnostics;
    }
    this.module.finishLoad(this.native, result);
  }
}
