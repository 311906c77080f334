// `pixelstep trace` and `pixelstep bundle`.
import { extname } from "node:path";
import { parseArgs } from "node:util";
import { formatSize } from "../toolchain/compression.js";
import type { PixelHistory, TraceSummary, Value } from "../toolchain/debugger-module.js";
import { booleanOption, parseNumberOption, stringOption } from "./options.js";
import { describeEnd, programOptions, runProgram, splitArguments } from "./program.js";
import { writeFileAtomically } from "./render.js";

const maxListedWriteCount = 10_000;
const outputOption = { ...stringOption, short: "o" } as const;

function convertToJson(value: Value): unknown {
  switch (value.kind) {
    case "integer":
    case "enumeration":
      return value.number;
    case "floating":
      // The text has the digits of the variable's own precision. JSON has no NaN or infinity.
      return Number.isFinite(value.number) ? Number(value.text) : value.text;
    case "boolean":
      return value.number !== 0;
    case "string":
      return value.text.slice(1, -1);
    case "array":
      return value.children.map(convertToJson);
    case "structure":
      return convertAllToJson(value.children);
    case "pointer":
      if (value.number === 0) return null;
      if (value.children.length === 0) return value.text;
      return convertToJson({
        ...value,
        kind: value.children[0].name === "[0]" ? "array" : "structure",
      });
    default:
      return value.text;
  }
}

function convertAllToJson(values: Value[]): object {
  return Object.fromEntries(values.map((value) => [value.name, convertToJson(value)]));
}

function formatColor(color: number): string {
  return `#${color.toString(16).toUpperCase().padStart(6, "0")}`;
}

function formatJson(trace: TraceSummary, history: PixelHistory | undefined): string {
  const { width, height, statementCount, writeCount, end } = trace;
  const writes = (history?.entries ?? []).map(({ step, color, stop }) => ({
    step,
    statement: stop.statement,
    color: formatColor(color),
    stack: stop.frames.map((frame) => ({ ...frame, variables: convertAllToJson(frame.variables) })),
  }));
  const { kind, message, file, line } = end;
  const report = {
    ...{ width, height, exitCode: message ? null : end.exitCode, statementCount, writeCount },
    ...{ image: trace.imageName, end: message ? { kind, message, file, line } : { kind } },
    ...{ standardOutput: trace.standardOutput, standardError: trace.standardError },
    ...{ notes: trace.notes, writes },
  };
  return JSON.stringify(report, null, 2);
}

function formatHistory({ writeCount, entries }: PixelHistory, pixel: string): string {
  const omitted = writeCount > entries.length ? `, of which the last ${entries.length} follow` : "";
  const lines = [`Pixel ${pixel} has ${writeCount} write${writeCount === 1 ? "" : "s"}${omitted}.`];
  for (const { step, color, stop } of entries) {
    lines.push("", `Step ${step}: ${formatColor(color)}`);
    for (const frame of stop.frames) {
      lines.push(`  ${frame.function} at ${frame.file}:${frame.line}`);
      lines.push(...frame.variables.map(({ name, text }) => `    ${name} = ${text}`));
    }
  }
  return lines.join("\n");
}

function printRun(trace: TraceSummary): void {
  const endLine = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  process.stdout.write(endLine(trace.standardOutput));
  process.stderr.write(endLine(trace.standardError));
  const statements = `${trace.statementCount.toLocaleString("en")} statements`;
  const image = `${trace.imageName}: ${trace.width}x${trace.height}`;
  const writes = `${trace.writeCount.toLocaleString("en")} pixel writes`;
  const exit = trace.end.kind === "exited" ? `, exit code ${trace.end.exitCode}` : "";
  console.log(`${trace.width > 0 ? `${image}, ${writes}, ` : ""}${statements}${exit}`);
}

function printNotes(trace: TraceSummary): void {
  for (const note of trace.notes) console.error(`pixelstep: note: ${note}`);
}

export async function runTraceCommand(allArgs: string[]): Promise<void> {
  const [args, programArgs] = splitArguments(allArgs);
  const options = {
    ...programOptions,
    pixel: stringOption,
    json: booleanOption,
    output: outputOption,
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [x, y] = parseNumberOption("pixel", values.pixel, /^(\d+),(\d+)$/, "10,20");
  const format = extname(values.output ?? "image.png")
    .slice(1)
    .toLowerCase();
  if (format !== "png" && format !== "bmp") {
    throw new Error(`The image must end in .png or .bmp, not "${values.output}".`);
  }
  const { runner, trace } = await runProgram(positionals, programArgs, values);
  const { width, height } = trace;
  const isInside = x < width && y < height;
  const history = isInside
    ? runner.session.getPixelHistory(y * width + x, maxListedWriteCount)
    : undefined;
  if (values.pixel && width > 0 && !isInside) {
    throw new Error(`--pixel ${x},${y} is outside the image, which is ${width}x${height}.`);
  }
  if (values.json) {
    console.log(formatJson(trace, history));
  } else {
    printRun(trace);
    if (history) console.log(formatHistory(history, `${x},${y}`));
  }
  printNotes(trace);
  if (values.output && width > 0) {
    writeFileAtomically(values.output, runner.session.encodeImage(0, format));
  }
  const problem = describeEnd(trace);
  if (problem) throw new Error(problem);
  if (width === 0 && (values.pixel ?? values.output)) throw new Error("The program made no image.");
}

export async function runBundleCommand(allArgs: string[]): Promise<void> {
  const [args, programArgs] = splitArguments(allArgs);
  const options = { main: stringOption, grid: stringOption, output: outputOption };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!values.output?.endsWith(".pixelstep")) {
    throw new Error("bundle needs a file to write that ends in .pixelstep: -o demo.pixelstep");
  }
  const { runner, program, trace } = await runProgram(positionals, programArgs, values);
  printNotes(trace);
  const problem = describeEnd(trace);
  // A crash can be what the author wants to show; a run that passes a limit cannot be stepped well.
  if (problem && trace.end.kind.endsWith("-limit")) throw new Error(problem);
  if (problem) console.error(`pixelstep: note: ${problem}`);
  const state = values.grid ? `grid=${values.grid.toLowerCase().replace("×", "x")}` : program.state;
  const { blob, paths } = await runner.createBundle(state);
  writeFileAtomically(values.output, await blob.bytes());
  console.log(`Wrote ${values.output} (${formatSize(blob.size)}). Its readers get these files:`);
  for (const path of paths) console.log(`  ${path}`);
}
