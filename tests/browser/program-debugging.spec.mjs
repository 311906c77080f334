// Compiling and debugging a user's program in the playground.
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import { getCenter, openPost } from "./fixtures.mjs";
import {
  createPlayground,
  expect,
  findLine,
  makeCanvasProgram,
  spansProgram,
  spansRows,
  test,
} from "./program-fixtures.mjs";

// One worker runs the whole file, and so starts one compiler.
test.describe.configure({ mode: "default", timeout: 120_000 });

const callLine = findLine(spansProgram, "put_pixel(x, y, red)");

test("a project's image, output, arguments and depth buffer", async ({ playground }) => {
  const { page, call, load, getRows } = playground;
  await load({ "spans/main.c": spansProgram, "spans/main.o": "junk" });
  expect(await getRows()).toEqual(spansRows);
  expect(await call("stepCount")).toBe(5);
  await expect(page.getByRole("group", { name: "Output" })).toContainText("Drew <b>2</b> spans");
  await call("set", { args: "7" });
  expect((await getRows())[1][3]).toBe(0x071020);
  await page.getByRole("combobox", { name: "Buffer" }).selectOption("depth");
  const grays = (await getRows())[1].map((color) => color & 255);
  expect(new Set(grays).size).toBe(4);
});

test("a pixel's writes have stacks, and the drawing function is shown first", async ({
  playground,
}) => {
  const { page, call, load } = playground;
  await load({ "main.c": spansProgram });
  const history = await call("pixelHistory", 2, 1);
  expect(history).toMatchObject([
    { step: 3, color: "#641020", verdict: "overwritten" },
    { step: 4, color: "#C81020", verdict: "visible" },
  ]);
  expect(history[1].stack).toMatchObject([
    { function: "put_pixel", variables: { x: 2, y: 1, red: 200 } },
    {
      function: "draw_span",
      file: "main.c",
      line: callLine,
      variables: { span: { from: 2, to: 3 } },
    },
    { function: "main", line: findLine(spansProgram, "draw_span(second") },
  ]);

  await call("set", { pixel: "2,1" });
  await page.getByRole("button", { name: "Write 3, #641020, overwritten" }).click();
  expect(await call("inspect")).toMatchObject({
    pixel: { x: 2, y: 1 },
    source: { file: "main.c", line: callLine },
    variables: { x: 2, red: 100 },
  });
  await page.getByRole("button", { name: /^span = / }).click();
  await expect(page.getByRole("button", { name: "to = 2" })).toBeVisible();
  await page.getByRole("button", { name: "red = 100" }).click();
  await page.getByRole("checkbox", { name: "Color the image" }).click();
  await call("set", { step: "end" });
  // The ends of the viridis color map.
  expect((await playground.getRows())[1]).toEqual([0x440154, 0x440154, 0xfde725, 0xfde725]);
});

test("the step buttons and a conditional breakpoint, in both directions", async ({
  playground,
}) => {
  const { page, call, load, press } = playground;
  await load({ "main.c": spansProgram });
  await call("set", { step: 0 });
  await page.mouse.click(
    ...(await getCenter(
      page.locator(".cm-gutterElement", { hasText: new RegExp(`^${callLine}$`) }),
    )),
  );
  const condition = page.getByRole("textbox", { name: "Condition" });
  await condition.fill("x == 2");
  await condition.press("Enter");
  expect((await call("state")).breakpoints).toBe(`main.c:${callLine} if x == 2`);

  expect(await press("Continue")).toMatchObject({ line: callLine, variables: { x: 2, red: 100 } });
  expect(await press("Continue")).toMatchObject({ line: callLine, variables: { x: 2, red: 200 } });
  expect(await call("step")).toBe(3);
  expect(await press("Reverse continue")).toMatchObject({ variables: { x: 2, red: 100 } });
  expect(await press("Step into")).toMatchObject({ function: "put_pixel" });
  expect(await press("Step out")).toMatchObject({ function: "draw_span" });
  await press("Step back");
  expect(await press("Step back")).toMatchObject({ line: callLine, variables: { x: 2 } });
  expect(await press("Step over")).toMatchObject({ function: "draw_span" });
  expect(await call("step")).toBe(3);

  await call("set", { breakpoints: `${callLine} if missing > 1`, step: 0 });
  await press("Continue");
  expect((await call("inspect")).narration).toContain("missing");
});

