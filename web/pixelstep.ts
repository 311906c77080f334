// `pixelstep`: defines <pixel-step>.
import { PixelStepElement } from "./element/element.js";

export type * from "./runtime/types.js";
export { PixelStepElement };

declare global {
  interface HTMLElementTagNameMap {
    "pixel-step": PixelStepElement;
  }
}

if (globalThis.customElements && !customElements.get("pixel-step")) {
  customElements.define("pixel-step", PixelStepElement);
}
