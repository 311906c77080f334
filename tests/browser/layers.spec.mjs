// The linter step that enforces the engine's layers.
import { expect, test } from "@playwright/test";
import { findLayerViolations } from "../../tools/layers.mjs";

for (const [file, path, expected] of [
  ["engine/raster/line.hpp", "core/image.hpp", undefined],
  ["engine/lessons/line/overlay.cpp", "lessons/common/charts.hpp", undefined],
  ["engine/lessons/line/overlay.cpp", "lessons/line/keys.hpp", undefined],
  ["engine/core/image.hpp", "raster/line.hpp", "higher layer"],
  ["shaders-none/uv.hpp", "pipeline/clip.hpp", "higher layer"],
  ["engine/lessons/common/orbit.cpp", "lessons/model/keys.hpp", "higher layer"],
  ["engine/raytrace/scene.hpp", "pipeline/clip.hpp", "must not include the rasterizer"],
  ["engine/lessons/pixels/overlay.cpp", "lessons/line/keys.hpp", "another lesson"],
  ["engine/core/image.hpp", "../raster/line.hpp", "must start at engine/"],
  ["engine/audio/mixer.hpp", "core/image.hpp", "not one of the layers"],
]) {
  test(`the layer check ${expected ? "rejects" : "accepts"} ${path} in ${file}`, () => {
    expect(findLayerViolations([{ file, text: `#pragma once\n#include "${path}"\n` }])).toEqual(
      expected ? [expect.stringContaining(expected)] : [],
    );
  });
}
