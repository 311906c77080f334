// An in-memory file for the WASI host. The host's own copies the whole file on every write.
import { File, OpenFile, wasi } from "@bjorn3/browser_wasi_shim";

const maxFileSize = 500 * 2 ** 20;

/** A file that shares `data` until its first write, and then grows by doubling. */
export class MemoryFile extends File {
  #storage: Uint8Array | undefined;

  constructor(data: Uint8Array = new Uint8Array()) {
    super([]);
    this.data = data;
  }

  override path_open(openFlags: number, _rights: bigint, descriptorFlags: number) {
    if (openFlags & wasi.OFLAGS_TRUNC) {
      this.data = new Uint8Array();
      this.#storage = undefined;
    }
    const descriptor = new OpenMemoryFile(this);
    if (descriptorFlags & wasi.FDFLAGS_APPEND) descriptor.file_pos = this.size;
    return { ret: wasi.ERRNO_SUCCESS, fd_obj: descriptor };
  }

  writeAt(bytes: Uint8Array, offset: number): { ret: number; nwritten: number } {
    const size = Math.max(this.data.length, offset + bytes.length);
    if (size > maxFileSize) return { ret: wasi.ERRNO_FBIG, nwritten: 0 };
    if (
      !this.#storage ||
      size > this.#storage.length ||
      this.#storage.buffer !== this.data.buffer
    ) {
      this.#storage = new Uint8Array(Math.min(2 * size, maxFileSize));
      this.#storage.set(this.data);
    }
    this.#storage.set(bytes, offset);
    this.data = this.#storage.subarray(0, size);
    return { ret: wasi.ERRNO_SUCCESS, nwritten: bytes.length };
  }
}

export class OpenMemoryFile extends OpenFile {
  declare file: MemoryFile;

  override fd_write(bytes: Uint8Array) {
    const result = this.file.writeAt(bytes, Number(this.file_pos));
    this.file_pos += BigInt(result.nwritten);
    return result;
  }

  override fd_pwrite(bytes: Uint8Array, offset: bigint) {
    return this.file.writeAt(bytes, Number(offset));
  }
}
