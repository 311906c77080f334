// Bundles and the `code` of links are stored formats: those of version 1 must always open.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, gunzipSync, gzipSync } from "node:zlib";
import { root } from "../../tools/shell.mjs";
import { decodeCode, encodeCode } from "../../web/toolchain/code-link.ts";
import { getImage, getProgramPath, getTexts, getWrites, toolchain } from "./debugger-fixtures.mjs";
import { expect, test } from "./fixtures.mjs";

/** Made by `pixelstep bundle tests/programs/scene_c -- 30`. Never replace it. */
const storedBundle = readFileSync(getProgramPath("version-1.pixelstep"));
const storedCode =
  "1.i45Wyk3MzNNLVtJRUs7MS84pTUlViFE6vFIvI0YpJi8zr0QBJK9Rlp-ZoqlQrVCUWlJalKdgYK1QG5OnFKsTDVaqpKOkr69go1-cXJRZUGKnFBsLAA";
const storedSources = [
  { path: "main.c", text: '#include "é.h"\nint main(void) { return 0; }\n' },
  { path: "é.h", text: "// </script>" },
];

async function openBundle(bytes) {
  const runner = await toolchain.createRunner();
  return { runner, program: await runner.loadBundle(new Blob([bytes])) };
}

test("a bundle of version 1 opens, runs and steps", async () => {
  const { runner, program } = await openBundle(storedBundle);
  expect(program).toMatchObject({
    mainPath: "main.c",
    arguments: ["30"],
    dataPaths: ["triangles.txt"],
  });
  expect(program.sources.map(({ path }) => path)).toEqual(["main.c", "raster.c", "raster.h"]);
  const trace = runner.run({ arguments: program.arguments });
  expect(trace).toMatchObject({ width: 50, height: 40, standardOutput: "2 triangles\n" });
  const { color, stop } = getWrites({ session: runner.session, trace }, 2, 5).at(-1);
  expect([color, stop.frames[1].function, stop.frames[1].line]).toEqual([
    0xffffff,
    "draw_line",
    28,
  ]);
  expect(getTexts(stop.frames[1])).toMatchObject({ dx: "28", dy: "22", err: "6" });
  expect(runner.session.findUndefinedBehavior()).toEqual([]);
});

test("a damaged, foreign or newer bundle is refused with the cause", async () => {
  const plain = gunzipSync(storedBundle);
  const newer = Buffer.from(plain).fill(2, 9, 10);
  const cases = [
    [storedBundle.subarray(0, 1000), "truncated"],
    [Buffer.from("hello"), "cannot be read as a Pixelstep bundle"],
    [gzipSync("a file of another kind"), "is not a Pixelstep bundle"],
    [gzipSync(plain.subarray(0, -5)), "truncated or damaged"],
    [gzipSync(newer), "version 2, and this Pixelstep reads version 1"],
  ];
  for (const [bytes, message] of cases) await expect(openBundle(bytes)).rejects.toThrow(message);
});

test("a bundle whose program imports anything else does not run", async () => {
  const plain = gunzipSync(storedBundle);
  plain.write("globalXYZ", plain.indexOf("\x09pixelstep\x04call") + 1);
  const { runner } = await openBundle(gzipSync(plain));
  expect(() => runner.run({ arguments: [] })).toThrow(/cannot be loaded.*globalXYZ/);
});

test("the code of a link of version 1 decodes, and new code survives a round trip", async () => {
  expect(await decodeCode(storedCode)).toEqual(storedSources);
  expect(await decodeCode(await encodeCode(storedSources))).toEqual(storedSources);
});

test("code that is damaged, newer or too large is refused with the cause", async () => {
  const encode = (text) => `1.${deflateRawSync(text).toString("base64url")}`;
  await expect(decodeCode(storedCode.slice(0, -9))).rejects.toThrow("truncated or damaged");
  await expect(decodeCode("2.abc")).rejects.toThrow("version 2");
  await expect(decodeCode(encode('[["a.c", 3]]'))).rejects.toThrow("not a list of source files");
  await expect(decodeCode(encode(" ".repeat(30 * 2 ** 20)))).rejects.toThrow("damaged");
  const text = storedBundle.toString("base64") + gzipSync(storedBundle).reverse().toString("hex");
  await expect(encodeCode([{ path: "a.c", text }])).rejects.toThrow(/a link holds 32 KB.*bundle/);
});

const exampleInputs = {
  rectangle: ["from", "to"],
  bresenham: ["from", "to"],
  triangle: ["a", "b", "c"],
  zbuffer: ["a", "b", "c", "depth", "d", "e", "f"],
  sphere: ["radius", "distance", "light"],
};

for (const [name, inputs] of Object.entries(exampleInputs)) {
  test(`the example ${name} is built with the site, and draws without undefined behavior`, async () => {
    const { runner } = await openBundle(
      readFileSync(join(root, `dist/examples/${name}.pixelstep`)),
    );
    const trace = runner.run({ arguments: [], gridWidth: 32, gridHeight: 24 });
    expect(trace.inputs.map((input) => input.name)).toEqual(expect.arrayContaining(inputs));
    expect(trace).toMatchObject({ width: 32, height: 24, end: { kind: "exited", exitCode: 0 } });
    expect(new Set(getImage(runner.session).flat()).size).toBeGreaterThan(1);
    expect(runner.session.findUndefinedBehavior()).toEqual([]);
  });
}
