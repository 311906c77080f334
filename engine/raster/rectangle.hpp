// Single pixels and rectangles.
#pragma once

#include "core/image.hpp"

namespace pixelstep {

/// Writes `color` to `pixel`. Returns false, without writing, if
/// `pixel` is outside the image.
bool put_pixel(auto image, Pixel pixel, Color color) {
  if (!image.bounds().contains(pixel)) return false;
  image[pixel] = color;
  return true;
}

/// Fills `rect`, clipped to the image, with `color`.
void fill_rect(ImageView image, Rect2i rect, Color color);

/// Alpha-blends `color` over `rect`, clipped to the image.
void blend_rect(ImageView image, Rect2i rect, Color color);

}  // namespace pixelstep
