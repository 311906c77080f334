// Finding the buffer in which the image was drawn.
import {
  buildTimeout,
  createRows,
  findLine,
  getImage,
  getTexts,
  getWrites,
  runSources,
  runTestProgram,
} from "./debugger-fixtures.mjs";
import { expect, test } from "./fixtures.mjs";

test.describe.configure({ timeout: buildTimeout });

/** Each layout has a declaration, a store of `level` as red, and the red level for the output. */
const layouts = {
  stack: ["unsigned pixels[H][W] = {};", "pixels[y][x] = level << 16;", "pixels[y][x] >> 16"],
  columns: ["unsigned pixels[W][H] = {};", "pixels[x][y] = level;", "pixels[x][y]"],
  "bottom-up": [
    "int h = H; unsigned char pixels[h][W][3]; memset(pixels, 0, sizeof pixels);",
    "pixels[H - 1 - y][x][2] = level;",
    "pixels[H - 1 - y][x][2]",
  ],
  rows: [
    "unsigned* pixels[H]; for (int y = 0; y < H; y++) pixels[y] = calloc(W, 4);",
    "pixels[y][x] = level << 16;",
    "pixels[y][x] >> 16",
  ],
  member: [
    "static struct { int w; float rgb[W * H * 3]; } pixels;",
    "pixels.rgb[3 * (y * W + x)] = level * level / 65000.0f;",
    "(int)(255 * sqrtf(pixels.rgb[3 * (y * W + x)]))",
  ],
  sums: [
    "double (*pixels)[3] = calloc(W * H, sizeof *pixels);",
    "pixels[y * W + x][0] = 37.0 * level;",
    "(int)(pixels[y * W + x][0] / 37)",
  ],
};

const layoutProgram = `#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { W = 14, H = 9 };
unsigned char converted[H][W][3];
${Object.entries(layouts)
  .map(
    ([name, [declaration, store, load]], index) => `void draw_${index}(void) {
  ${declaration}
  for (int y = 1; y < H; y++)
    for (int x = 0; x < W - 2; x++) {
      int level = 9 * x + 16 * y;
      ${store} // ${name}
    }
  for (int y = 0; y < H; y++) for (int x = 0; x < W; x++) converted[y][x][0] = ${load};
  FILE* file = fopen("out/image.ppm", "wb");
  fprintf(file, "P6\\n%d %d\\n255\\n", W, H);
  fwrite(converted, sizeof converted, 1, file);
  fclose(file);
}`,
  )
  .join("\n")}
int main(int, char** argv) {
  void (*functions[])(void) = {${Object.keys(layouts).map((_, index) => `draw_${index}`)}};
  functions[atoi(argv[1])]();
}`;

test("the buffer that was drawn in is found in any layout, and not its converted copy", async () => {
  const run = await runSources({ "main.c": layoutProgram }, { arguments: ["0"] });
  for (const [index, name] of Object.keys(layouts).entries()) {
    await test.step(name, () => {
      run.trace = run.runner.run({ arguments: [`${index}`] });
      expect(run.trace.buffers[0].name).toMatch(/^pixels/);
      const { color, stop } = getWrites(run, 3, 7).at(-1);
      expect(color).toBe((9 * 3 + 16 * 7) << 16);
      expect(stop.frames[0].line).toBe(findLine(layoutProgram, `// ${name}`));
      expect(getTexts(stop.frames[0])).toMatchObject({ x: "3", y: "7" });
    });
  }
});

test("a flip before saving is not a write, and the standard library's stores are", async () => {
  const run = await runTestProgram("templates_cpp");
  const writes = getWrites(run, 20, 24);
  expect(writes).toHaveLength(1);
  const [setter, drawer] = writes[0].stop.frames;
  expect([setter.function, drawer.function]).toEqual(["Image::set", "fill_polygon"]);
  expect(getTexts(drawer)).toMatchObject({ x: "20", y: `${37 - 1 - 24}` });
});

