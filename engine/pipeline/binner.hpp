// Binning: sorts the triangles of a draw call into the screen tiles that they may overlap.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "render/tile_grid.hpp"

namespace pixelstep {

class BinnedDraw;

/// Triangle counts of one draw call. The first three sum to the mesh's triangle count.
struct DrawStatistics {
  uint32_t drawn_count = 0;     ///< with at least one pixel to test
  uint32_t culled_count = 0;    ///< removed by face culling
  uint32_t rejected_count = 0;  ///< off screen, behind the camera, or between samples
  uint32_t clipped_count = 0;   ///< in any category, clipped by the near plane or the guard band
};

class Binner {
 public:
  /// Repeated calls reuse the allocations.
  void bin_triangles(const BinnedDraw& draw);

  const DrawStatistics& get_statistics() const { return statistics_; }

  /// Returns the bounding box of the pixels that the binned triangles may cover.
  Rect2i get_covered_bounds() const { return covered_bounds_; }

  /// Calls `visit` with non-empty lists of the draw indices in [`first`, `end`) that are binned to
  /// the tile at `tile_coord`, in order.
  void for_each_bin(Pixel tile_coord, uint32_t first, uint32_t end, auto visit) const {
    if (first >= end) return;
    for (const Batch& batch : std::span(batches_).first(batch_count_)) {
      const std::vector<uint32_t>& bin = batch.bins[tile_coord.y * tile_grid_.right + tile_coord.x];
      const std::span triangles(std::ranges::lower_bound(bin, first),
                                std::ranges::lower_bound(bin, end));
      if (!triangles.empty()) visit(triangles);
    }
  }

 private:
  /// A contiguous range of triangles that one thread bins.
  struct Batch {
    std::vector<std::vector<uint32_t>> bins;  ///< one per tile
    DrawStatistics statistics;
    Rect2i covered_bounds;  ///< all bins outside it are empty
  };

  void bin_range(const BinnedDraw& draw, uint32_t begin, uint32_t end, Batch& batch) const;
  void bin_large_triangle(const BinnedDraw& draw, uint32_t draw_index, Batch& batch) const;

  std::vector<Batch> batches_;
  int batch_count_ = 0;  ///< how many of `batches_` the last draw used
  Rect2i tile_grid_;
  Rect2i covered_bounds_;
  DrawStatistics statistics_;
};

}  // namespace pixelstep
