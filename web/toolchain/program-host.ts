// Runs a user's program for the debugger. The program's only imports are WASI, on files in memory,
// and one call into the debugger, so it can reach neither the page nor the network.
import { type WASI, wasi } from "@bjorn3/browser_wasi_shim";
import type { DebuggerModule } from "./debugger-module.js";
import { MemoryFile, OpenMemoryFile } from "./memory-file.js";
import { ProgramDirectory } from "./program-files.js";
import { createWasi } from "./wasi-host.js";

const maxMemorySize = 2 ** 30;
const maxOutputSize = 1000 * 2 ** 20;

/** A multiple of 16 above the largest frame in which the C library receives a result from WASI. */
const resultAreaSize = 512;

/** 2025-01-01, in nanoseconds. A run must be repeatable, so its clock is not the real one. */
const startTime = 1_735_689_600_000_000_000n;
const timeStep = 1_000_000n;

interface ProgramExports extends Record<string, unknown> {
  memory: WebAssembly.Memory;
  _start(): unknown;
  __stack_pointer: WebAssembly.Global;
  fflush(stream: number): number;
  pixelstep_before_write(address: number, size: number): void;
  pixelstep_after_write(address: number, size: number): void;
}

/** Unwinds the program when the debugger halts it. */
const halt = Symbol("halt");

class ProgramProcess {
  readonly #debugger: DebuggerModule;
  readonly #wasi: WASI;
  readonly #exports: ProgramExports;
  readonly #stackTop: number;
  readonly directory: ProgramDirectory;
  #bytes = new Uint8Array();
  #observer = 0;
  #time = startTime;
  #randomState = 1;
  #outputSize = 0;

