// The data types of the public API.

/** Every parameter of a lesson, serialized as in a link. */
export type State = Record<string, string>;

/** Values to set. Arrays are joined with commas; null and undefined mean the default. */
export type StateChanges = Record<
  string,
  string | number | boolean | readonly number[] | null | undefined
>;

/** A value in a user's program. A pointer, a string or an enumerator is its text. */
export type ProgramValue =
  number | boolean | string | ProgramValue[] | { [member: string]: ProgramValue };

/** One call in a user's program. */
export interface StackFrame {
  function: string;
  /** Relative to the program's directory. */
  file: string;
  line: number;
  /** The parameters and local variables that are in scope. */
  variables: Record<string, ProgramValue>;
}

/** The last executed step. Before the first step, `pixel` and `source` are null. */
export interface Inspection {
  pixel: { x: number; y: number } | null;
  /** Only the program lesson has values that are arrays or objects. */
  variables: Record<string, ProgramValue>;
  narration: string;
  /** `file` is relative to the repository, or to the directory of a user's program. */
  source: { file: string; line: number } | null;
  /** In the program lesson, the call stack, innermost first. */
  stack?: StackFrame[];
}

/** A file to open: a URL, a `File`, or a name with its content. */
export type FileSpecifier =
  string | URL | File | { name: string; bytes: ArrayBufferView | ArrayBuffer | Blob };

/** One primitive's result at a pixel, with the lesson's variables for it. */
export type PixelHistoryEntry = Record<string, number | boolean | string> & {
  primitive: number;
  verdict: string;
  /** In the program lesson, the call stack at the write, innermost first. */
  stack?: StackFrame[];
};

/** RGBA, top row first. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

export type ImageMimeType = "image/png" | "image/bmp" | "image/gif";

export interface ImageExportOptions {
  /** Exports only the framebuffer, at its own size, instead of the annotated figure. */
  raw?: boolean;
  /** The figure's size in pixels. Default: 840 by 600, times `scale`. */
  width?: number;
  height?: number;
  /** Image pixels per CSS pixel of the figure's text and overlays. Default: 1. */
  scale?: number;
  /** A GIF's first and last step. Default: 0 and the last. */
  firstStep?: number;
  lastStep?: number;
  /** A GIF's frames per second. Default: the state's `speed`, clamped to between 1 and 25. */
  fps?: number;
  signal?: AbortSignal;
  /** Called after each frame of a GIF, with the completed fraction. */
  onProgress?: (fraction: number) => void;
}
