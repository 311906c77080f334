#pragma once

#include "render/depth_buffer.hpp"
#include "render/sample_buffer.hpp"

namespace pixelstep {

/// A view of the buffers that a draw writes, all of the viewport's size.
struct RenderTarget {
  ImageView image;  ///< with multisampling, the resolved image
  DepthBuffer& depth_buffer;
  SampleBuffer* samples = nullptr;  ///< may be null for one sample per pixel

  int get_sample_count() const { return samples ? samples->get_sample_count() : 1; }

  Color get_sample_color(Pixel pixel, int sample) const {
    return samples ? samples->get_color(pixel, sample, image[pixel]) : image[pixel];
  }

  /// Writes the active lanes of `mask` to the four pixels of `image` that start at `first_pixel`.
  /// Lanes beyond the right edge are not accessed: that memory belongs to another tile, and
  /// possibly to another thread.
  void write(Pixel first_pixel, Color4 colors, Mask mask) const {
    if (first_pixel.x + lane_count <= image.width) [[likely]] {
      // A masked write must load the old pixels, which usually misses the cache.
      return any(~mask) ? image.write(first_pixel, colors, mask)
                        : store(&image[first_pixel], colors);
    }
    for (int lane = 0; first_pixel.x + lane < image.width; ++lane) {
      if (mask[lane] != 0) image[{first_pixel.x + lane, first_pixel.y}] = colors[lane];
    }
  }

  /// Blends `colors`, by their alpha, over the samples in `sample_masks` of the four pixels that
  /// start at `first_pixel`, whose x is a multiple of 4, and resolves those pixels.
  void write_fragments(Pixel first_pixel, Color4 colors, Int4 sample_masks) const {
    sample_masks &= ~is_transparent(colors);
    const Color4 destination = load(&image[first_pixel]);
    write(first_pixel,
          get_sample_count() > 1 ? samples->write(first_pixel, colors, sample_masks, destination)
                                 : blend_over(destination, colors),
          sample_masks != 0);
  }

  /// The same for one pixel.
  void write_fragment(Pixel pixel, Color color, SampleMask sample_mask) const {
    write_fragments({pixel.x & -lane_count, pixel.y}, color,
                    (lane_index == pixel.x % lane_count) & static_cast<int>(sample_mask));
  }
};

/// Owns the buffers of a render target.
struct Framebuffer {
  Image image;
  DepthBuffer depth_buffer;
  SampleBuffer samples;

  Framebuffer() = default;
  Framebuffer(int width, int height, int sample_count = 1) { resize(width, height, sample_count); }

  /// Clears the depths. The colors are as after `Image::resize`.
  void resize(int width, int height, int sample_count = 1);

  void clear(Color color, float depth = DepthBuffer::far_depth);

  RenderTarget get_target() { return {image.get_view(), depth_buffer, &samples}; }
};

}  // namespace pixelstep
