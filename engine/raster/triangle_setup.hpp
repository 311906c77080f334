// Triangle setup: from three vertices to edge functions and a bounding box, for one triangle or for
// four in SIMD lanes. Vertices are 28.4 fixed point and within `limits::max_vertex_coordinate`, so
// coverage is exact: an edge function is twice an area, in units of 1/256 pixel, and is below 2^39.
#pragma once

#include <cmath>

#include "core/image.hpp"
#include "core/limits.hpp"
#include "raster/sample_pattern.hpp"

namespace pixelstep {

/// One value per vertex, or per opposite edge.
template <class T>
struct Triple {
  T a;
  T b;
  T c;

  constexpr const T& operator[](int index) const {
    if (index == 0) return a;
    return index == 1 ? b : c;
  }

  /// Applies `function` to each element.
  constexpr auto map(auto function) const {
    return Triple<decltype(function(a))>{function(a), function(b), function(c)};
  }

  template <class U>
  friend constexpr Triple operator+(const Triple& left, const Triple<U>& right) {
    return {left.a + right.a, left.b + right.b, left.c + right.c};
  }
};

/// The sample position of pixel (x, y): (x + 0.5, y + 0.5) or (x, y).
enum class SamplePosition : uint8_t { center, corner };

/// Which edges include a sample that lies exactly on them: top and left
/// edges, all edges, or none.
enum class FillRule : uint8_t { top_left, inclusive, exclusive };

/// Rasterization conventions that differ between textbooks.
struct RasterConventions {
  SamplePosition sample = SamplePosition::center;
  FillRule fill_rule = FillRule::top_left;
  bool y_up = false;  ///< determines which edge is the top edge
  /// 1, 2, 4, 8 or 16. The sample pattern is centered on `sample`.
  int sample_count = 1;
};

/// Returns the sample's offset from the pixel corner, in units of 1/16 pixel.
constexpr int get_sample_offset(RasterConventions conventions) {
  return conventions.sample == SamplePosition::center ? subpixel_scale / 2 : 0;
}

template <class Float>
FixedPoint2 snap_to_subpixel(Vector2<Float> point) {
  return {static_cast<int32_t>(std::rint(point.x * subpixel_scale)),
          static_cast<int32_t>(std::rint(point.y * subpixel_scale))};
}

/// A linear function of the pixel coordinates: zero on the edge and positive on the triangle's
/// side. `Wide` can hold a product of two coordinates.
template <class Int, class Wide>
struct EdgeFunctionT {
  Wide origin_value;
  Int step_x;
  Int step_y;
  Int bias;  ///< 0 if samples on the edge are covered, else 1
};

using EdgeFunction = EdgeFunctionT<int32_t, int64_t>;
using EdgeFunction4 = EdgeFunctionT<Int4, Int4>;

template <class Wide, class Int>
Wide compute_wide_cross(Vector2<Int> u, Vector2<Int> v) {
  return Wide(u.x) * v.y - Wide(u.y) * v.x;
}

/// Returns the edge functions opposite `vertices`, with their values at the sample of the pixel
/// `origin`. `area` is cross(b - a, c - a).
template <class Int, class Wide>
[[gnu::always_inline]] inline Triple<EdgeFunctionT<Int, Wide>> set_up_edges(
    const Triple<Vector2<Int>>& vertices, Wide area, Vector2<Int> origin,
    RasterConventions conventions) {
  const int offset = get_sample_offset(conventions);
  const Vector2<Int> sample = {origin.x * subpixel_scale + offset,
                               origin.y * subpixel_scale + offset};
  // `sign` orients the edges inward for either winding order.
  const Int sign = area < 0 ? Int(-1) : Int(1);
  const Int top_left_bias = conventions.fill_rule == FillRule::exclusive ? 1 : 0;
  const Int other_bias = conventions.fill_rule == FillRule::inclusive ? 0 : 1;
  const auto make_edge = [&](Vector2<Int> from, Vector2<Int> to) {
    const Vector2<Int> direction = (to - from) * sign;
    // The interior is right of a left edge and below a top edge.
    const Int downward = conventions.y_up ? -direction.x : direction.x;
    const auto is_top_left = (direction.y != 0 ? -direction.y : downward) > 0;
    return EdgeFunctionT<Int, Wide>{compute_wide_cross<Wide>(direction, sample - from),
                                    -direction.y * subpixel_scale, direction.x * subpixel_scale,
                                    is_top_left ? top_left_bias : other_bias};
  };
  const auto& [a, b, c] = vertices;
  return {make_edge(b, c), make_edge(c, a), make_edge(a, b)};
}

/// The extent of a triangle along one axis.
template <class Int>
struct AxisExtent {
  Int min;  ///< 28.4 fixed point
  Int max;
  /// The pixels [`begin`, `end`) have a sample in [`min`, `max`].
  Int begin;
  Int end;

