#include "render/depth_buffer.hpp"

namespace pixelstep {

void DepthBuffer::resize(int width, int height, int sample_count) {
  // Tiles keep their capacity, so those of another sample count are freed.
  if (sample_count != sample_count_) tiles_.clear();
  sample_count_ = sample_count;
  tile_grid_ = compute_tile_grid({0, 0, width, height}, bin_size);
  tiles_.resize(tile_grid_.area());
  clear();
}

void DepthBuffer::clear(float depth) {
  clear_depth_ = depth;
  for (Tile& tile : tiles_) tile.is_initialized = false;
}

void DepthBuffer::clear_tile(Tile& tile) const {
  tile.depths.assign(size_t{tile_plane_size} * sample_count_, clear_depth_);
  tile.is_initialized = true;
}

}  // namespace pixelstep
