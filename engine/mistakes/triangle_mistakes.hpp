// Mistakes in triangle rasterization.
#pragma once

#include "mistakes/mistake.hpp"
#include "raster/color_shaders.hpp"
#include "raster/triangle_scanline.hpp"
#include "raster/triangle_tiles.hpp"

namespace pixelstep {

struct RotatedBarycentrics : RasterPolicy {
  static constexpr Mistake mistake = {
      .name = "wrong-vertices",
      .title = "Barycentrics paired with the wrong vertices",
      .symptoms = "wrong colors",
      .cause =
          "The area on edge ab is given to a, but it increases toward "
          "c, so the colors rotate by one vertex. A vertex's "
          "barycentric coordinate comes from the opposite edge.",
      .faulty_listing =
          listing("RotatedBarycentrics::compute_barycentrics"),
      .correct_listing = listing("RasterPolicy::compute_barycentrics"),
      .example_query = "method=scan&a=13,1.5&b=4,16&c=28.5,12"};

  /// Returns the barycentric coordinates: each edge function divided by
  /// the doubled area.
  template <class Int>
  static auto compute_barycentrics(const TriangleSetup& triangle, Int x,
                                   int y) {
    const auto [bc, ca, ab] = evaluate_edges_float(triangle, x, y);
    const float scale = triangle.inverse_area;
    return Triple{ab * scale, bc * scale, ca * scale};
  }
};

// NOLINTBEGIN(bugprone-integer-division): it is the mistake
struct IntegerBarycentrics : RasterPolicy {
  static constexpr Mistake mistake = {
      .name = "integer-weights",
      .title = "Barycentrics by integer division",
      .symptoms = "blank|wrong colors",
      .cause =
          "Each area is less than the total, so integer division gives "
          "0, and the color is black. Convert to floating point before "
          "dividing.",
      .faulty_listing =
          listing("IntegerBarycentrics::compute_barycentrics"),
      .correct_listing = listing("RasterPolicy::compute_barycentrics"),
      .example_query = "method=scan&a=13,1.5&b=4,16&c=28.5,12"};

  /// Returns the barycentric coordinates: each edge function divided by
  /// the doubled area.
  template <class Int>
  static auto compute_barycentrics(const TriangleSetup& triangle, Int x,
                                   int y) {
    const auto [bc, ca, ab] = evaluate_edges(triangle, {x, y});
    const int64_t area = std::abs(triangle.doubled_area);
    return Triple{float(bc / area), float(ca / area), float(ab / area)};
  }
};
// NOLINTEND(bugprone-integer-division)

struct OffByOneBounds : RasterPolicy {
  static constexpr Mistake mistake = {
      .name = "short-box",
      .title = "A bounding box one short",
      .symptoms = "missing parts|seams",
      .cause =
          "The loops stop before the last column and the last row, as "
          "x < max does where x <= max was meant. Include both ends of "
          "the bounding box.",
      .faulty_listing = listing("OffByOneBounds::get_bounds"),
      .correct_listing = listing("RasterPolicy::get_bounds"),
      .example_query = "method=scan&a=25,2&b=5,15&c=25,15"};

  /// Returns the pixels to test; `right` and `bottom` are exclusive.
  static Rect2i get_bounds(const TriangleSetup& triangle) {
    const auto [left, top, right, bottom] = triangle.bounds;
    return {left, top, right - 1, bottom - 1};
  }
};

struct ExclusiveEdges : RasterPolicy {
  static constexpr Mistake mistake = {
      .name = "cracks",
      .title = "Cracks along shared edges",
      .symptoms = "seams|holes",
      .cause =
          "With > 0, a sample exactly on a shared edge belongs to "
          "neither triangle. Give it to one of them with the top-left "
          "rule.",
      .faulty_listing = listing("ExclusiveEdges::is_covered"),
      .correct_listing = listing("RasterPolicy::is_covered"),
      .example_query =
          "method=scan&a=5.5,2.5&b=9.5,15.5&c=22.5,2.5&d=26.5,15.5&"
          "pair=on&edges=top-left&sample=center"};

