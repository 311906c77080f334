// <pixel-step>: its public members.

import { exportInWorker } from "../export/client.js";
import { parseLink, type QueryParameters } from "../runtime/query-string.js";
import type {
  FileSpecifier,
  ImageExportOptions,
  ImageMimeType,
  Inspection,
  PixelHistoryEntry,
  Pixels,
  State,
  StateChanges,
} from "../runtime/types.js";
import { checkChoice, checkInteger } from "../runtime/validation.js";
import { Figure } from "./figure.js";
import type { FileStorage } from "./file-store.js";

/** Where there is no DOM, as in server-side rendering, the class is defined and never used. */
const BaseElement = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

/** A steppable figure. Its attributes are the parameters of its lesson. */
export class PixelStepElement extends BaseElement {
  readonly #figure = new Figure(this);

  /** @internal Where the playground keeps opened files between visits. */
  set fileStorage(storage: FileStorage) {
    this.#figure.fileStore.storage = storage;
  }

  /** Resolves when all input is handled and the state is on the canvas. Starts the element. */
  get ready(): Promise<void> {
    return this.#figure.waitUntilReady();
  }

  /** Applies `changes` atomically: an invalid name or value rejects, and changes nothing. */
  async set(changes: StateChanges): Promise<void> {
    const parameters: QueryParameters = Object.entries(changes).map(([name, value]) => [
      name,
      value === null || value === undefined ? null : String(value),
    ]);
    const message = await this.#figure.runWithView(
      (view) => this.#figure.apply(view, parameters, "atomic"),
      parameters,
    );
    if (message) throw new Error(message);
    await this.ready;
  }

  /** Replaces the whole state with that of `link`. Invalid parameters show a message on screen. */
  open(link: string): Promise<void> {
    this.#figure.pendingLink = parseLink(link);
    return this.ready;
  }

  /**
   * Opens a model with its materials and textures, an image to compare, a program's sources with
   * their data, or a bundle. A failure changes nothing.
   */
  async load(files: FileSpecifier | Iterable<FileSpecifier>): Promise<void> {
    const isIterable = typeof files === "object" && files && Symbol.iterator in files;
    const fileList = isIterable ? [...files] : [files as FileSpecifier];
    await this.#figure.loadFiles(fileList);
    await this.ready;
  }

  /** Every parameter, as in a link. Empty until the element has started. */
  get state(): State {
    return { ...this.#figure.snapshot?.state };
  }

  get step(): number {
    return this.#figure.snapshot?.step ?? 0;
  }

  /** Sets the attribute. Frameworks assign to a property where there is one, and unset it too. */
  set step(step: number | string | null | undefined) {
    if (step === null || step === undefined) this.removeAttribute("step");
    else this.setAttribute("step", String(step));
  }

  get stepCount(): number {
    return this.#figure.snapshot?.stepCount ?? 0;
  }

  inspect(): Inspection {
    const cached = this.#figure.snapshot?.inspection;
    return this.#figure.view?.player.inspect() ?? structuredClone(cached) ?? throwNotRunningError();
  }

  /** A copy of the lesson's framebuffer, without overlays. */
  pixels(): Pixels {
    const cached = this.#figure.snapshot?.pixels;
    return (
      this.#figure.view?.player.getPixels() ?? structuredClone(cached) ?? throwNotRunningError()
    );
  }

  /** The fragments and candidate primitives of pixel (`x`, `y`), in draw order. In the program lesson, await the result: the stacks may need a replay. */
  pixelHistory(x: number, y: number): PixelHistoryEntry[] {
    const { lesson, grid } = this.state;
    const { native, program } = this.#figure.view?.player ?? throwNotRunningError();
    const [width, height] = grid.split("x").map(Number);
    checkInteger("x", x, 0, width - 1);
    checkInteger("y", y, 0, height - 1);
    const entries = program?.getPixelHistory(x, y) ?? native.getPixelHistory(x, y);
    if (!entries) throw new Error(`The ${lesson} lesson does not record pixel history`);
    return entries;
  }

  /** Encodes the annotated figure, or with `raw` only the framebuffer. A GIF animates the steps. */
  async toBlob(type: ImageMimeType = "image/png", options: ImageExportOptions = {}): Promise<Blob> {
    await this.ready;
    const source = await this.#figure.runWithView((view) => view.getExportSource());
    checkChoice("toBlob: type", type, ["image/png", "image/bmp", "image/gif"]);
    return exportInWorker(source, type, options);
  }

  connectedCallback(): void {
    const figure = this.#figure;
    // A `step` property that a framework assigned before the upgrade would shadow the accessor.
    if (Object.hasOwn(this, "step")) {
      const { step } = this;
      Reflect.deleteProperty(this, "step");
      this.step = step;
    }
    if (!figure.view) this.removeAttribute("ready");
    figure.reserveHeight();
    figure.proximity.connect();
  }

  disconnectedCallback(): void {
    this.#figure.proximity.disconnect();
  }
}

function throwNotRunningError(): never {
  throw new Error("The figure is not running: await its `ready` first");
}
