#pragma once

#include "render/render_target.hpp"

namespace pixelstep {

/// Returns the number of samples whose color, resolved color or depth differs.
inline int count_mismatches(Framebuffer& first, Framebuffer& second) {
  const RenderTarget a = first.get_target();
  const RenderTarget b = second.get_target();
  int count = 0;
  for (const Pixel pixel : a.image.bounds()) {
    for (int i = 0; i < a.get_sample_count(); ++i) {
      if (a.image[pixel] != b.image[pixel] ||
          a.get_sample_color(pixel, i) != b.get_sample_color(pixel, i) ||
          a.depth_buffer.get_depth(pixel, i) != b.depth_buffer.get_depth(pixel, i))
        ++count;
    }
  }
  return count;
}

}  // namespace pixelstep