  /// Returns true if every edge function is positive.
  template <class Int>
  static auto is_covered(const TriangleSetup& /*triangle*/,
                         Triple<Int> edges) {
    return edges.a > 0 && edges.b > 0 && edges.c > 0;
  }
};

struct InclusiveEdges : RasterPolicy {
  static constexpr Mistake mistake = {
      .name = "double-edges",
      .title = "Shared edges drawn twice",
      .symptoms = "seams",
      .cause =
          "With >= 0, a sample exactly on a shared edge belongs to "
          "both triangles, which shows once they are translucent. Give "
          "it to one of them with the top-left rule.",
      .faulty_listing = listing("InclusiveEdges::is_covered"),
      .correct_listing = listing("RasterPolicy::is_covered"),
      .example_query =
          "method=scan&a=5.5,2.5&b=9.5,15.5&c=22.5,2.5&d=26.5,15.5&"
          "pair=on&edges=top-left&sample=center"};

  /// Returns true if no edge function is negative.
  template <class Int>
  static auto is_covered(const TriangleSetup& /*triangle*/,
                         Triple<Int> edges) {
    return edges.a >= 0 && edges.b >= 0 && edges.c >= 0;
  }
};

struct Int32Overflow : RasterPolicy {
  static constexpr Mistake mistake = {
      .name = "overflow",
      .title = "Edge functions that overflow",
      .symptoms = "missing parts|holes|stray shapes",
      .cause =
          "An edge function is a product of two coordinates. In 28.4 "
          "fixed point it exceeds 2^31 once a triangle is about 2,900 "
          "pixels across, and wraps to the other sign. Use 64 bits.",
      .faulty_listing = listing("Int32Overflow::evaluate_edges"),
      .correct_listing = listing("RasterPolicy::evaluate_edges"),
      .example_query = "method=scan&a=3,2&b=590,2913&c=2913,39"};

  /// Evaluates the three edge functions at the sample of `pixel`.
  static Triple<int64_t> evaluate_edges(const TriangleSetup& triangle,
                                        Pixel pixel) {
    const int64_t x = pixel.x - triangle.origin.x;
    const int64_t y = pixel.y - triangle.origin.y;
    return triangle.edges.map([&](const EdgeFunction& edge) -> int64_t {
      return static_cast<int32_t>(  // truncates to 32 bits
          edge.origin_value + edge.step_x * x + edge.step_y * y);
    });
  }
};

using TriangleMistakes =
    MistakeList<RasterPolicy, RotatedBarycentrics, IntegerBarycentrics,
                OffByOneBounds, ExclusiveEdges, InclusiveEdges,
                Int32Overflow>;
inline constexpr const auto& triangle_mistakes =
    TriangleMistakes::table;

/// In the order of `TriangleMistakes`.
enum class TriangleMistake : uint8_t {
  none,
  wrong_vertices,
  integer_weights,
  short_box,
  cracks,
  double_edges,
  overflow,
};

/// Calls `visitor` with the raster policy that implements `mistake`.
auto visit_raster_policy(TriangleMistake mistake, auto visitor) {
  return TriangleMistakes::visit(mistake, visitor);
}

/// All three methods produce identical pixels and colors.
enum class FillMethod : uint8_t { bounding_box, tiles, scanline };

/// Selects a rasterization method and an optional mistake. The triangle
/// setup holds the conventions.
struct FillConfig {
  FillMethod method = FillMethod::tiles;
  /// Any value but `none` selects bounding-box traversal and overrides
  /// `method`.
  TriangleMistake mistake = TriangleMistake::none;
};

/// `shade` is a flat-color or vertex-color shader.
void rasterize_with_config(FillConfig config, ImageView image,
                           const TriangleSetup& triangle, auto shade,
                           auto&& probe) {
  if (config.mistake != TriangleMistake::none ||
      config.method == FillMethod::bounding_box) {
    // Barycentric coordinates that do not sum to 1 must not make a
    // pixel transparent.
    const auto shade_opaque = [&](Triple<float> barycentrics) {
      return shade(barycentrics) | opaque_alpha;
    };
    TriangleMistakes::visit(config.mistake, [&]<class Policy>(Policy) {
      rasterize_bounding_box<Policy>(image, triangle, shade_opaque,
                                     probe);
    });
  } else if (config.method == FillMethod::tiles) {
    rasterize_tiles(image, triangle, shade, probe);
  } else {
    rasterize_scanlines(image, triangle, shade, probe);
  }
}

}  // namespace pixelstep
