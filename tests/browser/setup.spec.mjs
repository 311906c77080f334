// Tests how the set-up scripts find their tools, and refuse a system that they do not support.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { root } from "../../tools/shell.mjs";

const runNode = (args, env) =>
  spawnSync(process.execPath, args, { cwd: root, env, encoding: "utf8" });

test("micromamba is found through MAMBA_EXE", () => {
  const directory = test.info().outputPath();
  mkdirSync(directory, { recursive: true });
  const MAMBA_EXE = join(directory, "micromamba");
  writeFileSync(MAMBA_EXE, '#!/bin/sh\necho "$@" > "$0.log"\n', { mode: 0o755 });
  const script = 'await (await import("./tools/setup.mjs")).installCondaPackages("a", ["ninja"])';
  const env = { PATH: "", MAMBA_EXE, XDG_CACHE_HOME: directory };
  expect(runNode(["--input-type=module", "-e", script], env)).toMatchObject({ status: 0 });
  expect(readFileSync(`${MAMBA_EXE}.log`, "utf8")).toMatch(/^create .* ninja\n$/);
});

test("on Windows, each script says at once to use WSL", () => {
  const mockWindows =
    'data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})';
  for (const name of ["start", "build", "test", "lint"]) {
    expect(
      runNode(["--import", mockWindows, `tools/${name}.mjs`], { PATH: "" }),
      name,
    ).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("WSL"),
    });
  }
});
