// The element's shadow tree and CSS.
import { createHeightCss, heightParameterNames } from "./height-css.js";

const css = `
:host { display: block; position: relative; overflow: clip; width: 100%; box-sizing: border-box; }
:host([hidden]) { display: none; }
.size { all: initial; }
${createHeightCss(".size")}

.fallback { position: absolute; inset: 0; overflow: hidden; }
.fallback p { padding: 12px 16px; margin: 0; font: 14px/1.45 system-ui; color: #1d2125; background: #fbe9e0; }
.live > .fallback { display: none; }

.frame { all: initial; position: absolute; inset: 0; overflow: clip; direction: ltr; visibility: inherit; }
:host(:not([playground])) .frame:not([popover]) { border-radius: 8px; }
:host(:not([playground], :fullscreen)) .frame:not([popover])::after {
  content: ""; position: absolute; inset: 0; border: 1px solid #8884; border-radius: inherit;
  pointer-events: none;
}
.frame[popover] { position: fixed; inset: 44px 0 0; border-radius: 0; }
.frame[popover]::backdrop { background: light-dark(#fff, #181b1f); }
.exit { position: fixed; top: 0; right: 0; height: 44px; padding: 0 16px; border: 0; background: none; font: 16px system-ui; }
canvas { position: absolute; image-rendering: pixelated; }
.controls {
  position: absolute; inset: 0; transform-origin: 0 0; user-select: none; -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent;
}
.controls * {
  position: absolute; box-sizing: border-box; margin: 0; padding: 0; border: 0; outline: 0;
  overflow: clip; font-size: 16px;
}
.controls :not(.group, option, optgroup) { opacity: 0; }
.controls :is(button, a, select, input) { appearance: none; cursor: pointer; touch-action: manipulation; }
.controls .slider { touch-action: pan-y; }
.controls .handle { cursor: grab; touch-action: none; }
.controls .scrollbar { touch-action: none; }
.controls .divider { z-index: 1; cursor: row-resize; touch-action: none; }
.controls .divider[aria-orientation="vertical"] { cursor: col-resize; }
.controls .term { cursor: help; }
.controls :is(.log, .status, .text, .code) { pointer-events: none; }
.controls .stage { cursor: crosshair; }
.controls .stage[data-grabs="true"] { touch-action: pan-y pinch-zoom; }
.controls :is(option, optgroup) { position: static; }
.controls .textbox { cursor: text; user-select: text; -webkit-user-select: text; }
.controls .textbox:focus {
  opacity: 1; padding: 0 8px; border: 2px solid light-dark(#0b7a70, #3dd6c3); border-radius: 8px;
  font-family: ui-monospace, monospace;
}
.controls .region { overflow: hidden; scrollbar-width: none; }
.controls .region::after { content: ""; display: block; height: calc(100% + var(--scroll-range)); }

/* Only the playground owns the page, and may take the wheel and all of touch. */
:host([playground]) .controls .region { overflow-y: auto; }
:host([playground]) .controls .stage { touch-action: pan-y; }
:host([playground]) .controls .stage[data-grabs="true"] { touch-action: none; }
`;

const styleSheets = new WeakMap<Document, CSSStyleSheet>();

function createDiv(className: string, ...children: Node[]): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/**
 * An element's shadow tree: a box of the reserved height that holds the fallback content or the
 * figure.
 */
export class ShadowContainer {
  readonly #alert = Object.assign(document.createElement("p"), { role: "alert" });
  readonly #fallback = createDiv("fallback", document.createElement("slot"));
  readonly #sizer = createDiv("size");
  readonly root = createDiv("", this.#sizer, this.#fallback);

  readonly #shadow: ShadowRoot;
  readonly #stillImage = createDiv("frame");

  constructor(host: HTMLElement) {
    this.#shadow = host.attachShadow({ mode: "open" });
    this.#shadow.append(this.root);
  }

  /**
   * The CSS is a constructed sheet, which a page's `style-src` policy does not forbid. Such a sheet
   * belongs to one document, and is lost on a move to another.
   */
  #adoptStyleSheet(): void {
    const { ownerDocument, adoptedStyleSheets } = this.#shadow;
    if (adoptedStyleSheets.length > 0 || !ownerDocument.defaultView) return;
    const sheet = styleSheets.get(ownerDocument) ?? new ownerDocument.defaultView.CSSStyleSheet();
    if (!styleSheets.has(ownerDocument)) sheet.replaceSync(css);
    styleSheets.set(ownerDocument, sheet);
    adoptedStyleSheets.push(sheet);
  }

  /** The error that stopped the figure, or an empty string. */
  get errorMessage(): string {
    return this.#alert.textContent ?? "";
  }

  /** Reserves the height for the parameters that `getValue` returns. Null means the default. */
  setLayout(getValue: (name: string) => string | null | undefined): void {
    this.#adoptStyleSheet();
    for (const name of heightParameterNames) {
      const value = getValue(name)?.trim();
      if (value === undefined) this.#sizer.removeAttribute(name);
      else this.#sizer.setAttribute(name, value);
    }
  }

  /** Covers the fallback content with a stopped figure's `canvas`, or without one uncovers it. */
  showStillImage(canvas?: HTMLCanvasElement): void {
    this.#stillImage.replaceChildren(canvas ?? "");
    if (canvas) this.root.append(this.#stillImage);
    else this.#stillImage.remove();
  }

  showFrame(frame: HTMLElement): void {
    this.#alert.textContent = "";
    this.#alert.remove();
    this.showStillImage();
    this.root.append(frame);
    this.root.className = "live";
  }

  showFallback(): void {
    this.root.className = "";
  }

  showError(message: string): void {
    this.showStillImage();
    this.#alert.textContent = message;
    this.#fallback.prepend(this.#alert);
  }
}
