// Tests that exports run off the main thread, side by side, and under any page's policy.
import { join } from "node:path";
import { root } from "../../tools/shell.mjs";
import {
  expect,
  installCallCounters,
  openFigure,
  openPost,
  startServer,
  test,
} from "./fixtures.mjs";

const exportSignature = (figure) =>
  figure.evaluate(async (element) => (await element.toBlob()).slice(1, 4).text());

test("a second export does not cancel a running GIF", async ({ page, site }) => {
  test.slow();
  const fileNames = [];
  page.on("download", (download) => fileNames.push(download.suggestedFilename()));
  const { promise: release, resolve } = Promise.withResolvers();
  await page.route("**/export.js", (route) => release.then(() => route.continue()));
  await openFigure(page, `${site}index.html#from=0,0&to=6,3`);
  for (const name of ["Export", "Steps as GIF", "Steps as CSV"])
    await page.getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("log")).toContainText("pixelstep-line.gif and pixelstep-line.csv");
  resolve();
  await expect
    .poll(() => fileNames.sort(), { timeout: 60_000 })
    .toEqual(["pixelstep-line.csv", "pixelstep-line.gif"]);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

for (const [policy, mainThreadInstanceCount] of [
  ["", 1],
  ["worker-src 'none'", 2],
]) {
  for (const isCrossOrigin of [false, true]) {
    test(`toBlob works with ${isCrossOrigin ? "another" : "the page's"} origin and the policy "${policy}"`, async ({
      page,
      site,
    }) => {
      await installCallCounters(page);
      const server = await startServer(join(root, "dist"), (response) =>
        response.setHeader("Access-Control-Allow-Origin", "*"),
      );
      const figure = await openPost(page, site, "<pixel-step></pixel-step>", {
        script: `${isCrossOrigin ? server.url : ""}pixelstep.js`,
        headers: { "Content-Security-Policy": policy },
      });
      expect(await exportSignature(figure)).toBe("PNG");
      expect(await page.evaluate(() => calls.instantiate)).toBe(mainThreadInstanceCount);
      await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
      server.close();
    });
  }
}
