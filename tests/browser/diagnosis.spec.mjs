// Tests the diagnosis and `pixelstep compare` on images from the programs in tests/learners.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import { diagnose, findMisdiagnoses } from "../learners/accuracy.mjs";
import { createCase, createRandom, subjects } from "../learners/cases.mjs";
import { createCanvas, encodeImage, encoders } from "../learners/images.mjs";
import { correctLineMethods, drawLine } from "../learners/lines.mjs";
import { drawShapes, getShapesState } from "../learners/shapes.mjs";
import { expect, test } from "./fixtures.mjs";

const defaultProgram = {
  line: "bresenham",
  fill: "edges",
  sample: "center",
  edges: "top-left",
  mistakes: {},
};
const colors = [0xff8000, 0x30c060, 0x4060ff, 0xf0f040];

function createShapesCase(shapes, programOverrides = {}) {
  const scene = { width: 50, height: 40, background: 0, colors, ...shapes };
  const program = { ...defaultProgram, ...programOverrides };
  return { image: drawShapes(scene, program), state: getShapesState(scene, program) };
}

for (const [subject, caseCount] of [
  ["shapes", 120],
  ["models", 40],
]) {
  test(`correct images of ${subject} give no false positive`, async () => {
    expect(await findMisdiagnoses(`${subject}, right`, 1, caseCount)).toEqual([]);
  });

  test(`noise is not diagnosed as ${subject}`, async () => {
    expect(await findMisdiagnoses(`${subject}, noise`, 1, caseCount / 4)).toEqual([]);
  });

  test(`the true causes rank first for 95% of incorrect images of ${subject}`, async () => {
    test.slow();
    const misdiagnoses = [
      ...(await findMisdiagnoses(`${subject}, one fault`, 1, caseCount)),
      ...(await findMisdiagnoses(`${subject}, two faults`, 1, caseCount / 2)),
    ];
    expect(misdiagnoses.length, misdiagnoses.join("\n")).toBeLessThanOrEqual(
      0.05 * 1.5 * caseCount,
    );
  });

  test(`every mistake of ${subject} can be diagnosed`, async () => {
    test.slow();
    for (const name of Object.keys(subjects[subject].mistakes)) {
      const causes = [];
      for (let seed = 1; seed <= 6 && !causes.includes(name); seed++) {
        const testCase = createCase(subjects[subject], createRandom(seed), [name]);
        if (!testCase) continue;
        const { cause, alike: equivalentCauses = "" } = await diagnose(testCase);
        causes.push(cause, ...equivalentCauses.split(", "));
      }
      expect(causes).toContain(name);
    }
  });
}

test("unlit faces, gaps between parts and seams of interpolated colors are not mistakes", async () => {
  for (const seed of [5073, 6018, 6054, 6376, 20002])
    expect(await findMisdiagnoses("models, right", seed, 1)).toEqual([]);
  expect(await findMisdiagnoses("shapes, right", 6059, 1)).toEqual([]);
});

test("sparse noise is not diagnosed as a blank image", async () => {
  expect(await findMisdiagnoses("shapes, noise", 10057, 1)).toEqual([]);
});

test("an alternative convention is accepted and reported", async () => {
  const triangles = [
    [
      [5, 5],
      [45, 5],
      [5, 35],
    ],
  ];
  const lines = [[30, 30, 44, 37]];
  for (const [programOverrides, conventions] of [
    [{}, "ours"],
    [{ sample: "corner" }, "sample=corner"],
    [{ sample: "corner", edges: "inclusive" }, "sample=corner&edges=inclusive"],
    [{ sample: "corner", edges: "bottom-right" }, "sample=corner&bottom-right-rule"],
    [{ line: "inclusive" }, "ties=inclusive"],
  ]) {
    expect(await diagnose(createShapesCase({ triangles, lines }, programOverrides))).toMatchObject({
      right: true,
      conventions,
    });
  }
});

test("tinyrenderer's first image is accepted with any line tie-breaking rule", async () => {
  const [a, b, c] = [
    [7, 3],
    [12, 37],
    [62, 53],
  ];
  const lines = [
    [...a, ...b],
    [...c, ...b],
    [...c, ...a],
    [...a, ...c],
  ];
  const state = { lines: lines.join(";"), origin: "bottom-left" };
  for (const line of Object.keys(correctLineMethods)) {
    const image = createCanvas(64, 64, 0);
    for (const [i, endpoints] of lines.entries())
      drawLine(endpoints, (x, y) => image.setPixel(x, y, colors[i]), { ...defaultProgram, line });
    for (const vertex of [a, b, c]) image.setPixel(...vertex, 0xffffff);
    expect(await diagnose({ state, image: encodeImage(image, { yUp: true }) }), line).toMatchObject(
      {
        right: true,
      },
    );
  }
});

test("an incorrect line is detected on a rectangle that fills the image", async () => {
  const shapes = { rects: [[0, 0, 50, 40]], lines: [[20, 3, 10, 36]] };
  expect(await diagnose(createShapesCase(shapes))).toMatchObject({ right: true });
  const mistakes = { "x-always": subjects.shapes.mistakes["x-always"][0] };
  expect(await diagnose(createShapesCase(shapes, { mistakes }))).toMatchObject({
    right: false,
    cause: "x-always",
  });
});

