// The source editor. This is a separate bundle in dist/, fetched on demand.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import {
  EditorState as CodeMirrorState,
  type Extension,
  type StateEffect,
} from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { Diagnostic, SourceFile } from "../toolchain/client.js";
import {
  breakpointMarks,
  createBreakpointMarks,
  createDiagnosticMarks,
  createStopMarks,
  diagnosticMarks,
  getLine,
  hangingIndent,
  type InlineValue,
  stopMarks,
} from "./editor-marks.js";
import { colorNames, editorTheme, fontFamily } from "./editor-theme.js";

/** See `get_editor_state` in engine/bindings/program_bindings.cpp. */
export type EditorState = [
  rect: [left: number, top: number, width: number, height: number],
  colors: string[],
  path: string,
  line: number,
  lineMark: number,
  breakpointLines: number[],
  values: InlineValue[],
];

export interface EditorCallbacks {
  /** `breakpointLines` are the file's breakpoints, moved with their text. */
  onEdit(path: string, text: string, breakpointLines: number[]): void;
  onToggleBreakpoint(line: number): void;
  onRun(): void;
}

let fontLoad: Promise<unknown> | undefined;

/** Makes the player's monospace font available to the editor. */
export function loadFont(bytes: BufferSource): Promise<unknown> {
  fontLoad ??= new FontFace(fontFamily, bytes).load().then((font) => document.fonts.add(font));
  return fontLoad;
}

export class Editor {
  readonly #container = document.createElement("div");
  readonly #view: EditorView;
  readonly #callbacks: EditorCallbacks;
  readonly #extensions: Extension;
  /** The text and the undo history of each file that has been shown. */
  readonly #documents = new Map<string, { text: string; state: CodeMirrorState }>();
  #path: string | undefined;
  #breakpointLines: number[] = [];
  #diagnostics: Diagnostic[] | undefined;
  #marksKey = "";
  #scrollKey = "";

  constructor(parent: HTMLElement, callbacks: EditorCallbacks) {
    this.#callbacks = callbacks;
    const toggleBreakpoint = ({ state }: EditorView, position = state.selection.main.head) => {
      callbacks.onToggleBreakpoint(state.doc.lineAt(position).number);
      return true;
    };
    const run = () => {
      callbacks.onRun();
      return true;
    };
    // Tab is not bound, so that it moves the focus as in the rest of the page.
    this.#extensions = [
      lineNumbers({
        domEventHandlers: { click: (view, line) => toggleBreakpoint(view, line.from) },
      }),
      history(),
      indentOnInput(),
      bracketMatching(),
      cpp(),
      keymap.of([
        { key: "F9", run: toggleBreakpoint },
        { key: "Mod-Enter", run },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({
        "aria-label": "Source",
        "aria-description": "F9 toggles a breakpoint, and Control+Enter runs.",
        tabindex: "0",
      }),
      EditorView.updateListener.of((update) => this.#handleUpdate(update)),
      // A dropped file opens a program, and is not inserted as text.
      EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") }),
      [stopMarks.field, diagnosticMarks.field, breakpointMarks.field],
      editorTheme,
    ];
    this.#container.hidden = true;
    this.#container.style.position = "absolute";
    // The element's own `change` event must be the only one that leaves it.
    for (const type of ["input", "change"])
      this.#container.addEventListener(type, (event) => event.stopPropagation());
    parent.append(this.#container);
    this.#view = new EditorView({ parent: this.#container });
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  /** Hides the editor if `state` is null. Undefined `diagnostics` keep the ones that are shown. */
  update(state: EditorState | null, sources: SourceFile[], diagnostics?: Diagnostic[]): void {
    const source = sources.find(({ path }) => path === state?.[2]);
    this.#container.hidden = !source;
    if (!state || !source) return;
    const [rect, colors, path, line, lineMark, breakpointLines, values] = state;
    const { style } = this.#container;
    [style.left, style.top, style.width, style.height] = rect.map((value) => `${value}px`);
    for (const [i, name] of colorNames.entries()) style.setProperty(`--${name}`, colors[i]);
    this.#showSource(source);

    const { doc } = this.#view.state;
    const effects: StateEffect<unknown>[] = [];
    const marksKey = JSON.stringify([line, lineMark, breakpointLines, values]);
    if (marksKey !== this.#marksKey) {
      effects.push(
        stopMarks.replace.of(createStopMarks(doc, line, lineMark, values)),
        breakpointMarks.replace.of(createBreakpointMarks(doc, breakpointLines)),
      );
      this.#breakpointLines = breakpointLines;
    }
    if (diagnostics && diagnostics !== this.#diagnostics) {
      const shownDiagnostics = diagnostics.filter(
        ({ file, severity }) => file === path && severity !== "note",
      );
      effects.push(diagnosticMarks.replace.of(createDiagnosticMarks(doc, shownDiagnostics)));
    }
    this.#marksKey = marksKey;
    this.#diagnostics = diagnostics;
    if (effects.length > 0) this.#view.dispatch({ effects });

    const scrollKey = `${line} ${rect}`;
    if (line > 0 && scrollKey !== this.#scrollKey && !this.hasFocus) this.#scrollToLine(line);
    if (line > 0) this.#scrollKey = scrollKey;
  }

  destroy(): void {
    this.#view.destroy();
  }

  #showSource({ path, text }: SourceFile): void {
    const saved = this.#documents.get(path);
    if (path === this.#path && saved?.text === text) return;
    const state =
      saved?.text === text
        ? saved.state
        : CodeMirrorState.create({ doc: text, extensions: this.#extensions });
    this.#documents.set(path, { text, state });
    this.#path = path;
    this.#view.setState(state);
    this.#view.scrollDOM.scrollTop = 0;
    this.#marksKey = this.#scrollKey = "";
    this.#diagnostics = undefined;
  }

  /** Centers `line` unless it is well in view. CodeMirror's own scrolling would also move the page. */
  #scrollToLine(line: number): void {
    const view = this.#view;
    const { scrollDOM } = view;
    // The heights of wrapped lines are estimates until those lines have been on screen.
    for (let pass = 0; pass < 2; pass++) {
      const position = getLine(view.state.doc, line).from;
      view.coordsAtPos(position);
      const { top, bottom } = view.lineBlockAt(position);
      const margin = Math.min(2 * view.defaultLineHeight, scrollDOM.clientHeight / 4);
      const isInView =
        top - margin >= scrollDOM.scrollTop &&
        bottom + margin <= scrollDOM.scrollTop + scrollDOM.clientHeight;
      if (isInView) return;
      scrollDOM.scrollTop = Math.round((top + bottom - scrollDOM.clientHeight) / 2);
      view.requestMeasure();
    }
  }

  #handleUpdate({ docChanged, changes, startState, state }: ViewUpdate): void {
    const path = this.#path as string;
    const saved = this.#documents.get(path);
    if (!saved || state !== this.#view.state) return;
    saved.state = state;
    if (!docChanged) return;
    saved.text = state.doc.toString();
    this.#breakpointLines = this.#breakpointLines.map((number) => {
      const { from, text } = getLine(startState.doc, number);
      return state.doc.lineAt(changes.mapPos(from + Math.max(0, text.search(/\S/)), 1)).number;
    });
    this.#callbacks.onEdit(path, saved.text, this.#breakpointLines);
  }
}
