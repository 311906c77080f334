// Fast paths for single-color primitives, used when no probe is
// attached. Their output is identical to that of the reference
// algorithms in the lessons.
#pragma once

#include "raster/line.hpp"
#include "raster/triangle.hpp"

namespace pixelstep {

/// Equivalent to `draw_line` with `TieBreak::strict`, but uses a
/// fixed-point slope.
void draw_flat_line(ImageView image, Pixel from, Pixel to, Color color);

/// Equivalent to `rasterize_bounding_box`. Selects the traversal by the
/// size of `triangle`.
void fill_flat_triangle(ImageView image, const TriangleSetup& triangle, Color color);

}  // namespace pixelstep
