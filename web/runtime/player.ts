// Wraps the lessons' wasm module, and declares types for the plain values that it returns.

import lessons from "#lessons.json" with { type: "json" };
import createModule, { type MainModule, type NativePlayer } from "#modules/lessons_2d.js";
import type { MainModule as FullModule, StepTable } from "#modules/lessons_all.js";
import type { ProgramHost, ProgramView } from "../editor/program.js";
import { yieldToEventLoop } from "./event-loop.js";
import { listKinds, type OpenedFiles, programFilePattern } from "./file-kinds.js";
import type { OpenOptions } from "./lessons_all.js";
import type { QueryParameters } from "./query-string.js";
import { terminateThreads } from "./threads.js";
import type { Inspection, Pixels, State } from "./types.js";
import { createInstanceFactory } from "./wasm.js";

/** In the order of `Mode` in engine/player/player.hpp. */
export const modes = ["embed", "playground", "presentation", "figure"] as const;
export type Mode = (typeof modes)[number];

export type Parameter = [
  lesson: string,
  name: string,
  defaultValue: string,
  allowedValues: string,
  help: string,
];

/** The maximum width or height of an image, in pixels. */
export const maxImageSize = 8192;

/** Also locates the site: a bundler rewrites this URL, but turns the script's into a disk path. */
export const wasmUrl = new URL("./lessons_2d.wasm", import.meta.url);

const instantiate = createInstanceFactory(wasmUrl, createModule);

/** A figure only ever changes to a module of a higher level. */
export const moduleLevels = {
  lessons_2d: 0,
  lessons_pixels: 1,
  lessons_program: 2,
  lessons_all: 3,
};

/** Returns the level of the smallest module that can show `parameters`. */
export function getModuleLevel(parameters: QueryParameters): number {
  const getLevel = (name: string, value: string) => {
    if (name === "lesson") {
      const module = lessons.find((lesson) => lesson.name === value)?.module ?? "lessons_all";
      return moduleLevels[module as keyof typeof moduleLevels];
    }
    if (name === "src" && programFilePattern.test(value)) return moduleLevels.lessons_program;
    const needsAll =
      (name === "src" && value) || (name === "panels" && /menu|^(all)?$/.test(value));
    return needsAll ? moduleLevels.lessons_all : moduleLevels.lessons_2d;
  };
  const normalize = (text: string) => text.trim().toLowerCase();
  const levels = parameters.map(([name, value]) =>
    value === null ? 0 : getLevel(normalize(name), normalize(value)),
  );
  // Only the full module has the lessons of two smaller ones.
  const requiredLevels = new Set(
    levels.filter(
      (level, i) => level > 0 || (normalize(parameters[i][0]) === "lesson" && parameters[i][1]),
    ),
  );
  return requiredLevels.size > 1 ? moduleLevels.lessons_all : Math.max(0, ...levels);
}

/** Returns the name of a lesson that the module at `moduleLevel` has and no smaller one does. */
export function getFirstLesson(moduleLevel: number): string | undefined {
  return lessons.find(
    ({ module }) => moduleLevels[module as keyof typeof moduleLevels] === moduleLevel,
  )?.name;
}

/** One lesson with its screen, in a wasm instance of its own. */
export class Player {
  readonly native: NativePlayer;
  /** Runs the program lesson's programs. Undefined until that lesson is first opened. */
  program: ProgramHost | undefined;
  /** The class of the editor's owner, which is loaded together with `program`. */
  ProgramView: typeof ProgramView | undefined;
  /** The directory of the examples, the debugger and the compiler. */
  siteUrl = new URL(".", wasmUrl);
  readonly #module: MainModule;

  readonly moduleLevel: number;

  private constructor(module: MainModule, moduleLevel: number) {
    this.#module = module;
    this.moduleLevel = moduleLevel;
    this.native = new module.NativePlayer();
  }

  /** `compiledModule` is the full one. */
  static async create(moduleLevel: number, compiledModule?: WebAssembly.Module): Promise<Player> {
    const instantiateModule = async () => {
      if (moduleLevel === moduleLevels.lessons_2d) return instantiate();
      if (moduleLevel === moduleLevels.lessons_pixels)
        return (await import("./lessons_pixels.js")).instantiate();
      if (moduleLevel === moduleLevels.lessons_program)
        return (await import("../editor/program.js")).instantiate();
      return (await import("./lessons_all.js")).instantiate(compiledModule);
    };
    return new Player(await instantiateModule(), moduleLevel);
  }

  /** Opens files and returns the loader's warnings. Requires a module that has their lessons. */
  async openFiles({ program, ...files }: OpenedFiles, options: OpenOptions): Promise<string> {
    if (program) await (await this.#getProgramHost()).openFiles(program);
    if (listKinds(files).length === 0) return "";
    const module = this.#module as FullModule;
    return (await import("./lessons_all.js")).openFiles(module, this.native, files, options);
  }

  async #getProgramHost(): Promise<ProgramHost> {
    const { ProgramHost, ProgramView } = await import("../editor/program.js");
    this.ProgramView = ProgramView;
    this.program ??= new ProgramHost(this.#module as FullModule, this.native, this.siteUrl);
    return this.program;
  }

  get isBusy(): boolean {
    return this.native.isBusy() || this.program?.isBusy === true;
  }

  get #needsProgramHost(): boolean {
    return !this.program && this.state.lesson === "program";
  }

  /** Resolves when `advanceJobs` should be called: soon, or when a program's worker has answered. */
  async waitForJobs(): Promise<void> {
    if (this.program?.isBusy) return this.program.waitForUpdate();
    await (this.#needsProgramHost ? this.#getProgramHost() : yieldToEventLoop());
  }

  /** Requires the full module. The caller must `delete` the table. */
  createStepTable(): StepTable {
    return new (this.#module as FullModule).StepTable();
  }

  /** Encodes the screen, or with `raw` the viewport's image. Requires the full module. */
  encodeImage(format: string, raw: boolean): Uint8Array<ArrayBuffer> {
    return (this.#module as FullModule).encodeImage(this.native, format, raw);
  }

  /** A negative `fraction` hides the progress bar. */
  showLoadProgress(name: string, fraction: number): void {
    (this.#module as FullModule).showLoadProgress(this.native, name, fraction);
  }

  /** Advances the pending jobs for about 15 ms, which fits between two frames. */
  advanceJobs(): void {
    if (this.program?.isBusy || this.#needsProgramHost) return;
    const deadline = performance.now() + 15;
    do this.native.advanceJob();
    while (this.native.isBusy() && performance.now() < deadline);
  }

  /**
   * Frees the instance immediately. Under garbage collection, Embind's finalizer would retain it.
   */
  dispose(): void {
    this.program?.dispose();
    this.native.delete();
    terminateThreads(this.#module);
  }

  get parameters(): Parameter[] {
    return this.#module.getParameters();
  }

  get state(): State {
    const state = Object.fromEntries(new URLSearchParams(this.native.getQueryString()));
    if (state.autoplay === "off") delete state.autoplay;
    return state;
  }

  inspect(): Inspection {
    const [pixel, variables, narration, file, line] = this.native.inspect();
    return {
      pixel: pixel && { x: pixel[0], y: pixel[1] },
      variables,
      narration,
      source: line > 0 ? { file, line } : null,
      ...this.program?.inspect(),
    };
  }

  getPixels(): Pixels {
    const [width, height] = this.state.grid.split("x").map(Number);
    return { width, height, data: new Uint8ClampedArray(this.native.getPixels()) };
  }
}
