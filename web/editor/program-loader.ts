// Turns the program lesson's `example`, `code` and `main`, and the opened files, into the program
// that the debugger's worker holds.
import type { InputFile } from "../runtime/file-kinds.js";
import type {
  BuildResult,
  Diagnostic,
  ProgramClient,
  ProgramInfo,
  SourceFile,
} from "../toolchain/client.js";
import { readProject } from "../toolchain/project.js";
import { isBundle, overlaySources, toProjectFiles } from "./program-files.js";

/** See `LoadResult` in engine/lessons/program/program_state.hpp. */
export interface LoadResult {
  isBuilt: boolean;
  error: string;
  sources: SourceFile[];
  mainPath: string;
  mainPaths: string[];
  arguments: string[];
  diagnostics: Diagnostic[];
}

export const emptyLoadResult: LoadResult = {
  isBuilt: false,
  error: "",
  sources: [],
  mainPath: "",
  mainPaths: [],
  arguments: [],
  diagnostics: [],
};

function fromProgramInfo(info: ProgramInfo): LoadResult {
  return { ...emptyLoadResult, ...info, isBuilt: true };
}

function fromBuildResult({ status, program, mainPaths, diagnostics }: BuildResult): LoadResult {
  const mainPath = status === "ambiguous" ? "" : program.mainPath;
  return {
    ...fromProgramInfo(program),
    isBuilt: status === "built",
    mainPath,
    mainPaths,
    diagnostics,
  };
}

/** Returns the sources that `loadProgram` will compile, to show in the meantime. */
export async function readSources(
  files: InputFile[],
  editedSources: SourceFile[],
): Promise<SourceFile[]> {
  if (editedSources.length > 0 || files.some(isBundle)) return editedSources;
  return (await readProject(toProjectFiles(files))).sources;
}

/** Only `editedSources` and `files` that are not a bundle need the compiler. */
export async function loadProgram(
  client: ProgramClient,
  example: string,
  files: InputFile[],
  editedSources: SourceFile[],
  mainPath: string,
): Promise<LoadResult> {
  const bundle = files.find(isBundle);
  if (bundle) {
    const info = await client.loadBundle(bundle.blob);
    if (editedSources.length === 0) return fromProgramInfo(info);
    return { ...fromBuildResult(await client.edit(editedSources)), arguments: info.arguments };
  }
  // `build` removes one common directory from the paths.
  const projectFiles = overlaySources(toProjectFiles(files), editedSources).map(
    ({ path, blob }) => ({ path: `project/${path}`, blob }),
  );
  if (projectFiles.length > 0)
    return fromBuildResult(await client.build(projectFiles, mainPath || undefined));
  return example === "file" ? emptyLoadResult : fromProgramInfo(await client.loadExample(example));
}
