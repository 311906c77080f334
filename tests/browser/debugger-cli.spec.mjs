// `pixelstep trace`, `bundle`, `debug` and `site --compiler`.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import { buildTimeout, getProgramPath, readBmp } from "./debugger-fixtures.mjs";
import { expect, test } from "./fixtures.mjs";

test.describe.configure({ timeout: buildTimeout });

const cliPath = join(root, "dist/cli.js");
const scenePath = getProgramPath("scene_c");

function runCli(...args) {
  const options = { cwd: test.info().outputPath(), encoding: "utf8" };
  return spawnSync(process.execPath, [cliPath, ...args], options);
}

test("trace prints a pixel's writes as JSON, and saves the image", () => {
  const args = ["--pixel", "20,14", "--json", "-o", "image.bmp", "--", "45", "--help"];
  const { status, stdout } = runCli("trace", scenePath, ...args);
  expect(status).toBe(0);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ width: 50, height: 40, exitCode: 0 });
  expect(report.writes.map(({ color }) => color)).toEqual(["#141E28", "#2BC4B2", "#FFFFFF"]);
  expect(report.writes[1].stack).toMatchObject([
    { function: "put_pixel", file: "raster.c", line: 10, variables: { color: { red: 43 } } },
    { function: "draw_triangle", variables: { x: 20, vertices: [{ z: 0.2 }, { x: 47 }, {}] } },
    { function: "main", file: "main.c", variables: { index: 0, argc: 3 } },
  ]);
  expect(readBmp(fs.readFileSync(test.info().outputPath("image.bmp")))[14][20]).toBe(0xffffff);
  expect(fs.existsSync(test.info().outputPath("scene.bmp"))).toBe(false);
});

test("trace exits 2 for a program that does not build or that passes a limit", () => {
  fs.writeFileSync(test.info().outputPath("bad.c"), "int main(void) {\n  return x;\n}");
  const bundlePath = getProgramPath("version-1.pixelstep");
  const cases = [
    [["bad.c"], "bad.c:2:10: error: use of undeclared identifier 'x'"],
    [["missing.c"], "There is no file or directory missing.c"],
    [[bundlePath, "--max-statements", "500"], "Stopped after 500 statements"],
    [[bundlePath, "--pixel", "50,0"], "outside the image, which is 50x40"],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = runCli("trace", ...args);
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  }
});

test("bundle holds the sources and the data that the run read, and says which", () => {
  const { status, stdout } = runCli("bundle", scenePath, "-o", "scene.pixelstep", "--", "30");
  expect(status).toBe(0);
  const listedPaths = stdout.trim().split("\n").slice(1);
  expect(listedPaths.join("").trim().split(/ +/)).toEqual([
    "main.c",
    "raster.c",
    "raster.h",
    "triangles.txt",
  ]);
  const { writes } = JSON.parse(
    runCli("trace", "scene.pixelstep", "--json", "--pixel", "2,5").stdout,
  );
  expect(writes.at(-1).stack[1].variables.x1).toBe(30);
});

test("site --compiler adds the compiler, in files under 25 MB", () => {
  expect(runCli("site", "plain").status).toBe(0);
  expect(fs.readdirSync(test.info().outputPath("plain"))).not.toContain("compiler");
  expect(runCli("site", "full", "--compiler").status).toBe(0);
  const directory = test.info().outputPath("full/compiler");
  const { clang, sysroot } = JSON.parse(fs.readFileSync(join(directory, "manifest.json"), "utf8"));
  expect(clang.length).toBeGreaterThan(1);
  for (const { name, size } of [...clang, ...sysroot]) {
    expect(fs.lstatSync(join(directory, name)).size).toBe(size);
    expect(size).toBeLessThan(25e6);
  }
});

test("debug serves only the named files, only to its own page, and announces a save", async () => {
  const directory = test.info().outputPath();
  for (const name of ["main.c", "other.txt"]) fs.writeFileSync(join(directory, name), name);
  const args = [cliPath, "debug", "main.c", "--port", "0", "--", "a b"];
  const server = spawn(process.execPath, args, { cwd: directory });
  try {
    const url = new URL(String(await once(server.stdout, "data")).match(/http:\S+/)[0]);
    expect(url.hostname).toBe("127.0.0.1");
    expect(new URLSearchParams(url.hash.slice(1)).get("args")).toBe('"a b"');
    const request = async (path, headers) =>
      (await once(get(new URL(path, url), { headers }), "response"))[0];

    const file = await request("/project/file?path=main.c");
    expect(String(await once(file, "data"))).toBe("main.c");
    expect(file.headers["access-control-allow-origin"]).toBeUndefined();
    expect((await request("/project/file?path=other.txt")).statusCode).toBe(404);
    for (const headers of [{ origin: "http://example.test" }, { host: "example.test" }]) {
      expect((await request("/project/file?path=main.c", headers)).statusCode).toBe(403);
    }
    expect((await request("/compiler/manifest.json")).statusCode).toBe(200);

    const events = await request("/project/events");
    const readListing = async () => JSON.parse(String(await once(events, "data")).slice(6));
    const before = await readListing();
    fs.writeFileSync(join(directory, "main.c"), "int main(void) {}");
    const after = await readListing();
    expect(after.files.map(({ path }) => path)).toEqual(["main.c"]);
    expect(after.files[0].version).not.toBe(before.files[0].version);
  } finally {
    server.kill();
  }
});
