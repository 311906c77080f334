#include "pipeline/debug_views.hpp"

#include "pipeline/line_primitive.hpp"
#include "raster/triangle_coverage.hpp"

namespace pixelstep {

void draw_depth_view(RenderTarget target, const BinnedDraw& binned_draw) {
  const Uniforms& uniforms = binned_draw.get_uniforms();
  for (const Pixel pixel : binned_draw.bounds()) {
    const float depth = target.depth_buffer.get_depth(pixel);
    if (depth == binned_draw.get_state().hooks.get_clear_depth()) continue;
    const auto distance = static_cast<float>(
        binned_draw.get_vertex_stage().depth_to_distance(depth) / uniforms.world_scale);
    target.image[pixel] =
        round_to_byte(uniforms.distance_to_brightness(distance).x * 255) * 0x010101 | opaque_alpha;
  }
}

std::vector<int32_t> count_overdraw(const BinnedDraw& binned_draw, uint32_t primitive_count) {
  const int width = binned_draw.bounds().width();
  std::vector<int32_t> counts(binned_draw.bounds().area() + lane_count);
  for (const Pixel tile_coord : binned_draw.get_tile_grid()) {
    const Rect2i tile = get_tile_rect(binned_draw.bounds(), tile_coord, bin_size);
    const auto count_covered_pixels = [&](Pixel first_pixel, Int4 coverage) {
      int32_t* const group_counts = &counts[first_pixel.y * width + first_pixel.x];
      store(group_counts, load(group_counts) + ((coverage != 0) & 1));
    };
    const auto count_triangle = [&](const ScreenTriangle& screen_triangle) {
      const RasterConventions conventions = binned_draw.get_state().conventions;
      const TriangleSetup triangle(screen_triangle.get_positions(), conventions);
      traverse_coverage(triangle, binned_draw.get_raster_bounds(triangle).intersect(tile),
                        conventions.sample_count, count_covered_pixels);
    };
    binned_draw.for_each_bin(tile_coord, 0, primitive_count,
                             [&](std::span<const uint32_t> triangles) {
                               for (const uint32_t index : triangles)
                                 binned_draw.for_each_screen_triangle(index, count_triangle);
                             });
  }
  const uint32_t end = std::min(primitive_count, binned_draw.get_mesh().get_primitive_count());
  for (uint32_t index = binned_draw.get_mesh().triangle_count; index < end; ++index) {
    const auto line_primitive = LinePrimitive::create(binned_draw, index);
    if (!line_primitive) continue;
    line_primitive->for_each_pixel(binned_draw.bounds(), [&](Pixel pixel) {
      ++counts[pixel.y * width + pixel.x];
      return false;
    });
  }
  counts.resize(binned_draw.bounds().area());
  return counts;
}

Color get_overdraw_color(int count) {
  // Lightness increases monotonically, so the ramp is readable without distinguishing hues.
  constexpr std::array<uint32_t, 8> ramp = {0x27408B, 0x2A6FA8, 0x2496A5, 0x3DB583,
                                            0x7CCB5B, 0xB8D94A, 0xE6E24A, 0xFFF59A};
  return from_hex(ramp[std::clamp<int>(count, 1, ramp.size()) - 1]);
}

void draw_overdraw_view(ImageView image, std::span<const int32_t> counts) {
  for (const Pixel pixel : image.bounds()) {
    const int overdraw_count = counts[pixel.y * image.width + pixel.x];
    if (overdraw_count > 0) image[pixel] = get_overdraw_color(overdraw_count);
  }
}

}  // namespace pixelstep
