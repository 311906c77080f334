// Builds a project into a program that the debugger can run.
import { findMainPaths, findStandards, selectUnits, type Unit } from "./build-plan.js";
import type { Clang } from "./clang.js";
import type { DebuggerModule } from "./debugger-module.js";
import { parseCompilerLog, parseLinkerLog } from "./diagnostics.js";
import { IncludeGraph } from "./include-graph.js";
import { getDirectory } from "./paths.js";
import type { Project } from "./project.js";
import { getLinkCommand, headerDirectories } from "./tool-commands.js";
import type { BuildResult, Diagnostic, Progress, SourceFile } from "./types.js";
import { type BuildCache, type CompiledUnit, UnitCompiler } from "./unit-compiler.js";

export interface BuildOutput extends BuildResult {
  /** An uncompressed bundle without data files, if the status is "built". */
  packedProgram?: Uint8Array<ArrayBuffer>;
}

function createError(message: string): Diagnostic {
  return { severity: "error", file: "", line: 0, column: 0, message };
}

/** A project's own copy of SDL's headers needs the real library, so it leads to the stand-in. */
function replaceSdlHeaders(sources: SourceFile[]): SourceFile[] {
  const copy = sources.find(({ path }) => /(^|\/)SDL_video\.h$/.test(path));
  if (!copy || /SDL3/.test(copy.text)) return sources;
  return sources.map(({ path, text }) => {
    const isCopy = getDirectory(path) === getDirectory(copy.path) && /(^|\/)SDL\w*\.h$/.test(path);
    const isAddOn = /SDL_(image|ttf|mixer|net|opengl)/.test(path);
    return { path, text: isCopy && !isAddOn ? "#include <SDL2/SDL.h>\n" : text };
  });
}

/**
 * Whether the linker only complains of C variables that a header defines without a value. Visual
 * Studio and older GCCs merge those.
 */
function hasOnlyTentativeDuplicates(log: string, units: Unit[], sources: SourceFile[]): boolean {
  const names = [...log.matchAll(/duplicate symbol: (\w+)/g)].map((match) => match[1]);
  const isDefinedInFull = (name: string) =>
    sources.some(({ text }) =>
      new RegExp(`^\\w.*\\b${name}\\s*(\\[.*\\]\\s*)?[(=]`, "m").test(text),
    );
  return names.length > 0 && !units.some(({ isCpp }) => isCpp) && !names.some(isDefinedInFull);
}

export class Builder {
  readonly #loadClang: () => Promise<Clang>;
  readonly #debuggerModule: DebuggerModule;
  readonly #cache: BuildCache;
  onProgress: (progress: Progress) => void = () => {};

  constructor(loadClang: () => Promise<Clang>, debuggerModule: DebuggerModule, cache: BuildCache) {
    this.#loadClang = loadClang;
    this.#debuggerModule = debuggerModule;
    this.#cache = cache;
  }

  /** `chosenMainPath` is used if it is one of several files that define `main`. */
  async build(project: Project, chosenMainPath?: string): Promise<BuildOutput> {
    const mainPaths = findMainPaths(project.sources);
    const units = project.sources.filter(({ path }) => /\.c\w*$/i.test(path));
    // With one source file, the compiler's message about a damaged `main` is the useful one.
    const candidates = mainPaths.length === 0 && units.length === 1 ? [units[0].path] : mainPaths;
    const mainPath =
      candidates.length === 1 ? candidates[0] : candidates.find((path) => path === chosenMainPath);
    const program = {
      sources: project.sources,
      mainPath: mainPath ?? "",
      dataPaths: project.dataFiles.map(({ path }) => path),
      arguments: [],
      state: "",
    };
    if (mainPath === undefined) {
      if (mainPaths.length > 0) return { status: "ambiguous", diagnostics: [], mainPaths, program };
      const message =
        units.length === 0 ? "There is no .c or .cpp file." : "No source file defines main().";
      return { status: "failed", diagnostics: [createError(message)], mainPaths, program };
    }
    const { diagnostics, packedProgram } = await this.#buildProgram(project, mainPath);
    const status = packedProgram ? "built" : "failed";
    return { status, diagnostics, mainPaths, program, packedProgram };
  }

  async #buildProgram(project: Project, mainPath: string) {
    const clang = await this.#loadClang();
    const sources = replaceSdlHeaders(project.sources);
    const encoder = new TextEncoder();
    const sourceBytes = new Map(sources.map(({ path, text }) => [path, encoder.encode(text)]));
    clang.remove("/project");
    for (const [path, bytes] of sourceBytes) clang.writeFile(`/project/${path}`, bytes);

