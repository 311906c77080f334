// Runs that end early, and undefined behavior.
import { buildTimeout, findLine, getImage, getTexts, runSources } from "./debugger-fixtures.mjs";
import { expect, test } from "./fixtures.mjs";

test.describe.configure({ timeout: buildTimeout });

const cProgram = `#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define WIDTH 12
#define HEIGHT 10
int recurse(int depth) {
  return depth < 0 ? 0 : recurse(depth + 1) + 1; // recursion
}
int use_large_array(void) {
  char buffer[9 << 20]; buffer[0] = 1; return buffer[0]; // array
}
int main(int argc, char** argv) {
  unsigned* pixels = calloc(WIDTH * HEIGHT, 4);
  for (int x = 0; x < 5; x++) pixels[2 * WIDTH + x] = 0xFF8000;
  printf("drawn");
  int zero = argc - 2, *null = NULL;
  void (*callback)(void) = NULL;
  if (!strcmp(argv[1], "null")) return null[3]; // null
  if (!strcmp(argv[1], "library")) return strlen((char*)null); // library
  if (!strcmp(argv[1], "wild")) pixels[200000000] = 1; // wild
  if (!strcmp(argv[1], "division")) return 7 / zero; // division
  if (!strcmp(argv[1], "callback")) callback(); // callback
  if (!strcmp(argv[1], "assert")) assert(zero > 0); // assert
  if (!strcmp(argv[1], "abort")) abort(); // abort
  if (!strcmp(argv[1], "recursion")) return recurse(0);
  if (!strcmp(argv[1], "array")) return use_large_array();
  if (!strcmp(argv[1], "memory")) pixels = malloc(1500000000); // memory
  for (;;); // loop
}`;

const cppProgram = `#include <stdexcept>
#include <vector>
int main(int, char** argv) {
  std::vector<int> values(3);
  if (argv[1][0] == 't') throw std::runtime_error("no model"); // throw
  return values.at(5); // range
}`;

const faults = [
  ["null", "crash", "invalid memory access"],
  ["library", "crash", "invalid memory access"],
  ["wild", "crash", "invalid memory access"],
  ["division", "crash", "division by zero"],
  ["callback", "crash", "function pointer"],
  ["assert", "assertion", "Assertion failed: zero > 0"],
  ["abort", "crash", "abort()"],
  ["recursion", "stack-overflow", "Stack overflow"],
  ["array", "stack-overflow", "Stack overflow"],
  ["memory", "memory-limit", "limited to 1 GB"],
  ["loop", "statement-limit", "Stopped after"],
];

test("a fault stops at the user's line, with the output and the image so far", async () => {
  const { runner, session } = await runSources({ "main.c": cProgram }, { arguments: ["null"] });
  for (const [name, kind, message] of faults) {
    await test.step(name, () => {
      const trace = runner.run({ arguments: [name], statementLimit: 1_000_000 });
      const line = findLine(cProgram, `// ${name}`);
      expect(trace.end).toMatchObject({ kind, file: "main.c", line });
      expect(trace.end.message).toContain(message);
      expect(trace.standardOutput).toBe("drawn");
      expect([trace.width, trace.height, trace.writeCount]).toEqual([12, 10, 5]);
      expect(getImage(session)[2].slice(4, 6)).toEqual([0xff8000, 0]);
      const last = session.getStop({ statement: 0, motion: "resume" });
      expect(last.frames[0].line).toBe(line);
      const previous = session.getStop({ statement: last.statement, motion: "back" });
      expect(previous.statement).toBe(trace.statementCount - 2);
      if (previous.depth === 1) expect(getTexts(previous.frames[0]).zero).toBe("0");
    });
  }
});

test("a throw stops at the user's line, also from the standard library", async () => {
  const { runner, trace } = await runSources({ "main.cpp": cppProgram }, { arguments: ["throw"] });
  expect(trace.end).toMatchObject({ kind: "exception", line: findLine(cppProgram, "// throw") });
  expect(trace.end.message).toContain("std::runtime_error: no model");
  const { end } = runner.run({ arguments: ["range"] });
  expect(end).toMatchObject({ kind: "exception", line: findLine(cppProgram, "// range") });
  expect(end.message).toContain("std::out_of_range");
});

test("undefined behavior is listed by line, with its values, and acts as on x86-64", async () => {
  const text = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char**) {
  unsigned char* image = calloc(8 * 8, 3);
  int table[4] = {0}, big = 2000000000, *end = &table[argc + 3];
  float zero = argc - 1, level = 300;
  for (int i = 0; i < 2; i++) image[8 * 8 * 3 + i] = 0; // store
  int outside = table[argc + 3]; // index
  int sum = big + big; // overflow
  float ratio = zero / zero; // division
  int column = ratio; // conversion
  unsigned char byte = level; // byte
  fprintf(stderr, "%d %d %d", sum, column, byte);
  printf("P6 8 8 255\\n");
  fwrite(image, 3, 8 * 8, stdout);
}`;
  const { session, trace } = await runSources({ "main.c": text });
  expect(trace.standardError).toBe("-294967296 -2147483648 44");
  const expected = [
    ["store", "store-outside-framebuffer", "byte offset 192 of the framebuffer", 2],
    ["index", "index-out-of-bounds", "Index 4 is outside an array of 4 elements", 1],
    ["overflow", "signed-overflow", "2000000000 + 2000000000", 1],
    ["division", "division-by-zero", "NaN", 1],
    ["conversion", "float-conversion", "NaN is converted to a signed 32-bit", 1],
    ["byte", "float-conversion", "300 is converted to an unsigned 8-bit", 1],
  ];
  expect(session.findUndefinedBehavior()).toMatchObject(
    expected.map(([marker, kind, message, count]) => ({
      kind,
      count,
      line: findLine(text, `// ${marker}`),
      message: expect.stringContaining(message),
    })),
  );
});

test("a program sees only the given files, a fixed clock and no environment", async () => {
  const text = `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(int argc, char** argv) {
  for (int i = 1; i < argc; i++) {
    FILE* file = fopen(argv[i], "r");
    putchar(file ? fgetc(file) : '-');
  }
  printf(" %d %lld", getenv("PATH") != NULL, (long long)time(NULL));
}`;
  const realPath = import.meta.filename;
  const args = [
    "assets/é.txt",
    "../assets/é.txt",
    "C:\\\\Users\\\\me\\\\ASSETS\\\\é.txt",
    realPath,
  ];
  const { trace } = await runSources({ "main.c": text, "assets/é.txt": "x" }, { arguments: args });
  expect(trace.standardOutput).toBe("xxx- 0 1735689600");
  expect(trace.notes.join()).toContain("debugger-faults.spec.mjs: it is not among the given files");
});
