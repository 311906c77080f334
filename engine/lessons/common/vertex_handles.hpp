// The parameters and handles of a triangle's vertices on the screen.
#pragma once

#include "lessons/framework/lesson.hpp"

namespace pixelstep {

/// Returns a parameter for a position in pixels, within ±`max_coordinate`.
constexpr Parameter make_position_parameter(std::string_view name, std::string_view label,
                                            std::string_view default_text, double max_coordinate,
                                            std::string_view visible_if = {}) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::numbers,
          .role = ParameterRole::geometry,
          .default_text = default_text,
          .count = 2,
          .min = -max_coordinate,
          .max = max_coordinate,
          .decimals = 4,
          .visible_if = visible_if,
          .is_advanced = true,
          .help = "A position on the screen, in pixels."};
}

/// Returns one handle per vertex, whose label points away from the centroid.
inline std::vector<DragHandle> make_vertex_handles(const Triple<Key<Point>>& keys,
                                                   const Triple<Point>& vertices,
                                                   double keyboard_step) {
  const Point centroid = (vertices.a + vertices.b + vertices.c) / 3;
  std::vector<DragHandle> handles(3);
  for (int i = 0; i < 3; ++i)
    handles[i] = {keys[i], vertices[i], get_vertex_color_role(i), keyboard_step,
                  vertices[i] - centroid};
  return handles;
}

/// Rounds `position` to 1/16 pixel, the precision of the rasterizer.
inline Point snap_handle_position(Point position) {
  const auto [x, y] = snap_to_subpixel(position);
  return Point{1.0 * x, 1.0 * y} / subpixel_scale;
}

/// Outlines the triangle whose vertices are at the screen positions `vertices`. Each edge has the
/// color of its opposite vertex.
inline void draw_triangle_edges(Painter& painter, const Triple<Point>& vertices, bool is_on_dark) {
  for (int i = 0; i < 3; ++i) {
    const ColorRole role = get_vertex_color_role(i);
    painter.draw_line(vertices[(i + 1) % 3], vertices[(i + 2) % 3],
                      is_on_dark ? get_theme_color(role, true) : painter.get_color(role), 1.5);
  }
}

}  // namespace pixelstep
