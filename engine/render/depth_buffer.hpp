#pragma once

#include <limits>
#include <vector>

#include "core/assert.hpp"
#include "render/tile_grid.hpp"

namespace pixelstep {

/// A tiled z-buffer: the depth of the nearest fragment at each sample. Tiles are allocated and
/// cleared lazily on first access, so clears and 2D drawing touch no depth memory.
class DepthBuffer {
 public:
  static constexpr float far_depth = std::numeric_limits<float>::infinity();

  DepthBuffer() = default;
  DepthBuffer(int width, int height, int sample_count = 1) { resize(width, height, sample_count); }

  /// Resizes and clears the buffer.
  void resize(int width, int height, int sample_count = 1);

  void clear(float depth = far_depth);

  int get_sample_count() const { return sample_count_; }

  /// Returns the depths of the tile at `tile_coord`: for each sample, a plane of `bin_size` ×
  /// `bin_size` depths in row-major order. The planes are `tile_plane_size` apart.
  float* get_tile_depths(Pixel tile_coord) {
    Tile& tile = tiles_[get_tile_index(tile_coord)];
    if (!tile.is_initialized) clear_tile(tile);
    return tile.depths.data();
  }

  float& at(Pixel pixel, int sample) {
    return get_tile_depths(get_tile_coord(pixel))[get_depth_index(pixel, sample)];
  }
  float& operator[](Pixel pixel) { return at(pixel, 0); }

  /// Returns the depth of `sample` of `pixel` without allocating its tile.
  float get_depth(Pixel pixel, int sample = 0) const {
    const Tile& tile = tiles_[get_tile_index(get_tile_coord(pixel))];
    return tile.is_initialized ? tile.depths[get_depth_index(pixel, sample)] : clear_depth_;
  }

 private:
  struct Tile {
    std::vector<float> depths;
    bool is_initialized = false;
  };

  int get_tile_index(Pixel tile_coord) const {
    PIXELSTEP_ASSERT(tile_grid_.contains(tile_coord));
    return tile_coord.y * tile_grid_.right + tile_coord.x;
  }
  int get_depth_index(Pixel pixel, int sample) const {
    PIXELSTEP_ASSERT(sample >= 0 && sample < sample_count_);
    return sample * tile_plane_size + get_index_in_tile(pixel.x, pixel.y);
  }
  void clear_tile(Tile& tile) const;

  std::vector<Tile> tiles_;
  Rect2i tile_grid_;
  int sample_count_ = 1;
  float clear_depth_ = far_depth;
};

}  // namespace pixelstep
