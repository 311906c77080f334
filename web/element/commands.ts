// Button commands that need browser APIs: sharing, exporting and picking files.
import type { ProgramHost } from "../editor/program-host.js";
import { exportInWorker } from "../export/client.js";
import type { ExportType } from "../export/worker.js";
import { splitFileParameters } from "../runtime/file-kinds.js";
import type { FileSpecifier, ImageExportOptions, State } from "../runtime/types.js";
import { showFilePicker } from "./file-input.js";
import { heightParameterNames } from "./height-css.js";
import {
  formatElementSnippet,
  formatIframeSnippet,
  formatMarkdownSnippet,
  getLocalUrlWarning,
} from "./snippets.js";
import type { View } from "./view.js";

interface RunningExport {
  fileName: string;
  fraction: number;
  abortController: AbortController;
}

function downloadBlob(blob: Blob, fileName: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // Safari reads the URL after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export class Commands {
  readonly #view: View;
  readonly #openFiles: (files: FileSpecifier[]) => void;
  readonly #runningExports = new Set<RunningExport>();
  /** The result of the last command. `link` is the state that `snippet` was made from. */
  #notice = { text: "", snippet: "", link: "" };

  constructor(view: View, openFiles: (files: FileSpecifier[]) => void) {
    this.#view = view;
    this.#openFiles = openFiles;
  }

  executeCommand(command: string): void {
    this.#dispatchCommand(command).catch((error: Error) => {
      this.#showNotice(error.name === "AbortError" ? "Canceled." : error.message);
    });
  }

  async #dispatchCommand(command: string): Promise<void> {
    const view = this.#view;
    const { state, link } = view;
    const siteUrl = view.owner.getSiteUrl();

    const baseName = `pixelstep-${state.lesson}`;
    const saveImage = (
      fileName: string,
      format: "png" | "bmp" | "gif",
      options?: ImageExportOptions,
    ) => this.#saveFile(`${fileName}.${format}`, `image/${format}`, options);

    switch (command) {
      case "link":
        return this.#copyAndNotify("the link", link);
      case "element":
        return this.#copyAndNotify("the element", formatElementSnippet(siteUrl, state));
      case "iframe":
        return this.#copyAndNotify(
          "the iframe",
          formatIframeSnippet(siteUrl, state, this.#measureEmbedHeight(state)),
        );
      case "markdown": {
        const stepCount = view.player.native.getStepCount();
        const altText = `The ${state.lesson} lesson of Pixelstep, drawn in ${stepCount} steps. Click to step through it.`;
        const snippet = formatMarkdownSnippet(link, `${baseName}.gif`, altText);
        // Write the clipboard first: user activation expires before the GIF is encoded.
        const statusMessage = await this.#writeClipboard("the Markdown", snippet);
        await saveImage(baseName, "gif");
        return this.#showNotice(
          `${statusMessage} Put the saved ${baseName}.gif beside your post.`,
          snippet,
          link,
        );
      }
      case "present":
        await this.#enterFullScreen();
        view.runAction((native) => native.handleKey("Escape", false));
        return view.controls.focusMainControl();
      case "figure":
        return saveImage(baseName, "png", { scale: 2 });
      case "gif":
        return saveImage(baseName, "gif");
      case "png":
      case "bmp":
        return saveImage(`${baseName}-pixels`, command, { raw: true });
      case "csv":
        return this.#saveFile(`${baseName}.csv`, "text/csv");
      case "files":
      case "folder":
        return showFilePicker(view.frame, command === "folder", this.#openFiles);
      case "edit":
        return view.programView?.loadEditor();
      case "interrupt":
        return view.player.program?.stopTask();
      case "bundle":
        return this.#saveBundle();
      case "stop":
        return view.owner.fileStore.cancel();
      case "cancel":
        for (const { abortController } of this.#runningExports) abortController.abort();
        return;
    }
  }

  /** Where the Fullscreen API is missing or forbidden, as on an iPhone, fills the window. */
  async #enterFullScreen(): Promise<void> {
    const view = this.#view;
    const { frame } = view;
    if (document.fullscreenEnabled) return view.owner.host.requestFullscreen();
    const exitButton = Object.assign(document.createElement("button"), {
      className: "exit",
      textContent: "Exit full screen",
      onclick: () => frame.hidePopover(),
    });
    frame.ontoggle = ({ newState }) => {
      if (newState === "open") return;
      frame.popover = null;
      exitButton.remove();
      view.redrawIfEnvironmentChanged();
    };
    frame.append(exitButton);
    frame.popover = "auto";
    frame.showPopover();
  }

  #showNotice(text: string, snippet = "", link = ""): void {
    this.#notice = { text, snippet: snippet.replaceAll("\n", " "), link };
    this.#drawNotice();
  }

  /** Shows the last result, together with the progress of the running exports. */
  #drawNotice(): void {
    if (this.#view.signal.aborted) return;
    const isStale = this.#notice.snippet && this.#notice.link !== this.#view.link;
    const { text, snippet } = isStale ? { text: "", snippet: "" } : this.#notice;
    const exports = [...this.#runningExports];
    const fileNames = exports.map(({ fileName }) => fileName).join(" and ");
    const progress = fileNames ? Math.min(...exports.map(({ fraction }) => fraction)) : -1;
    const fullText = fileNames ? `${text} Exporting ${fileNames} …`.trim() : text;
    this.#view.runAction((native) => native.showNotice(fullText, snippet, progress));
  }

  /** Writes `text` to the clipboard, and returns a status message that refers to it as `label`. */
  async #writeClipboard(label: string, text: string): Promise<string> {
    const { owner, state } = this.#view;
    const fileWarnings = Object.values(splitFileParameters(Object.entries(state)).fileNames).map(
      (fileName) => ` The file ${JSON.stringify(fileName)} is not included.`,
    );
    const warnings = fileWarnings.join("") + getLocalUrlWarning(owner.getSiteUrl());
    try {
      await navigator.clipboard.writeText(text);
      return `Copied ${label}.${warnings}`;
    } catch {
      return `The browser denied clipboard access. Copy ${label} from the field below.${warnings}`;
    }
  }

  async #copyAndNotify(label: string, text: string): Promise<void> {
    const { link } = this.#view;
    this.#showNotice(await this.#writeClipboard(label, text), text, link);
  }

  /** Exports run side by side, and outlive the view. */
  async #saveFile(fileName: string, type: ExportType, options?: ImageExportOptions): Promise<void> {
    const source = await this.#view.getExportSource();
    const runningExport = { fileName, fraction: 0, abortController: new AbortController() };
    this.#runningExports.add(runningExport);
    this.#showNotice("");
    const blob = await exportInWorker(source, type, {
      ...options,
      signal: runningExport.abortController.signal,
      onProgress: (fraction) => {
        runningExport.fraction = fraction;
        this.#drawNotice();
      },
    }).finally(() => this.#runningExports.delete(runningExport));
    downloadBlob(blob, fileName);
    this.#showNotice(`Saved ${fileName}.`);
  }

  async #saveBundle(): Promise<void> {
    const view = this.#view;
    const { blob, paths } = await (view.player.program as ProgramHost).createBundle();
    const fileName = "program.pixelstep";
    downloadBlob(blob, fileName);
    const attributes = { lesson: "program", src: fileName, panels: "code,variables" };
    this.#showNotice(
      `Saved ${fileName}, with ${paths.join(", ")}. Put it beside your post, and add this element.`,
      formatElementSnippet(view.owner.getSiteUrl(), attributes),
      view.link,
    );
  }

  /** Measures the height of an element with `state` in a 720-pixel column. */
  #measureEmbedHeight(state: State): number {
    const sampleElement = document.createElement(this.#view.owner.host.localName);
    for (const name of heightParameterNames)
      if (name in state) sampleElement.setAttribute(name, state[name]);
    sampleElement.style.width = "720px";
    const { offsetHeight } = this.#view.frame.appendChild(sampleElement);
    sampleElement.remove();
    return offsetHeight;
  }
}
