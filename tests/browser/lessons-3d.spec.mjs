// Tests the UI of the vectors and cube lessons. tests/engine checks their numeric results.
import { expect, openFigure, test } from "./fixtures.mjs";

test.use({ viewport: { width: 840, height: 680 } });

const getState = (figure) => figure.evaluate((element) => element.ready.then(() => element.state));

async function getCenter(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function dragMouse(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

for (const [name, state] of Object.entries({
  vectors: "lesson=vectors",
  "vectors-3d": "lesson=vectors&operation=cross3d&a=3,0&b=-0.5,3&theme=dark",
  cube: "lesson=cube&projection=perspective&tx=8&step=300",
})) {
  test(`${name} matches the reference screenshot`, async ({ page, site }) => {
    await expect(await openFigure(page, `${site}embed.html#${state}`)).toHaveScreenshot(
      `${name}.png`,
    );
  });
}

test("a vector's tip follows the pointer and the keys, and the formula updates", async ({
  page,
  site,
}) => {
  const figure = await openFigure(
    page,
    `${site}embed.html#lesson=vectors&operation=cross&a=4,0&b=0,3`,
  );
  await expect(page.getByRole("status")).toContainText("12 / 2 = 6");
  const [a, b] = ["Move a", "Move b"].map((name) => page.getByLabel(name));
  const [[ax, ay], [bx, by]] = [await getCenter(a), await getCenter(b)];
  await dragMouse(page, [bx, by], [ax, 2 * ay - by]);
  expect((await getState(figure)).b).toBe("4,-3");
  await expect(page.getByRole("status")).toContainText("-12 / 2 = -6");
  await a.press("ArrowUp");
  expect((await getState(figure)).a).toBe("4,0.5");
});

test("the cube rotates when dragged, and animates only while playing", async ({ page, site }) => {
  const figure = await openFigure(page, `${site}embed.html#lesson=cube&rx=0&ry=0&step=3`);
  const { variables, source } = await figure.evaluate((element) => element.inspect());
  expect(variables).toMatchObject({ vertex: 2, screen_x: expect.closeTo(48 - (120 * 20) / 140) });
  expect(source.file).toBe("engine/lessons/cube/wireframe.hpp");

  await dragMouse(page, [200, 250], [260, 250]);
  const draggedState = await getState(figure);
  expect(Number(draggedState.ry)).toBeGreaterThan(20);
  expect(draggedState.rx).toBe("0");

  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect.poll(() => figure.evaluate((element) => element.state.ry)).not.toBe(draggedState.ry);
  await page.getByRole("button", { name: "Pause" }).click();
  expect(await getState(figure)).toMatchObject({ step: "end", rx: "0" });
});
