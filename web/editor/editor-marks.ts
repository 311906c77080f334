// The debugger's marks in the editor: the current line, breakpoints, values and diagnostics.
import {
  countColumn,
  type Extension,
  type Range,
  RangeSet,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutterLineClass,
  WidgetType,
} from "@codemirror/view";
import type { Diagnostic } from "../toolchain/client.js";

export type InlineValue = [line: number, text: string, isChanged: boolean];

/** In the order of `LineMark` in engine/ui/code_view.hpp. */
const lineMarkClasses = ["", "current", "caller", "fault"];

class TextWidget extends WidgetType {
  readonly className: string;
  readonly parts: [text: string, className: string][];

  constructor(className: string, parts: [text: string, className: string][]) {
    super();
    this.className = className;
    this.parts = parts;
  }

  override eq(other: TextWidget): boolean {
    return this.className === other.className && String(this.parts) === String(other.parts);
  }

  /** The text is generated content, so that it is no part of the textbox's value. */
  toDOM(): HTMLElement {
    const element = document.createElement(this.className === "values" ? "span" : "div");
    element.className = this.className;
    element.ariaHidden = "true";
    for (const [text, className] of this.parts) {
      if (this.className === "values") element.append(document.createElement("wbr"));
      const part = element.appendChild(document.createElement("span"));
      part.className = className;
      part.dataset.text = text;
    }
    return element;
  }
}

class BreakpointMarker extends GutterMarker {
  override elementClass = "breakpoint";
}

/** Returns a field of ranges that follow edits, and the effect that replaces them. */
function defineRangeField<T extends Decoration | GutterMarker>(
  provide: (field: StateField<RangeSet<T>>) => Extension,
) {
  const replace = StateEffect.define<RangeSet<T>>();
  const field = StateField.define<RangeSet<T>>({
    create: () => RangeSet.empty,
    update: (ranges, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? ranges.map(changes),
    provide,
  });
  return { field, replace };
}

export const stopMarks = defineRangeField<Decoration>((field) =>
  EditorView.decorations.from(field),
);
export const diagnosticMarks = defineRangeField<Decoration>((field) =>
  EditorView.decorations.from(field),
);
export const breakpointMarks = defineRangeField<GutterMarker>((field) =>
  gutterLineClass.from(field),
);

export const getLine = (text: Text, number: number) =>
  text.line(Math.max(1, Math.min(text.lines, number)));

export function createStopMarks(
  text: Text,
  line: number,
  lineMark: number,
  values: InlineValue[],
): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  if (line > 0)
    ranges.push(
      Decoration.line({ class: lineMarkClasses[lineMark] }).range(getLine(text, line).from),
    );
  for (const [number, lineValues] of Map.groupBy(values, ([number]) => number)) {
    const widget = new TextWidget(
      "values",
      lineValues.map(([, text, isChanged]) => [
        text.replaceAll(" ", "\u00a0"),
        isChanged ? "changed" : "",
      ]),
    );
    ranges.push(Decoration.widget({ widget, side: 1 }).range(getLine(text, number).to));
  }
  return Decoration.set(ranges, true);
}

export function createDiagnosticMarks(text: Text, diagnostics: Diagnostic[]): DecorationSet {
  const ranges = diagnostics.flatMap(({ severity, line: number, column, message }) => {
    const line = getLine(text, number);
    const widget = new TextWidget(`diagnostic ${severity}`, [[message.split("\n")[0], ""]]);
    const messageRange = Decoration.widget({ widget, block: true, side: 1 }).range(line.to);
    if (line.length === 0) return [messageRange];
    const offset = Math.max(0, Math.min(column, line.length) - 1);
    const length = line.text.slice(offset).match(/^\w+/)?.[0].length ?? 1;
    const start = line.from + offset;
    return [
      messageRange,
      Decoration.mark({ class: `underline ${severity}` }).range(start, start + length),
    ];
  });
  return Decoration.set(ranges, true);
}

export function createBreakpointMarks(text: Text, lines: number[]): RangeSet<GutterMarker> {
  return RangeSet.of(
    lines.map((line) => new BreakpointMarker().range(getLine(text, line).from)),
    true,
  );
}

/** Indents the further rows of a wrapped line beyond its first. */
export const hangingIndent = EditorView.decorations.of(({ state, viewport }) => {
  const ranges: Range<Decoration>[] = [];
  for (let position = viewport.from; position <= viewport.to;) {
    const { from, to, text } = state.doc.lineAt(position);
    const columnCount = countColumn(text, state.tabSize, Math.max(0, text.search(/\S/))) + 4;
    const attributes = { style: `text-indent: min(${columnCount}ch, 40%) hanging` };
    ranges.push(Decoration.line({ attributes }).range(from));
    position = to + 1;
  }
  return Decoration.set(ranges);
});
