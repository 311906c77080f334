// Tests fetching a model from a server that is slow or fails.
import { createServer } from "node:http";
import { expect, openFigure, readMember, test } from "./fixtures.mjs";

const textureNames = ["a.ppm", "b.ppm", "c.ppm"];
const contentByName = {
  "wall.obj": `mtllib wall.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n${textureNames.map((name) => `usemtl ${name}\nf 1/1 2/1 3/1\n`).join("")}`,
  "wall.mtl": textureNames.map((name) => `newmtl ${name}\nmap_Kd ${name}\n`).join(""),
  ...Object.fromEntries(textureNames.map((name) => [name, "P3 1 1 255 0 255 0\n"])),
};

let server;
test.afterEach(() => server.close().closeAllConnections());

/** Starts loading the model from a server on which `handlersByName` answer for some files. */
async function startLoad(page, site, handlersByName) {
  server = createServer((request, response) => {
    const name = request.url.slice(1);
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (name in handlersByName) handlersByName[name](response, contentByName[name]);
    else response.end(contentByName[name]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const figure = await openFigure(page, `${site}embed.html#lesson=model&grid=80x60`);
  await figure.evaluate((element, url) => {
    element.load(url).catch(() => {});
  }, `http://127.0.0.1:${server.address().port}/wall.obj`);
  return figure;
}

const respondWithStatus = (status) => (response) => response.writeHead(status).end();
const cutConnection = (response) =>
  response.writeHead(200, { "Content-Length": 1000 }).write("#", () => response.socket.end());

for (const [name, handler, expectedMessage, expectedModel] of [
  ["b.ppm", respondWithStatus(404), /b\.ppm.*is missing/, "file"],
  ["b.ppm", respondWithStatus(503), /^Could not fetch \S+b\.ppm: HTTP status 503\.$/, "file"],
  ["wall.mtl", respondWithStatus(500), /^Could not fetch \S+wall\.mtl: HTTP status 500\.$/, "file"],
  ["c.ppm", cutConnection, /^Could not fetch \S+c\.ppm: the connection closed[^.]*\.$/, "file"],
  ["wall.obj", cutConnection, /^Could not fetch \S+wall\.obj: the connection closed/, "knot"],
]) {
  test(`a failed download of ${name} is reported as ${expectedMessage.source}`, async ({
    page,
    site,
  }) => {
    const figure = await startLoad(page, site, { [name]: handler });
    expect((await readMember(figure, "state")).model).toBe(expectedModel);
    await expect(page.getByRole("alert")).toHaveText(expectedMessage);
  });
}

test("the progress bar follows the received bytes", async ({ page, site }) => {
  const sendHalf = (response) => {
    response.writeHead(200, { "Content-Length": 2e5, "Content-Type": "model/obj" });
    response.write("#".repeat(1e5));
  };
  await startLoad(page, site, { "wall.obj": sendHalf });
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "50");
});

test("textures are fetched concurrently", async ({ page, site }) => {
  // No texture is sent until all have been requested.
  const pendingResponses = [];
  const waitForOthers = (response, content) => {
    if (pendingResponses.push(response) < textureNames.length) return;
    for (const pendingResponse of pendingResponses) pendingResponse.end(content);
  };
  const figure = await startLoad(
    page,
    site,
    Object.fromEntries(textureNames.map((name) => [name, waitForOthers])),
  );
  expect((await readMember(figure, "state")).model).toBe("file");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
