// Setup of a mesh triangle: its edge functions and depth plane.
#pragma once

#include "pipeline/vertex_stage.hpp"

namespace pixelstep {

template <class Int, class Float>
Triple<Vector2<Int>> extract_positions(const Triple<ScreenVertexT<Int, Float>>& vertices) {
  return {vertices.a.position, vertices.b.position, vertices.c.position};
}

/// A screen-space triangle: an unclipped mesh triangle, or one triangle
/// of the fan that clipping produces.
struct ScreenTriangle {
  uint32_t primitive;  ///< the index in the mesh
  Triple<ScreenVertex> vertices;
  /// If clipped, each vertex's barycentric coordinates in the original
  /// triangle; otherwise null.
  const Triple<Vec3>* clip_barycentrics = nullptr;

  Triple<FixedPoint2> get_positions() const { return extract_positions(vertices); }
};

/// Depth is linear in screen space. The origin is the pixel of vertex
/// a, which preserves precision for small triangles.
template <class Int, class Float>
struct DepthPlane {
  Vector2<Int> origin;
  Float origin_depth;
  Vector2<Float> gradient;

  /// `area` is cross(b - a, c - a), which must not be zero.
  static DepthPlane create(const Triple<ScreenVertexT<Int, Float>>& vertices, Float area,
                           int sample_offset) {
    const auto& [a, b, c] = vertices;
    const auto subtract_a = [&](Vector2<Int> position) {
      return Vector2<Float>{to_float(position.x - a.position.x),
                            to_float(position.y - a.position.y)};
    };
    const auto [x, y] =
        subtract_a(c.position) * (b.depth - a.depth) - subtract_a(b.position) * (c.depth - a.depth);
    const auto slope = Vector2<Float>{y, -x} * (1 / area);
    const Vector2<Int> origin = {a.position.x >> subpixel_bits, a.position.y >> subpixel_bits};
    const auto offset = subtract_a(
        {origin.x * subpixel_scale + sample_offset, origin.y * subpixel_scale + sample_offset});
    return {origin, a.depth + dot(slope, offset), slope * subpixel_scale};
  }

  /// Returns the depth at (x, y), scalar or SIMD.
  auto evaluate(auto x, auto y) const {
    return origin_depth + gradient.x * to_float(x - origin.x) + gradient.y * to_float(y - origin.y);
  }

  /// Returns the change of depth from a pixel's center to its sample at `offset`.
  Float compute_sample_delta(FixedPoint2 offset) const {
    return gradient.x * (to_float(offset.x) / subpixel_scale) +
           gradient.y * (to_float(offset.y) / subpixel_scale);
  }
};

using SampleDepths = std::array<float, max_samples_per_pixel>;

/// A screen triangle with its edge functions and depth plane.
struct RasterTriangle {
  const ScreenTriangle& screen_triangle;
  TriangleSetup setup;
  DepthPlane<int32_t, float> depth;

  RasterTriangle(const ScreenTriangle& screen_triangle, RasterConventions conventions)
      : screen_triangle(screen_triangle), setup(screen_triangle.get_positions(), conventions) {
    const auto area = static_cast<float>(setup.doubled_area);
    depth = decltype(depth)::create(screen_triangle.vertices, conventions.y_up ? area : -area,
                                    get_sample_offset(conventions));
  }

  /// Returns the depths of the first `sample_count` samples of `pixel`.
  SampleDepths compute_sample_depths(Pixel pixel, int sample_count) const {
    SampleDepths depths{};
    std::ranges::transform(
        get_sample_pattern(sample_count), depths.begin(), [&](FixedPoint2 offset) {
          return depth.evaluate(pixel.x, pixel.y) + depth.compute_sample_delta(offset);
        });
    return depths;
  }
};

}  // namespace pixelstep
