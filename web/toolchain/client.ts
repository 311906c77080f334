// The page's side of building and running a user's program.
import { readBytes } from "../runtime/wasm.js";
import { type Project, readProject } from "./project.js";
import type { BuildResult, ProgramInfo, Progress, ProjectFile, SourceFile } from "./types.js";
import { WorkerConnection } from "./worker-connection.js";

export type * from "./types.js";

export class ProgramClient {
  readonly #siteUrl: URL;
  readonly #compiler: WorkerConnection;
  readonly #runner: WorkerConnection;
  /** The latest files, whether or not they built. A bundle's data stays in the runner until needed. */
  #project: { sources: SourceFile[]; dataFiles?: ProjectFile[]; mainPath?: string } = {
    sources: [],
    dataFiles: [],
  };
  /** What a new runner needs to take the place of a stopped one. */
  #reload: (() => Promise<unknown>) | undefined;
  #runRequest: Uint8Array | undefined;
  #hasRun = false;
  #statementCount = 0;

  /** `siteUrl` is the directory of pixelstep.js. */
  constructor(siteUrl: URL, onProgress: (progress: Progress) => void) {
    this.#siteUrl = siteUrl;
    this.#compiler = new WorkerConnection(siteUrl, onProgress);
    this.#runner = new WorkerConnection(siteUrl, (progress) => {
      if (progress.phase === "run") {
        this.#statementCount = Math.max(this.#statementCount, progress.statementCount);
      }
      onProgress(progress);
    });
  }

  async #load<T>(load: () => Promise<T>): Promise<T> {
    const isNewRunner = !this.#runner.isStarted;
    const result = await load().catch((error) => {
      // A runner that has failed to load anything must not pass for one with the previous program.
      if (isNewRunner) this.#runner.terminate();
      throw error;
    });
    this.#reload = load;
    this.#runRequest = undefined;
    return result;
  }

  /** Queues what brings a new runner to the state of a stopped one. The next call reports errors. */
  #restoreRunner(needsRun: boolean): void {
    if (!this.#runner.isStarted) {
      this.#hasRun = false;
      this.#reload?.().catch(() => {});
    }
    if (needsRun && !this.#hasRun && this.#runRequest) this.run(this.#runRequest).catch(() => {});
  }

  async #buildProject(project: Project, mainPath: string | undefined): Promise<BuildResult> {
    this.#project = { ...project, mainPath };
    const { packedProgram, ...result } = await this.#compiler.call("build", project, mainPath);
    if (packedProgram) {
      await this.#load(() => this.#runner.call("loadProgram", packedProgram, project.dataFiles));
    }
    return result;
  }

  /** If the status is "built", the program is loaded; otherwise the previous one stays. */
  async build(files: ProjectFile[], mainPath?: string): Promise<BuildResult> {
    return this.#buildProject(await readProject(files, true), mainPath);
  }

  /** Builds the latest project or bundle again, with `sources` in place of those at their paths. */
  async edit(sources: SourceFile[]): Promise<BuildResult> {
    const previous = this.#project;
    const texts = new Map([...previous.sources, ...sources].map(({ path, text }) => [path, text]));
    const files = [...texts].map(([path, text]) => ({ path, blob: new Blob([text]) }));
    if (!previous.dataFiles) this.#restoreRunner(false);
    const dataFiles = previous.dataFiles ?? (await this.#runner.call("getDataFiles"));
    return this.#buildProject(await readProject([...files, ...dataFiles]), previous.mainPath);
  }

  async loadBundle(bundle: Blob): Promise<ProgramInfo> {
    const program = await this.#load(() => this.#runner.call("loadBundle", bundle));
    this.#project = { sources: program.sources, mainPath: program.mainPath };
    return program;
  }

  async loadExample(name: string): Promise<ProgramInfo> {
    const url = new URL(`examples/${encodeURIComponent(name)}.pixelstep`, this.#siteUrl);
    const bytes = await readBytes(url).catch((cause: Error) => {
      throw new Error(`Pixelstep could not load ${url}: ${cause.message}`, { cause });
    });
    return this.loadBundle(new Blob([bytes]));
  }

  /** `request` is a serialized `RunRequest`. */
  run(request: Uint8Array): Promise<Uint8Array> {
    this.#restoreRunner(false);
    this.#runRequest = request;
    this.#hasRun = true;
    this.#statementCount = 0;
    return this.#runner.call("run", request);
  }

  /** `request` is any other serialized `Request`. */
  query(request: Uint8Array): Promise<Uint8Array> {
    this.#restoreRunner(true);
    return this.#runner.call("query", request);
  }

  /** `paths` are the files in the bundle: the sources, and the data that the latest run read. */
  createBundle(state = ""): Promise<{ blob: Blob; paths: string[] }> {
    this.#restoreRunner(true);
    return this.#runner.call("createBundle", state);
  }

  /** Ends a build or a run in progress. Returns the number of statements that the run reached. */
  stop(): number {
    for (const worker of [this.#compiler, this.#runner]) if (worker.isBusy) worker.terminate();
    return this.#statementCount;
  }

  dispose(): void {
    this.#compiler.terminate();
    this.#runner.terminate();
  }
}
