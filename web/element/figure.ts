// The lifecycle of the figure behind <pixel-step>: starts and stops its view, and applies its
// state.

import { listKinds, programFilePattern, splitFileParameters } from "../runtime/file-kinds.js";
import {
  getFirstLesson,
  getModuleLevel,
  moduleLevels,
  Player,
  wasmUrl,
} from "../runtime/player.js";
import type { QueryParameters } from "../runtime/query-string.js";
import type { FileSpecifier, Inspection, Pixels, State } from "../runtime/types.js";
import { readAttributeParameters, readNamedAttributes } from "./attributes.js";
import { Commands } from "./commands.js";
import { acceptDrops } from "./file-input.js";
import { FileRequest, omitContentParameters } from "./file-request.js";
import { FileStore, parseUrlList } from "./file-store.js";
import { heightParameterNames } from "./height-css.js";
import { addInputListeners, handleKeyDown } from "./input.js";
import { PageColorReader } from "./page-colors.js";
import { ProximityTracker } from "./proximity.js";
import { ShadowContainer } from "./shadow-container.js";
import { View } from "./view.js";

/** The state that a figure retains while it has no wasm instance. */
export interface Snapshot {
  state: State;
  step: number;
  stepCount: number;
  playing: boolean;
  inspection?: Inspection;
  pixels?: Pixels;
}

/** `open` replaces the state, `partial` skips invalid parameters, `atomic` applies all or none. */
type ApplyMode = "open" | "partial" | "atomic";

export class Figure {
  readonly fileStore = new FileStore();
  readonly proximity: ProximityTracker;
  view: View | undefined;
  /** A link to open, instead of the attributes or the snapshot, as soon as there is a view. */
  pendingLink: QueryParameters | undefined;

