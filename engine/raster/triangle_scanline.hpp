// Scanline traversal: one horizontal span per row.
#pragma once

#include "raster/triangle_bounding_box.hpp"

namespace pixelstep {

/// Event: pixels [left, right) of row `y` are covered.
struct SpanComputed {
  int y;
  int left;
  int right;
};

/// Returns the covered span of row `y` within `box`. Integer division
/// makes it match `rasterize_bounding_box` exactly.
inline SpanComputed compute_span(const TriangleSetup& triangle,
                                 Rect2i box, int y) {
  const auto values =
      RasterPolicy::evaluate_edges(triangle, {box.left, y});
  int64_t left = 0;
  int64_t right = box.width();
  for (int i = 0; i < 3; ++i) {
    // Solve value + step_x * x >= 0 for x.
    const int64_t step_x = triangle.edges[i].step_x;
    const int64_t value = values[i] - triangle.edges[i].bias;
    if (value < 0 && step_x <= 0) return {y, box.left, box.left};
    if (value < 0) left = std::max(left, (-value - 1) / step_x + 1);
    if (step_x < 0) right = std::min(right, value / -step_x + 1);
  }
  return {y, box.left + static_cast<int>(std::min(left, right)),
          box.left + static_cast<int>(right)};
}

/// Rasterizes `triangle` one horizontal span at a time.
void rasterize_scanlines(ImageView image, const TriangleSetup& triangle,
                         auto shade, auto&& probe) {
  const Rect2i box = triangle.bounds.intersect(image.bounds());
  if (box.empty()) return;
  for (int y = box.top; y < box.bottom; ++y) {
    // A left edge and a right edge bound the span.
    const SpanComputed span = compute_span(triangle, box, y);
    if (probe(span)) return;
    // The entire span is covered, so no per-pixel test is needed.
    for (int x = span.left; x < span.right; ++x) {
      const auto [alpha, beta, gamma] =
          RasterPolicy::compute_barycentrics(triangle, x, y);
      image[{x, y}] = shade(Triple{alpha, beta, gamma});
      WATCH(probe, y, span.left, span.right, x, alpha, beta, gamma);
      if (probe(PixelFilled{{x, y}})) return;
    }
  }
}

}  // namespace pixelstep
