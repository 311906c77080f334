// The files that a figure has opened. They outlive its wasm instance, and are never uploaded.
import {
  type FileKind,
  type FileNames,
  fileKinds,
  getMainFileName,
  type InputFile,
  listKinds,
  listSelectedKinds,
  type OpenedFiles,
} from "../runtime/file-kinds.js";
import type { Player } from "../runtime/player.js";
import type { QueryParameters } from "../runtime/query-string.js";
import type { FileSpecifier, State } from "../runtime/types.js";
import type { FileRequest } from "./file-request.js";

/** The members of a view that loading files needs. */
export interface LoadTarget {
  readonly player: Player;
  /** Aborts when the view is disposed. */
  readonly signal: AbortSignal;
  readonly owner: { onCrash(error: unknown): void };
  runAction(action: (native: Player["native"]) => void): void;
}

/** Keeps local files between visits. Each entry has the files of one kind. */
export interface FileStorage {
  readFiles(kind: FileKind, name: string): Promise<OpenedFiles | undefined>;
  /** Reports its own failure to the user, and never rejects. */
  writeFiles(kind: FileKind, name: string, openedFiles: OpenedFiles): Promise<void>;
}

/** One load in progress. */
interface Load {
  view: LoadTarget;
  signal: AbortSignal;
  /** Shown when the load ends. */
  warnings: string[];
  showProgress(name: string, fraction: number): void;
}

/** Splits `src` at whitespace or a comma after a file extension, so that names may contain both. */
export function parseUrlList(src: string): string[] {
  return src
    .trim()
    .split(
      /(?<=\.(?:obj|mtl|pixelstep|[ch](?:c|h|pp|xx)?|txt|csv|dat|bin|png|jpe?g|bmp|tga|gif|p[bgnp]m)(?:\?\S*)?)(?:\s*,\s*|\s+)/i,
    )
    .filter(Boolean);
}

const mayBeDataFile = ({ name }: InputFile) =>
  !/(\.([ch](c|h|pp|xx)?|md)|(^|\/)(makefile|cmakelists.txt|readme[^/]*|license[^/]*))$/i.test(
    name,
  );

export class FileStore {
  openedFiles: OpenedFiles = {};
  /** Resolves when the current load ends. */
  pendingLoad: Promise<void> | undefined;
  storage: FileStorage | undefined;
  readonly #urls: Partial<Record<FileKind, string>> = {};
  #abortController = new AbortController();
  /** The files that the current link needs, until they are open. */
  #request: FileRequest | undefined;
  #isLoadingRequest = false;

  /** The parameters of the lessons that the opened files need. */
  get lessonParameters(): QueryParameters {
    return listKinds(this.openedFiles).map((kind) => ["lesson", fileKinds[kind].lesson]);
  }

