// The editor's appearance. Its colors and its font are the player's.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export const fontFamily = "Pixelstep Mono";

/** The custom properties for the colors that `getEditorState` returns, in order. */
export const colorNames =
  "page text muted accent warning keyword literal value highlight field border".split(" ");

const tint = (name: string, percentage: number) =>
  `color-mix(in srgb, var(--${name}) ${percentage}%, transparent)`;

export const editorTheme = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--muted)" },
      {
        tag: [tags.keyword, tags.standard(tags.typeName), tags.processingInstruction],
        color: "var(--keyword)",
      },
      { tag: tags.literal, color: "var(--literal)" },
    ]),
  ),
  EditorView.theme({
    "&": {
      height: "100%",
      containerType: "inline-size",
      color: "var(--text)",
      backgroundColor: "var(--page)",
    },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": {
      font: `clamp(12px, 2.2cqw, 14px)/19px "${fontFamily}", ui-monospace, monospace`,
      scrollbarWidth: "thin",
      scrollbarColor: `${tint("muted", 45)} transparent`,
    },
    ".cm-content": { caretColor: "var(--text)" },
    ".cm-line": { position: "relative", overflowX: "clip" },
    ".cm-gutters": { color: "var(--muted)", backgroundColor: "var(--page)", border: "none" },
    "&.cm-focused .cm-gutters": { boxShadow: "inset 2px 0 var(--accent)" },
    ".cm-lineNumbers .cm-gutterElement": {
      padding: "0 6px 0 24px",
      position: "relative",
      cursor: "pointer",
    },
    ".cm-gutterElement.breakpoint::before, .cm-gutterElement:hover::before": {
      content: '""',
      position: "absolute",
      inset: "4.5px auto auto 10px",
      padding: "5px",
      borderRadius: "50%",
      backgroundColor: tint("warning", 35),
    },
    ".cm-gutterElement.breakpoint::before": { backgroundColor: "var(--warning)" },
    ".current": { backgroundColor: "var(--highlight)", boxShadow: "inset 3px 0 var(--accent)" },
    ".caller": { backgroundColor: tint("muted", 13), boxShadow: "inset 3px 0 var(--muted)" },
    ".fault": { backgroundColor: tint("warning", 13), boxShadow: "inset 3px 0 var(--warning)" },
    "[data-text]::after": { content: "attr(data-text)" },
    // Values take no width, so that lines wrap at the same places at every step.
    // Those that do not fit wrap to a second row, which is hidden.
    ".values": {
      position: "absolute",
      textIndent: "0",
      maxHeight: "18px",
      overflow: "hidden",
      overflowWrap: "anywhere",
      fontSize: "12px",
      pointerEvents: "none",
    },
    ".values::before": { content: '"\\a0"' },
    ".values > span": {
      marginLeft: "4px",
      padding: "0 4px",
      borderRadius: "4px",
      color: "var(--value)",
      backgroundColor: tint("value", 10),
    },
    ".values > .changed": { color: "var(--page)", backgroundColor: "var(--value)" },
    ".error": { "--severity": "var(--warning)" },
    ".warning": { "--severity": "var(--value)" },
    ".underline": {
      textDecoration: "underline wavy var(--severity)",
      textDecorationSkipInk: "none",
    },
    ".diagnostic": {
      padding: "1px 8px 1px 14px",
      fontSize: "12px",
      color: "var(--severity)",
      backgroundColor: tint("severity", 8),
      whiteSpace: "pre-wrap",
    },
    ".cm-panels": {
      color: "var(--text)",
      backgroundColor: "var(--field)",
      borderColor: "var(--border)",
      font: "13px system-ui",
    },
    ".cm-button, .cm-textfield": {
      color: "inherit",
      background: "var(--page)",
      borderColor: "var(--border)",
      fontSize: "13px",
    },
  }),
];
