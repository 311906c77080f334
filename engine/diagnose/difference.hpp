// Visualizes the difference between two images.
#pragma once

#include "diagnose/diagnosis_result.hpp"

namespace pixelstep {

/// The color of each `PixelDiff` value.
using DiffColors = std::array<Color, 6>;

/// Event: a pixel differs from the reference.
struct PixelDiffered {
  Pixel pixel;
  PixelDiff diff;
};

/// Colors the pixels in which two images differ.
void draw_differences(ImageView image, std::span<const PixelDiff> diffs,
                      DiffColors colors, auto&& probe) {
  for (const Pixel pixel : image.bounds()) {
    const PixelDiff diff = diffs[pixel.y * image.width + pixel.x];
    // The palettes may differ: a pixel is `same` if both images cover
    // it, and `empty` if neither does.
    if (diff == PixelDiff::same || diff == PixelDiff::empty) continue;
    // It is missing, extra, recolored, or differs by convention.
    image[pixel] = colors[static_cast<int>(diff)];
    if (probe(PixelDiffered{pixel, diff})) return;
  }
}

}  // namespace pixelstep
