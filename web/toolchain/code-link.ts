// The `code` parameter of a link: a version digit, a dot, and the base64url of the raw deflate of
// the JSON array [[path, text], ...].
import { compress, decompress, formatSize } from "./compression.js";
import { maxSourceCount, maxSourceSize } from "./project.js";
import type { SourceFile } from "./types.js";

const version = "1";
const maxCompressedSize = 32 * 2 ** 10;

export async function encodeCode(sources: SourceFile[]): Promise<string> {
  const json = JSON.stringify(sources.map(({ path, text }) => [path, text]));
  const bytes = await (await compress(json, "deflate-raw")).bytes();
  if (bytes.length > maxCompressedSize) {
    throw new RangeError(
      `The code is ${formatSize(bytes.length)} compressed, and a link holds ${formatSize(maxCompressedSize)}. Save a bundle instead.`,
    );
  }
  return `${version}.${bytes.toBase64({ alphabet: "base64url", omitPadding: true })}`;
}

function isEntry(entry: unknown): entry is [string, string] {
  return Array.isArray(entry) && entry.length === 2 && entry.every((x) => typeof x === "string");
}

export async function decodeCode(code: string): Promise<SourceFile[]> {
  const [, codeVersion, encoded] = code.match(/^(\d+)\.(.*)$/s) ?? [];
  if (codeVersion !== undefined && codeVersion !== version) {
    throw new Error(
      `The link's code has version ${codeVersion}, and this Pixelstep reads version ${version}.`,
    );
  }
  try {
    const blob = new Blob([Uint8Array.fromBase64(encoded ?? "", { alphabet: "base64url" })]);
    const json = new TextDecoder().decode(await decompress(blob, "deflate-raw", maxSourceSize));
    const entries: unknown = JSON.parse(json);
    if (Array.isArray(entries) && entries.length <= maxSourceCount && entries.every(isEntry)) {
      return entries.map(([path, text]) => ({ path, text }));
    }
  } catch (cause) {
    throw new Error("The link's code is truncated or damaged. Copy the whole link.", { cause });
  }
  throw new Error("The link's code is not a list of source files.");
}
