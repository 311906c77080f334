// Tiled traversal: trivially accepts or rejects entire tiles, and tests
// four pixels at a time in tiles that an edge crosses.
#pragma once

#include "probe/watch.hpp"
#include "raster/block_traversal.hpp"

namespace pixelstep {

inline constexpr int raster_tile_size = block_size;

/// Event: `tile` was classified from its corners.
struct TileClassified {
  Rect2i tile;
  TileCoverage coverage;
};

/// Event: `count` consecutive pixels were processed in SIMD lanes.
struct LanesVisited {
  Pixel first_pixel;
  int count;
  Mask inside;
};

/// Rasterizes `triangle` tile by tile, four pixels at a time.
void rasterize_tiles(auto image, const TriangleSetup& triangle,
                     auto shade, auto&& probe) {
  const Rect2i box = triangle.bounds.intersect(image.bounds());
  for (const Pixel tile_coord :
       compute_tile_grid(box, raster_tile_size)) {
    // The corners classify the tile: outside, inside or partial.
    const Rect2i tile =
        get_tile_rect(box, tile_coord, raster_tile_size);
    const auto edges =
        RasterPolicy::evaluate_edges(triangle, tile.get_origin());
    const TileCoverage coverage = classify_tile(triangle, edges, tile);
    if (probe(TileClassified{tile, coverage})) return;
    if (coverage == TileCoverage::none) continue;

    const auto visit_lanes = [&](Pixel first, Triple<Int4> values) {
      const auto [x, y] = first;
      const int n = probe.limit_steps(std::min(4, tile.right - x));
      Mask inside = make_prefix_mask(n);
      // Only partially covered tiles need per-pixel tests.
      if (coverage == TileCoverage::partial)
        inside &= are_inside(values);
      const Int4 xs = x + lane_index;
      const auto barycentrics =
          RasterPolicy::compute_barycentrics(triangle, xs, y);
      image.write(first, shade(barycentrics), inside);
      WATCH(probe, edges, x, y, n);
      return probe(LanesVisited{first, n, inside});
    };
    const BlockEdges tile_edges(triangle, tile.get_origin());
    if (traverse_block(tile_edges, tile, visit_lanes)) return;
  }
}

}  // namespace pixelstep
