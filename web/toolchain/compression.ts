export function compress(data: BlobPart, format: CompressionFormat): Promise<Blob> {
  return new Response(new Blob([data]).stream().pipeThrough(new CompressionStream(format))).blob();
}

/** Rejects with a RangeError as soon as the result exceeds `maxSize` bytes. */
export async function decompress(
  blob: Blob,
  format: CompressionFormat,
  maxSize: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const reader = blob.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let item = await reader.read(); !item.done; item = await reader.read()) {
    size += item.value.length;
    if (size > maxSize) {
      await reader.cancel();
      throw new RangeError(`it unpacks to more than ${formatSize(maxSize)}`);
    }
    chunks.push(item.value);
  }
  const bytes = new Uint8Array(size);
  chunks.reduce((offset, chunk) => {
    bytes.set(chunk, offset);
    return offset + chunk.length;
  }, 0);
  return bytes;
}

export function formatSize(byteCount: number): string {
  const [divisor, unit] = byteCount < 2 ** 20 ? [2 ** 10, "KB"] : [2 ** 20, "MB"];
  return `${Math.ceil((byteCount / divisor) * 10) / 10} ${unit}`;
}
