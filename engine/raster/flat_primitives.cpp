#include "raster/flat_primitives.hpp"

#include "probe/probe.hpp"
#include "raster/block_traversal.hpp"
#include "raster/color_shaders.hpp"
#include "raster/triangle_scanline.hpp"

namespace pixelstep {
namespace {

/// Over this many steps, a slope with 32 fractional bits, rounded up,
/// accumulates an error below 2^-17. A shorter line is either exactly
/// on a tie or more than 2^-16 from it.
constexpr int max_line_length = 1 << 15;

/// Up to this bounding box size, in pixels, testing the entire box with
/// SIMD is faster than computing a span per row.
constexpr int max_small_triangle_size = 128;

Color& offset_pixel(Color* pixel, int byte_offset) {
  return *reinterpret_cast<Color*>(reinterpret_cast<std::byte*>(pixel) + byte_offset);
}

/// Lanes beyond `box.right` must be outside the triangle.
void rasterize_small_triangle(ImageView image, const TriangleSetup& triangle, Rect2i box,
                              Color color) {
  traverse_block(BlockEdges(triangle, box.get_origin()), box,
                 [&](Pixel first_pixel, const Triple<Int4>& values) {
                   image.write(first_pixel, color, are_inside(values));
                   return false;
                 });
}

}  // namespace

void draw_flat_line(ImageView image, Pixel from, Pixel to, Color color) {
  const Line line = {from, to};
  const auto [dx, dy, sx, sy] = line.compute_deltas();
  const int64_t major = std::max(dx, dy);
  const int64_t minor = std::min(dx, dy);
  if (major == 0 || major >= max_line_length) {
    return draw_line(image, line, color, NoProbe{});
  }
  const auto [x, y, err, count] = clip_line(line, image.bounds());
  const bool steep = dy > dx;
  const int row_stride = 4 * sy * image.stride;  // in bytes
  const int major_stride = steep ? row_stride : 4 * sx;
  const int minor_stride = steep ? 4 * sx : row_stride;

  // 32.32 fixed point: the high word counts minor-axis steps. Starting
  // just below 0.5 rounds to nearest, with ties down.
  const uint64_t slope = ((minor << 32) + major - 1) / major;
  const int skipped_steps = std::abs(steep ? y - from.y : x - from.x);
  uint64_t minor_position =
      static_cast<uint32_t>((1u << 31) - max_line_length + slope * skipped_steps);

  // Drawing both halves in one loop halves the loop overhead.
  const int half_count = count / 2;
  const uint64_t half_offset = slope * half_count;
  Color* const first_pixel = &image[{x, y}];
  Color* const middle_pixel = &offset_pixel(first_pixel, half_count * major_stride);
  const int end_offset = (count - half_count) * major_stride;
#pragma clang loop vectorize(disable) unroll(disable)
  for (int major_offset = 0; major_offset != end_offset; major_offset += major_stride) {
    const auto compute_offset = [&](uint64_t position) {
      return major_offset + static_cast<int>(position >> 32) * minor_stride;
    };
    offset_pixel(first_pixel, compute_offset(minor_position)) = color;
    offset_pixel(middle_pixel, compute_offset(minor_position + half_offset)) = color;
    minor_position += slope;
  }
}

void fill_flat_triangle(ImageView image, const TriangleSetup& triangle, Color color) {
  const Rect2i unclipped = triangle.bounds;
  const Rect2i box = unclipped.intersect(image.bounds());
  if (box.empty()) return;
  if (unclipped.right == box.right &&
      std::max(unclipped.width(), unclipped.height()) <= max_small_triangle_size) {
    return rasterize_small_triangle(image, triangle, box, color);
  }
  rasterize_scanlines(image, triangle, FlatColorShader{color}, NoProbe{});
}

}  // namespace pixelstep
