#include "render/sample_buffer.hpp"

#include "raster/triangle_coverage.hpp"

namespace pixelstep {

void SampleBuffer::resize(int width, int height, int sample_count) {
  PIXELSTEP_ASSERT(is_valid_sample_count(sample_count));
  if (sample_count != sample_count_) tiles_.clear();
  sample_count_ = sample_count;
  tile_grid_ = sample_count > 1 ? compute_tile_grid({0, 0, width, height}, bin_size) : Rect2i{};
  tiles_.resize(tile_grid_.area());
  clear();
}

void SampleBuffer::clear() {
  for (Tile& tile : tiles_) tile.expanded_rows = {};
}

void SampleBuffer::clear(Rect2i rect) {
  const Rect2i bounds = {0, 0, tile_grid_.right * bin_size, tile_grid_.bottom * bin_size};
  for (const Pixel tile_coord : find_overlapped_tiles(rect.intersect(bounds), bin_size)) {
    const Rect2i part = get_tile_rect(bounds, tile_coord, bin_size).intersect(rect);
    const uint64_t columns = ~uint64_t{0} >> (bin_size - part.width()) << part.left % bin_size;
    Tile& tile = tiles_[get_tile_index(part.get_origin())];
    for (int y = part.top; y < part.bottom; ++y) tile.expanded_rows[y % bin_size] &= ~columns;
  }
}

Color SampleBuffer::get_color(Pixel pixel, int sample, Color resolved) const {
  PIXELSTEP_ASSERT(sample >= 0 && sample < sample_count_);
  if (sample_count_ == 1) return resolved;
  const Tile& tile = tiles_[get_tile_index(pixel)];
  if ((tile.expanded_rows[pixel.y % bin_size] >> pixel.x % bin_size & 1) == 0) return resolved;
  return tile.colors[get_group_index(pixel) + sample][pixel.x % lane_count];
}

Color4 SampleBuffer::write(Pixel first_pixel, Color4 colors, Int4 sample_masks, Color4 resolved) {
  PIXELSTEP_ASSERT(first_pixel.x % lane_count == 0);
  Tile& tile = tiles_[get_tile_index(first_pixel)];
  uint64_t& expanded_row = tile.expanded_rows[first_pixel.y & (bin_size - 1)];
  const int shift = first_pixel.x & (bin_size - 1);
  const Mask was_expanded = (static_cast<int>(expanded_row >> shift) & Int4{1, 2, 4, 8}) != 0;
  const Mask is_written = sample_masks != 0;
  const Mask is_translucent = is_written & ~is_opaque(colors);
  const Mask is_partial = sample_masks != static_cast<int>(get_full_sample_mask(sample_count_));
  const Mask is_expanded =
      select(is_written, is_partial | (is_translucent & was_expanded), was_expanded);
  expanded_row ^= uint64_t{movemask(is_expanded ^ was_expanded)} << shift;

  const bool needs_blending = any(is_translucent);
  const auto compute_result = [&](Color4 destination) {
    return needs_blending ? blend_over(destination, colors) : colors;
  };
  if (!any(is_written & is_expanded)) return compute_result(resolved);

  if (tile.colors.empty())
    tile.colors.resize(size_t{bin_size} * bin_size / lane_count * sample_count_);
  Color4* const samples = &tile.colors[get_group_index(first_pixel)];
  const int sample_count = sample_count_;
  ColorSum<Color4> sum;
  for (int i = 0; i < sample_count; ++i) {
    const Color4 stored = select(was_expanded, samples[i], resolved);
    samples[i] = select(has_sample(sample_masks, i), compute_result(stored), stored);
    sum.add(samples[i]);
  }
  return sum.compute_average(sample_count);
}

}  // namespace pixelstep
