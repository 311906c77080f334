// Pixel addressing: an image as a linear array, written one pixel at a
// time.
#pragma once

#include <array>

#include "core/image.hpp"
#include "probe/watch.hpp"

namespace pixelstep {

inline std::array<int, 3> unpack_rgb(Color color) {
  return {get_channel(color, 0), get_channel(color, 1),
          get_channel(color, 2)};
}

/// The addressing policy of `fill_rect_per_pixel`. It is a template
/// argument, so one function can be replaced.
struct PixelLayout {
  int64_t width;
  int64_t height;

  /// Returns true if (x, y) is inside the image.
  bool is_in_bounds(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height;
  }

  /// Returns the array index of pixel (x, y).
  int64_t compute_index(int x, int y) const {
    return y * width + x;  // skip y complete rows
  }

  /// Packs a color with byte order R, G, B, A in memory.
  static Color pack_color(uint32_t r, uint32_t g, uint32_t b) {
    // Little-endian: the lowest byte is stored first.
    return r | g << 8 | b << 16 | opaque_alpha;
  }
};

/// Linear access to an image's pixels. An out-of-bounds write is
/// discarded; in C it would corrupt memory.
class PixelArray {
 public:
  explicit PixelArray(ImageView image) : image_(image) {}

  bool is_valid_index(int64_t index) const {
    return index >= 0 && index < image_.bounds().area();
  }

  /// Returns the pixel at which `index` is displayed.
  Pixel index_to_pixel(int64_t index) const {
    const int offset = static_cast<int>(index);
    return {offset % image_.width, offset / image_.width};
  }

  Color& operator[](int64_t index) {
    return is_valid_index(index) ? image_[index_to_pixel(index)]
                                 : discarded_;
  }

 private:
  ImageView image_;
  Color discarded_ = 0;
};

/// Event: the bounds check rejected `pixel`.
struct BoundsCheckFailed {
  Pixel pixel;
};

/// Event: `pixel` was written at `index`.
struct PixelStored {
  Pixel pixel;
  int64_t index;
};

/// Fills a rectangle one pixel at a time.
void fill_rect_per_pixel(PixelArray pixels, auto layout, Rect2i box,
                         Color color, auto&& probe) {
  const auto [r, g, b] = unpack_rgb(color);
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      if (!layout.is_in_bounds(x, y)) {
        WATCH(probe, x, y);
        if (probe(BoundsCheckFailed{{x, y}})) return;
        continue;
      }
      const int64_t index = layout.compute_index(x, y);
      pixels[index] = layout.pack_color(r, g, b);
      WATCH(probe, r, g, b, x, y, index);
      if (probe(PixelStored{{x, y}, index})) return;
    }
  }
}

}  // namespace pixelstep
