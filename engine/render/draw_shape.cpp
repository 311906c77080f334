#include "render/draw_shape.hpp"

#include "raster/color_shaders.hpp"
#include "raster/flat_primitives.hpp"
#include "raster/line_pixels.hpp"
#include "raster/rectangle.hpp"
#include "raster/triangle_coverage.hpp"

namespace pixelstep {
namespace {

/// Writes `get_colors(first_pixel)` to the covered samples of each group of four pixels.
[[gnu::noinline]] void write_covered_samples(RenderTarget target, const TriangleSetup& triangle,
                                             auto get_colors) {
  traverse_coverage(triangle, triangle.bounds.intersect(target.image.bounds()),
                    target.get_sample_count(), [&](Pixel first_pixel, Int4 coverage) {
                      target.write_fragments(first_pixel, get_colors(first_pixel), coverage);
                    });
}

}  // namespace

void draw_rect(const RenderTarget& target, Rect2i rect, Color color) {
  if (is_transparent(color)) return;
  const int sample_count = target.get_sample_count();
  if (sample_count == 1 || is_opaque(color)) {
    if (sample_count > 1) target.samples->clear(rect);
    return blend_rect(target.image, rect, color);
  }
  const auto all_samples = static_cast<int>(get_full_sample_mask(sample_count));
  const auto [left, top, right, bottom] = rect.intersect(target.image.bounds());
  for (int y = top; y < bottom && left < right; ++y) {
    for (int x = left & -lane_count; x < right; x += lane_count) {
      const Mask is_inside = (x + lane_index >= left) & (x + lane_index < right);
      target.write_fragments({x, y}, color, is_inside & all_samples);
    }
  }
}

void draw_line(const RenderTarget& target, const Line& line, Color color) {
  if (target.get_sample_count() == 1 && is_opaque(color) && line.tie_break == TieBreak::strict)
    return draw_flat_line(target.image, line.from, line.to, color);
  for_each_line_pixel(line, target.image.bounds(), [&](Pixel pixel) {
    target.write_fragment(pixel, color, get_full_sample_mask(target.get_sample_count()));
    return false;
  });
}

void draw_triangle(const RenderTarget& target, const TriangleSetup& triangle, Color color) {
  if (target.get_sample_count() == 1 && is_opaque(color))
    return fill_flat_triangle(target.image, triangle, color);
  write_covered_samples(target, triangle, [&](Pixel) { return Color4(color); });
}

void draw_triangle(const RenderTarget& target, const TriangleSetup& triangle, Triple<Color> colors,
                   uint32_t alpha) {
  write_covered_samples(target, triangle, [&](Pixel first_pixel) {
    const auto barycentrics =
        RasterPolicy::compute_barycentrics(triangle, first_pixel.x + lane_index, first_pixel.y);
    return (VertexColorShader{colors}(barycentrics) & ~opaque_alpha) | alpha << 24;
  });
}

}  // namespace pixelstep
