// The values that a build and a run exchange with the page and with the command.

/** `path` is relative, with "/" between its components. */
export interface ProjectFile {
  path: string;
  blob: Blob;
}

export interface SourceFile {
  path: string;
  text: string;
}

export interface BinaryFile {
  path: string;
  bytes: Uint8Array;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  /** Empty if the message has no place in the sources. */
  file: string;
  line: number;
  column: number;
  message: string;
}

export interface ProgramInfo {
  sources: SourceFile[];
  mainPath: string;
  dataPaths: string[];
  /** Stored in a bundle; otherwise empty. */
  arguments: string[];
  /** The query string stored in a bundle; otherwise empty. */
  state: string;
}

export interface BuildResult {
  /** "ambiguous": several files define `main`, and the caller must choose from `mainPaths`. */
  status: "built" | "failed" | "ambiguous";
  diagnostics: Diagnostic[];
  mainPaths: string[];
  program: ProgramInfo;
}

export type Progress =
  | { phase: "download"; loadedBytes: number; totalBytes: number }
  | { phase: "compile"; path: string; doneCount: number; totalCount: number }
  | { phase: "run"; statementCount: number };