  /** The URLs of the fetched files, as a value for `src`. */
  get src(): string {
    return listKinds(this.#urls)
      .map((kind) => this.#urls[kind])
      .join(" ");
  }

  /** Returns a `KIND-file` parameter for each local file that `state` displays or waits for. */
  getFileNameParameters(state: State): State {
    return Object.fromEntries(
      listSelectedKinds(state).flatMap((kind) => {
        const name = getMainFileName(this.openedFiles, kind) ?? this.#request?.missingNames[kind];
        // `code` has all sources, so a link to edited ones needs only the data files.
        const isInLink =
          state.code && this.openedFiles[kind] && !this.openedFiles.program?.some(mayBeDataFile);
        return name && !this.#urls[kind] && !isInLink ? [[`${kind}-file`, name]] : [];
      }),
    );
  }

  /** Returns the files that `state` selects and that are not open. An unknown name is "". */
  findMissingFiles(state: State, fileNames: FileNames): FileNames {
    return Object.fromEntries(
      listSelectedKinds(state).flatMap((kind) => {
        const openName = getMainFileName(this.openedFiles, kind);
        const name = fileNames[kind] ?? "";
        if (state.code && !name) return [];
        return openName === undefined || (name && name !== openName) ? [[kind, name]] : [];
      }),
    );
  }

  /** Replaces the open program's files with edited ones, without opening them again. */
  async replaceProgramFiles(program: InputFile[]): Promise<void> {
    this.openedFiles = { ...this.openedFiles, program };
    delete this.#urls.program;
    const name = getMainFileName(this.openedFiles, "program") as string;
    await this.storage?.writeFiles("program", name, this.openedFiles);
  }

  cancel(): void {
    this.#abortController.abort();
  }

  /** Keeps `parameters` from being overwritten by the link whose files are loading. */
  amendRequest(parameters: QueryParameters): void {
    if (this.#isLoadingRequest && this.pendingLoad) this.#request?.addParameters(parameters);
  }

  /** Forgets the files that the previous link needed, and cancels their load. */
  clearRequest(): void {
    this.#request = undefined;
    if (this.#isLoadingRequest) this.cancel();
  }

  /**
   * Cancels any current load. On failure, the view shows the error and keeps its previous files.
   */
  load(view: LoadTarget, files: FileSpecifier[]): Promise<void> {
    return this.#runLoad(view, false, async (load) => {
      const request = this.#request;
      request?.recordEdits(view.player.state);
      const kinds = await this.#openSpecifiers(load, files);
      const isRequested = kinds.every((kind) =>
        request?.acceptsFile(kind, getMainFileName(this.openedFiles, kind)),
      );
      if (isRequested) request?.resolveKinds(kinds);
      else this.#request = undefined;
      view.runAction(() => {});
      for (const kind of kinds.filter((kind) => !this.#urls[kind])) {
        const name = getMainFileName(this.openedFiles, kind) as string;
        await this.storage?.writeFiles(kind, name, this.openedFiles);
      }
    });
  }

  /**
   * Fetches the URLs of `request`, and restores its other files from storage. Rejects with the
   * names of the files that the user must open again.
   */
  async loadRequest(view: LoadTarget, request: FileRequest): Promise<void> {
    this.#request = request;
    if (request.urls.length === 0 && !request.formatMissingFileMessage()) return;
    await this.#runLoad(view, true, async (load) => {
      if (request.urls.length > 0)
        request.resolveKinds(await this.#openSpecifiers(load, request.urls));
      for (const kind of listKinds(request.missingNames)) {
        const storedFiles = await this.storage?.readFiles(
          kind,
          request.missingNames[kind] as string,
        );
        if (storedFiles) request.resolveKinds(await this.#openClassified(load, storedFiles));
      }
      load.signal.throwIfAborted();
      const message = request.formatMissingFileMessage();
      if (message) throw new Error(message);
    });
  }

  #runLoad(
    view: LoadTarget,
    isRequest: boolean,
    task: (load: Load) => Promise<void>,
  ): Promise<void> {
    this.cancel();
    const abortController = new AbortController();
    this.#abortController = abortController;
    this.#isLoadingRequest = isRequest;
    const signal = AbortSignal.any([abortController.signal, view.signal]);
    let progress: [name: string, fraction: number] | undefined;
    const showProgress = (name: string, fraction: number) => {
      if (!progress) requestAnimationFrame(drawProgress);
      progress = [name, fraction];
    };
    const drawProgress = () => {
      if (!signal.aborted)
        view.runAction(() => progress && view.player.showLoadProgress(...progress));
      progress = undefined;
    };
    const warnings: string[] = [];
    const result = task({ view, signal, warnings, showProgress }).then(
      () => finishLoad(warnings.filter(Boolean).join("\n")),
      (error: Error) => {
        finishLoad(signal.aborted ? "" : error.message);
        if (error instanceof WebAssembly.RuntimeError) view.owner.onCrash(error);
        throw error;
      },
    );
    const pending = result.catch(() => {});
    const finishLoad = (message: string) => {
      // After one download has failed, this ends the others.
      abortController.abort();
      if (this.pendingLoad !== pending) return;
      this.pendingLoad = undefined;
      view.runAction((native) => {
        view.player.showLoadProgress("", -1);
        if (message) native.showMessage(message);
      });
    };
    this.pendingLoad = pending;
    view.runAction((native) => isRequest || native.showMessage(""));
    return result;
  }

  /** Fetches, classifies and opens `files`. Returns their kinds. */
  async #openSpecifiers(load: Load, files: FileSpecifier[]): Promise<FileKind[]> {
    const { classifyFiles, createInputFile, downloadAll, downloadFile, getUrlFileName } =
      await import("../runtime/lessons_all.js");
    if (files.length === 0) throw new Error("There are no files to open.");
    const urls = files.map((file) =>
      typeof file === "string" || file instanceof URL ? new URL(file, document.baseURI) : undefined,
    );
    const firstUrl = urls.find(Boolean);
    const inputFiles: InputFile[] = await downloadAll(
      files.map((file, i) => urls[i] ?? file),
      async (file, options) =>
        file instanceof URL ? downloadFile(file, options) : createInputFile(file as File),
      {
        signal: load.signal,
        onProgress: (fraction) => firstUrl && load.showProgress(getUrlFileName(firstUrl), fraction),
      },
    );
    const allFetched = urls.every(Boolean);
    const openedFiles = classifyFiles(
      [...inputFiles],
      this.openedFiles,
      load.view.player.state,
      allFetched,
    );
    const kinds = await this.#openClassified(load, openedFiles);
    for (const kind of allFetched ? kinds : []) {
      const kindFiles = [openedFiles[kind]].flat();
      this.#urls[kind] = urls.filter((_, i) => kindFiles.includes(inputFiles[i])).join(" ");
    }
    return kinds;
  }

  async #openClassified(load: Load, openedFiles: OpenedFiles): Promise<FileKind[]> {
    const { view, signal, showProgress } = load;
    signal.throwIfAborted();
    load.warnings.push(
      await view.player.openFiles(openedFiles, { signal, onProgress: showProgress }),
    );
    this.openedFiles = { ...this.openedFiles, ...openedFiles };
    const kinds = listKinds(openedFiles);
    for (const kind of kinds) delete this.#urls[kind];
    return kinds;
  }
}
