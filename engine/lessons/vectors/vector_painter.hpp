#pragma once

#include "lessons/vectors/vectors_lesson.hpp"

namespace pixelstep::vectors {

/// Draws overlay shapes given in world coordinates.
struct VectorPainter {
  Painter& painter;
  const GridView& view;
  const GridProjection& projection;

  Point to_screen(Point3 p) const { return view.to_screen(projection.to_grid(p)); }
  /// Returns the length of one world unit, in CSS pixels.
  double get_unit_length() const { return projection.scale * view.get_cell_size(); }

  /// Draws the grid and axes of the plane z = 0.
  void draw_axes_2d() const;
  void draw_axes_3d() const;

  void draw_arrow(Point3 from, Point3 to, ColorRole color_role, double width = 3,
                  double opacity = 1) const;
  void draw_dashed_line(Point3 from, Point3 to, ColorRole color_role) const;
  void fill_triangle(Point3 corner, Point3 edge_u, Point3 edge_v, ColorRole color_role,
                     double opacity) const;
  /// Draws an arc around the origin from the direction `from` to the direction `to`. Returns its
  /// midpoint.
  Point3 draw_arc(Point3 from, Point3 to, double radius, ColorRole color_role,
                  bool has_arrowhead) const;
  /// Draws a right-angle marker at `corner`, between `edge_u` and `edge_v`.
  void draw_right_angle(Point3 corner, Point3 edge_u, Point3 edge_v) const;
  /// Draws `text` next to `point`, offset along `direction` and clamped to the visible area.
  void draw_label(Point3 point, Point3 direction, std::string_view text,
                  ColorRole color_role) const;
};

}  // namespace pixelstep::vectors