  readonly #host: HTMLElement;
  readonly #container: ShadowContainer;
  readonly #pageColorReader: PageColorReader;
  readonly #attributeObserver = new MutationObserver((records) => {
    if (records.some(({ attributeName }) => attributeName !== "ready"))
      this.#container.showStillImage();
    this.#applyAttributeChanges(records);
    // Any remaining changes need a larger module.
    if (this.view && this.#changedAttributes.size > 0) this.waitUntilReady().catch(() => {});
  });
  /** Attributes whose changes have not been applied to the player yet. */
  readonly #changedAttributes = new Set<string>();
  #isOnScreen = true;
  /** The number of unsettled `ready` promises. */
  #waiterCount = 0;
  #pendingStart: Promise<void> | undefined;
  #snapshot: Snapshot | undefined;
  #lastChangeKey = "";

  constructor(host: HTMLElement) {
    this.#host = host;
    this.#container = new ShadowContainer(host);
    this.#pageColorReader = new PageColorReader(this.#container.root, () =>
      this.view?.redrawIfEnvironmentChanged(),
    );
    this.proximity = new ProximityTracker(host, this);
    this.#attributeObserver.observe(host, { attributes: true });
  }

  get snapshot(): Snapshot | undefined {
    this.#applyAttributeChanges();
    return this.#snapshot;
  }

  set isOnScreen(isOnScreen: boolean) {
    this.#isOnScreen = isOnScreen;
    if (this.view) this.view.visible = isOnScreen;
  }

  get isRunning(): boolean {
    return this.view !== undefined;
  }

  get isInUse(): boolean {
    return (
      this.#host.matches(":focus-within") ||
      this.fileStore.pendingLoad !== undefined ||
      this.#waiterCount > 0
    );
  }

  /** Reserves the height that the running figure will have. */
  reserveHeight(): void {
    this.#container.setLayout((name) =>
      this.#snapshot && !this.#changedAttributes.has(name)
        ? this.#snapshot.state[name]
        : this.#host.getAttribute(name),
    );
  }

  /** Starts the view. A failure is displayed, and dispatched as an event. */
  start(): void {
    this.runWithView(() => {}).catch(() => {});
  }

  /**
   * Starts the view if necessary, then runs `callback`. If the view is running, the call is
   * synchronous, so that its effect can be read immediately.
   */
  async runWithView<T>(callback: (view: View) => T, parameters: QueryParameters = []): Promise<T> {
    const getLevel = () => this.#getModuleLevel(parameters);
    while (!this.view || this.view.player.moduleLevel < getLevel()) {
      this.#pendingStart ??= this.#start(getLevel()).finally(() => {
        this.#pendingStart = undefined;
      });
      await this.#pendingStart;
    }
    const { view, pendingLink } = this;
    this.#applyAttributeChanges();
    this.pendingLink = undefined;
    if (pendingLink) this.apply(view, pendingLink, "open");
    const result = view.signal.aborted ? undefined : callback(view);
    if (view.signal.aborted) throw new Error(this.#container.errorMessage);
    return result as T;
  }

  /** Resolves when files are loaded, jobs are finished and the state is on the canvas. */
  async waitUntilReady(): Promise<void> {
    this.#waiterCount++;
    try {
      const view = await this.runWithView((view) => view);
      view.redrawIfEnvironmentChanged();
      while (this.fileStore.pendingLoad) await this.fileStore.pendingLoad;
      await view.waitUntilIdle();
    } finally {
      this.#waiterCount--;
      this.proximity.recordUse();
    }
    if (this.#container.errorMessage) throw new Error(this.#container.errorMessage);
  }

  /** Applies `inputParameters`. Returns the error message for invalid ones, or an empty string. */
  apply(view: View, inputParameters: QueryParameters, applyMode: ApplyMode): string {
    const { fileStore } = this;
    const { src, fileNames, parameters } = splitFileParameters(inputParameters);
    const isOpen = applyMode === "open";
    if (src.trim() && isOpen) parameters.unshift(...getDefaultParameters(src, parameters));
    const urls = isOpen && parseUrlList(src).join(" ") === fileStore.src ? [] : parseUrlList(src);
    const missingNames = isOpen
      ? fileStore.findMissingFiles(normalizeParameters(parameters), fileNames)
      : {};
    // `src` supplies the files that the link does not name.
    for (const kind of listKinds(missingNames))
      if (urls.length > 0 && !missingNames[kind]) delete missingNames[kind];
    const needsFiles = urls.length > 0 || listKinds(missingNames).length > 0;
    if (isOpen) fileStore.clearRequest();

    const hadAutoplay = !isOpen && "autoplay" in view.player.state;
    const isAtomic = applyMode === "atomic";
    let message = "";
    view.runAction((native) => {
      message = isOpen
        ? native.openState(needsFiles ? omitContentParameters(parameters) : parameters)
        : native.applyParameters(parameters, isAtomic);
      if (isAtomic && message) return;
      const { state } = view.player;
      const { autoplay } = state;
      this.#container.setLayout((name) => state[name]);
      if (Boolean(autoplay) !== hadAutoplay) {
        native.setPlaying(
          Boolean(autoplay) && !matchMedia("(prefers-reduced-motion: reduce)").matches,
        );
      } else if (parameters.some(([name]) => name.toLowerCase() === "step")) {
        native.setPlaying(false);
      }
    });
    if (isAtomic && message) return message;
    if (message) this.#dispatchError(message);
    else if (!isOpen) fileStore.amendRequest(parameters);
    if (needsFiles && !view.signal.aborted) {
      const applyParameters = (parameters: QueryParameters) =>
        view.runAction((native) => {
          const laterMessage = native.applyParameters(parameters, false);
          if (laterMessage && laterMessage !== message) this.#dispatchError(laterMessage);
        });
      const initialState = view.player.state;
      const request = new FileRequest({
        urls,
        missingNames,
        parameters,
        initialState,
        applyParameters,
      });
      this.#reportFailure(fileStore.loadRequest(view, request));
    }
    return message;
  }

  /** Opens `files`, in a larger module if they need one. */
  async loadFiles(files: FileSpecifier[]): Promise<void> {
    const names = files.map((file) => (file as File | null)?.name ?? file);
    await this.runWithView(
      (view) => this.fileStore.load(view, files),
      [["src", names.join(" ") || "none"]],
    );
  }

  /** Dispatches the failure of a `load` that no caller awaits. */
  #reportFailure(load: Promise<void>): void {
    load.catch((error: Error) => {
      if (error.name !== "AbortError") this.#dispatchError(error.message);
    });
  }

  /** Frees the wasm instance, and keeps the snapshot needed to restart. */
  stop(keepsImage = false): void {
    const player = this.view?.player;
    if (!player) return;
    if (this.#snapshot) {
      this.#snapshot.inspection = player.inspect();
      this.#snapshot.pixels = player.getPixels();
    }
    this.#disposeView(keepsImage);
    player.dispose();
  }

  #getModuleLevel(newParameters: QueryParameters = []): number {
    const state = this.view ? [] : Object.entries(this.#snapshot?.state ?? {});
    const parameters = [
      ...readNamedAttributes(this.#host, ["lesson", "panels", "src"]),
      ...state,
      ...(this.pendingLink ?? []),
    ];
    if (this.#host.hasAttribute("playground")) return moduleLevels.lessons_all;
    // The next module must also show the running lesson.
    const runningLesson = this.view && getFirstLesson(this.view.player.moduleLevel);
    if (runningLesson) {
      parameters.push(["lesson", runningLesson]);
      // A link with no lesson, or a removed `lesson`, selects the default one.
      const { lesson = "line", src } = normalizeParameters(this.pendingLink ?? []);
      if (this.pendingLink && !src) parameters.push(["lesson", lesson]);
      if (newParameters.some(([name, value]) => name === "lesson" && value === null))
        parameters.push(["lesson", "line"]);
    }
    return getModuleLevel([...parameters, ...newParameters, ...this.fileStore.lessonParameters]);
  }

  async #createPlayer(moduleLevel: number): Promise<Player> {
    const player = await Player.create(moduleLevel);
    player.siteUrl = this.#getSiteUrl();
    await player.openFiles(this.fileStore.openedFiles, {}).catch((error) => {
      player.dispose();
      throw error;
    });
    return player;
  }

  #getSiteUrl(): URL {
    const site = this.#host.getAttribute("site");
    return new URL((site ?? ".").replace(/\/?$/, "/"), site === null ? wasmUrl : document.baseURI);
  }

  async #start(moduleLevel: number): Promise<void> {
    const host = this.#host;
    const wasConnected = host.isConnected;
    const player = await this.#createPlayer(moduleLevel).catch((error: Error) => {
      // A running figure keeps its current view.
      if (this.view) this.view.runAction((native) => native.showMessage(error.message));
      else this.#container.showError(error.message);
      this.#dispatchError(error.message);
      throw error;
    });
    this.stop();
    const view = new View(player, {
      host,
      fileStore: this.fileStore,
      pageColorReader: this.#pageColorReader,
      getSiteUrl: () => this.#getSiteUrl(),
      onDraw: () => this.#handleDraw(view),
      onCrash: (error) => this.#handleCrash(error),
    });
    const openFiles = (files: FileSpecifier[]) => this.#reportFailure(this.loadFiles(files));
    const commands = new Commands(view, openFiles);
    this.view = view;
    this.#container.showFrame(view.frame);
    view.visible = this.#isOnScreen;
    addInputListeners(view, (command) => commands.executeCommand(command));
    acceptDrops(
      view.frame,
      () => view.mode === "playground" || player.native.acceptsFiles(),
      openFiles,
    );
    if (view.mode === "playground") {
      // The playground fills the page, so it also handles key events on the body.
      const onKey = (event: KeyboardEvent) =>
        event.target === document.body && handleKeyDown(view, event);
      document.addEventListener("keydown", onKey, { signal: view.signal });
    }

    // Changes made during startup may need a larger module. The next start then applies them.
    if (player.moduleLevel < this.#getModuleLevel()) return this.stop();
    const { pendingLink } = this;
    const snapshot = pendingLink ? undefined : this.#snapshot;
    this.pendingLink = undefined;
    if (!snapshot) this.#changedAttributes.clear();
    this.apply(
      view,
      pendingLink ??
        (snapshot ? Object.entries(snapshot.state) : readAttributeParameters(host, player)),
      "open",
    );
    if (snapshot) view.runAction((native) => native.setPlaying(snapshot.playing));
    if (wasConnected && !host.isConnected) setTimeout(() => host.isConnected || this.stop());
    if (this.#container.errorMessage) throw new Error(this.#container.errorMessage);
  }

  #applyAttributeChanges(records = this.#attributeObserver.takeRecords()): void {
    for (const { attributeName } of records) this.#changedAttributes.add(attributeName as string);
    const { view } = this;
    if (heightParameterNames.some((name) => this.#changedAttributes.has(name)))
      this.reserveHeight();
    if (!view || view.player.moduleLevel < this.#getModuleLevel()) return;
    const changedNames = [...this.#changedAttributes];
    this.#changedAttributes.clear();
    if (changedNames.includes("lesson")) {
      this.apply(view, readAttributeParameters(this.#host, view.player), "open");
    } else if (changedNames.length > 0) {
      const parameters = readAttributeParameters(this.#host, view.player, changedNames);
      if (parameters.length > 0) this.apply(view, parameters, "partial");
    }
  }

  #handleDraw(view: View): void {
    const { native } = view.player;
    const { state } = view;
    const playing = native.isPlaying();
    this.#snapshot = { state, step: native.getStep(), stepCount: native.getStepCount(), playing };
    this.#host.toggleAttribute("ready", !view.player.isBusy && !this.fileStore.pendingLoad);
    const settled = !view.isDragging && !playing;
    const serializedState = JSON.stringify(state);
    const [previousState, wasSettled] = this.#lastChangeKey.split("\n");
    if (previousState === serializedState && (wasSettled === "true" || !settled)) return;
    this.#lastChangeKey = `${serializedState}\n${settled || !previousState}`;
    if (previousState)
      this.#host.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: { settled } }));
  }

  #disposeView(keepsImage = false): void {
    this.#container.showStillImage(this.view?.dispose(keepsImage));
    this.view = undefined;
    this.#container.showFallback();
    this.#host.removeAttribute("ready");
  }

  #handleCrash(error: unknown): void {
    const cause = error instanceof Error ? error.message : String(error);
    const message = `This figure stopped, perhaps for lack of memory: ${cause}`;
    this.#disposeView();
    this.#container.showError(message);
    this.#dispatchError(message);
  }

  #dispatchError(message: string): void {
    this.#host.dispatchEvent(new ErrorEvent("error", { message, error: new Error(message) }));
  }
}

/** Returns `parameters` as a state would spell their names and choices. */
function normalizeParameters(parameters: QueryParameters): State {
  return Object.fromEntries(
    parameters.map((pair) => pair.map((text) => text?.trim().toLowerCase())),
  );
}

/** Returns the parameters that `src` implies, unless `parameters` choose another lesson. */
function getDefaultParameters(src: string, parameters: QueryParameters): QueryParameters {
  const isProgram = programFilePattern.test(src);
  const { lesson = isProgram ? "program" : "model" } = normalizeParameters(parameters);
  return Object.entries(lesson === "program" ? { lesson, example: "file" } : { lesson }).filter(
    ([name]) => !(name in normalizeParameters(parameters)),
  );
}
