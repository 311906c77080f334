// The per-pixel edge function tests of a triangle (Pineda, 1988).
#pragma once

#include "raster/triangle_setup.hpp"

namespace pixelstep {

/// Per-pixel operations, scalar or SIMD. Traversals take the policy as
/// a template argument, so one function can be replaced.
struct RasterPolicy {
  /// Returns the pixels to test; `right` and `bottom` are exclusive.
  static Rect2i get_bounds(const TriangleSetup& triangle) {
    const auto [left, top, right, bottom] = triangle.bounds;
    return {left, top, right, bottom};
  }

  /// Evaluates the three edge functions at the sample of `pixel`.
  static Triple<int64_t> evaluate_edges(const TriangleSetup& triangle,
                                        Pixel pixel) {
    const int64_t x = pixel.x - triangle.origin.x;
    const int64_t y = pixel.y - triangle.origin.y;
    return triangle.edges.map([&](const EdgeFunction& edge) {
      return edge.origin_value + edge.step_x * x + edge.step_y * y;
    });
  }

  /// Returns true if every edge function is at least its bias.
  template <class Int>
  static auto is_covered(const TriangleSetup& triangle,
                         Triple<Int> edges) {
    // The OR is negative if any of the three operands is.
    return ((edges.a - triangle.edges.a.bias) |
            (edges.b - triangle.edges.b.bias) |
            (edges.c - triangle.edges.c.bias)) >= 0;
  }

  /// Evaluates the edge functions as floats directly from `x` and `y`,
  /// so rounding is independent of the traversal order.
  template <class Int>
  static auto evaluate_edges_float(const TriangleSetup& triangle, Int x,
                                   int y) {
    const auto dx = to_float(x - triangle.origin.x);
    const float dy = to_float(y - triangle.origin.y);
    return triangle.edges.map([&](const EdgeFunction& edge) {
      const float row_value = static_cast<float>(edge.origin_value) +
                              to_float(edge.step_y) * dy;
      return row_value + to_float(edge.step_x) * dx;
    });
  }

  /// Returns the barycentric coordinates: each edge function divided by
  /// the doubled area.
  template <class Int>
  static auto compute_barycentrics(const TriangleSetup& triangle, Int x,
                                   int y) {
    const auto [bc, ca, ab] = evaluate_edges_float(triangle, x, y);
    const float scale = triangle.inverse_area;
    return Triple{bc * scale, ca * scale, ab * scale};
  }
};

}  // namespace pixelstep