    const graph = new IncludeGraph(sources, (name) =>
      headerDirectories.some((directory) => clang.readFile(`${directory}/${name}`)),
    );
    const units = selectUnits(sources, graph, mainPath);
    const names = new Set(units.flatMap(({ includes }) => [...includes.systemNames]));
    const isPrecompiled = (name: string) =>
      name === "bits/stdc++.h" ||
      (/^\w+$/.test(name) && name !== "cassert" && clang.readFile(`/usr/include/c++/v1/${name}`));
    const standards = await findStandards(project);
    const compiler = new UnitCompiler({
      clang,
      debuggerModule: this.#debuggerModule,
      cache: this.#cache,
      sources: sourceBytes,
      standards,
      standardHeaders: [...names].filter(isPrecompiled).sort(),
    });
    const results: CompiledUnit[] = [];
    for (const [index, unit] of units.entries()) {
      const progress = { path: unit.path, doneCount: index, totalCount: units.length + 1 };
      this.onProgress({ phase: "compile", ...progress });
      results.push(await compiler.compile(unit, index));
      if (!results[0].object) break;
    }
    const messages = results.flatMap(({ log }) => parseCompilerLog(log));
    const diagnostics = [...new Map(messages.map((item) => [JSON.stringify(item), item])).values()];
    const failure = results.find(({ object }) => !object);
    if (failure && !diagnostics.some(({ severity }) => severity === "error")) {
      diagnostics.push(createError(`The compiler failed: ${failure.log.slice(0, 1000)}`));
    }
    if (!results[0].object) return { diagnostics };

    const linkOptions = standards.definesInlines ? ["--allow-multiple-definition"] : [];
    const { wasm, linkErrors } = await this.#link(clang, units, results, sources, linkOptions);
    if (!wasm) return { diagnostics: failure ? diagnostics : [...diagnostics, ...linkErrors] };
    // The program does not need the files that failed to compile.
    for (const diagnostic of diagnostics.filter(({ severity }) => severity === "error")) {
      diagnostic.severity = "warning";
      diagnostic.message = `left out of the program, which links without it: ${diagnostic.message}`;
    }
    const usedPaths = new Set(units.flatMap(({ includes }) => [...includes.paths]));
    const usedSources = [...sourceBytes]
      .filter(([path]) => usedPaths.has(path))
      .map(([path, bytes]) => ({ path, bytes }));
    const debugInfos = results.map(({ debugInfo }) => debugInfo);
    const packedProgram = this.#debuggerModule.packProgram(mainPath, usedSources, wasm, debugInfos);
    return { diagnostics, packedProgram };
  }

  async #link(
    clang: Clang,
    units: Unit[],
    results: CompiledUnit[],
    sources: SourceFile[],
    options: string[],
  ) {
    const objectPaths = results.flatMap(({ object }, index) => {
      if (object) clang.writeFile(`/tmp/unit${index}.o`, object);
      return object ? [`/tmp/unit${index}.o`] : [];
    });
    const tables = units.map((_, index) => this.#debuggerModule.getAddressTableName(index));
    const output = "/tmp/program.wasm";
    let result = await clang.runTool(getLinkCommand([...options, ...objectPaths], tables, output));
    if (result.exitCode !== 0 && objectPaths.length > 1) {
      // The directory may have files of other programs: take only those that `main` needs.
      const [main, ...others] = objectPaths;
      const inputs = [...options, main, "--start-lib", ...others, "--end-lib"];
      const retry = await clang.runTool(getLinkCommand(inputs, tables, output));
      if (retry.exitCode === 0) result = retry;
    }
    if (hasOnlyTentativeDuplicates(result.log, units, sources)) {
      const inputs = ["--allow-multiple-definition", ...objectPaths];
      result = await clang.runTool(getLinkCommand(inputs, tables, output));
    }
    const linkErrors = parseLinkerLog(result.log, (unit, name) => {
      const file = units[unit].path;
      const lines = sources.find(({ path }) => path === file)?.text.split("\n") ?? [];
      const pattern = new RegExp(`\\b${name}\\b`);
      return {
        file,
        line:
          Math.max(
            lines.findLastIndex((line) => pattern.test(line)),
            0,
          ) + 1,
      };
    });
    return { wasm: result.exitCode === 0 ? clang.readFile(output) : undefined, linkErrors };
  }
}
