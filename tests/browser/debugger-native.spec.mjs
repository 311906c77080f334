// The debugger against GCC and gdb, on the programs of tests/programs.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findExecutable } from "../../tools/shell.mjs";
import {
  buildNatively,
  buildTimeout,
  createRows,
  getImage,
  getProgramPath,
  readBmp,
  runTestProgram,
} from "./debugger-fixtures.mjs";
import { expect, test } from "./fixtures.mjs";

test.describe.configure({ timeout: buildTimeout });

const stopCount = 40;

/** Each reads the image of a native run, given its directory and its standard output. */
const imageReaders = {
  scene_c: (directory) => readBmp(readFileSync(join(directory, "scene.bmp"))),
  templates_cpp(directory) {
    const file = readFileSync(join(directory, "an_image_with_a_long_name.tga"));
    return createRows(file[12], file[14], (x, y) =>
      file.readUIntLE(18 + 3 * (y * file[12] + x), 3),
    );
  },
  ray_tracer(_directory, output) {
    const [width, height, , ...levels] = output.toString().split(/\s+/).slice(1).map(Number);
    const bytes = Buffer.from(levels);
    return createRows(width, height, (x, y) => bytes.readUIntBE(3 * (y * width + x), 3));
  },
};

function createRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** As tests/programs/dump_stops.py converts gdb's values. */
function convertValue(value) {
  if (value.kind === "array") return value.children.map(convertValue);
  if (value.kind === "structure") return convertVariables(value.children);
  if (value.type === "std::string") return JSON.parse(value.text);
  return ["pointer", "string", "invalid"].includes(value.kind) ? null : value.number;
}

function convertVariables(values) {
  return Object.fromEntries(values.map((value) => [value.name, convertValue(value)]));
}

/**
 * Chooses random stops, each as a line and how often it is reached after the previous stop. Loop
 * headers and closing braces are left out: compilers differ in how often they visit those.
 */
function chooseStops(name, { session, trace }) {
  const random = createRandom(14);
  const isPlainStatement = ({ isReturn, frames: [{ file, line }] }) => {
    const text = readFileSync(join(getProgramPath(name), file), "utf8").split("\n")[line - 1];
    return !isReturn && /^ +(?!for|while)\w.*;$/.test(text);
  };
  const stops = [];
  let statement = 0;
  for (let index = 0; index < stopCount; index++) {
    const start = Math.floor(((index + random() / 2) * trace.statementCount) / (stopCount + 1));
    let target = session.getStop({ statement: Math.max(start, statement + 1) });
    while (!isPlainStatement(target)) target = session.getStop({ ...target, motion: "into" });
    const { file, line } = target.frames[0];
    let hitCount = 0;
    for (; statement < target.statement; hitCount++) {
      ({ statement } = session.getStop({
        statement,
        motion: "resume",
        breakpoints: [{ file, line }],
      }));
    }
    expect(statement).toBe(target.statement);
    stops.push({ file, line, hitCount, frames: target.frames });
  }
  return stops;
}

const removeTemplateArguments = (name) => name.replace(/<.*>/, "");

for (const [name, readImage] of Object.entries(imageReaders)) {
  test(`${name} gives GCC's image, and gdb's lines, stacks and values at random stops`, async () => {
    test.skip(!["gcc", "g++", "gdb"].every(findExecutable), "needs GCC and gdb");
    const directory = test.info().outputPath();
    const executable = buildNatively(name, directory);
    const output = execFileSync(executable, { cwd: directory, stdio: "pipe" });
    const run = await runTestProgram(name);
    expect(run.trace.end.kind).toBe("exited");
    expect(getImage(run.session)).toEqual(readImage(directory, output));

    const stops = chooseStops(name, run);
    writeFileSync(join(directory, "stops.json"), JSON.stringify(stops));
    const gdbArguments = ["-batch", "-nx", "-x", getProgramPath("dump_stops.py"), executable];
    execFileSync("gdb", gdbArguments, { cwd: directory, stdio: "pipe" });
    const states = JSON.parse(readFileSync(join(directory, "states.json"), "utf8"));
    expect(new Set(stops.map(({ file, line }) => `${file}:${line}`)).size).toBeGreaterThan(5);
    for (const [index, { frames }] of stops.entries()) {
      const actual = frames.map((frame) => ({
        function: removeTemplateArguments(frame.function),
        line: frame.line,
        variables: convertVariables(frame.variables),
      }));
      const expected = states[index].map((frame) => ({
        ...frame,
        function: removeTemplateArguments(frame.function),
      }));
      expect(actual, `stop ${index}`).toEqual(expected);
    }
  });

  test(`${name}: stepping back returns exactly the earlier states`, async () => {
    const { session, trace } = await runTestProgram(name);
    const random = createRandom(15);
    const starts = [0, trace.statementCount - 80, ...[1, 2, 3].map(() => random() * 50_000)];
    for (const start of starts.map(Math.floor)) {
      const states = [session.getStop({ statement: start })];
      for (let count = 0; count < 60; count++) {
        states.push(session.getStop({ statement: states.at(-1).statement, motion: "into" }));
      }
      // The states on the way back come from a window that was recorded elsewhere.
      session.getStop({ statement: start > 1000 ? 0 : trace.statementCount - 1 });
      for (let index = states.length - 1; index > 0; index--) {
        const previous = session.getStop({ statement: states[index].statement, motion: "back" });
        expect(JSON.stringify(previous)).toBe(JSON.stringify(states[index - 1]));
      }
    }
  });
}
