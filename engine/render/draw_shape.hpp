// The fast paths of 2D shapes. Each blends `color` over `target` by its alpha, and ignores depth.
#pragma once

#include "raster/line.hpp"
#include "raster/triangle.hpp"
#include "render/render_target.hpp"

namespace pixelstep {

/// Converts `opacity` in [0, 1] to an alpha byte.
inline uint32_t opacity_to_alpha(float opacity) {
  PIXELSTEP_ASSERT(opacity >= 0 && opacity <= 1);
  return round_to_byte(opacity * 255);
}

void draw_rect(const RenderTarget& target, Rect2i rect, Color color);

/// The line covers all samples of its pixels.
void draw_line(const RenderTarget& target, const Line& line, Color color);

/// `triangle` must be set up for the sample count of `target`.
void draw_triangle(const RenderTarget& target, const TriangleSetup& triangle, Color color);

/// The same, with interpolated vertex `colors` and a constant `alpha`.
void draw_triangle(const RenderTarget& target, const TriangleSetup& triangle, Triple<Color> colors,
                   uint32_t alpha);

}  // namespace pixelstep
