// Reads the --pixelstep-* CSS properties that the page sets on a figure.

/** In the order of the `palette` parameter. */
const colorProperties = ["background", "text", "accent", "border"].map(
  (name) => `--pixelstep-${name}`,
);

/** 0xRRGGBB for each of `colorProperties`, or -1 where it is unset. */
export type PageColors = [background: number, text: number, accent: number, border: number];

/** Parses a computed `color(srgb …)` or `rgb(…)` into channels and alpha, from 0 to 1. */
function parseColor(text: string): number[] {
  const numbers = (text.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
  const [red, green, blue, alpha = 1] = numbers;
  return [red, green, blue]
    .map((channel) => channel / (text.startsWith("rgb") ? 255 : 1))
    .concat(alpha);
}

/** Returns the `palette` parameter with `pageColors` in place of its automatic entries. */
export function formatPalette(palette: string | undefined, pageColors: PageColors): string {
  return pageColors
    .map((color, index) => {
      const entry = palette?.split(",")[index] ?? "auto";
      return entry === "auto" && color >= 0 ? `#${color.toString(16).padStart(6, "0")}` : entry;
    })
    .join();
}

/** Returns the CSS declarations that have the effect of the `palette` parameter. */
export function formatPaletteStyle(palette: string): string {
  return palette
    .split(",")
    .flatMap((color, index) => (color === "auto" ? [] : `${colorProperties[index]}: ${color}`))
    .join("; ");
}

export class PageColorReader {
  /** Invisible elements, through which the browser resolves any color syntax to sRGB. */
  readonly #probes = colorProperties.map((property) => {
    const probe = document.createElement("span");
    const color = `color-mix(in srgb, var(${property}), var(${property}))`;
    // The event of a transition is the only notice of a change. The value is read from another
    // property, because one in transition is in another color space.
    probe.style.cssText = `position: absolute; background-color: ${color}; color: ${color}; transition: color 1ms`;
    return probe;
  });

  /** `parent` must inherit the page's properties and color scheme. */
  constructor(parent: HTMLElement, onChange: () => void) {
    for (const probe of this.#probes) parent.appendChild(probe).ontransitionrun = onChange;
  }

  /** A translucent color is blended over the background, which by default is the theme's. */
  readColors(isDarkTheme: () => boolean): PageColors {
    let backdrop: number[] | undefined;
    return this.#probes.map((probe, index) => {
      const [red, green, blue, alpha] = parseColor(getComputedStyle(probe).backgroundColor);
      if (!(red >= -1 && alpha > 0)) return -1;
      const background = backdrop ?? Array(3).fill(alpha < 1 && isDarkTheme() ? 0.1 : 1);
      const channels = [red, green, blue].map(
        (channel, i) => Math.max(0, Math.min(1, channel)) * alpha + background[i] * (1 - alpha),
      );
      if (index === 0) backdrop = channels;
      return channels.reduce((color, channel) => (color << 8) | Math.round(channel * 255), 0);
    }) as PageColors;
  }
}