test("a depth buffer can be viewed", async () => {
  const { session, trace } = await runTestProgram("scene_c");
  expect(trace.buffers).toEqual([
    { name: "framebuffer", format: "8-bit BGR" },
    { name: "depth_buffer", format: "float" },
  ]);
  const depths = getImage(session, 1);
  // The first triangle's depth grows from left to right; the background is farthest.
  expect(depths[5][8]).toBeLessThan(depths[9][42]);
  expect(depths[9][42]).toBeLessThan(depths[0][0]);
});

test("without a framebuffer, a pixel's write is the statement that prints it", async () => {
  const run = await runTestProgram("ray_tracer");
  expect(run.trace).toMatchObject({ imageName: "standard output", writeCount: 40 * 30 });
  expect(run.trace).toMatchObject({ standardOutput: "", standardError: "Done.\n" });
  const [{ stop }] = getWrites(run, 39, 29);
  expect(getTexts(stop.frames[stop.drawingFrameIndex])).toMatchObject({ i: "39", j: "29" });

  const partial = run.runner.run({ arguments: [], statementLimit: 20_000 });
  expect(partial.writeCount).toBeGreaterThan(40);
  expect(partial.notes.join()).toContain(`lacks its last ${1200 - partial.writeCount} pixels`);
});

test("pixels printed through a file's buffer belong to the statements that printed them", async () => {
  const text = `#include <stdio.h>
int main(void) {
  FILE* file = fopen("image.ppm", "w");
  fprintf(file, "P3\\n30 20\\n255\\n");
  for (int i = 0; i < 600; i++)
    fprintf(file, "%d %d 0\\n", i == 7 ? -2147483647 : i % 256, i == 8 ? 300 : 0);
}`;
  const { session } = await runSources({ "main.c": text });
  expect(session.getSeries("i")).toEqual(Array.from({ length: 600 }, (_, index) => index));
  expect(getImage(session)[0].slice(6, 9)).toEqual([0x060000, 0, 0x08ff00]);
});

test("an SDL2 program runs for a bounded number of frames, and its own buffer is stepped", async () => {
  const run = await runTestProgram("sdl_window", { frameLimit: 3 });
  expect(run.trace).toMatchObject({ end: { kind: "frame-limit" }, buffers: [{ name: "pixels" }] });
  const getColor = (x, y) => ((x - 32) ** 2 + (y - 15) ** 2 <= 36 ? 0xff8000 : 0);
  expect(getImage(run.session)).toEqual(createRows(64, 48, getColor));
  const [drawer, main] = getWrites(run, 32, 15).at(-1).stop.frames;
  expect([drawer.function, getTexts(main).frame]).toEqual(["draw_disk", "2"]);
});

test("SDL2's window surface, locked texture and drawing calls give images", async () => {
  const text = `#include "SDL.h"
int main(int, char** argv) {
  SDL_Window* window = SDL_CreateWindow("", 0, 0, 10, 8, 0);
  SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, 0);
  if (argv[1][0] == 's') {
    SDL_Surface* surface = SDL_GetWindowSurface(window);
    ((Uint32*)surface->pixels)[23] = SDL_MapRGB(surface->format, 1, 2, 3); // surface
    SDL_UpdateWindowSurface(window);
  } else if (argv[1][0] == 't') {
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA8888, 1, 10, 8);
    void* pixels;
    int pitch;
    SDL_LockTexture(texture, NULL, &pixels, &pitch);
    ((Uint32*)pixels)[2 * pitch / 4 + 3] = 0x010203FF; // texture
    SDL_UnlockTexture(texture);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
  } else {
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 1, 2, 3, 255);
    SDL_RenderDrawPoint(renderer, 3, 2); // point
    SDL_RenderPresent(renderer);
  }
  for (SDL_Event event = {}; event.type != SDL_QUIT;) SDL_WaitEvent(&event);
}`;
  const run = await runSources({ "main.c": text }, { arguments: ["surface"] });
  for (const name of ["surface", "texture", "point"]) {
    run.trace = run.runner.run({ arguments: [name] });
    expect(run.trace.end.kind).toBe("exited");
    expect(getImage(run.session)).toEqual(
      createRows(10, 8, (x, y) => (x === 3 && y === 2 ? 0x010203 : 0)),
    );
    expect(getWrites(run, 3, 2).at(-1).stop.frames[0].line).toBe(findLine(text, `// ${name}`));
  }
});
