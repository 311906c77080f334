// Lines, circles and rounded rectangles are all one antialiased primitive, which is rasterized from
// its signed distance function instead of being tessellated into triangles.
#pragma once

#include <imgui.h>

#include "core/image.hpp"
#include "core/vector.hpp"

namespace pixelstep {

/// An oriented rectangle with rounded corners, in device pixels.
struct RoundedBox {
  Vec2 center;
  Vec2 axis = {1, 0};  ///< the unit vector along which `half_size.x` extends
  Vec2 half_size;
  float radius = 0;
  float stroke_width = 0;  ///< of an outline along the inside; 0 for a filled box

  /// Returns the signed distances of four points to the boundary, negative inside.
  Float4 compute_distance(Float4 x, float y) const {
    const Float4 dx = x - center.x;
    const float dy = y - center.y;
    const Float4 u = __builtin_elementwise_abs(dx * axis.x + dy * axis.y) - (half_size.x - radius);
    const Float4 v = __builtin_elementwise_abs(dy * axis.x - dx * axis.y) - (half_size.y - radius);
    const Float4 outside_u = max(u, Float4(0));
    const Float4 outside_v = max(v, Float4(0));
    const Float4 distance =
        __builtin_elementwise_sqrt(outside_u * outside_u + outside_v * outside_v) +
        min(max(u, v), Float4(0)) - radius;
    return stroke_width > 0 ? max(distance, -stroke_width - distance) : distance;
  }

  /// Blends `color` into the pixels of `region`, weighted by their coverage.
  void draw(ImageView framebuffer, Rect2i region, Color color) const;
};

/// Appends `box` to `draw_list` as three vertices and a triangle whose indices are all equal. The
/// positions of the first two vertices are the corners of its bounding box.
void add_rounded_box(ImDrawList& draw_list, const RoundedBox& box, Color color);

/// Decodes the `vertices` that `add_rounded_box` has appended.
inline RoundedBox read_rounded_box(const ImDrawVert* vertices) {
  const auto to_vector = [](ImVec2 value) { return Vec2{value.x, value.y}; };
  return {to_vector(vertices[0].uv), to_vector(vertices[1].uv), to_vector(vertices[2].pos),
          vertices[2].uv.x, vertices[2].uv.y};
}

}  // namespace pixelstep
