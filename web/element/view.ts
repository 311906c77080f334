// A running figure: a player, the canvas that displays its screen, and the controls over the
// canvas.
import type { NativePlayer } from "#modules/lessons_2d.js";
import type { ProgramView } from "../editor/program-view.js";
import type { ExportSource } from "../export/export.js";
import { toCloneableFiles } from "../runtime/file-kinds.js";
import { type Mode, maxImageSize, modes, type Player } from "../runtime/player.js";
import { toQueryString } from "../runtime/query-string.js";
import type { State } from "../runtime/types.js";
import { Controls } from "./controls.js";
import type { FileStore } from "./file-store.js";
import { formatPalette, type PageColorReader, type PageColors } from "./page-colors.js";

/** What a view needs from its element. */
export interface ViewOwner {
  readonly host: HTMLElement;
  readonly fileStore: FileStore;
  readonly pageColorReader: PageColorReader;
  /** Returns the base URL of the playground. */
  getSiteUrl(): URL;
  /** Called after each frame. */
  onDraw(): void;
  /** Called when the wasm instance has trapped. The view is unusable afterward. */
  onCrash(error: unknown): void;
}

/** Redraws only in response to an action, and does so synchronously. */
export class View {
  readonly frame = Object.assign(document.createElement("div"), { className: "frame" });
  readonly controls = new Controls();
  readonly player: Player;
  readonly owner: ViewOwner;
  /** Whether the pointer is down. */
  isDragging = false;
  /** The editor of the program lesson. Undefined until that lesson is first opened. */
  programView: ProgramView | undefined;

  readonly #canvas = document.createElement("canvas");
  readonly #context = this.#canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  readonly #lifetime = new AbortController();
  readonly #resizeObserver = new ResizeObserver(() => this.redrawIfEnvironmentChanged());
  readonly #darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");
  #environmentKey = "";
  /** Resizing a canvas clears its contents. */
  #needsFullBlit = true;
  #unsharedPixels: Uint8ClampedArray<ArrayBuffer> | undefined;
  #isVisible = true;
  /** Whether a script awaits the pending jobs, which then also run while the view is off screen. */
  #isAwaited = false;
  #animationFrameId = 0;
  #pendingTask: Promise<void> | undefined;

