// The budgets of the program lesson: compiling, running and stepping a user's program.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { computeMedian } from "./timing.mjs";

/** Three C++ files with iostreams, which draw at 800×800 in about 50 million statements. */
const rendererFiles = {
  "image.h": `#pragma once
#include <string>
#include <vector>
struct Color { unsigned char r, g, b; };
struct Image {
  int width, height;
  std::vector<Color> pixels;
  Image(int width, int height) : width(width), height(height), pixels(width * height) {}
  void set(int x, int y, Color color);
  void write(const std::string& path) const;
};
struct Point { int x, y; };
void fill_triangle(Image& image, Point a, Point b, Point c, Color color);
`,
  "image.cpp": `#include <fstream>
#include "image.h"
void Image::set(int x, int y, Color color) {
  if (x < 0 || y < 0 || x >= width || y >= height) return;
  pixels[y * width + x] = color;
}
void Image::write(const std::string& path) const {
  std::ofstream file(path, std::ios::binary);
  file << "P6\\n" << width << " " << height << "\\n255\\n";
  file.write(reinterpret_cast<const char*>(pixels.data()), pixels.size() * 3);
}
`,
  "triangle.cpp": `#include <algorithm>
#include "image.h"
static int edge(Point a, Point b, int x, int y) {
  return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}
void fill_triangle(Image& image, Point a, Point b, Point c, Color color) {
  const int left = std::min({a.x, b.x, c.x}), right = std::max({a.x, b.x, c.x});
  const int top = std::min({a.y, b.y, c.y}), bottom = std::max({a.y, b.y, c.y});
  for (int y = top; y <= bottom; y++) {
    for (int x = left; x <= right; x++) {
      const int alpha = edge(b, c, x, y);
      const int beta = edge(c, a, x, y);
      const int gamma = edge(a, b, x, y);
      if (alpha < 0 || beta < 0 || gamma < 0) continue;
      image.set(x, y, color);
    }
  }
}
`,
  "main.cpp": `#include <iostream>
#include "image.h"
int main() {
  Image image(800, 800);
  for (int i = 0; i < 5000; i++) {
    const int x = i * 37 % 770, y = i * 91 % 761;
    const Color color = {(unsigned char)i, (unsigned char)x, (unsigned char)y};
    fill_triangle(image, {x, y}, {x + 27, y + 9}, {x + 8, y + 27}, color);
  }
  image.write("out.ppm");
  std::cout << "Version 0\\n";
}
`,
};

/** Runs in the page. Returns the milliseconds that `load` takes for each version of main.cpp. */
async function measureBuilds(element, [files, versionCount]) {
  const times = [];
  for (let version = 0; version < versionCount; version++) {
    const startTime = performance.now();
    await element.load(
      Object.entries(files).map(
        ([name, text]) => new File([text.replace("Version 0", `Version ${version}`)], name),
      ),
    );
    times.push(performance.now() - startTime);
    if (element.stepCount === 0) throw new Error(element.inspect().narration);
  }
  return times;
}

async function measureStatementSteps(element) {
  await element.set({ statement: 25e6 });
  const times = [];
  for (let i = 0; i < 40; i++) {
    const name = i % 8 < 3 ? "Step into" : "Step back";
    const startTime = performance.now();
    element.shadowRoot.querySelector(`[aria-label="${name}"]`).click();
    await element.ready;
    times.push(performance.now() - startTime);
  }
  return times;
}

async function measureJumps(element) {
  const times = [];
  for (let i = 1; i <= 9; i++) {
    const startTime = performance.now();
    await element.set({ step: Math.floor(((i * 0.618) % 1) * element.stepCount) });
    times.push(performance.now() - startTime);
  }
  return times;
}

async function measureHandleMoves(element) {
  const times = [];
  for (let i = 0; i < 40; i++) {
    await new Promise(requestAnimationFrame);
    const startTime = performance.now();
    await element.set({ inputs: `a:${2 + (i % 9)},${1 + (i % 5)}` });
    times.push(performance.now() - startTime);
  }
  return times;
}

/** Returns a benchmark that calls `measure` with the playground's page and its figure. */
function createBenchmark(link, measure) {
  return async (browser, site) => {
    const page = await browser.newPage();
    try {
      await page.goto(`${site}index.html#lesson=program&${link}`);
      const figure = page.locator("pixel-step");
      await figure.evaluate((element) => element.ready);
      return await measure(figure, page);
    } finally {
      await page.close();
    }
  };
}

/** Returns the times from an edit to its image. The first one includes starting the compiler. */
async function measureEdits(figure, page, editCount) {
  const source = page.getByRole("textbox", { name: "Source" });
  const times = [];
  for (let i = 0; i < editCount; i++) {
    await source.press("Control+End");
    const startTime = performance.now();
    await page.keyboard.insertText(`int unused_${i};`);
    await figure.evaluate((element) => element.ready);
    times.push(performance.now() - startTime);
  }
  return times;
}

const createRendererBenchmark = (measure) =>
  createBenchmark("", async (figure) => {
    await figure.evaluate(measureBuilds, [rendererFiles, 1]);
    return computeMedian(await figure.evaluate(measure));
  });

async function measureBundleDownload(browser, site) {
  const page = await browser.newPage();
  const urls = new Set();
  page.context().on("request", (request) => urls.add(request.url()));
  await page.goto(`${site}embed.html#src=examples/triangle.pixelstep&panels=code,variables`);
  await page.locator("pixel-step").evaluate((element) => element.ready);
  await page.close();
  const sizes = [...urls].map((url) => {
    const file = new URL(`../..${new URL(url).pathname}`, import.meta.url);
    return gzipSync(readFileSync(file), { level: 9 }).length;
  });
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

export const programBudgets = [
  ["download of an embedded bundle, gzipped", 600, measureBundleDownload, "KB"],
  [
    "program: edit a C example to its image",
    500,
    createBenchmark("example=triangle", async (figure, page) =>
      computeMedian((await measureEdits(figure, page, 8)).slice(1)),
    ),
  ],
  [
    "program: drag a handle",
    16,
    createBenchmark("example=triangle", async (figure) =>
      computeMedian(await figure.evaluate(measureHandleMoves)),
    ),
  ],
  [
    "program: first build and run of three C++ files",
    15_000,
    createBenchmark("", async (figure, page) => {
      await measureEdits(figure, page, 1);
      return (await figure.evaluate(measureBuilds, [rendererFiles, 1]))[0];
    }),
  ],
  [
    "program: rebuild of one file, and run",
    2000,
    createBenchmark("", async (figure) =>
      computeMedian((await figure.evaluate(measureBuilds, [rendererFiles, 4])).slice(1)),
    ),
  ],
  ["program: step in 50M statements", 16, createRendererBenchmark(measureStatementSteps)],
  ["program: jump in 50M statements", 1000, createRendererBenchmark(measureJumps)],
].map(([name, budget, measure, unit = "ms"]) => ({ name, unit, budget, measure }));