test("an edit changes the image, and survives an error, a tab change and Reload", async ({
  playground,
}) => {
  const { page, call, source, getRows } = playground;
  const program = makeCanvasProgram("set_pixel(1, 0, 0x123456);");
  await source.fill(program);
  expect((await getRows())[0].slice(0, 3)).toEqual([0, 0x123456, 0]);

  await source.fill(program.replace("(1,", "(undeclared,"));
  expect((await call("inspect")).narration).toMatch(/bresenham\.c:4.*undeclared/);
  await expect(source.locator(".underline.error")).toHaveText("undeclared");
  expect((await getRows())[0][1]).toBe(0x123456);

  await page.getByRole("tab", { name: "Compare", exact: true }).click();
  await page.getByRole("tab", { name: "Program", exact: true }).click();
  await call("ready");
  await expect(source).toContainText("undeclared");

  await source.fill(program.replace("(1,", "(2,"));
  await call("ready");
  await page.reload();
  expect((await getRows())[0].slice(0, 3)).toEqual([0, 0, 0x123456]);

  await page.getByRole("combobox", { name: "File" }).selectOption("sphere");
  await playground.press("Restore edits");
  expect((await getRows())[0].slice(0, 3)).toEqual([0, 0, 0x123456]);
});

test("a crash stops at its line, and what came before can be stepped", async ({ playground }) => {
  const { call, load, press } = playground;
  await load({
    "crash.c": makeCanvasProgram(
      "int* pointer = 0;",
      "set_pixel(0, 0, 0xFFFFFF);",
      "*pointer = 1;",
    ),
  });
  expect(await call("inspect")).toMatchObject({
    source: { line: 6 },
    narration: expect.stringMatching(/crash\.c:6.*null/i),
  });
  expect(await press("Step back")).toMatchObject({ line: 5 });
});

test("an endless loop can be stopped and stepped, and a limited run can run on", async ({
  playground,
}) => {
  const { page, call, load, press } = playground;
  const loop = (condition) =>
    makeCanvasProgram(
      "set_pixel(0, 0, 0xFFFFFF);",
      `for (unsigned i = 0; ${condition}; i++)`,
      "  continue;",
    );
  const loading = load({ "endless.c": loop("1") });
  await expect(page.getByRole("status")).toContainText(/Running: \d+ million/, {
    timeout: 120_000,
  });
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await loading;
  expect((await call("inspect")).narration).toContain("You stopped the run");
  expect((await press("Step back")).variables.i).toBeGreaterThan(1000);

  await call("set", { limit: 100 });
  await load({ "long.c": loop("i < 1000") });
  expect((await call("inspect")).narration).toContain("Stopped at long.c");
  await press("Run on");
  expect((await call("inspect")).narration).toContain("exited with code 0");
});

test("with several main functions, the user chooses one", async ({ playground }) => {
  const { page, call, load, getRows } = playground;
  await load({
    "a.c": makeCanvasProgram("set_pixel(0, 0, 0xAA);"),
    "b.c": makeCanvasProgram("set_pixel(0, 0, 0xBB);"),
  });
  expect((await call("inspect")).narration).toContain("a.c or b.c");
  await page.getByRole("combobox", { name: "Main" }).selectOption("b.c");
  expect((await getRows())[0][0]).toBe(0xbb);
});

