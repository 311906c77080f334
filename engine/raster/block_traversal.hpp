// Block traversal: classifies a block of pixels by its corners, and visits its pixels four at a
// time. Every SIMD rasterizer, stepped or fast, is built from these functions.
#pragma once

#include "raster/triangle.hpp"

namespace pixelstep {

/// Width and height, in pixels, of the blocks that are classified.
inline constexpr int block_size = 8;

/// Tests edge function `values` that have the bias subtracted.
template <class Int>
auto are_inside(const Triple<Int>& values) {
  // The OR is negative if any of the three operands is.
  return (values.a | values.b | values.c) >= 0;
}

inline Triple<int64_t> subtract_bias(const TriangleSetup& triangle, Triple<int64_t> values) {
  return values + triangle.edges.map([](const EdgeFunction& edge) { return -edge.bias; });
}

/// A triangle's edge functions in 32 bits, with the bias subtracted. They are valid for the 64 × 64
/// pixels that start at `origin`.
struct BlockEdges {
  Pixel origin;
  Triple<int32_t> origin_values;
  Triple<int32_t> step_x;
  Triple<int32_t> step_y;

  /// An edge function changes by less than 2^30 across those pixels, so a value clamped to ±2^30
  /// keeps its sign and does not overflow.
  BlockEdges(const TriangleSetup& triangle, Pixel origin)
      : origin(origin),
        origin_values(subtract_bias(triangle, RasterPolicy::evaluate_edges(triangle, origin))
                          .map([](int64_t value) {
                            return static_cast<int32_t>(
                                std::clamp<int64_t>(value, -(1 << 30), 1 << 30));
                          })),
        step_x(triangle.edges.map([](const EdgeFunction& edge) { return edge.step_x; })),
        step_y(triangle.edges.map([](const EdgeFunction& edge) { return edge.step_y; })) {}

  Triple<Int4> evaluate(Int4 x, int y) const {
    const Int4 dx = x - origin.x;
    const int dy = y - origin.y;
    return {origin_values.a + step_y.a * dy + step_x.a * dx,
            origin_values.b + step_y.b * dy + step_x.b * dx,
            origin_values.c + step_y.c * dy + step_x.c * dx};
  }
};

/// The largest and smallest change of each edge function from a block's first pixel to any of its
/// samples. An edge function is linear, so its extrema are at the corners.
struct CornerOffsets {
  Triple<int32_t> max;
  Triple<int32_t> min;

  CornerOffsets(const TriangleSetup& triangle, int width, int height, int sample_count = 1) {
    const auto compute_offsets = [&](int sign) {
      return triangle.edges.map([&](const EdgeFunction& edge) {
        const int sample_margin = (std::abs(edge.step_x) + std::abs(edge.step_y)) / subpixel_scale *
                                  get_sample_radius(sample_count);
        return sign * (std::max(sign * edge.step_x, 0) * (width - 1) +
                       std::max(sign * edge.step_y, 0) * (height - 1) + sample_margin);
      });
    };
    max = compute_offsets(1);
    min = compute_offsets(-1);
  }

  // `values` are at the first pixel of one block, or of four, with the bias subtracted.
  auto may_cover_any(const auto& values) const { return are_inside(values + max); }
  auto covers_all(const auto& values) const { return are_inside(values + min); }
};

/// A triangle's coverage of a rectangle of pixels.
enum class TileCoverage : uint8_t { none, partial, full };

/// Classifies `tile` by its corners. `edges` holds the values at its first pixel.
inline TileCoverage classify_tile(const TriangleSetup& triangle, Triple<int64_t> edges, Rect2i tile,
                                  int sample_count = 1) {
  const CornerOffsets corners(triangle, tile.width(), tile.height(), sample_count);
  const Triple<int64_t> values = subtract_bias(triangle, edges);
  if (!corners.may_cover_any(values)) return TileCoverage::none;
  return corners.covers_all(values) ? TileCoverage::full : TileCoverage::partial;
}

/// The edge functions of a block's first four pixels, and their changes to the next groups.
struct EdgeLanes {
  Triple<Int4> values;
  Triple<Int4> column_step;  ///< over four pixels
  Triple<Int4> row_step;
};

inline EdgeLanes make_edge_lanes(const BlockEdges& edges, Pixel first_pixel) {
  return {edges.evaluate(first_pixel.x + lane_index, first_pixel.y),
          edges.step_x.map([](int step) { return Int4(step * lane_count); }),
          edges.step_y.map([](int step) { return Int4(step); })};
}

/// Four consecutive pixels of a row, and their edge functions with the bias subtracted.
struct PixelGroup {
  Pixel first_pixel;
  Vector2<Int4> pixels;
  Triple<Int4> values;
};

/// Calls `visit` with each `PixelGroup` of `block`, column by column, until it returns true. The
/// last column may extend beyond `block`, which must not be empty. Returns true if `visit` stopped
/// the traversal.
[[gnu::always_inline]] inline bool traverse_groups(const EdgeLanes& edges, Rect2i block,
                                                   auto visit) {
  PIXELSTEP_ASSERT(!block.empty());
  PixelGroup column = {block.get_origin(), {block.left + lane_index, block.top}, edges.values};
#pragma clang loop unroll(disable)
  do {
    PixelGroup group = column;
#pragma clang loop unroll(disable)
    do {
      [[clang::always_inline]] if (visit(group))
        return true;
      group.values = group.values + edges.row_step;
      group.pixels.y += 1;
    } while (++group.first_pixel.y != block.bottom);
    column.values = column.values + edges.column_step;
    column.pixels.x += lane_count;
  } while ((column.first_pixel.x += lane_count) < block.right);
  return false;
}

/// The same, as `visit(first_pixel, values)`.
[[gnu::always_inline]] inline bool traverse_block(const BlockEdges& edges, Rect2i block,
                                                  auto visit) {
  return traverse_groups(make_edge_lanes(edges, block.get_origin()), block,
                         [&](const PixelGroup& group) __attribute__((always_inline)) {
                           return visit(group.first_pixel, group.values);
                         });
}

}  // namespace pixelstep
