// Connects the editor to a view that shows the program lesson, and keeps the user's edits.
import type { InputFile } from "../runtime/file-kinds.js";
import { toQueryString } from "../runtime/query-string.js";
import type { State } from "../runtime/types.js";
import { encodeCode } from "../toolchain/code-link.js";
import type { Editor, EditorState } from "./editor.js";
import { hasStoredEdits, replaceStoredEdits } from "./program-files.js";
import type { ProgramHost } from "./program-host.js";

/** The playground keeps its latest edits under this key, so that they outlive a change of link. */
const draftStorageKey = "pixelstep-program-draft";

/** The members of the element's view that the editor needs. */
interface View {
  readonly frame: HTMLElement;
  readonly mode: string;
  readonly signal: AbortSignal;
  readonly player: { readonly state: State };
  readonly owner: {
    readonly host: HTMLElement;
    readonly fileStore: { replaceProgramFiles(files: InputFile[]): Promise<void> };
  };
  runAction(action: (native: ProgramHost["native"]) => void): void;
}

export class ProgramView {
  readonly #view: View;
  readonly #host: ProgramHost;
  #editor: Editor | undefined;
  #isEditorRequested = false;
  #draftQuery = "";

  constructor(view: View, host: ProgramHost) {
    this.#view = view;
    this.#host = host;
    this.#useDraftStorage((storage) => {
      this.#draftQuery = storage.getItem(draftStorageKey) ?? "";
    });
    view.signal.addEventListener("abort", () => this.#editor?.destroy());
  }

  /** Reports the page's state to the player. Call before the player lays out the screen. */
  updatePlayer(): void {
    const { module, native, files } = this.#host;
    const { lesson, code, example } = this.#view.player.state;
    if (lesson !== "program") return;
    if (this.#view.mode === "playground" || code) this.loadEditor();
    module.setPageState(
      native,
      this.#editor !== undefined,
      this.#editor?.hasFocus ?? false,
      files.length > 0,
      example === "file" && !code && hasStoredEdits(files),
      this.#draftQuery,
    );
  }

  /** Places the editor over the screen that the player has laid out. */
  updateEditor(): void {
    const { module, native, sources, diagnostics } = this.#host;
    const state: EditorState | null = this.#editor ? module.getEditorState(native) : null;
    this.#editor?.update(state, sources, diagnostics);
  }

  loadEditor(): void {
    if (this.#isEditorRequested) return;
    this.#isEditorRequested = true;
    const view = this.#view;
    const { module, native } = this.#host;
    const createEditor = async () => {
      const { Editor, loadFont } = await import("./editor.js");
      if (view.signal.aborted) return;
      await loadFont(module.getMonospaceFont().slice());
      if (view.signal.aborted) return;
      this.#editor = new Editor(view.frame, {
        onEdit: (path, text, breakpointLines) => {
          this.#host.editSource(path, text);
          module.moveBreakpoints(native, breakpointLines);
          this.#host.holdUntil(this.#saveEdit());
        },
        onToggleBreakpoint: (line) => view.runAction(() => module.toggleBreakpoint(native, line)),
        onRun: () => view.runAction(() => module.restartProgram(native)),
      });
    };
    this.#host.holdUntil(
      createEditor().catch((error: Error) =>
        view.runAction(() => native.showMessage(`The editor could not load: ${error.message}`)),
      ),
    );
    queueMicrotask(() => view.runAction(() => {}));
  }

  /** Writes the sources to `code`, or to the opened files if they are too large for a link. */
  async #saveEdit(): Promise<void> {
    const view = this.#view;
    const host = this.#host;
    const { sources } = host;
    const code = await encodeCode(sources).catch(() => "");
    if (sources !== host.sources || view.signal.aborted) return;
    const { lesson, example, main = "", args, grid, inputs = "" } = view.player.state;
    if (lesson !== "program") return;
    if (code) {
      host.editedCode = code;
      this.#draftQuery = toQueryString({ example, code, main, args, grid, inputs });
      this.#useDraftStorage((storage) => storage.setItem(draftStorageKey, this.#draftQuery));
    } else {
      host.files = replaceStoredEdits(example === "file" ? host.files : [], sources);
      host.holdUntil(view.owner.fileStore.replaceProgramFiles(host.files));
    }
    view.runAction((native) => {
      native.setPlaying(false);
      const parameters = { example: code ? example : "file", code, step: "end" };
      native.applyParameters(Object.entries(parameters), false);
      host.module.requestLoad(native);
    });
  }

  #useDraftStorage(callback: (storage: Storage) => void): void {
    try {
      if (this.#view.owner.host.hasAttribute("playground")) callback(localStorage);
    } catch {
      // The browser forbids storage. The edits are still in the link and in its history.
    }
  }
}
