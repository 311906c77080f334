// The WebAssembly module of engine/debugger, and the types of engine/bindings/debugger.
import createModule from "#modules/program_debugger.js";
import { createInstanceFactory, type ModuleFactory } from "../runtime/wasm.js";
import type { BinaryFile } from "./types.js";

type Result<T> = T | { error: string };

export interface Value {
  name: string;
  type: string;
  kind:
    | "integer"
    | "floating"
    | "boolean"
    | "enumeration"
    | "string"
    | "pointer"
    | "structure"
    | "array"
    | "invalid";
  text: string;
  number: number;
  isChanged: boolean;
  childCount: number;
  children: Value[];
}

export interface Frame {
  function: string;
  file: string;
  line: number;
  variables: Value[];
}

export interface Stop {
  statement: number;
  isReturn: boolean;
  depth: number;
  drawingFrameIndex: number;
  frames: Frame[];
  globals: Value[];
}

export interface RunOptions {
  arguments: string[];
  gridWidth?: number;
  gridHeight?: number;
  statementLimit?: number;
  frameLimit?: number;
  imageName?: string;
  inputs?: { name: string; x: number; y: number }[];
}

export interface TraceSummary {
  statementCount: number;
  writeCount: number;
  width: number;
  height: number;
  imageName: string;
  imageNames: string[];
  end: { kind: string; exitCode: number; message: string; file: string; line: number };
  buffers: { name: string; format: string }[];
  inputs: { name: string; x: number; y: number }[];
  standardOutput: string;
  standardError: string;
  notes: string[];
}

export interface StopOptions {
  statement: number;
  motion?: "into" | "over" | "out" | "back" | "back-over" | "back-out" | "resume" | "reverse";
  breakpoints?: { file: string; line: number; condition?: string }[];
  expanded?: string[];
}

export interface PixelHistory {
  writeCount: number;
  /** `color` is 0xRRGGBB. */
  entries: { step: number; color: number; stop: Stop }[];
}

export interface UndefinedBehavior {
  kind: string;
  message: string;
  function: string;
  file: string;
  line: number;
  statement: number;
  count: number;
}

export interface Call {
  firstWrite: number;
  writeCount: number;
  callerLine: number;
  arguments: Value[];
}

export interface StoredProgram {
  mainPath: string;
  arguments: string[];
  state: string;
  sources: BinaryFile[];
  dataFiles: BinaryFile[];
}

/** The methods after `run` need a successful run. */
export interface NativeSession {
  load(bundle: Uint8Array): Result<StoredProgram>;
  handleRequest(request: Uint8Array): Uint8Array<ArrayBuffer>;
  createBundle(state: string, dataFiles: BinaryFile[]): Uint8Array<ArrayBuffer>;
  run(options: RunOptions): Result<TraceSummary>;
  getStop(options: StopOptions): Result<Stop>;
  getPixelHistory(pixelIndex: number, maxWriteCount: number): PixelHistory;
  getSeries(expression: string): Result<number[]>;
  findUndefinedBehavior(): Result<UndefinedBehavior[]>;
  listCalls(functionName: string, maxCount: number): Call[];
  encodeImage(bufferIndex: number, format: "png" | "bmp"): Uint8Array<ArrayBuffer>;
  delete(): void;
}

export interface DebuggerModule {
  HEAPU8: Uint8Array;
  /** `host` is a `ProgramHost`. */
  Session: new (
    host: object,
  ) => NativeSession;
  handleCall(observer: number, kind: number, first: number, second: number, third: number): boolean;
  handleOutput(observer: number, file: number, offset: number, address: number, size: number): void;
  instrument(
    ir: Uint8Array,
    unit: number,
    sources: BinaryFile[],
  ): { ir: Uint8Array; debugInfo: Uint8Array };
  /** Returns an uncompressed bundle without data files. */
  packProgram(
    mainPath: string,
    sources: BinaryFile[],
    wasm: Uint8Array,
    debugInfos: Uint8Array[],
  ): Uint8Array<ArrayBuffer>;
  getAddressTableName(unit: number): string;
}

export function loadDebuggerModule(siteUrl: URL): Promise<DebuggerModule> {
  const factory = createModule as unknown as ModuleFactory<DebuggerModule>;
  return createInstanceFactory(new URL("program_debugger.wasm", siteUrl), factory)();
}

/** Returns the value of `result`, or throws its error. */
export function unwrap<T extends object>(result: Result<T>): T {
  if ("error" in result) throw new Error(result.error);
  return result;
}
