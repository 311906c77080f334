// The screen is divided into square tiles that are stored and rendered independently.
#pragma once

#include "core/rect.hpp"
#include "core/thread_pool.hpp"

namespace pixelstep {

/// Width and height of a tile, in pixels.
inline constexpr int bin_size = 64;

/// The offset between the planes of a tile that has one plane per sample. The padding keeps the
/// samples of a pixel in different cache sets.
inline constexpr int tile_plane_size = bin_size * bin_size + 16;

/// Returns the index of pixel (x, y) in a plane of its tile.
inline int get_index_in_tile(int x, int y) {
  return (y & (bin_size - 1)) * bin_size + (x & (bin_size - 1));
}

inline Pixel get_tile_coord(Pixel pixel) { return {pixel.x / bin_size, pixel.y / bin_size}; }

/// Calls `task` with each tile coordinate of `tile_grid` on up to `thread_count` threads. Tiles
/// share no color or depth storage.
void for_each_tile(Rect2i tile_grid, int thread_count, auto task) {
  parallel_for(static_cast<int>(tile_grid.area()), thread_count, [&](int index) {
    task(Pixel{tile_grid.left + index % tile_grid.width(),
               tile_grid.top + index / tile_grid.width()});
  });
}

}  // namespace pixelstep
