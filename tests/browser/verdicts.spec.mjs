// Tests the verdicts of Compare on the images in tests/learners/images, and its options for marking.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import { diagnose } from "../learners/accuracy.mjs";
import { expect, test } from "./fixtures.mjs";

const directory = join(root, "tests/learners/images");
const readFile = (name) => ({ name, bytes: readFileSync(join(directory, name)) });
const directCamera = "origin=bottom-left&sample=corner&edges=inclusive&projection=direct";

function diagnoseFiles(image, state, model = []) {
  return diagnose({
    image: readFile(image),
    state: Object.fromEntries(new URLSearchParams(state)),
    model: model.length > 0 ? model.map(readFile) : undefined,
  });
}

function runCommand(...args) {
  const options = { cwd: directory, encoding: "utf8" };
  return spawnSync(process.execPath, [join(root, "dist/cli.js"), ...args], options);
}

const cases = JSON.parse(readFileSync(join(directory, "cases.json"), "utf8"));
for (const { image, state, model, verdict, message = "" } of cases) {
  test(`${image} is ${verdict}`, async () => {
    const result = await diagnoseFiles(image, state, model);
    expect(result.verdict, result.narration).toBe(verdict);
    expect(result.narration).toContain(message);
    expect(result.narration).not.toContain(": .");
  });
}

test("a wireframe is detected without its shader", async () => {
  expect(await diagnoseFiles("reference-wire.png", directCamera, ["balls.obj"])).toMatchObject({
    verdict: "right",
    conventions: expect.stringContaining("shader=wireframe"),
  });
});

test("another viewport is a fault that is measured, unless it may be fitted", async () => {
  const state = `${directCamera}&eye=-1,0,2&shader=faces`;
  const diagnoseWith = (extra) => diagnoseFiles("lookat-camera.png", state + extra, ["balls.obj"]);
  expect(await diagnoseWith("")).toMatchObject({
    verdict: "different",
    narration: expect.stringMatching(/1[23]% smaller/),
  });
  expect(await diagnoseWith("&viewport=fit")).toMatchObject({ verdict: "right" });
});

test("a parameter overrides the course, in either order", async () => {
  for (const state of ["course=gambetta&origin=top-left", "origin=top-left&course=gambetta"]) {
    const result = await diagnoseFiles("centered-origin.png", `${state}&lines=-15,-8,19,9`);
    expect(result.verdict).toBe("different");
  }
});

test("a matrix gives the camera that it was computed from", async () => {
  const eye = [-1.0628, 0.42512, 2.1256];
  const distance = Math.hypot(...eye);
  const [x, y, z] = eye.map((value) => value / distance);
  const horizontal = Math.hypot(x, z);
  const focalLength = 1 / Math.tan(Math.PI / 8);
  const scaleRow = (row) => [...row.map((value) => (value * focalLength) / horizontal), 0];
  const wRow = [-x, -y, -z, distance];
  const matrix = [scaleRow([z, 0, -x]), scaleRow([-x * y, horizontal ** 2, -y * z]), wRow, wRow];
  const state = `origin=bottom-left&shader=flat&matrix=${matrix}`;
  expect(await diagnoseFiles("reference-camera.png", state, ["balls.obj"])).toMatchObject({
    verdict: "right",
  });
});

test("a textured image without its texture is unverified, and exits 3", () => {
  expect(runCommand("compare", "reference-texture.png", directCamera, "balls.obj")).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/^Unverified\..*texture, supply it/),
  });
});

test("--json reports the verdict, and --diff writes the difference", () => {
  const { image, state } = cases.find(({ image }) => image === "not-transposed-back.png");
  const diffPath = test.info().outputPath("diff.png");
  const { status, stdout } = runCommand("compare", image, state, "--json", "--diff", diffPath);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toEqual({
    verdict: "different",
    causes: ["not-transposed-back"],
    conventions: expect.any(Array),
    differingPixels: expect.any(Number),
    message: expect.stringMatching(/^Different\./),
  });
  // Bytes 16 to 23 of a PNG file are its width and height.
  expect(readFileSync(diffPath).subarray(16, 24)).toEqual(readFile(image).bytes.subarray(16, 24));
});

test("an invalid camera or depth list is bad input", () => {
  for (const [state, model, message] of [
    ["eye=0,0,0", ["balls.obj"], /"eye" must differ/],
    [`matrix=${Array(16).fill(0)}`, ["balls.obj"], /"matrix" is singular/],
    ["triangles=1,1,9,1,1,9&depths=1;2", [], /"depths" must have one value/],
  ]) {
    expect(runCommand("compare", "reference-flat.png", state, ...model)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  }
});

for (const lesson of ["model", "rays&view=scene"]) {
  test(`eye, look-at and fov give the camera of lesson=${lesson}`, () => {
    const render = (camera) => {
      const path = test.info().outputPath("view.bmp");
      const state = `lesson=${lesson}&grid=64x64&step=end&${camera}`;
      expect(runCommand("render", state, "balls.obj", "--raw", "-o", path).status).toBe(0);
      return readFileSync(path);
    };
    const front = render("eye=0,0,3&fov=40.5");
    expect(render("eye=0,0,3&fov=40.5&orbit=90,0").equals(front)).toBe(true);
    for (const change of ["eye=3,0,0", "look-at=0.5,0,0", "view-up=1,0,0", "viewport=0,0,32,32"])
      expect(render(`eye=0,0,3&fov=40.5&${change}`).equals(front), change).toBe(false);
  });
}
