// Motions, breakpoints, values, series and calls.
import { readFileSync } from "node:fs";
import {
  buildTimeout,
  findLine,
  getProgramPath,
  getTexts,
  getWrites,
  runSources,
  runTestProgram,
} from "./debugger-fixtures.mjs";
import { expect, test } from "./fixtures.mjs";

test.describe.configure({ timeout: buildTimeout });

const findSceneLine = (file, part) =>
  findLine(readFileSync(getProgramPath(`scene_c/${file}`), "utf8"), part);
const getPlace = ({ frames: [frame] }) => `${frame.function}:${frame.line}`;

test("over, into and out move by line, also across a call longer than the window", async () => {
  const { session } = await runTestProgram("scene_c");
  const move = (stop, motion) => session.getStop({ statement: stop.statement, motion });
  const line = findSceneLine("main.c", "draw_triangle(");
  const breakpoints = [{ file: "main.c", line }];
  const call = session.getStop({ statement: 0, motion: "resume", breakpoints });
  expect(getPlace(call)).toBe(`main:${line}`);

  const after = move(call, "over");
  expect(getPlace(after)).toBe(`main:${findSceneLine("main.c", "for (int index")}`);
  expect(after.statement - call.statement).toBeGreaterThan(50_000);
  expect(move(after, "back-over").statement).toBe(call.statement);

  const inside = move(call, "into");
  expect(getPlace(inside)).toBe(`draw_triangle:${findSceneLine("raster.c", "float area")}`);
  const returned = move(inside, "out");
  expect([getPlace(returned), returned.isReturn]).toEqual([`main:${line}`, true]);
  expect(move(move(returned, "back"), "back-out").statement).toBe(call.statement);
});

test("a conditional breakpoint is found in both directions", async () => {
  const { session, trace } = await runTestProgram("scene_c");
  const line = findSceneLine("raster.c", "if (weights[0] < 0");
  const condition = "x == 20 && y * 2 == 28 && vertices[0].z < 0.75f && shading >= FLAT";
  const breakpoints = [{ file: "raster.c", line, condition }];
  const move = (statement, motion) => session.getStop({ statement, motion, breakpoints });
  const first = move(0, "resume");
  const second = move(first.statement, "resume");
  expect(getTexts(first.frames[0])).toMatchObject({ x: "20", y: "14", shading: "FLAT" });
  expect(getTexts(second.frames[0])).toMatchObject({ x: "20", y: "14", shading: "STRIPED" });
  expect(move(second.statement, "resume")).toMatchObject({
    statement: trace.statementCount,
    frames: [],
  });
  expect(move(trace.statementCount, "reverse").statement).toBe(second.statement);
  expect(move(second.statement, "reverse").statement).toBe(first.statement);
  expect(move(first.statement, "reverse").statement).toBe(0);

  const getError = (text) =>
    session.getStop({
      statement: 0,
      motion: "resume",
      breakpoints: [{ file: "raster.c", line, condition: text }],
    }).error;
  expect(getError("x = 3")).toContain('syntax error at "= 3"');
  expect(getError("column == 3")).toContain("There is no variable column in scope");
});

test("a pixel's channel stores are one write, and the drawing function is named", async () => {
  const run = await runTestProgram("scene_c");
  const writes = getWrites(run, 20, 14);
  const getDrawer = ({ stop }) => stop.frames[stop.drawingFrameIndex].function;
  expect(writes.map(({ color }) => color)).toEqual([0x141e28, 0x2bc4b2, 0xffffff]);
  expect(writes.map(getDrawer)).toEqual(["clear_buffers", "draw_triangle", "draw_line"]);
  expect(writes[0].step).toBe(14 * 50 + 20 + 1);
});

test("a series has a variable's value at each write, and calls have arguments and writes", async () => {
  const { session, trace } = await runTestProgram("scene_c");
  const series = session.getSeries("x0 * 100 + y0");
  const [call] = session.listCalls("draw_line", 10);
  expect(getTexts({ variables: call.arguments })).toMatchObject({
    x0: "2",
    y0: "5",
    x1: "45",
    y1: "27",
  });
  expect([call.writeCount, call.firstWrite]).toEqual([43, trace.writeCount - 43]);
  expect(series.slice(0, call.firstWrite).every(Number.isNaN)).toBe(true);
  const columns = series.slice(call.firstWrite).map((value) => Math.floor(value / 100));
  expect(columns).toEqual(Array.from({ length: 43 }, (_, index) => 2 + index));

  const vertices = session.listCalls("draw_triangle", 10).map((item) => item.arguments[0]);
  expect(
    vertices.map(({ children }) => children.map((vertex) => vertex.children[0].number)),
  ).toEqual([
    [3, 47, 12],
    [25, 44, 6],
  ]);
});

test("values of C's types, with changes marked and pointers followed on request", async () => {
  const text = `#include <stdint.h>
#include <string.h>
struct Node { int value; struct Node* next; };
const int limit = -7;
int main(int argc, char** argv) {
  static int calls = 3;
  struct { int low : 3; unsigned high : 5; union { float real; uint32_t bits; }; } packed = {-2, 17, {1.5f}};
  int grid[argc + 1][3];
  memset(grid, 0, sizeof grid);
  struct Node last = {2, 0}, first = {1, &last};
  const char* name = "a \\"b\\"";
  uint64_t big = 18446744073709551615u;
  long double precise = -2.25L;
  int shadowed = 1;
  {
    int shadowed = 2;
    grid[1][2] = shadowed + calls + limit;
    return grid[1][2];
  }
}`;
  const { session, trace } = await runSources({ "main.c": text });
  expect(trace.end.exitCode).toBe(-2);
  const breakpoints = [{ file: "main.c", line: findLine(text, "return grid") }];
  const stop = session.getStop({
    statement: 0,
    motion: "resume",
    breakpoints,
    expanded: ["first.next"],
  });
  expect(getTexts(stop.frames[0])).toMatchObject({
    calls: "3",
    packed: "{low=-2, high=17, real=1.5, bits=1069547520}",
    grid: "{{0, 0, 0}, {0, 0, -2}}",
    name: '"a "b""',
    big: "18446744073709551615",
    precise: "-2.25",
    shadowed: "2",
  });
  const variables = stop.frames[0].variables;
  expect(variables.filter(({ isChanged }) => isChanged).map(({ name }) => name)).toEqual(["grid"]);
  const next = variables.find(({ name }) => name === "first").children[1];
  expect(getTexts({ variables: next.children })).toEqual({ value: "2", next: "null" });
  expect(getTexts({ variables: stop.globals })).toEqual({ limit: "-7" });
});

test("each iteration of a loop on one line is a statement with its own variables", async () => {
  const text = `#include <pixelstep.h>
int main(void) {
  PixelstepPoint end = get_point("end", 3, 1);
  for (int x = 0; x <= end.x; x++) set_pixel(x, end.y, get_slider("blue", 9, 0, 200));
}`;
  const run = await runSources({ "main.c": text }, { gridWidth: 8, gridHeight: 4 });
  expect(run.session.getSeries("x")).toEqual([0, 1, 2, 3]);
  const inputs = [
    { name: "end", x: 9, y: 2 },
    { name: "blue", x: 999, y: 0 },
  ];
  run.trace = run.runner.run({ arguments: [], gridWidth: 8, gridHeight: 4, inputs });
  expect(run.trace.writeCount).toBe(8);
  expect(getWrites(run, 7, 2).map(({ color }) => color)).toEqual([200]);
});