test("an image of a different scene is reported as unexplained", async () => {
  const causes = [];
  for (let seed = 1; seed <= 30; seed++) {
    const [stateCase, imageCase] = [seed, -seed].map((n) =>
      createCase(subjects.shapes, createRandom(n), [], 64),
    );
    causes.push((await diagnose({ state: stateCase.state, image: imageCase.image })).cause);
  }
  expect(new Set(causes)).toEqual(new Set(["unexplained"]));
});

test("the endpoints of a single line are proposed", async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const { int, pick } = createRandom(seed);
    const line = [int(0, 20), int(0, 39), int(21, 49), int(0, 39)];
    const { image } = createShapesCase(
      { lines: [line] },
      { line: pick(Object.keys(correctLineMethods)) },
    );
    expect((await diagnose({ image, state: {} })).proposal, `seed ${seed}`).toBe(`lines=${line}`);
  }
});

test("the proposed vertices of a single triangle reproduce the image", async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const { int, chance } = createRandom(seed);
    const vertices = [
      [int(0, 15), int(0, 12)],
      [int(34, 49), int(0, 20)],
      [int(5, 40), int(30, 39)],
    ];
    const { image } = createShapesCase(
      { triangles: [vertices] },
      chance(0.5) && { sample: "corner", edges: "inclusive" },
    );
    const { proposal } = await diagnose({ image, state: {} });
    const state = Object.fromEntries(new URLSearchParams(proposal));
    expect(
      await diagnose({ image, state }),
      `seed ${seed}: ${vertices}, ${proposal}`,
    ).toMatchObject({ differing: 0 });
    const coordinates = state.triangles.split(",").map(Number);
    for (const [x, y] of vertices) {
      const distances = [0, 2, 4].map((i) =>
        Math.hypot(coordinates[i] - x, coordinates[i + 1] - y),
      );
      expect(Math.min(...distances)).toBeLessThan(1.5);
    }
  }
});

test.describe("pixelstep compare", () => {
  function runCompare(files, ...args) {
    const cwd = test.info().outputPath();
    mkdirSync(cwd, { recursive: true });
    for (const { name, bytes } of files) writeFileSync(join(cwd, name), bytes);
    const cliPath = join(root, "dist/cli.js");
    return spawnSync(process.execPath, [cliPath, "compare", ...args], { cwd, encoding: "utf8" });
  }
  const runCase = ({ image, state, model = [] }) =>
    runCompare(
      [image, ...model],
      image.name,
      String(new URLSearchParams(state)),
      ...model.slice(0, 1).map(({ name }) => name),
    );
  const shapes = { lines: [[10, 3, 20, 36]], rects: [[25, 4, 9, 7]] };

  for (const file of Object.keys(encoders)) {
    test(`exits 0 for a correct ${file}, and 1 for a vertically flipped one`, () => {
      expect(runCase(createShapesCase(shapes, { file }))).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/^Right\./),
        stderr: "",
      });
      expect(
        runCase(createShapesCase(shapes, { file, mistakes: { "upside-down": true } })),
      ).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(/^Different\..*upside down.*origin=bottom-left/),
      });
    });
  }

  test("reads a BMP file without row padding and reports the missing padding", () => {
    expect(
      runCase(createShapesCase(shapes, { mistakes: { "no-padding": "bottom first" } })),
    ).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("BMP row padding ignored"),
    });
  });

  test("accepts a model and resolves its material and texture", () => {
    expect(runCase(createCase(subjects.models, createRandom(1), []))).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(runCase(createCase(subjects.models, createRandom(1), ["v-upside-down"]))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Texture upside down"),
    });
  });

  test("exits 1 for an image of a different size", () => {
    const { image, state } = createShapesCase(shapes);
    expect(runCase({ image, state: { ...state, grid: "40x50" } })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("50×40, but the grid is 40×50"),
    });
  });

  test("exits 2 for invalid input and reports the cause", () => {
    const { image } = createShapesCase({ lines: shapes.lines });
    const files = [
      image,
      { name: "cut.png", bytes: image.bytes.subarray(0, 60) },
      { name: "notes.txt", bytes: "Not a picture." },
    ];
    const line = "lines=10,3,20,36";
    for (const [args, expectedMessage] of [
      [["out.png"], /a state/],
      [["absent.png", line], /absent\.png/],
      [["cut.png", line], /cut\.png/],
      [["notes.txt", line], /notes\.txt.*not a PNG/],
      [["out.png", "lines=1,2,3"], /"lines" must be/],
      [["out.png", "lesson=line"], /compare lesson/],
      [["out.png", "model=file"], /model file/],
      [["out.png", "model=file", "absent.obj"], /absent\.obj/],
      [["out.png", ""], /nothing to compare.*lines=10,3,20,36/],
    ]) {
      expect(runCompare(files, ...args), args.join(" ")).toMatchObject({
        status: 2,
        stdout: "",
        stderr: expect.stringMatching(expectedMessage),
      });
    }
  });
});
