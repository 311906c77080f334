// Holds one loaded program with its data files.
import { compress, decompress } from "./compression.js";
import type { DebuggerModule, NativeSession, RunOptions, TraceSummary } from "./debugger-module.js";
import { unwrap } from "./debugger-module.js";
import { ProgramHost } from "./program-host.js";
import { maxDataSize, maxSourceSize } from "./project.js";
import type { ProgramInfo, ProjectFile } from "./types.js";

/** The sources, the data, and room for the built program. */
const maxBundleSize = maxDataSize + 5 * maxSourceSize;

export class Runner {
  readonly host: ProgramHost;
  readonly session: NativeSession;
  #sourcePaths: string[] = [];

  constructor(debuggerModule: DebuggerModule) {
    this.host = new ProgramHost(debuggerModule);
    this.session = new debuggerModule.Session(this.host);
  }

  /** Loads an uncompressed bundle, with `dataFiles` besides its own. */
  async loadProgram(packedProgram: Uint8Array, dataFiles: ProjectFile[]): Promise<ProgramInfo> {
    const givenFiles = await Promise.all(
      dataFiles.map(async ({ path, blob }) => ({ path, bytes: await blob.bytes() })),
    );
    const stored = this.session.load(packedProgram);
    if ("error" in stored) throw new Error(`The file ${stored.error}.`);
    const allData = [...stored.dataFiles, ...givenFiles];
    this.host.files = new Map(
      [...stored.sources, ...allData].map((file) => [file.path, file.bytes]),
    );
    this.host.mainPath = stored.mainPath;
    this.host.readPaths = undefined;
    this.#sourcePaths = stored.sources.map(({ path }) => path);
    const decoder = new TextDecoder();
    return {
      sources: stored.sources.map(({ path, bytes }) => ({ path, text: decoder.decode(bytes) })),
      mainPath: stored.mainPath,
      dataPaths: allData.map(({ path }) => path),
      arguments: stored.arguments,
      state: stored.state,
    };
  }

  async loadBundle(bundle: Blob): Promise<ProgramInfo> {
    const bytes = await decompress(bundle, "gzip", maxBundleSize).catch((cause) => {
      const reason = cause instanceof RangeError ? cause.message : "it is truncated, or not one";
      throw new Error(`The file cannot be read as a Pixelstep bundle: ${reason}.`, { cause });
    });
    return this.loadProgram(bytes, []);
  }

  getDataFiles(): ProjectFile[] {
    return [...this.host.files]
      .filter(([path]) => !this.#sourcePaths.includes(path))
      .map(([path, bytes]) => ({ path, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]) }));
  }

  run(options: RunOptions): TraceSummary {
    this.host.readPaths = undefined;
    return unwrap(this.session.run(options));
  }

  /** Runs the program for a serialized `RunRequest`. */
  handleRunRequest(request: Uint8Array): Uint8Array<ArrayBuffer> {
    this.host.readPaths = undefined;
    return this.session.handleRequest(request);
  }

  /** Packs the program with its sources, and with the data files that the latest run read. */
  async createBundle(state: string): Promise<{ blob: Blob; paths: string[] }> {
    const dataFiles = [...this.host.files]
      .filter(([path]) => this.host.readPaths?.has(path) && !this.#sourcePaths.includes(path))
      .map(([path, bytes]) => ({ path, bytes }));
    return {
      blob: await compress(this.session.createBundle(state, dataFiles), "gzip"),
      paths: [...this.#sourcePaths, ...dataFiles.map(({ path }) => path)],
    };
  }
}
