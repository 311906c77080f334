#include "ui/rounded_box.hpp"

#include <cmath>

#include "raster/rectangle.hpp"

namespace pixelstep {

void RoundedBox::draw(ImageView framebuffer, Rect2i region, Color color) const {
  const RoundedBox box = *this;  // a local copy stays in registers across the stores
  const float opacity = to_float(get_channel(color, 3));
  for (int y = region.top; y < region.bottom; ++y) {
    for (int x = region.left; x < region.right;) {
      const Float4 distance =
          box.compute_distance(to_float(x + lane_index) + 0.5f, to_float(y) + 0.5f);
      // The distance changes by at most 1 per pixel, so this many pixels are all inside or all
      // outside. One pixel of margin absorbs rounding error.
      const int run_length = static_cast<int>(std::abs(distance.x) - 1);
      if (run_length > lane_count) {
        if (distance.x < 0)
          blend_rect(framebuffer, {x, y, std::min(x + run_length, region.right), y + 1}, color);
        x += run_length;
        continue;
      }
      if (any(distance < 0.5f)) {
        const Float4 coverage = min(max(0.5f - distance, Float4(0)), Float4(1));
        framebuffer.write(
            {x, y},
            blend<Color4>(load(&framebuffer[{x, y}]), color, round_to_byte(coverage * opacity)),
            make_prefix_mask(region.right - x));
      }
      x += lane_count;
    }
  }
}

void add_rounded_box(ImDrawList& draw_list, const RoundedBox& box, Color color) {
  const auto [center, axis, half_size, radius, stroke_width] = box;
  const Vec2 extent = {std::abs(axis.x) * half_size.x + std::abs(axis.y) * half_size.y + 1,
                       std::abs(axis.y) * half_size.x + std::abs(axis.x) * half_size.y + 1};
  const auto to_imgui = [](Vec2 value) { return ImVec2(value.x, value.y); };
  draw_list.PrimReserve(3, 3);
  for (int i = 0; i < 3; ++i) draw_list.PrimWriteIdx(draw_list._VtxCurrentIdx);
  draw_list.PrimWriteVtx(to_imgui(center - extent), to_imgui(center), color);
  draw_list.PrimWriteVtx(to_imgui(center + extent), to_imgui(axis), color);
  draw_list.PrimWriteVtx(to_imgui(half_size),
                         {min(radius, min(half_size.x, half_size.y)), stroke_width}, color);
}

}  // namespace pixelstep
