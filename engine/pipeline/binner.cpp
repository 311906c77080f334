#include "pipeline/binner.hpp"

#include "pipeline/binned_draw.hpp"
#include "raster/block_traversal.hpp"

namespace pixelstep {

/// The scalar path, for a triangle that is large or needs clipping.
[[gnu::noinline]] void Binner::bin_large_triangle(const BinnedDraw& draw, uint32_t draw_index,
                                                  Batch& batch) const {
  const RasterConventions conventions = draw.get_state().conventions;
  bool drawn = false;
  bool culled = false;
  bool clipped = false;
  draw.for_each_screen_triangle(draw_index, [&](const ScreenTriangle& screen_triangle) {
    const TriangleSetup triangle(screen_triangle.get_positions(), conventions);
    const Rect2i box = draw.get_raster_bounds(triangle);
    clipped |= screen_triangle.clip_barycentrics != nullptr;
    culled |= draw.is_culled(triangle);
    if (box.empty()) return;
    drawn = true;
    batch.covered_bounds = batch.covered_bounds.unite(box);
    const CornerOffsets corners(triangle, bin_size, bin_size, conventions.sample_count);
    for (const auto [column, row] : find_overlapped_tiles(box, bin_size)) {
      const auto edges =
          RasterPolicy::evaluate_edges(triangle, {column * bin_size, row * bin_size});
      if (!corners.may_cover_any(subtract_bias(triangle, edges))) continue;
      std::vector<uint32_t>& bin = batch.bins[row * tile_grid_.right + column];
      if (bin.empty() || bin.back() != draw_index) bin.push_back(draw_index);
    }
  });
  batch.statistics.drawn_count += drawn ? 1 : 0;
  // Snapping can reverse the winding of a sliver produced by clipping.
  batch.statistics.culled_count += culled && !drawn ? 1 : 0;
  batch.statistics.clipped_count += clipped ? 1 : 0;
}

void Binner::bin_range(const BinnedDraw& draw, uint32_t begin, uint32_t end, Batch& batch) const {
  const int column_count = tile_grid_.width();
  batch.bins.resize(tile_grid_.area());
  for (const auto [column, row] : find_overlapped_tiles(batch.covered_bounds, bin_size))
    batch.bins[row * column_count + column].clear();
  batch.covered_bounds = {};
  batch.statistics = {};
  Int4 drawn_counts = 0;
  Int4 culled_counts = 0;
  Vector2<Int4> min_pixel = {INT32_MAX, INT32_MAX};
  Vector2<Int4> max_pixel;
  draw.for_each_setup4(begin, end, [&](uint32_t first, const TriangleSetup4& setup, Mask culled) {
    const Mask valid_lanes = make_prefix_mask(static_cast<int>(end - first));
    const Mask drawn = valid_lanes & setup.is_small & ~culled & setup.has_pixels();
    drawn_counts -= drawn;
    culled_counts -= valid_lanes & setup.is_small & culled;
    unsigned lanes = movemask(drawn | (valid_lanes & ~setup.is_small));
    if (lanes == 0) return;
    min_pixel = {__builtin_elementwise_min(min_pixel.x, select(drawn, setup.left, min_pixel.x)),
                 __builtin_elementwise_min(min_pixel.y, select(drawn, setup.top, min_pixel.y))};
    max_pixel = {__builtin_elementwise_max(max_pixel.x, setup.right & drawn),
                 __builtin_elementwise_max(max_pixel.y, setup.bottom & drawn)};

    constexpr int bin_shift = std::countr_zero(unsigned{bin_size});
    const Int4 first_tile = (setup.top >> bin_shift) * column_count + (setup.left >> bin_shift);
    const Int4 extra_columns = ((setup.right - 1) >> bin_shift) - (setup.left >> bin_shift);
    const Int4 extra_rows = ((setup.bottom - 1) >> bin_shift) - (setup.top >> bin_shift);
    // Fast path: most small triangles overlap exactly one tile.
    const Int4 single_tile =
        select(setup.is_small & ((extra_columns | extra_rows) == 0), first_tile, Int4(-1));
    const auto tile_indices = std::bit_cast<std::array<int32_t, lane_count>>(single_tile);
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      if (tile_indices[lane] >= 0) [[likely]] {
        batch.bins[tile_indices[lane]].push_back(first + lane);
      } else if (setup.is_small[lane] != 0) {
        for (const auto [x, y] : Rect2i{0, 0, extra_columns[lane] + 1, extra_rows[lane] + 1}) {
          batch.bins[first_tile[lane] + y * column_count + x].push_back(first + lane);
        }
      } else {
        bin_large_triangle(draw, first + lane, batch);
      }
    }
  });
  batch.statistics.drawn_count += __builtin_reduce_add(drawn_counts);
  batch.statistics.culled_count += __builtin_reduce_add(culled_counts);
  batch.covered_bounds = batch.covered_bounds.unite(
      {__builtin_reduce_min(min_pixel.x), __builtin_reduce_min(min_pixel.y),
       __builtin_reduce_max(max_pixel.x), __builtin_reduce_max(max_pixel.y)});
}

void Binner::bin_triangles(const BinnedDraw& draw) {
  if (tile_grid_ != draw.get_tile_grid()) batches_.clear();
  tile_grid_ = draw.get_tile_grid();
  // Several batches per thread balance the load, but each batch adds one bin per tile.
  const uint32_t triangle_count = draw.get_mesh().triangle_count;
  const int thread_count = draw.get_thread_count();
  const int max_batch_count = thread_count == 1 ? 1 : std::min(8 * thread_count, 32);
  batch_count_ = std::clamp(static_cast<int>(triangle_count / 1024), 1, max_batch_count);
  if (std::ssize(batches_) < batch_count_) batches_.resize(batch_count_);
  parallel_for(batch_count_, thread_count, [&](int index) {
    const uint32_t count = draw.get_mesh().triangle_count;
    bin_range(draw, count * index / batch_count_, count * (index + 1) / batch_count_,
              batches_[index]);
  });
  statistics_ = {};
  covered_bounds_ = {};
  for (const Batch& batch : std::span(batches_).first(batch_count_)) {
    covered_bounds_ = covered_bounds_.unite(batch.covered_bounds);
    statistics_.drawn_count += batch.statistics.drawn_count;
    statistics_.culled_count += batch.statistics.culled_count;
    statistics_.clipped_count += batch.statistics.clipped_count;
  }
  statistics_.rejected_count = triangle_count - statistics_.drawn_count - statistics_.culled_count;
}

}  // namespace pixelstep
