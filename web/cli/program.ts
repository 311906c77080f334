// Builds and runs a user's program in this process, for the commands that take PATH... [-- ARGS].
import { hash } from "node:crypto";
import { openAsBlob, readFileSync } from "node:fs";
import { Builder } from "../toolchain/builder.js";
import type { Clang } from "../toolchain/clang.js";
import type { RunOptions, TraceSummary } from "../toolchain/debugger-module.js";
import { loadDebuggerModule } from "../toolchain/debugger-module.js";
import { formatDiagnostic } from "../toolchain/diagnostics.js";
import { readProject } from "../toolchain/project.js";
import { Runner } from "../toolchain/runner.js";
import type { ProgramInfo, ProjectFile } from "../toolchain/types.js";
import { getCompilerVersion, loadInstalledClang } from "./compiler-files.js";
import { DiskCache } from "./disk-cache.js";
import { parseNumberOption, stringOption } from "./options.js";
import { listProjectFiles } from "./project-files.js";

/** The options of every command that runs a program. */
export const programOptions = {
  main: stringOption,
  grid: stringOption,
  frames: stringOption,
  image: stringOption,
  "max-statements": stringOption,
};

type ProgramValues = Partial<Record<keyof typeof programOptions, string>>;

/** Separates a command's own arguments from those after "--", which are the program's. */
export function splitArguments(args: string[]): [string[], string[] | undefined] {
  const index = args.indexOf("--");
  return index < 0 ? [args, undefined] : [args.slice(0, index), args.slice(index + 1)];
}

export class Toolchain {
  readonly #siteUrl: URL;
  #clang: Promise<Clang> | undefined;

  /** `siteUrl` is the directory with the debugger's module and the runtime's archive. */
  constructor(siteUrl = new URL(".", import.meta.url)) {
    this.#siteUrl = siteUrl;
  }

  async createBuilder(): Promise<Builder> {
    const runtime = readFileSync(new URL("program-runtime.tar", this.#siteUrl));
    const loadClang = () => {
      this.#clang ??= loadInstalledClang().then((clang) => {
        clang.mountSysroot(runtime);
        return clang;
      });
      return this.#clang;
    };
    // The runtime's archive has a digest of the instrumenter's sources and of the compiler options.
    const cache = new DiskCache(getCompilerVersion() + hash("sha256", runtime));
    return new Builder(loadClang, await loadDebuggerModule(this.#siteUrl), cache);
  }

  async createRunner(): Promise<Runner> {
    return new Runner(await loadDebuggerModule(this.#siteUrl));
  }

  /** Builds `files`, and loads the program. Throws the compiler's errors. */
  async buildFiles(
    files: ProjectFile[],
    mainPath?: string,
  ): Promise<{ runner: Runner; program: ProgramInfo }> {
    const project = await readProject(files);
    const result = await (await this.createBuilder()).build(project, mainPath);
    if (result.status === "ambiguous" || (mainPath && !result.mainPaths.includes(mainPath))) {
      const problem = mainPath ? `${mainPath} does not define main` : "Several files define main";
      throw new Error(`${problem}. Choose one with --main: ${result.mainPaths.join(", ")}`);
    }
    if (!result.packedProgram) {
      const messages = result.diagnostics.map(formatDiagnostic).join("\n");
      throw new Error(`The program cannot be built.\n${messages}`);
    }
    const runner = await this.createRunner();
    return { runner, program: await runner.loadProgram(result.packedProgram, project.dataFiles) };
  }

  /** `paths` name a project, or one bundle. */
  async openProgram(
    paths: string[],
    mainPath?: string,
  ): Promise<{ runner: Runner; program: ProgramInfo }> {
    const files = await Promise.all(
      [...listProjectFiles(paths)].map(async ([path, file]) => ({
        path,
        blob: await openAsBlob(file),
      })),
    );
    if (files.length !== 1 || !files[0].path.endsWith(".pixelstep")) {
      return this.buildFiles(files, mainPath);
    }
    const runner = await this.createRunner();
    return { runner, program: await runner.loadBundle(files[0].blob) };
  }
}

function parseRunOptions(values: ProgramValues): Omit<RunOptions, "arguments"> {
  const [gridWidth, gridHeight] = parseNumberOption(
    "grid",
    values.grid ?? "32x24",
    /^(\d{1,5})[x×](\d{1,5})$/i,
    "32x24",
  );
  const [frameLimit] = parseNumberOption("frames", values.frames, /^([1-9]\d{0,3})$/, "2");
  const limitText = values["max-statements"];
  const [limit] = parseNumberOption("max-statements", limitText, /^([1-9]\d*)$/, "2000000000");
  if (limit > 4e9) throw new Error(`--max-statements is ${limit}; the limit is 4000000000.`);
  return { gridWidth, gridHeight, frameLimit, statementLimit: limit, imageName: values.image };
}

/** Builds and runs the program at `paths`. `runner.session` answers questions about the run. */
export async function runProgram(
  paths: string[],
  programArgs: string[] | undefined,
  values: ProgramValues,
): Promise<{ runner: Runner; program: ProgramInfo; trace: TraceSummary }> {
  const options = parseRunOptions(values);
  const { runner, program } = await new Toolchain().openProgram(paths, values.main);
  const storedGrid = new URLSearchParams(program.state).get("grid") ?? undefined;
  const { gridWidth, gridHeight } = values.grid ? options : parseRunOptions({ grid: storedGrid });
  const args = programArgs ?? program.arguments;
  const trace = runner.run({ ...options, gridWidth, gridHeight, arguments: args });
  if (values.image && !trace.imageNames.includes(values.image)) {
    throw new Error(
      `The program made no image ${values.image}. It made: ${trace.imageNames.join(", ")}`,
    );
  }
  return { runner, program, trace };
}

/** The message of a run that was cut short, with its line; undefined if it ended normally. */
export function describeEnd({ end }: TraceSummary): string | undefined {
  if (!end.message) return undefined;
  return end.file ? `${end.file}:${end.line}: ${end.message}` : end.message;
}
