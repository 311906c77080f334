// The text that the Share dialog copies.
import { toQueryString } from "../runtime/query-string.js";
import type { State } from "../runtime/types.js";
import { formatPaletteStyle } from "./page-colors.js";

function formatAttribute(name: string, value: string | number | URL): string {
  return `${name}="${String(value).replace(/[&"<>]/g, (c) => `&#${c.charCodeAt(0)};`)}"`;
}

export function formatElementSnippet(siteUrl: URL, state: State): string {
  const attributes = Object.entries(state).map(([name, value]) =>
    name === "palette"
      ? formatAttribute("style", formatPaletteStyle(value))
      : formatAttribute(name, value),
  );
  return [
    `<link rel="stylesheet" ${formatAttribute("href", new URL("pixelstep.css", siteUrl))}>` +
      `<script type="module" ${formatAttribute("src", new URL("pixelstep.js", siteUrl))}></script>`,
    `<pixel-step ${attributes.join(" ")}></pixel-step>`,
  ].join("\n");
}

export function formatIframeSnippet(siteUrl: URL, state: State, height: number): string {
  // In an attribute, "&" before a name and "=" needs no escaping, which keeps the URL readable.
  const source = formatAttribute("src", new URL("embed.html", siteUrl)).replace(
    /"$/,
    `#${toQueryString(state)}"`,
  );
  const title = formatAttribute("title", `Pixelstep: the ${state.lesson} lesson`);
  return `<iframe ${source} ${title} width="100%" height="${height}" loading="lazy" style="border: 0" allowfullscreen></iframe>`;
}

export function formatMarkdownSnippet(link: string, fileName: string, altText: string): string {
  const escapedUrl = link.replace(/[()]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  return `[![${altText.replace(/[\\[\]<>*_`]/g, "\\$&")}](${fileName})](${escapedUrl})`;
}

/** Returns a warning if the URL is a file or loopback URL, which other people cannot open. */
export function getLocalUrlWarning({ protocol, hostname, host }: URL): string {
  const isLocal =
    protocol === "file:" || /^(127\.[\d.]+|\[::1\]|0\.0\.0\.0|(.*\.)?localhost)$/.test(hostname);
  if (!isLocal) return "";
  return ` It points at ${host}, which is reachable only from this computer. To publish, copy the site to your blog with "pixelstep site DIR" and share from there.`;
}
