// Seeded random clicks, drags, keys, values, resizes and lesson changes. For a long run:
// MONKEY_ACTIONS=3000 MONKEY_SEED=7 npm test -- monkey
import { createRandom } from "../bench/timing.mjs";
import { expect, installCallCounters, openFigure, readMember, test } from "./fixtures.mjs";

const actionCount = Number(process.env.MONKEY_ACTIONS ?? 250);
const firstSeed = Number(process.env.MONKEY_SEED ?? 1);

const lessons = ["pixels", "line", "triangle", "vectors", "cube", "model", "rays", "compare"];
const keyNames =
  "ArrowLeft ArrowRight ArrowUp Shift+ArrowDown Home End Space + - 0 Escape Tab Enter";
const testValues = [0, 1, -1, 2, 7, 0.5, 33, 180, 1e-9, -16384, 1e9];

/** Returns the name and center of each visible control, except those that act outside the page. */
function getVisibleControls(element) {
  return [...element.shadowRoot.querySelectorAll(".controls :is(button, input, select)")]
    .filter(({ ariaLabel }) => !/^(Copy|Open f|Full screen|Steps as)/.test(ariaLabel))
    .map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      const { ariaLabel: name, length: optionCount = 0 } = control;
      return { name, optionCount, x: x + width / 2, y: y + height / 2 };
    })
    .filter(({ x, y, name }) => element.shadowRoot.elementFromPoint(x, y)?.ariaLabel === name);
}

/** Performs one random action and returns its description. */
async function performRandomAction(page, figure, random) {
  const pickRandom = (list) => list[Math.floor(random() * list.length)];
  const { width, height } = page.viewportSize();
  const getRandomPoint = () => [random() * width * 0.55, 60 + random() * height * 0.4];
  const setParameters = async (changes) => {
    // Validation errors name the parameter and are expected. Any other failure is displayed, and
    // the caller detects it.
    await figure.evaluate((element, changes) => void element.set(changes).catch(() => {}), changes);
    return JSON.stringify(changes);
  };
  const control = pickRandom(await figure.evaluate(getVisibleControls));
  const actionSample = random();

  if (actionSample < 0.35 && control?.optionCount) {
    const index = Math.floor(random() * control.optionCount);
    await page.getByRole("combobox", { name: control.name, exact: true }).selectOption({ index });
    return `${control.name}: option ${index}`;
  }
  if (actionSample < 0.35 && control) {
    await page.mouse.click(control.x, control.y);
    return `click ${control.name}`;
  }
  if (actionSample < 0.55) {
    const from =
      random() < 0.5 && control && !control.optionCount ? [control.x, control.y] : getRandomPoint();
    const to = random() < 0.3 ? from : getRandomPoint();
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    await page.mouse.up();
    return `drag ${from} to ${to}`;
  }
  if (actionSample < 0.6) {
    await page.mouse.move(...getRandomPoint());
    await page.mouse.wheel(0, (random() - 0.6) * 1500);
    return "wheel";
  }
  if (actionSample < 0.75) {
    const key = pickRandom(keyNames.split(" "));
    await page.keyboard.press(key);
    return key;
  }
  if (actionSample < 0.92) {
    const [name, value] = pickRandom(
      Object.entries(await figure.evaluate((element) => element.state)),
    );
    if (name === "grid")
      return setParameters({
        grid: `${pickRandom([1, 2, 7, 64, 301])}x${pickRandom([1, 3, 50, 200])}`,
      });
    return setParameters({ [name]: value.replace(/-?[\d.]+/g, () => pickRandom(testValues)) });
  }
  if (actionSample < 0.96) return setParameters({ lesson: pickRandom(lessons) });
  const size = {
    width: pickRandom([40, 360, 699, 768, 1100, 1440]),
    height: pickRandom([30, 400, 740, 900]),
  };
  await page.setViewportSize(size);
  return JSON.stringify(size);
}

for (const seed of [firstSeed, firstSeed + 1]) {
  test(`${actionCount} random actions cause no error, from seed ${seed}`, async ({
    page,
    site,
  }) => {
    test.setTimeout(60_000 + actionCount * 1000);
    const figure = await openFigure(page, `${site}index.html#lesson=${lessons[seed % 8]}`);
    await figure.evaluate((element) => {
      window.errors = [];
      element.addEventListener("error", ({ message }) => errors.push(message));
    });
    const random = createRandom(seed * 7919);
    for (let i = 0; i < actionCount; i++) {
      const action = await performRandomAction(page, figure, random);
      const [errors, narration, link] = await figure.evaluate((element) => [
        window.errors,
        window.errors.length > 0 || element.inspect().narration,
        new URLSearchParams(element.state).toString(),
      ]);
      const failureContext = `Action ${i}, ${action}, at #${decodeURIComponent(link)}`;
      expect(errors, failureContext).toEqual([]);
      expect(narration, failureContext).not.toMatch(/\b(nan|inf)\b|\{\}|^$/);
    }
    expect(await readMember(figure, "stepCount")).toBeGreaterThanOrEqual(0);
  });
}

test("memory stops growing when the same actions are repeated", async ({ page, site }) => {
  test.slow();
  await installCallCounters(page);
  const figure = await openFigure(page, `${site}index.html#lesson=line`);
  const memorySizes = await figure.evaluate(async (element, lessons) => {
    const memorySizes = [];
    for (let iteration = 0; iteration < 8; iteration++) {
      for (const lesson of lessons) {
        await element.set({ lesson });
        for (let step = 0; step < 8; step++) await element.set({ step, zoom: 1 + (step % 3) });
      }
      memorySizes.push(calls.memories.at(-1).deref().buffer.byteLength);
    }
    return memorySizes;
  }, lessons);
  expect(memorySizes.at(-1)).toBe(memorySizes[3]);
});
