#pragma once

#include <array>
#include <vector>

#include "core/image.hpp"
#include "raster/sample_pattern.hpp"
#include "render/tile_grid.hpp"

namespace pixelstep {

/// The sample colors of a multisampled image. All samples of most pixels are equal, and the
/// resolved image alone holds those. Only the others, the expanded pixels, are stored here.
class SampleBuffer {
 public:
  /// Resizes and clears the buffer.
  void resize(int width, int height, int sample_count);

  /// Makes all samples of each pixel equal to its resolved color. Call it when the resolved image,
  /// or `rect` of it, is overwritten.
  void clear();
  void clear(Rect2i rect);

  int get_sample_count() const { return sample_count_; }

  /// Returns the color of `sample` of `pixel`, whose color in the resolved image is `resolved`.
  Color get_color(Pixel pixel, int sample, Color resolved) const;

  /// Blends `colors` over the samples in `sample_masks` of the four pixels at `first_pixel`, whose
  /// x is a multiple of 4. `resolved` holds their colors in the resolved image. Returns the new
  /// resolved colors of the lanes that have a sample in `sample_masks`.
  Color4 write(Pixel first_pixel, Color4 colors, Int4 sample_masks, Color4 resolved);

 private:
  struct Tile {
    std::array<uint64_t, bin_size> expanded_rows{};  ///< one bit per pixel
    /// For each group of four pixels, one element per sample. Allocated on first use.
    std::vector<Color4> colors;
  };
  static_assert(bin_size == 64);

  int get_tile_index(Pixel pixel) const {
    PIXELSTEP_ASSERT(tile_grid_.contains(get_tile_coord(pixel)));
    return pixel.y / bin_size * tile_grid_.right + pixel.x / bin_size;
  }
  int get_group_index(Pixel pixel) const {
    return get_index_in_tile(pixel.x, pixel.y) / lane_count * sample_count_;
  }

  std::vector<Tile> tiles_;
  Rect2i tile_grid_;
  int sample_count_ = 1;
};

}  // namespace pixelstep
