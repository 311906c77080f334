// Project discovery, diagnostics, caching and limits.
import { readProject } from "../../web/toolchain/project.ts";
import { buildTimeout, runSources, toolchain, toProjectFiles } from "./debugger-fixtures.mjs";
import { expect, test } from "./fixtures.mjs";

test.describe.configure({ timeout: buildTimeout });

async function build(texts, mainPath) {
  const builder = await toolchain.createBuilder();
  return builder.build(await readProject(toProjectFiles(texts)), mainPath);
}

const getErrors = async (texts) =>
  (await build(texts)).diagnostics.filter(({ severity }) => severity === "error");

test("a project builds without its build script, and its build products are ignored", async () => {
  const { trace } = await runSources({
    "src/main.c":
      '#include "Math\\Util.h"\n#include <two.h>\n#include "three.c"\nint main(void) { return one() + two + three(); }',
    "src/three.c": "int three(void) { return 300; }",
    "src/util.c": '#include "math/util.h"\ntypedef int bool;\nint one(void) { return (bool)1; }',
    "src/abandoned.c": "this does not compile",
    "include/math/util.h": "#pragma once\nint one(void);",
    "include/two.h": "enum { two = 20 };",
    "build/generated.c": "int main(void) { return 9; }",
    "build/CMakeFiles/CMakeCCompilerId.c": "int main(void) { return 9; }",
    "main.o": "\0",
  });
  expect(trace.end).toMatchObject({ kind: "exited", exitCode: 321 });
});

test("with several mains, the caller chooses, and gets that program's own files", async () => {
  const texts = {
    "a/main.c": "int get(void);\nint main(void) { return get(); }",
    "a/get.c": "// int main() {}\nint get(void) { return 1; }",
    "b/main.c": "int get(void);\nint\nmain(void)\n{ return get(); }",
    "b/get.c": "int get(void) { return 2; }",
  };
  expect(await build(texts)).toMatchObject({
    status: "ambiguous",
    mainPaths: ["a/main.c", "b/main.c"],
  });
  const { runner, program } = await toolchain.buildFiles(toProjectFiles(texts), "b/main.c");
  expect(program.sources.map(({ path }) => path)).toEqual(["b/get.c", "b/main.c"]);
  expect(runner.run({ arguments: [] }).end.exitCode).toBe(2);
});

test("errors have their lines, and what is missing is named with what to do", async () => {
  const main = "\nint main(void) {\n  return f();\n}";
  const cases = [
    [`int f(void) { return x; }${main}`, 1, "undeclared identifier 'x'"],
    [`int f(void);${main}`, 3, "f is undefined"],
    [`#include <GLFW/glfw3.h>${main}`, 1, /GLFW\/glfw3.h was not found. OpenGL .* Write the image/],
    [`\n#include "stb_image.h"${main}`, 2, /stb_image.h was not found.* add its files/],
    [`#include <immintrin.h>${main}`, 1, "x86 intrinsics are not supported"],
    [`#include <setjmp.h>${main}`, 1, "setjmp and longjmp are not supported"],
    [
      `#include <SDL.h>\n#define f SDL_OpenAudio${main}`,
      4,
      /SDL_OpenAudio.* Pixelstep's SDL2 has only/,
    ],
  ];
  for (const [text, line, message] of cases) {
    const [error] = await getErrors({ "main.c": text });
    expect(error).toMatchObject({ file: "main.c", line });
    expect(error.message).toMatch(message);
  }
  expect((await getErrors({ "notes.txt": "" }))[0].message).toBe("There is no .c or .cpp file.");
});

test("an edit of a header rebuilds the files that include it", async () => {
  const texts = {
    "main.c": "int get(void);\nint main(void) { return get(); }",
    "get.c": '#include "value.h"\nint get(void) { return VALUE; }',
  };
  for (const value of [4, 5]) {
    const { trace } = await runSources({ ...texts, "value.h": `#define VALUE ${value}` });
    expect(trace.end.exitCode).toBe(value);
  }
});

test("what other compilers accept builds: void main, plain inline, and a variable in a header", async () => {
  const { trace } = await runSources(
    {
      "half.h": "int calls;\ninline int halve(int value) { calls++; return value / 2; }",
      "quarter.c": '#include "half.h"\nint quarter(int value) { return halve(halve(value)); }',
      "main.c": `#include <stdio.h>
#include "half.h"
int quarter(int);
void main(int count, char** values) { count = halve(quarter(24 * count)); printf("%d %d %s", count, calls, values[1]); }`,
    },
    { arguments: ["ok"] },
  );
  expect(trace.standardOutput).toBe("6 3 ok");
});

test("a constexpr variable can be initialized by <cmath>, as with GCC", async () => {
  const text = `#include <cmath>
constexpr double root = std::sqrt(16.0);
int main() {
  constexpr double sum = root + std::cos(0.0);
  return sum;
}`;
  expect((await runSources({ "main.cpp": text })).trace.end.exitCode).toBe(5);
});

test("threads run one after the other", async () => {
  const text = `#include <pthread.h>
int total;
void* add(void* amount) { total += (int)amount; return amount; }
int main(void) {
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], 0, add, (void*)(i + 3));
  void* result;
  pthread_join(threads[0], &result);
  return 10 * total + (int)result;
}`;
  expect((await runSources({ "main.c": text })).trace.end.exitCode).toBe(73);
});

test("a project past a limit is refused with the limit and the value found", async () => {
  const many = Array.from({ length: 501 }, (_, index) => ({
    path: `${index}.h`,
    blob: new Blob(),
  }));
  await expect(readProject(many)).rejects.toThrow("501 source files; the limit is 500");
  const readSized = (path, size) => readProject([{ path, blob: { size: size * 2 ** 20 } }]);
  await expect(readSized("a.c", 21)).rejects.toThrow("are 21 MB; the limit is 20 MB");
  await expect(readSized("a.obj", 501)).rejects.toThrow("are 501 MB; the limit is 500 MB");
});
