// Downloads a model, and the material libraries and textures that it references.
import type { InputFile } from "./file-kinds.js";
import type { LoadOptions } from "./file-stream.js";

/** Browsers fail requests when more than about a thousand are outstanding. */
const maxConcurrentDownloads = 16;

/** Without a `Content-Length`, the progress is one half after this many bytes. */
const halfProgressByteCount = 2e6;

class NotFoundError extends Error {}

async function readBody(response: Response, { onProgress }: LoadOptions): Promise<Blob> {
  // The `Content-Length` of a compressed response does not count the bytes that are read here.
  const totalByteCount = response.headers.has("Content-Encoding")
    ? 0
    : Number(response.headers.get("Content-Length"));
  const chunks: BlobPart[] = [];
  const reader = response.body?.getReader();
  for (let byteCount = 0; ;) {
    const chunk = (await reader?.read())?.value;
    if (!chunk) return new Blob(chunks);
    chunks.push(chunk);
    byteCount += chunk.length;
    onProgress?.(Math.min(1, byteCount / (totalByteCount || byteCount + halfProgressByteCount)));
  }
}

/** Returns the percent-decoded last segment of `url`'s path. */
export function getUrlFileName(url: URL): string {
  const segment = url.pathname.split("/").pop()?.replace(/[+&]/g, encodeURIComponent);
  // Unlike `decodeURIComponent`, this accepts a stray percent sign.
  return new URLSearchParams(`name=${segment}`).get("name") ?? "";
}

export async function downloadFile(
  url: URL,
  options: LoadOptions,
  name = getUrlFileName(url),
): Promise<InputFile> {
  const { signal } = options;
  const rethrowAs = (reason: string) => (cause: Error) => {
    signal?.throwIfAborted();
    throw new Error(`Could not fetch ${url}: ${reason}.`, { cause });
  };
  const response = await fetch(url, { signal }).catch(
    rethrowAs("the server is unreachable, or does not allow CORS"),
  );
  if (!response.ok) {
    const ErrorType = [404, 410].includes(response.status) ? NotFoundError : Error;
    throw new ErrorType(`Could not fetch ${url}: HTTP status ${response.status}.`);
  }
  const blob = await readBody(response, options).catch(
    rethrowAs("the connection closed before the end of the file"),
  );
  // Each path segment is escaped, so that a reference in a file cannot resolve to another origin.
  const resolveRelative = (path: string, options: LoadOptions) =>
    downloadFile(
      new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, url),
      options,
      path,
    ).catch((error) => {
      if (!(error instanceof NotFoundError)) throw error;
      return undefined;
    });
  return { name: name.normalize(), size: blob.size, blob, resolveRelative };
}

/** Calls `download` for all `items` concurrently, and reports their mean progress. */
export async function downloadAll<Item, Result>(
  items: Item[],
  download: (item: Item, options: LoadOptions) => Promise<Result>,
  { signal, onProgress }: LoadOptions,
): Promise<Result[]> {
  const results: Result[] = [];
  const pendingEntries = items.entries();
  let fractionSum = 0;
  const downloadPendingItems = async () => {
    for (const [index, item] of pendingEntries) {
      let previousFraction = 0;
      const updateProgress = (fraction: number) => {
        fractionSum += fraction - previousFraction;
        previousFraction = fraction;
        onProgress?.(fractionSum / items.length);
      };
      results[index] = await download(item, { signal, onProgress: updateProgress });
      updateProgress(1);
    }
  };
  onProgress?.(0);
  await Promise.all(Array.from({ length: maxConcurrentDownloads }, downloadPendingItems));
  return results;
}
