#include "raster/rectangle.hpp"

namespace pixelstep {

void fill_rect(ImageView image, Rect2i rect, Color color) {
  rect = rect.intersect(image.bounds());
  if (rect.empty()) return;
  const Color4 colors = color;
  const int width = rect.width();
  if (width < 2 * lane_count) {
    for (int x = rect.left; x < rect.right; x += lane_count) {
      for (int y = rect.top; y < rect.bottom; ++y) {
        image.write({x, y}, colors, make_prefix_mask(rect.right - x));
      }
    }
    return;
  }
  const auto store_eight_pixels = [&](Color* destination) {
    store(destination, colors);
    store(destination + lane_count, colors);
  };
#pragma clang loop unroll(disable)
  for (int y = rect.top; y < rect.bottom; ++y) {
    // The first and last stores overlap the others, so no store needs a
    // mask and the inner stores are aligned.
    Color* const first = &image[{rect.left, y}];
    Color* const last = first + width - 2 * lane_count;
    store(first, colors);
    Color* pixel = __builtin_align_down(first + lane_count, sizeof colors);
#pragma clang loop unroll(disable)
    for (; pixel < last; pixel += 2 * lane_count) store_eight_pixels(pixel);
    store_eight_pixels(last);
  }
}

void blend_rect(ImageView image, Rect2i rect, Color color) {
  if (color >= opaque_alpha) return fill_rect(image, rect, color);
  const Uint4 alpha = get_channel(color, 3);
  const auto [left, top, right, bottom] = rect.intersect(image.bounds());
  for (int y = top; y < bottom; ++y) {
    Color* const row = &image[{0, y}];
    const auto blend_pixels = [&](int x) { return blend<Color4>(load(row + x), color, alpha); };
    int x = left;
    for (; x + lane_count <= right; x += lane_count) store(row + x, blend_pixels(x));
    if (x < right) image.write({x, y}, blend_pixels(x), make_prefix_mask(right - x));
  }
}

}  // namespace pixelstep
