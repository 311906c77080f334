#include "lessons/vectors/vector_painter.hpp"

#include "core/text.hpp"

namespace pixelstep::vectors {

void VectorPainter::draw_axes_2d() const {
  const Point half_extent = projection.origin / projection.scale;
  const Rect grid_rect = view.get_screen_rect(view.get_grid()).intersect(view.get_viewport());
  const Point origin = to_screen({});
  const int spacing = get_unit_length() < 6 ? 0 : get_unit_length() < 26 ? 2 : 1;
  painter.push_clip(grid_rect);
  const int max_tick =
      spacing > 0 ? static_cast<int>(std::min(std::max(half_extent.x, half_extent.y), 200.0)) : 0;
  for (int i = -max_tick; i <= max_tick; ++i) {
    const Point p = to_screen({1.0 * i, 1.0 * i, 0});
    painter.draw_left_border({p.x, grid_rect.top, p.x + 1, grid_rect.bottom}, ColorRole::grid);
    painter.draw_top_border({grid_rect.left, p.y, grid_rect.right, p.y + 1}, ColorRole::grid);
  }
  painter.draw_left_border({origin.x, grid_rect.top, origin.x + 1, grid_rect.bottom},
                           ColorRole::muted);
  painter.draw_top_border({grid_rect.left, origin.y, grid_rect.right, origin.y + 1},
                          ColorRole::muted);
  for (int i = -max_tick; i <= max_tick; ++i) {
    if (i == 0 || i % spacing != 0) continue;
    const Point p = to_screen({1.0 * i, 1.0 * i, 0});
    const auto draw_tick_label = [&](Point position, Align align) {
      if (grid_rect.inset(12, 8).contains(position))
        painter.draw_text(Rect::from_center(position, 0), format_number(i),
                          {.color_role = ColorRole::muted, .align = align});
    };
    draw_tick_label({p.x, origin.y + 12}, Align::center);
    draw_tick_label({origin.x - 6, p.y}, Align::right);
  }
  painter.draw_text(Rect::from_center({grid_rect.right - 12, origin.y - 12}, 0), "x",
                    {.color_role = ColorRole::muted});
  painter.draw_text(Rect::from_center({origin.x + 7, grid_rect.top + 11}, 0), "y",
                    {.color_role = ColorRole::muted});
  painter.pop_clip();
}

void VectorPainter::draw_axes_3d() const {
  for (int i = -4; i <= 4; ++i) {
    painter.draw_line(to_screen({1.0 * i, 0, -4}), to_screen({1.0 * i, 0, 4}),
                      painter.get_color(ColorRole::border));
    painter.draw_line(to_screen({-4, 0, 1.0 * i}), to_screen({4, 0, 1.0 * i}),
                      painter.get_color(ColorRole::border));
  }
  for (const auto& [name, tip] :
       {std::pair{"x", Point3{6, 0, 0}}, {"y", {0, 4.4, 0}}, {"z", {0, 0, 6}}}) {
    painter.draw_line(to_screen(-normalize(tip) * 4), to_screen({}),
                      painter.get_color(ColorRole::muted, 0.4));
    draw_arrow({}, tip, ColorRole::muted, 1);
    // Offset the label perpendicular to the axis, because a vector may lie on the axis.
    draw_label(tip, tip.y == 0 ? Point3{0, -1, 0} : Point3{1, 0, 0}, name, ColorRole::muted);
  }
}

void VectorPainter::draw_arrow(Point3 from, Point3 to, ColorRole color_role, double width,
                               double opacity) const {
  if (length(to_screen(to) - to_screen(from)) < 1)
    return painter.fill_circle(to_screen(to), width + 1, painter.get_color(color_role, opacity));
  painter.draw_arrow(to_screen(from), to_screen(to), painter.get_color(color_role, opacity), width);
}

void VectorPainter::draw_dashed_line(Point3 from, Point3 to, ColorRole color_role) const {
  painter.draw_dashed_line(to_screen(from), to_screen(to), painter.get_color(color_role), 1.25);
}

void VectorPainter::fill_triangle(Point3 corner, Point3 edge_u, Point3 edge_v, ColorRole color_role,
                                  double opacity) const {
  painter.fill_polygon({to_screen(corner), to_screen(corner + edge_u), to_screen(corner + edge_v)},
                       painter.get_color(color_role, opacity));
}

Point3 VectorPainter::draw_arc(Point3 from, Point3 to, double radius, ColorRole color_role,
                               bool has_arrowhead) const {
  const Point3 start = normalize(from);
  const Point3 normal = cross(from, to);
  const double angle = std::atan2(length(normal), dot(from, to));
  // For antiparallel directions, the rotation direction is arbitrary.
  const Point3 tangent = normalize(cross(length(normal) > 1e-9 ? normal : Point3{0, 0, 1}, start));
  const auto evaluate_arc = [&](double t) {
    return (start * std::cos(angle * t) + tangent * std::sin(angle * t)) * radius;
  };
  constexpr int segment_count = 24;
  for (int i = 0; i < segment_count; ++i) {
    painter.draw_line(to_screen(evaluate_arc(1.0 * i / segment_count)),
                      to_screen(evaluate_arc((i + 1.0) / segment_count)),
                      painter.get_color(color_role), 1.5);
  }
  const double arc_length = angle * radius * get_unit_length();
  if (has_arrowhead && arc_length > 12)
    painter.draw_arrow(to_screen(evaluate_arc(1 - 9 / arc_length)), to_screen(evaluate_arc(1)),
                       painter.get_color(color_role), 1.5);
  return evaluate_arc(0.5);
}

void VectorPainter::draw_right_angle(Point3 corner, Point3 edge_u, Point3 edge_v) const {
  const double size = std::min(0.35, 14 / get_unit_length());
  const Point3 u = normalize(edge_u) * size;
  const Point3 v = normalize(edge_v) * size;
  if (length(edge_u) < size || length(edge_v) < size) return;
  for (const Point3 end : {u, v})
    painter.draw_line(to_screen(corner + end), to_screen(corner + u + v),
                      painter.get_color(ColorRole::muted), 1.25);
}

void VectorPainter::draw_label(Point3 point, Point3 direction, std::string_view text,
                               ColorRole color_role) const {
  const TextStyle style = {.color_role = color_role};
  const double half_width = painter.measure_text_width(text, style) / 2 + 4;
  Point screen_direction = normalize(to_screen(direction) - to_screen({}));
  if (screen_direction == Point{}) screen_direction = {0, 1};
  // The smallest offset at which the label's background does not overlap a line through `point`.
  const double label_distance =
      std::abs(screen_direction.x) * half_width + std::abs(screen_direction.y) * 10 + 5;
  painter.draw_label(view.get_screen_rect(view.get_grid())
                         .intersect(view.get_viewport())
                         .inset(half_width + 2, 12)
                         .clamp_point(to_screen(point) + screen_direction * label_distance),
                     text, style);
}

}  // namespace pixelstep::vectors
