// Tests WebKit, the engine of Safari, through its WebDriver server, and the APIs that Safari lacks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { hasWebKit } from "../../tools/browser.mjs";
import { root } from "../../tools/shell.mjs";
import {
  expect,
  hashLessons,
  isolationHeaders,
  lessonNames,
  openFigure,
  readMember,
  startServer,
  test,
} from "./fixtures.mjs";

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs `callback` with functions that navigate WebKit, and that call a function in its page. */
async function withWebKit(env, callback) {
  const port = await findFreePort();
  const driver = spawn(
    "xvfb-run",
    ["--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    {
      env: { ...process.env, ...env },
      stdio: "ignore",
      detached: true,
    },
  );
  const sendCommand = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => sendCommand("status")).toPass({ timeout: 60_000 });
    const { sessionId } = await sendCommand("session", { capabilities: {} });
    await sendCommand(`session/${sessionId}/timeouts`, { script: 170_000 });
    await callback({
      goto: (url) => sendCommand(`session/${sessionId}/url`, { url }),
      evaluate: (pageFunction, ...args) =>
        sendCommand(`session/${sessionId}/execute/sync`, {
          script: `return (${pageFunction})(...arguments)`,
          args,
        }),
    });
  } finally {
    // The driver leads its own process group, with the X server and the browser.
    process.kill(-driver.pid);
  }
}

let isolatedServer;
test.beforeAll(async () => {
  isolatedServer = await startServer(join(root, "dist"), (response) =>
    response.setHeaders(new Map(Object.entries(isolationHeaders))),
  );
});
test.afterAll(() => isolatedServer.close());

for (const hasSharedMemory of [false, true]) {
  test(`WebKit ${hasSharedMemory ? "with" : "without"} shared memory draws the same bytes as Chromium, and exports`, async ({
    page,
    site,
  }) => {
    test.skip(!hasWebKit(), "There is no WebKitWebDriver or xvfb-run on PATH.");
    test.slow();
    await openFigure(page, `${site}embed.html`);
    const expectedHashes = await page.evaluate(hashLessons, lessonNames);
    await withWebKit(
      { JSC_useSharedArrayBuffer: String(Number(hasSharedMemory)) },
      async ({ goto, evaluate }) => {
        await goto(`${isolatedServer.url}index.html#lesson=line`);
        expect(await evaluate(() => [crossOriginIsolated, "SharedArrayBuffer" in window])).toEqual([
          true,
          hasSharedMemory,
        ]);
        expect(await evaluate(hashLessons, lessonNames)).toEqual(expectedHashes);
        const result = await evaluate(async () => {
          const figure = document.querySelector("pixel-step");
          await figure.open("lesson=model&grid=40x30");
          await figure.load(new File(["v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"], "triangle.obj"));
          let sharedMemoryCount = 0;
          WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
            construct: (Memory, args) => ++sharedMemoryCount && new Memory(...args),
          });
          const signatures = new Set();
          for (let i = 0; i < 6; i++)
            signatures.add(
              await (await figure.toBlob("image/png", { raw: true })).slice(1, 4).text(),
            );
          return { sharedMemoryCount, signatures: [...signatures] };
        });
        expect(result).toEqual({ sharedMemoryCount: 0, signatures: ["PNG"] });
      },
    );
  });
}

test("the playground runs on one thread when shared memory cannot be allocated", async ({
  page,
}) => {
  await page.addInitScript(() => {
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct() {
        throw new RangeError("Out of memory");
      },
    });
  });
  const figure = await openFigure(page, `${isolatedServer.url}index.html#lesson=model`);
  expect(await readMember(figure, "stepCount")).toBeGreaterThan(0);
  expect(page.workers()).toEqual([]);
});

test("the file input is in the document while its picker is open", async ({ page, site }) => {
  await openFigure(page, `${site}index.html#lesson=model&grid=40x30`);
  const fileChooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open files" }).click();
  const input = (await fileChooser).element();
  expect(await input.evaluate((element) => element.isConnected)).toBe(true);
  await input.dispatchEvent("cancel");
  expect(await input.evaluate((element) => element.isConnected)).toBe(false);
});

test("without the Fullscreen API, Full screen fills the window", async ({ page, site }) => {
  await page.addInitScript(() => {
    delete Element.prototype.requestFullscreen;
    delete Document.prototype.fullscreenEnabled;
  });
  const figure = await openFigure(page, `${site}embed.html#step=3&panels=menu`);
  for (const name of ["Share", "Full screen"])
    await page.getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("application")).toBeFocused();
  await page.keyboard.press("PageDown");
  expect(await readMember(figure, "step")).toBe(4);
  expect(await page.locator("canvas").boundingBox()).toEqual({
    x: 0,
    y: 44,
    width: 1440,
    height: 856,
  });
  await page.getByRole("button", { name: "Exit full screen" }).click();
  await expect(page.getByRole("button", { name: "Share" })).toBeVisible();
});
