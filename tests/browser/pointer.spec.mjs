// Tests raw mouse and touch coordinates at several device pixel ratios.
import {
  dispatchSwipe,
  expect,
  getCenter,
  interpolatePoints,
  openFigure,
  readMember,
  test,
} from "./fixtures.mjs";

const devices = {
  mouse: {
    tap: (page, position) => page.mouse.click(...position),
    async drag(page, from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 5 });
      await page.mouse.up();
    },
  },
  touch: {
    tap: (page, position) => page.touchscreen.tap(...position),
    drag: (page, from, to) => dispatchSwipe(page, interpolatePoints(from, to)),
  },
};

/** Returns a grid-to-screen transform, derived from two handles with known grid positions. */
async function createGridToScreen(page, [firstName, firstPoint], [secondName, secondPoint]) {
  const firstCenter = await getCenter(page.getByRole("button", { name: `Move ${firstName}` }));
  const secondCenter = await getCenter(page.getByRole("button", { name: `Move ${secondName}` }));
  return (...point) =>
    point.map(
      (value, i) =>
        firstCenter[i] +
        ((secondCenter[i] - firstCenter[i]) * (value - firstPoint[i])) /
          (secondPoint[i] - firstPoint[i]),
    );
}

for (const pixelRatio of [1, 1.5, 2]) {
  for (const [name, { tap, drag }] of Object.entries(devices)) {
    test.describe(`${name} at ratio ${pixelRatio}`, () => {
      test.use({
        deviceScaleFactor: pixelRatio,
        hasTouch: name === "touch",
        viewport: { width: 1100, height: 760 },
      });

      test("steps, scrubs, jumps and drags", async ({ page, site }) => {
        const figure = await openFigure(page, `${site}index.html#from=2,2&to=22,12&step=3`);
        const getStep = () => readMember(figure, "step");
        expect(await page.locator("canvas").evaluate((canvas) => canvas.width)).toBe(
          1100 * pixelRatio,
        );
        const tapButton = async (name) =>
          tap(page, await getCenter(page.getByRole("button", { name })));
        await tapButton("Next pixel");
        await tapButton("Next pixel");
        expect(await getStep()).toBe(5);
        const slider = await getCenter(page.getByRole("slider", { name: "Step" }));
        await drag(page, slider, [1090, slider[1]]);
        expect(await getStep()).toBe(21);

        let gridToScreen = await createGridToScreen(
          page,
          ["from", [2.5, 2.5]],
          ["to", [22.5, 12.5]],
        );
        await tap(page, gridToScreen(12.5, 7.5));
        expect(await getStep()).toBe(11);
        await drag(page, gridToScreen(22.5, 12.5), gridToScreen(9.5, 16.5));
        expect(await readMember(figure, "state")).toMatchObject({ from: "2,2", to: "9,16" });

        await figure.evaluate((element) =>
          element.open("lesson=triangle&a=2,2&b=4,16&c=28,12&snap=on&step=1"),
        );
        gridToScreen = await createGridToScreen(page, ["a", [2, 2]], ["c", [28, 12]]);
        await tapButton("Next pixel");
        expect(await getStep()).toBe(2);
        await tap(page, gridToScreen(10.5, 9.5));
        expect((await readMember(figure, "inspect")).pixel).toEqual({ x: 10, y: 9 });
        await drag(page, gridToScreen(28, 12), gridToScreen(20, 5));
        expect(await readMember(figure, "state")).toMatchObject({ a: "2,2", c: "20,5" });
      });
    });
  }
}

test("in the playground the wheel zooms about the pointer, and a drag pans", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  const handle = page.getByRole("button", { name: "Move from" });
  const [x, y] = await getCenter(handle);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -300);
  await expect
    .poll(async () => Number((await readMember(figure, "state")).zoom))
    .toBeGreaterThan(1.9);
  const zoomedCenter = await getCenter(handle);
  expect(Math.hypot(zoomedCenter[0] - x, zoomedCenter[1] - y)).toBeLessThan(10);
  await devices.mouse.drag(page, [400, 200], [460, 240]);
  expect((await getCenter(handle))[0] - zoomedCenter[0]).toBeCloseTo(60, -1);
});