test("edits too large for a link survive Reload, and a bundle is offered", async ({
  playground,
}) => {
  const { page, call, load, source, getRows } = playground;
  const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(40_000))).toString("hex");
  await load({ "main.c": makeCanvasProgram("set_pixel(0, 0, 1);"), "table.h": `// ${noise}\n` });
  await source.fill(makeCanvasProgram("set_pixel(0, 0, 2);"));
  expect((await getRows())[0][0]).toBe(2);
  expect((await call("state")).code).toBe("");
  await expect(page.getByRole("button", { name: "Save bundle" })).toBeVisible();
  await page.reload();
  expect((await getRows())[0][0]).toBe(2);
});

test("a saved bundle embeds in a post, with no compiler", async ({ playground, page, site }) => {
  await playground.load({ "main.c": spansProgram, "unread.txt": "private" });
  await playground.call("set", { step: 4, args: "9" });
  await playground.page.getByRole("button", { name: "Export", exact: true }).click();
  const downloading = playground.page.waitForEvent("download");
  await playground.page.getByRole("button", { name: "Save bundle" }).click();
  const body = readFileSync(await (await downloading).path());
  await expect(playground.page.getByRole("log")).toContainText("with main.c.");
  await playground.page.keyboard.press("Escape");

  const paths = [];
  page.context().on("request", (request) => paths.push(request.url().replace(site, "")));
  await page.route("**/spans.pixelstep", (route) => route.fulfill({ body }));
  await openPost(
    page,
    site,
    '<pixel-step src="spans.pixelstep" panels="code,variables"></pixel-step>',
  );
  const post = createPlayground(page);
  expect(await post.call("inspect")).toMatchObject({
    source: { line: callLine },
    variables: { x: 2, red: 9 },
  });
  await expect(page.getByRole("group", { name: "Code" })).toContainText("<b>2</b>");
  expect(paths.filter((path) => /compiler|editor/.test(path))).toEqual([]);
});

test("a stored link with code restores its program and its position", async ({ playground }) => {
  // Never change this link: it must open in every release.
  const code =
    "1.NcvLCsIwEIXhVxnGTQohpN42Xp6h-04RaYIG2slAY4mI7y6zcHn4v9P3GHJxI1rcJB6nV4hwllTjtJQo7nklJk5cYL4nNmtOoYEPMUD3N13WLHCBRyw30WUIhdCCt-Cbk-pFkz6MuGpB3NuCr-12tz8cVXyJcRh-";
  await playground.call(
    "open",
    `lesson=program&step=end&example=bresenham&code=${code}&args=&grid=8x4&inputs=p:2,1&statement=none&pixel=2,1&breakpoints=dot.c:5`,
  );
  const expectedRows = Array.from({ length: 4 }, () => Array(8).fill(0));
  expectedRows[1][2] = 0x123456;
  expect(await playground.getRows()).toEqual(expectedRows);
  expect(await playground.call("inspect")).toMatchObject({
    source: { file: "dot.c", line: 5 },
    variables: { p: { x: 2, y: 1 } },
  });
});

test("the page of pixelstep debug follows each save", async ({ page }, testInfo) => {
  const path = testInfo.outputPath("main.c");
  writeFileSync(path, spansProgram);
  const server = spawn(process.execPath, [
    join(root, "dist/cli.js"),
    "debug",
    path,
    "--port",
    "0",
    "--",
    "7",
  ]);
  try {
    let output = "";
    server.stdout.on("data", (chunk) => {
      output += chunk;
    });
    await expect.poll(() => output).toContain("watch=");
    await page.goto(output.match(/http\S+watch=\S+/)[0]);
    const { getRows } = createPlayground(page);
    const expectLastRow = (row) =>
      expect.poll(async () => (await getRows()).at(-1), { timeout: 120_000 }).toEqual(row);
    await expectLastRow([0x641020, 0x641020, 0x071020, 0x071020]);
    writeFileSync(path, spansProgram.replace("first, 1, 100", "first, 1, 1"));
    await expectLastRow([0x011020, 0x011020, 0x071020, 0x071020]);
  } finally {
    server.kill();
  }
});
