// Tests opening an image while a model is open.
import { expect, openFigure, test } from "./fixtures.mjs";

/** Opens `files`, a map of names to text. Returns the error message and the center pixel. */
function openFiles(figure, files) {
  return figure.evaluate(async (element, files) => {
    const error = await element
      .load(Object.entries(files).map(([name, text]) => new File([text], name)))
      .then(
        () => "",
        ({ message }) => message,
      );
    await element.set({ shader: "unlit" });
    const { width, height, data } = element.pixels();
    const offset = 4 * ((height / 2) * width + width / 2);
    return { error, color: [...data.subarray(offset, offset + 3)] };
  }, files);
}

test("an image replaces the open model's texture, and an invalid one keeps it", async ({
  page,
  site,
}) => {
  const figure = await openFigure(page, `${site}embed.html#lesson=model&grid=40x30`);
  const quad = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n";
  for (const [files, color, error = ""] of [
    [{ "quad.obj": quad, "red.ppm": "P3 1 1 1 1 0 0" }, [255, 0, 0]],
    [{ "green.ppm": "P3 1 1 1 0 1 0" }, [0, 255, 0]],
    [{ "empty.png": "" }, [0, 255, 0], "The texture empty.png is empty."],
    [{ "red.ppm": "P3 1 1 1 1 0 0" }, [255, 0, 0]],
  ]) {
    expect(await openFiles(figure, files)).toEqual({ error, color });
  }
});
