#pragma once

#include <span>
#include <vector>

#include "core/assert.hpp"
#include "core/color.hpp"
#include "core/rect.hpp"

namespace pixelstep {

/// A non-owning view of the pixels of an `Image`. Copying the view does not copy the pixels.
struct ImageView {
  Color* origin = nullptr;
  int width = 0;
  int height = 0;
  int stride = 0;  ///< offset between rows, in pixels; negative when y points up

  Rect2i bounds() const { return {0, 0, width, height}; }

  /// `pixel` must be within `bounds()`.
  Color& operator[](Pixel pixel) const {
    PIXELSTEP_ASSERT(bounds().contains(pixel));
    return origin[pixel.y * stride + pixel.x];
  }

  /// Writes the active lanes of `mask` to the four consecutive pixels that start at `first_pixel`.
  void write(Pixel first_pixel, Color4 colors, Mask mask) const {
    Color* destination = &(*this)[first_pixel];
    store(destination, select(mask, colors, load(destination)));
  }

  /// Returns a view of the same pixels in reverse row order.
  ImageView flip_vertically() const { return {&(*this)[{0, height - 1}], width, height, -stride}; }
};

/// A render target that has a size and discards all writes, for running an algorithm only for the
/// events that it sends to its probe.
struct NullImage {
  struct Sink {
    void operator=(Color /*color*/) const {}  // NOLINT(misc-unconventional-assign-operator)
  };

  Rect2i rect;

  Rect2i bounds() const { return rect; }
  Sink operator[](Pixel /*pixel*/) const { return {}; }
};

/// An owned color buffer in the layout of `ImageData`: `index = y * width + x`, top row first.
class Image {
 public:
  Image() = default;
  Image(int width, int height) { resize(width, height); }

  /// After a resize, newly allocated pixels are black and the others are unspecified.
  void resize(int width, int height) {
    PIXELSTEP_ASSERT(width >= 0 && height >= 0);
    // Pads the last row, so that a four-lane store that starts in it stays in bounds.
    const size_t size = static_cast<size_t>(width) * height + lane_count;
    if (size > storage_.capacity())
      storage_ = std::vector<Color>();  // free first, so the allocator can reuse the block
    storage_.resize(size, black);
    width_ = width;
    height_ = height;
  }

  ImageView get_view() { return {storage_.data(), width_, height_, width_}; }
  std::span<const Color> get_pixels() const {
    return {storage_.data(), static_cast<size_t>(width_) * height_};
  }
  int width() const { return width_; }
  int height() const { return height_; }

 private:
  std::vector<Color> storage_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace pixelstep