  constructor(player: Player, owner: ViewOwner) {
    this.player = player;
    this.owner = owner;
    this.#canvas.ariaHidden = "true";
    this.frame.append(this.#canvas, this.controls.layer);
    this.#resizeObserver.observe(this.frame);
    const { signal } = this.#lifetime;
    this.#darkSchemeQuery.addEventListener("change", () => this.redrawIfEnvironmentChanged(), {
      signal,
    });
    owner.host.addEventListener("fullscreenchange", () => this.redrawIfEnvironmentChanged(), {
      signal,
    });
    this.#canvas.addEventListener(
      "contextrestored",
      () => this.#blit([0, 0, maxImageSize, maxImageSize]),
      { signal },
    );
    this.#watchPixelRatio();
  }

  get mode(): Mode {
    const { host } = this.owner;
    if (host.matches(":fullscreen") || this.frame.popover) return "presentation";
    return host.hasAttribute("playground") ? "playground" : "embed";
  }

  get state(): State {
    const { fileStore } = this.owner;
    const { state, native } = this.player;
    const { src } = fileStore;
    if (!native.acceptsFiles()) return state;
    return { ...state, ...(src && { src }), ...fileStore.getFileNameParameters(state) };
  }

  /** The displayed state and files, for an export. */
  async getExportSource(): Promise<ExportSource> {
    const { state, native, program } = this.player;
    const parameters = Object.entries({
      ...state,
      theme: native.isDarkTheme() ? "dark" : "light",
      palette: formatPalette(state.palette, this.#readPageColors()),
    });
    const source = {
      parameters,
      openedFiles: native.acceptsFiles()
        ? toCloneableFiles(this.owner.fileStore.openedFiles)
        : undefined,
      siteUrl: this.owner.getSiteUrl().href,
    };
    if (!program || state.lesson !== "program") return source;
    // With the built program in place of its sources, the export needs no compiler.
    const { blob } = await program.createBundle();
    return {
      ...source,
      parameters: parameters.filter(([name]) => name !== "example" && name !== "code"),
      openedFiles: { program: [{ name: "program.pixelstep", size: blob.size, blob }] },
    };
  }

  get link(): string {
    return `${new URL("index.html", this.owner.getSiteUrl())}#${toQueryString(this.state)}`;
  }

  /** Aborts when the view is disposed. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  set visible(visible: boolean) {
    this.#isVisible = visible;
    this.#scheduleUpdates();
  }

  /** Converts an event's position to player screen coordinates, accounting for CSS transforms. */
  getPointerPosition({ clientX, clientY }: MouseEvent): [number, number] {
    const { layer } = this.controls;
    const { left, top, width, height } = layer.getBoundingClientRect();
    return [
      ((clientX - left) * layer.offsetWidth) / width,
      ((clientY - top) * layer.offsetHeight) / height,
    ];
  }

  /** Runs `action` on the native player, then redraws. */
  runAction(action: (native: NativePlayer) => void): void {
    if (this.signal.aborted) return;
    try {
      action(this.player.native);
      this.#updateEnvironment();
      this.#draw();
    } catch (error) {
      this.owner.onCrash(error);
      return;
    }
    this.#scheduleUpdates();
    this.owner.onDraw();
  }

  /** Draws again if the size, the pixel ratio or the page's colors have changed. */
  redrawIfEnvironmentChanged(): void {
    if (!this.signal.aborted && this.#measureEnvironment().join() !== this.#environmentKey)
      this.runAction(() => {});
  }

  /** Resolves when the player has no pending jobs. */
  async waitUntilIdle(): Promise<void> {
    this.#isAwaited = true;
    this.#scheduleUpdates();
    while (this.#pendingTask) await this.#pendingTask;
    this.#isAwaited = false;
  }

  /** With `keepsImage`, returns the canvas with the last frame. */
  dispose(keepsImage = false): HTMLCanvasElement | undefined {
    this.#lifetime.abort();
    this.#resizeObserver.disconnect();
    cancelAnimationFrame(this.#animationFrameId);
    this.frame.remove();
    if (keepsImage) return this.#canvas;
    this.#canvas.width = this.#canvas.height = 0;
    return undefined;
  }

  #watchPixelRatio(): void {
    const onChange = () => {
      this.#watchPixelRatio();
      this.redrawIfEnvironmentChanged();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", onChange, { once: true, signal: this.signal });
  }

  #readPageColors(): PageColors {
    return this.owner.pageColorReader.readColors(() => {
      const { theme } = this.player.state;
      return theme === "auto" ? this.#darkSchemeQuery.matches : theme === "dark";
    });
  }

  #measureEnvironment(): [
    width: number,
    height: number,
    pixelRatio: number,
    mode: Mode,
    prefersDark: boolean,
    pageColors: PageColors,
  ] {
    const style = getComputedStyle(this.frame);
    const [width, height] = [style.width, style.height].map((size) => Number.parseFloat(size) || 0);
    const pixelRatio = Math.min(devicePixelRatio, maxImageSize / Math.max(width, height));
    return [
      Math.round(width * pixelRatio),
      Math.round(height * pixelRatio),
      pixelRatio,
      this.mode,
      this.#darkSchemeQuery.matches,
      this.#readPageColors(),
    ];
  }

  #updateEnvironment(): void {
    const environment = this.#measureEnvironment();
    if (environment.join() === this.#environmentKey) return;
    this.#environmentKey = environment.join();
    const [width, height, pixelRatio, mode, prefersDark, pageColors] = environment;
    this.player.native.setThemeColors(...pageColors);
    const fitScale = Math.min(width / 900, height / 540) / pixelRatio;
    const magnification = mode === "presentation" ? Math.max(1, fitScale) : 1;
    this.player.native.setEnvironment(
      width,
      height,
      pixelRatio * magnification,
      modes.indexOf(mode),
      prefersDark,
    );
    const layerSize = `${100 / magnification}%`;
    Object.assign(this.controls.layer.style, {
      scale: `${magnification}`,
      width: layerSize,
      height: layerSize,
    });
    Object.assign(this.#canvas.style, {
      width: `${width / pixelRatio}px`,
      height: `${height / pixelRatio}px`,
    });
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
      this.#needsFullBlit = true;
    }
  }

  #draw(): void {
    const { native } = this.player;
    const { program, ProgramView } = this.player;
    if (program && ProgramView) this.programView ??= new ProgramView(this, program);
    this.programView?.updatePlayer();
    native.update();
    this.programView?.updateEditor();
    if (this.#canvas.width === 0 || this.#canvas.height === 0) return;
    const dirtyRectBytes = native.render();
    const dirtyRects = new Int32Array(
      dirtyRectBytes.buffer,
      dirtyRectBytes.byteOffset,
      dirtyRectBytes.length / 4,
    );
    this.#blit(this.#needsFullBlit ? [0, 0, maxImageSize, maxImageSize] : dirtyRects);
    this.#needsFullBlit = false;
    this.controls.sync(native.getControls(), this.link);
    this.frame.style.colorScheme = native.isDarkTheme() ? "dark" : "light";
  }

  /** Copies `dirtyRects` (left, top, right and bottom of each) from the screen to the canvas. */
  #blit(dirtyRects: ArrayLike<number>): void {
    if (dirtyRects.length === 0) return;
    const { buffer, byteOffset, length } = this.player.native.getScreen();
    const screen = new Uint8ClampedArray(buffer, byteOffset, length);
    // ImageData wraps unshared wasm memory without a copy, but rejects shared memory.
    const isShared = !(buffer instanceof ArrayBuffer);
    if (isShared && this.#unsharedPixels?.length !== length)
      this.#unsharedPixels = new Uint8ClampedArray(length);
    const { width } = this.#canvas;
    const image = new ImageData(this.#unsharedPixels ?? screen, width);
    for (let i = 0; i < dirtyRects.length; i += 4) {
      const [left, top] = [dirtyRects[i], dirtyRects[i + 1]];
      const startOffset = (top * width + left) * 4;
      this.#unsharedPixels?.set(
        screen.subarray(startOffset, ((dirtyRects[i + 3] - 1) * width + dirtyRects[i + 2]) * 4),
        startOffset,
      );
      this.#context.putImageData(
        image,
        0,
        0,
        left,
        top,
        dirtyRects[i + 2] - left,
        dirtyRects[i + 3] - top,
      );
    }
  }

  /**
   * Schedules a task while jobs are pending, and an animation frame while playing on screen. An
   * idle view schedules nothing.
   */
  #scheduleUpdates(previousTime = performance.now()): void {
    if (this.signal.aborted) return;
    this.player.program?.stopSupersededTask();
    if (this.player.isBusy && (this.#isVisible || this.#isAwaited)) {
      this.#pendingTask ??= this.player.waitForJobs().then(
        () => {
          this.#pendingTask = undefined;
          this.runAction(() => this.player.advanceJobs());
        },
        (error) => {
          this.#pendingTask = undefined;
          if (!this.signal.aborted) this.owner.onCrash(error);
        },
      );
    }
    if (!this.#isVisible || !this.player.native.isPlaying()) {
      if (this.#animationFrameId) cancelAnimationFrame(this.#animationFrameId);
      this.#animationFrameId = 0;
      return;
    }
    this.#animationFrameId ||= requestAnimationFrame((now) => {
      // Clamp the time step, so that playback does not skip ahead after the tab was hidden.
      if (this.player.native.advancePlayback(Math.max(0, Math.min(now - previousTime, 250)) / 1000))
        this.runAction(() => {});
      this.#animationFrameId = 0;
      this.#scheduleUpdates(now);
    });
  }
}
