// Compiles one translation unit: to IR, through the instrumenter, to an object file.
import { isLibraryPath, type Standards, type Unit } from "./build-plan.js";
import type { Clang } from "./clang.js";
import type { DebuggerModule } from "./debugger-module.js";
import { baseCommand, getLanguageOptions } from "./tool-commands.js";

/** Build results, by a text that has all of their inputs. */
export interface BuildCache {
  get(key: string): Uint8Array[] | undefined;
  set(key: string, parts: Uint8Array[]): unknown;
}

export interface CompiledUnit {
  log: string;
  /** Undefined if the unit has errors. */
  object?: Uint8Array;
  debugInfo: Uint8Array;
}

export interface UnitInputs {
  clang: Clang;
  debuggerModule: DebuggerModule;
  cache: BuildCache;
  sources: ReadonlyMap<string, Uint8Array>;
  standards: Standards;
  /** The C++ standard headers that the program includes. */
  standardHeaders: string[];
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Headers that GCC's library includes in passing, so that programs come to rely on them. */
const implicitHeaders = [
  ...["algorithm", "array", "cfloat", "climits", "cmath", "cstdint", "cstdio", "cstdlib"],
  ...["cstring", "ctime", "functional", "limits", "memory", "sstream", "string", "tuple"],
];

const constexprMathError =
  /non-constexpr function '(a?(sin|cos|tan)h?|atan2|sqrt|cbrt|hypot|pow|exp2?|log\d*|floor|ceil|round|f?abs|fmod)f?[<']/;

export class UnitCompiler {
  readonly #inputs: UnitInputs;

  constructor(inputs: UnitInputs) {
    this.#inputs = inputs;
  }