  [[gnu::always_inline]] AxisExtent(Int a, Int b, Int c, RasterConventions conventions)
      : min(__builtin_elementwise_min(a, __builtin_elementwise_min(b, c))),
        max(__builtin_elementwise_max(a, __builtin_elementwise_max(b, c))) {
    const int offset = get_sample_offset(conventions);
    const int radius = get_sample_radius(conventions.sample_count);
    begin = (min + (subpixel_scale - 1 - offset - radius)) >> subpixel_bits;
    end = (max + (subpixel_scale - offset + radius)) >> subpixel_bits;
  }
};

struct TriangleSetup {
  Triple<EdgeFunction> edges;
  /// The origin of the edge functions: the pixel of vertex a, so that a small triangle has small
  /// values.
  Pixel origin;
  /// The pixels that have a sample in the bounding box of the vertices; empty if the area is zero.
  Rect2i bounds;
  /// Positive if a, b, c are counterclockwise on the screen.
  int64_t doubled_area;
  float inverse_area;  ///< 1 / |doubled_area|

  explicit TriangleSetup(Triple<FixedPoint2> vertices, RasterConventions conventions = {}) {
    PIXELSTEP_ASSERT(is_valid_sample_count(conventions.sample_count));
    const auto [a, b, c] = vertices;
    const auto area = compute_wide_cross<int64_t>(b - a, c - a);
    doubled_area = conventions.y_up ? area : -area;
    inverse_area = 1.0f / static_cast<float>(std::abs(area));
    origin = {a.x >> subpixel_bits, a.y >> subpixel_bits};
    edges = set_up_edges(vertices, area, {origin.x, origin.y}, conventions);
    const AxisExtent x(a.x, b.x, c.x, conventions);
    const AxisExtent y(a.y, b.y, c.y, conventions);
    if (area != 0) bounds = {x.begin, y.begin, x.end, y.end};
  }
};

/// The setup of four small triangles, whose edge functions fit in 32 bits.
struct TriangleSetup4 {
  /// Maximum bounding box width and height of a small triangle, in units of 1/16 pixel.
  static constexpr int max_extent = 160 * subpixel_scale;

  Triple<Vector2<Int4>> vertices;
  /// Active for the small triangles that are within the coordinate limit. The other lanes of all
  /// members hold unspecified values.
  Mask is_small;
  Int4 area;  ///< cross(b - a, c - a)
  // The pixels of `bounds` that have a sample in the bounding box of the vertices.
  Int4 left;
  Int4 top;
  Int4 right;
  Int4 bottom;

  [[gnu::always_inline]] TriangleSetup4(const Triple<Vector2<Int4>>& vertices,
                                        RasterConventions conventions, Rect2i bounds)
      : vertices(vertices) {
    const auto& [a, b, c] = vertices;
    const AxisExtent x(a.x, b.x, c.x, conventions);
    const AxisExtent y(a.y, b.y, c.y, conventions);
    is_small = (x.min >= -limits::max_vertex_coordinate * subpixel_scale) &
               (__builtin_elementwise_max(x.max - x.min, y.max - y.min) <= max_extent);
    area = cross(b - a, c - a);
    left = __builtin_elementwise_max(x.begin, Int4(bounds.left));
    top = __builtin_elementwise_max(y.begin, Int4(bounds.top));
    right = __builtin_elementwise_min(x.end, Int4(bounds.right));
    bottom = __builtin_elementwise_min(y.end, Int4(bounds.bottom));
  }

  Mask has_pixels() const { return (area != 0) & (left < right) & (top < bottom); }
  Int4 get_box_area() const { return (right - left) * (bottom - top); }

  [[gnu::always_inline]] Triple<EdgeFunction4> compute_edges(Vector2<Int4> origin,
                                                             RasterConventions conventions) const {
    return set_up_edges(vertices, area, origin, conventions);
  }
};

}  // namespace pixelstep
