// Small programs for the program lesson's tests, and a playground that those tests share, so that
// the compiler is downloaded and started once.
import { test as base, expect, openFigure } from "./fixtures.mjs";

export { expect };

export const test = base.extend({
  sharedPage: [
    async ({ browser, site }, use) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await openFigure(page, `${site}index.html#lesson=program`);
      await use(page);
      await page.close();
    },
    { scope: "worker" },
  ],

  playground: async ({ sharedPage: page }, use) => {
    const errors = [];
    const recordError = (error) => errors.push(error.message);
    page.on("pageerror", recordError);
    const playground = createPlayground(page);
    await playground.call("open", "lesson=program");
    await use(playground);
    page.off("pageerror", recordError);
    expect(errors).toEqual([]);
  },
});

/** Wraps the first figure of `page`. Each function waits until the figure is ready. */
export function createPlayground(page) {
  const figure = page.locator("pixel-step").first();
  const call = (member, ...args) =>
    figure.evaluate(
      async (element, [member, args]) => {
        await element.ready;
        return typeof element[member] === "function" ? element[member](...args) : element[member];
      },
      [member, args],
    );
  return {
    page,
    figure,
    call,
    source: page.getByRole("textbox", { name: "Source" }),
    /** `files` maps paths to texts. */
    load: (files) =>
      figure.evaluate(
        (element, files) =>
          element.load(Object.entries(files).map(([name, text]) => new File([text], name))),
        files,
      ),
    /** Clicks a button, and returns the innermost frame afterward. */
    async press(name) {
      await page.getByRole("button", { name, exact: true }).click();
      return (await call("inspect")).stack[0];
    },
    /** Returns the rows of the image, with each pixel as 0xRRGGBB. */
    async getRows() {
      const { width, data } = await figure.evaluate(async (element) => {
        await element.ready;
        const { width, data } = element.pixels();
        return { width, data: [...data] };
      });
      const bytes = Buffer.from(data);
      return Array.from({ length: data.length / 4 / width }, (_, y) =>
        Array.from({ length: width }, (_, x) => bytes.readUIntBE(4 * (y * width + x), 3)),
      );
    },
  };
}

/** Returns the number of the first line of `source` that contains `text`. */
export const findLine = (source, text) =>
  source.split("\n").findIndex((line) => line.includes(text)) + 1;

/** Draws two overlapping spans through its own setter, with a depth buffer, to a 4×2 PPM. */
export const spansProgram = `#include <stdio.h>
#include <stdlib.h>

typedef struct { int from, to; } Span;
unsigned char image[2][4][3];
float depth[2][4];

void put_pixel(int x, int y, int red) {
  image[y][x][0] = red;
  image[y][x][1] = 16;
  image[y][x][2] = 32;
}

void draw_span(Span span, int y, int red) {
  for (int x = span.from; x <= span.to; x++) {
    depth[y][x] = x + 1;
    put_pixel(x, y, red);
  }
}

int main(int argc, char** argv) {
  Span first = {0, 2}, second = {2, 3};
  draw_span(first, 1, 100);
  draw_span(second, 1, argc > 1 ? atoi(argv[1]) : 200);
  FILE* file = fopen("out.ppm", "wb");
  fprintf(file, "P6\\n4 2\\n255\\n");
  fwrite(image, 1, sizeof image, file);
  fclose(file);
  printf("Drew <b>2</b> spans\\n");
  return 0;
}
`;

export const spansRows = [
  [0, 0, 0, 0],
  [0x641020, 0x641020, 0xc81020, 0xc81020],
];

/** Returns a program for pixelstep.h whose `main` has `statements`, starting at line 4. */
export const makeCanvasProgram = (...statements) =>
  `#include <pixelstep.h>\n\nint main(void) {\n${statements.map((line) => `  ${line}\n`).join("")}}\n`;
