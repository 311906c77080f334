// Streams files to a C++ model loader, yielding to the event loop between time slices.
import { yieldToEventLoop } from "./event-loop.js";
import { throwArgumentError } from "./validation.js";

export type Bytes = ArrayBufferView | ArrayBuffer;

/** A `File`, or a name with its content. The name may include directories. */
export type ModelFile = File | { name: string; bytes: Bytes | Blob };

export interface LoadOptions {
  /** Cancels the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called periodically with the completed fraction, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

export interface FileSource {
  name: string;
  size: number;
  /** See `FileInfo::batch_index` in engine/formats/asset_resolver.hpp. Default: 0. */
  batchIndex?: number;
  read(start: number, end: number): Uint8Array | Promise<Uint8Array>;
}

export interface Loader {
  isDone(): boolean;
  getRequestedChunk(): { fileIndex: number; offset: number; size: number };
  advance(bytes: Uint8Array): void;
  getProgress(): number;
}

/** Milliseconds of work between yields to the event loop. */
const timeSliceMs = 20;

const isObjFile = ({ name }: FileSource) => /\.obj$/i.test(name);

/** Whether `error` reports a failed allocation. See engine/core/out_of_memory.hpp. */
export function isOutOfMemoryError(error: unknown): error is WebAssembly.RuntimeError {
  return error instanceof WebAssembly.RuntimeError && error.message.startsWith("out of memory");
}

export function checkBytes(label: string, bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  return throwArgumentError(label, "a Uint8Array or an ArrayBuffer", bytes);
}

/** Validates `file`, and returns its name and content. */
export function checkFile(label: string, file: ModelFile): [string, Blob | Uint8Array] {
  if (typeof file?.name !== "string") throwArgumentError(label, "a File, or { name, bytes }", file);
  // macOS file names are in Unicode NFD, while the text that references them is usually in NFC.
  const name = (("webkitRelativePath" in file && file.webkitRelativePath) || file.name).normalize();
  const content = file instanceof Blob ? file : file.bytes;
  return [name, content instanceof Blob ? content : checkBytes(`${label}.bytes`, content)];
}

export async function readBlob(blob: Blob, start = 0, end = blob.size): Promise<Uint8Array> {
  return new Uint8Array(await blob.slice(start, end).arrayBuffer());
}

function createFileSource(label: string, file: ModelFile): FileSource {
  const [name, content] = checkFile(label, file);
  return content instanceof Blob
    ? { name, size: content.size, read: (start, end) => readBlob(content, start, end) }
    : { name, size: content.length, read: (start, end) => content.subarray(start, end) };
}

export function createFileSources(functionName: string, files: Iterable<ModelFile>): FileSource[] {
  if (typeof files !== "object" || !files?.[Symbol.iterator] || ArrayBuffer.isView(files)) {
    throwArgumentError(`${functionName}: files`, "a list of { name, bytes }", files);
  }
  return Array.from(files, (file, index) =>
    createFileSource(`${functionName}: files[${index}]`, file),
  );
}

/** Runs `loader` to completion, reading the chunks that it requests from `sources`. */
export async function streamFiles(
  loader: Loader,
  sources: FileSource[],
  options: LoadOptions,
): Promise<void> {
  let yieldTime = performance.now() + timeSliceMs;
  while (!loader.isDone()) {
    options.signal?.throwIfAborted();
    const { fileIndex, offset, size } = loader.getRequestedChunk();
    const source = sources[fileIndex];
    const bytes = size > 0 ? await source.read(offset, offset + size) : new Uint8Array();
    try {
      loader.advance(bytes);
    } catch (cause) {
      if (!isOutOfMemoryError(cause)) throw cause;
      // Only the loader was interrupted, so the instance stays usable: this is not a crash.
      const { name } = size > 0 ? source : (sources.find(isObjFile) ?? source);
      throw new Error(`Could not open ${name}: ${cause.message}.`, { cause });
    }
    if (performance.now() < yieldTime) continue;
    options.onProgress?.(loader.getProgress());
    await yieldToEventLoop();
    yieldTime = performance.now() + timeSliceMs;
  }
  options.onProgress?.(1);
}