  constructor(
    debuggerModule: DebuggerModule,
    program: WebAssembly.Module,
    args: string[],
    directory: ProgramDirectory,
  ) {
    this.#debugger = debuggerModule;
    this.directory = directory;
    const streams = [new MemoryFile(), ...directory.outputs.map(({ file }) => file)];
    const descriptors = [...streams.map((file) => new OpenMemoryFile(file)), directory];
    this.#wasi = createWasi(["./program", ...args], descriptors);
    const call = (kind: number, first: number, second: number, third: number) => {
      const observer = this.#observer;
      if (!debuggerModule.handleCall(observer, kind, first >>> 0, second >>> 0, third >>> 0)) {
        throw halt;
      }
    };
    const imports = { wasi_snapshot_preview1: this.#createImports(), pixelstep: { call } };
    this.#exports = new WebAssembly.Instance(program, imports).exports as ProgramExports;
    this.#stackTop = this.#exports.__stack_pointer.value;
  }

  #getBytes(): Uint8Array {
    // Growing the memory detaches the view.
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    if (this.#bytes.length > maxMemorySize) throw new RangeError("the memory exceeds 1 GB");
    return this.#bytes;
  }

  #getView(): DataView {
    return new DataView(this.#getBytes().buffer);
  }

  #readVectors(address: number, count: number): { buf: number; buf_len: number }[] {
    return wasi.Iovec.read_bytes_array(this.#getView(), address, count);
  }

  #createImports(): WebAssembly.ModuleImports {
    const original = this.#wasi.wasiImport;
    const overrides: WASI["wasiImport"] = {
      clock_time_get: (clock: number, _precision: bigint, address: number) => {
        this.#time += timeStep;
        const time = clock === wasi.CLOCKID_REALTIME ? this.#time : this.#time - startTime;
        this.#getView().setBigUint64(address, time, true);
        return wasi.ERRNO_SUCCESS;
      },
      poll_oneoff: (input: number, output: number, _count: number, countAddress: number) => {
        const view = this.#getView();
        const { userdata, eventtype, timeout, flags } = wasi.Subscription.read_bytes(view, input);
        if (eventtype === wasi.EVENTTYPE_CLOCK && flags === 0) this.#time += timeout;
        new wasi.Event(userdata, wasi.ERRNO_SUCCESS, eventtype).write_bytes(view, output);
        view.setUint32(countAddress, 1, true);
        return wasi.ERRNO_SUCCESS;
      },
      random_get: (address: number, size: number) => {
        this.#exports.pixelstep_before_write(address, size);
        const bytes = this.#getBytes().subarray(address, address + size);
        for (let index = 0; index < bytes.length; index++) {
          this.#randomState = Math.imul(this.#randomState, 1664525) + 1013904223;
          bytes[index] = this.#randomState >>> 24;
        }
        return wasi.ERRNO_SUCCESS;
      },
      fd_read: (descriptor: number, address: number, count: number, sizeAddress: number) => {
        const vectors = this.#readVectors(address, count);
        for (const { buf, buf_len } of vectors) this.#exports.pixelstep_before_write(buf, buf_len);
        const error = original.fd_read(descriptor, address, count, sizeAddress);
        let remaining = error ? 0 : this.#getView().getUint32(sizeAddress, true);
        for (const { buf, buf_len } of vectors) {
          this.#exports.pixelstep_after_write(buf, Math.min(buf_len, remaining));
          remaining = Math.max(remaining - buf_len, 0);
        }
        return error;
      },
      fd_write: (descriptor: number, address: number, count: number, sizeAddress: number) => {
        if (this.#outputSize > maxOutputSize) return wasi.ERRNO_NOSPC;
        this.#reportOutput(descriptor, this.#readVectors(address, count));
        return original.fd_write(descriptor, address, count, sizeAddress);
      },
    };
    // WASI returns its results on the program's stack, and a recorded window must see that change.
    const entries = Object.entries({ ...original, ...overrides }).map(([name, handler]) => [
      name,
      (...args: unknown[]) => {
        this.#exports.pixelstep_before_write(this.#exports.__stack_pointer.value, resultAreaSize);
        return handler(...args);
      },
    ]);
    return Object.fromEntries(entries);
  }

  #reportOutput(descriptorIndex: number, vectors: { buf: number; buf_len: number }[]): void {
    const descriptor = this.#wasi.fds[descriptorIndex];
    if (!(descriptor instanceof OpenMemoryFile)) return;
    const fileIndex = this.directory.outputs.findLastIndex(({ file }) => file === descriptor.file);
    let offset = Number(descriptor.file_pos);
    for (const { buf, buf_len } of vectors) {
      if (fileIndex < 0 || buf_len === 0 || buf + buf_len > this.#getBytes().length) continue;
      this.#debugger.handleOutput(this.#observer, fileIndex, offset >>> 0, buf, buf_len);
      offset += buf_len;
      this.#outputSize += buf_len;
    }
  }

  run(observer: number): { exitCode: number; trapMessage: string; stackPointer: number } {
    this.#observer = observer;
    let exitCode = 0;
    let trapMessage = "";
    try {
      exitCode = this.#wasi.start({ exports: this.#exports });
    } catch (error) {
      if (error !== halt) trapMessage = error instanceof Error ? error.message : String(error);
    }
    return { exitCode, trapMessage, stackPointer: this.#exports.__stack_pointer.value >>> 0 };
  }

  flushOutput(observer: number): void {
    this.#observer = observer;
    // After an overflow there is no room below the stack pointer. The middle of the stack is free
    // or, having overflowed, no longer needed.
    this.#exports.__stack_pointer.value = this.#stackTop / 2;
    try {
      this.#exports.fflush(0);
    } catch {
      // The crash has damaged the C library's streams: what they buffer is lost, as on any system.
    }
  }

  read(address: number, destination: number, size: number): boolean {
    const bytes = this.#getBytes();
    if (address + size > bytes.length) return false;
    this.#debugger.HEAPU8.set(bytes.subarray(address, address + size), destination);
    return true;
  }

  write(address: number, source: number, size: number): void {
    const bytes = this.#getBytes();
    if (address + size > bytes.length) return;
    bytes.set(this.#debugger.HEAPU8.subarray(source, source + size), address);
  }

  findSymbol(name: string): number {
    const symbol = this.#exports[name];
    return symbol instanceof WebAssembly.Global ? Number(symbol.value) >>> 0 : 0;
  }

  getOutputNames(): string[] {
    return this.directory.outputs.map(({ name }) => name);
  }

  getOutput(fileIndex: number): Uint8Array {
    return this.directory.outputs[fileIndex].file.data;
  }

  getMissingPaths(): string[] {
    return [...this.directory.missingPaths];
  }
}

/** The JavaScript side of `Host` in engine/debugger/run/process.hpp. */
export class ProgramHost {
  readonly #debugger: DebuggerModule;
  readonly #programs: WebAssembly.Module[] = [];
  files: ReadonlyMap<string, Uint8Array> = new Map();
  mainPath = "";
  /** The given files that the latest complete run read. */
  readPaths: ReadonlySet<string> | undefined;
  reportProgress: (statementCount: number) => void = () => {};

  constructor(debuggerModule: DebuggerModule) {
    this.#debugger = debuggerModule;
  }

  compile(mode: number, wasm: Uint8Array<ArrayBuffer>): string {
    try {
      this.#programs[mode] = new WebAssembly.Module(wasm);
      // Fails here, and not in the middle of a run, if an import or an export is missing.
      this.#instantiate(mode, []).read(0, 0, 0);
      return "";
    } catch (error) {
      return `The program cannot be loaded: ${(error as Error).message}`;
    }
  }

  #instantiate(mode: number, args: string[]): ProgramProcess {
    const directory = new ProgramDirectory(this.files, this.mainPath);
    return new ProgramProcess(this.#debugger, this.#programs[mode], args, directory);
  }

  createProcess(mode: number, args: string[]): ProgramProcess {
    const process = this.#instantiate(mode, args);
    this.readPaths ??= process.directory.readPaths;
    return process;
  }
}