  /** Parsing the standard library is most of the time, so it is done once for the program. */
  async #precompile(options: string[], headers: string[]): Promise<string[]> {
    const { clang, cache } = this.#inputs;
    if (headers.length === 0) return [];
    const text = headers.map((name) => `#include <${name}>\n`).join("");
    clang.writeFile("/tmp/standard.hpp", encoder.encode(text));
    const key = JSON.stringify([options, text]);
    let header = cache.get(key)?.[0];
    if (!header) {
      const { exitCode } = await clang.runTool([
        ...[...baseCommand, ...options, "-emit-pch", "-fpch-instantiate-templates"],
        ...["-o", "/tmp/standard.pch", "-x", "c++-header", "/tmp/standard.hpp"],
      ]);
      header = (exitCode === 0 && clang.readFile("/tmp/standard.pch")?.slice()) || new Uint8Array();
      cache.set(key, [header]);
    }
    clang.writeFile("/tmp/standard.pch", header);
    return header.length > 0 ? ["-include-pch", "/tmp/standard.pch", "-fno-validate-pch"] : [];
  }

  /** Makes each of the unit's include names reach its file, whatever the directory or the case. */
  #writeAliases({ includes }: Unit): string[] {
    const { clang } = this.#inputs;
    // The depth leaves room for names that begin with "../".
    const directories = { '"': "/aliases/quoted/1/2/3/4", "<": "/aliases/angled/1/2/3/4" };
    clang.remove("/aliases");
    for (const directory of Object.values(directories)) {
      clang.writeFile(`${directory}/.keep`, new Uint8Array());
    }
    for (const [key, path] of includes.aliases) {
      const alias = `${directories[key[0] as '"' | "<"]}/${key.slice(1)}`;
      clang.writeFile(alias, encoder.encode(`#include "/project/${path}"\n`));
    }
    return ["-iquote", directories['"'], "-I", directories["<"]];
  }

  async #emitIr(unit: Unit, standard: string, headers: string[]) {
    const options = getLanguageOptions(standard);
    return this.#inputs.clang.runTool([
      ...[...baseCommand, ...options, ...(await this.#precompile(options, headers))],
      ...this.#writeAliases(unit),
      ...(!unit.isCpp && this.#inputs.standards.definesInlines ? ["-fgnu89-inline"] : []),
      ...["-O0", "-emit-llvm", "-debug-info-kind=limited", "-dwarf-version=5"],
      ...["-disable-llvm-verifier", "-disable-llvm-passes", "-fdebug-compilation-dir=/"],
      ...["-o", "/tmp/unit.ll", "-x", unit.isCpp ? "c++" : "c", `/project/${unit.path}`],
    ]);
  }

  /**
   * GCC evaluates <cmath>'s functions in constant expressions, and Clang does not. Makes the
   * variables that `log` complains of `const`, in the compiler's copy of the sources.
   */
  #relaxConstexpr(log: string): boolean {
    const { clang } = this.#inputs;
    const errors = [...log.matchAll(/^(\/project\/.+):(\d+):\d+: error: constexpr variable/gm)];
    for (const [, path, lineNumber] of errors) {
      const lines = decoder.decode(clang.readFile(path)).split("\n");
      const index = Number(lineNumber) - 1;
      lines[index] = lines[index].replace("constexpr", "const    ");
      clang.writeFile(path, encoder.encode(lines.join("\n")));
    }
    return errors.length > 0;
  }

  /** Compiles as GCC would where that takes another standard, or other standard headers. */
  async #emitTolerantIr(unit: Unit) {
    const { standards, standardHeaders } = this.#inputs;
    const headers = unit.isCpp ? standardHeaders : [];
    const first = await this.#emitIr(unit, unit.isCpp ? standards.cpp : standards.c, headers);
    if (first.exitCode === 0) return first;
    let second = first;
    if (
      !unit.isCpp &&
      /'bool'|'true'|'false'|too many arguments|conflicting types|expected identifier/.test(
        first.log,
      )
    ) {
      second = await this.#emitIr(unit, standards.c === "gnu23" ? "gnu17" : "gnu23", []);
    } else if (
      unit.isCpp &&
      /error: .*(is ambiguous|redefinition of)[\s\S]*\/usr\/include/.test(first.log)
    ) {
      second = await this.#emitIr(unit, standards.cpp, []);
    } else if (
      unit.isCpp &&
      /error: .*(in namespace 'std'|undefined template 'std::|identifier '((FLT|DBL|INT)_M|mem|str|u?int\d))/.test(
        first.log,
      )
    ) {
      second = await this.#emitIr(unit, standards.cpp, [...headers, ...implicitHeaders]);
    }
    // Each round reveals the variables that depend on those of the previous one.
    const roundCount = constexprMathError.test(first.log) ? 4 : 0;
    for (let round = 0; round < roundCount && this.#relaxConstexpr(second.log); round++) {
      second = await this.#emitIr(unit, standards.cpp, headers);
    }
    return second.exitCode === 0 ? second : first;
  }

  async compile(unit: Unit, index: number): Promise<CompiledUnit> {
    const { clang, debuggerModule, cache, sources, standards } = this.#inputs;
    const files = [...unit.includes.paths].map((path) => ({
      path,
      bytes: sources.get(path) ?? new Uint8Array(),
    }));
    const texts = files.map(({ path, bytes }) => [path, decoder.decode(bytes)]);
    const key = JSON.stringify([index, standards, texts]);
    const cached = cache.get(key);
    if (cached) return { object: cached[0], debugInfo: cached[1], log: decoder.decode(cached[2]) };

    const { exitCode, log } = await this.#emitTolerantIr(unit);
    const plainIr = clang.readFile("/tmp/unit.ll");
    if (exitCode !== 0 || !plainIr) return { log, debugInfo: new Uint8Array() };
    const steppedFiles = files.filter(({ path }) => !isLibraryPath(path));
    const { ir, debugInfo } = debuggerModule.instrument(plainIr, index, steppedFiles);
    clang.writeFile("/tmp/instrumented.ll", ir);
    const backEnd = await clang.runTool([
      ...baseCommand.filter((option) => option !== "-discard-value-names"),
      ...["-O0", "-emit-obj", "-disable-llvm-verifier", "-disable-llvm-passes"],
      ...["-o", "/tmp/unit.o", "-x", "ir", "/tmp/instrumented.ll"],
    ]);
    const object = clang.readFile("/tmp/unit.o")?.slice();
    if (backEnd.exitCode !== 0 || !object) return { log: log + backEnd.log, debugInfo };
    cache.set(key, [object, debugInfo, encoder.encode(log)]);
    return { log, object, debugInfo };
  }
}
