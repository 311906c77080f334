// Multisample coverage: which of a pixel's samples are inside a triangle.
#pragma once

#include "raster/block_traversal.hpp"

namespace pixelstep {

/// Returns the change of each edge function over `offset`. It is exact, because the steps per pixel
/// are multiples of `subpixel_scale`.
template <class Int>
Triple<Int> compute_edge_offsets(Triple<Int> step_x, Triple<Int> step_y, FixedPoint2 offset) {
  return step_x.map([&](Int step) { return (step >> subpixel_bits) * offset.x; }) +
         step_y.map([&](Int step) { return (step >> subpixel_bits) * offset.y; });
}

/// Evaluates the edge functions at `offset` from the center of `pixel`.
inline Triple<int64_t> evaluate_sample_edges(const TriangleSetup& triangle, Pixel pixel,
                                             FixedPoint2 offset) {
  const BlockEdges edges(triangle, pixel);
  return RasterPolicy::evaluate_edges(triangle, pixel) +
         compute_edge_offsets(edges.step_x, edges.step_y, offset);
}

/// Returns the coverage mask of `pixel`: one bit for each of its samples that is inside `triangle`.
inline SampleMask compute_coverage(const TriangleSetup& triangle, Pixel pixel, int sample_count) {
  SampleMask coverage = 0;
  for (int i = 0; const FixedPoint2 offset : get_sample_pattern(sample_count)) {
    const auto edges = evaluate_sample_edges(triangle, pixel, offset);
    if (RasterPolicy::is_covered(triangle, edges)) coverage |= 1u << i;
    ++i;
  }
  return coverage;
}

/// Returns a mask of the lanes of `sample_masks` that include `sample`.
inline Mask has_sample(Int4 sample_masks, int sample) { return (sample_masks & 1 << sample) != 0; }

/// Calls `visit(first_pixel, coverage)` with the coverage masks of each group of four pixels in
/// which `triangle` covers a sample of `box`, whose coordinates must not be negative.
/// `first_pixel.x` is a multiple of 4.
[[gnu::always_inline]] inline void traverse_coverage(const TriangleSetup& triangle, Rect2i box,
                                                     int sample_count, auto visit) {
  const BlockEdges steps(triangle, box.get_origin());
  std::array<Triple<int32_t>, max_samples_per_pixel> sample_offsets;
  std::ranges::transform(
      get_sample_pattern(sample_count), sample_offsets.begin(),
      [&](FixedPoint2 offset) { return compute_edge_offsets(steps.step_x, steps.step_y, offset); });
  const CornerOffsets corners(triangle, block_size, block_size, sample_count);
  const Rect2i aligned_box = {box.left & -lane_count, box.top, box.right, box.bottom};
  for (const Pixel block_coord : compute_tile_grid(box.empty() ? box : aligned_box, block_size)) {
    const Rect2i block = get_tile_rect(aligned_box, block_coord, block_size);
    const BlockEdges edges(triangle, block.get_origin());
    if (!corners.may_cover_any(edges.origin_values)) continue;
    if (corners.covers_all(edges.origin_values) && block.left >= box.left &&
        block.width() == block_size) {
      const Int4 all_samples = static_cast<int>(get_full_sample_mask(sample_count));
      traverse_block(edges, block, [&](Pixel first_pixel, const Triple<Int4>& /*values*/) {
        [[clang::always_inline]] visit(first_pixel, all_samples);
        return false;
      });
      continue;
    }
    traverse_groups(make_edge_lanes(edges, block.get_origin()), block,
                    [&](const PixelGroup& group) {
                      Int4 coverage = 0;
                      for (int i = 0; i < sample_count; ++i)
                        coverage |= are_inside(group.values + sample_offsets[i]) & 1 << i;
                      coverage &= (group.pixels.x >= box.left) & (group.pixels.x < box.right);
                      if (any(coverage)) [[clang::always_inline]]
                        visit(group.first_pixel, coverage);
                      return false;
                    });
  }
}

}  // namespace pixelstep
