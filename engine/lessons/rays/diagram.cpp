#include "lessons/rays/diagram.hpp"

#include "core/text.hpp"

namespace pixelstep::rays {
namespace {

Vec3 to_vec3(Float4 lanes) { return {lanes.x, lanes.y, lanes.z}; }

/// Computes a position for each marked node: x is in columns, one per terminal node, and y is the
/// depth.
struct TreeLayout {
  const Bvh& bvh;
  std::span<const NodeMark> marks;
  std::vector<Point> positions = std::vector<Point>(marks.size());
  std::vector<int> parents = std::vector<int>(marks.size(), -1);
  std::vector<bool> is_expanded = std::vector<bool>(marks.size());
  double column_count = 0;
  double max_depth = 0;

  int find_mark(uint32_t node) const {
    const auto found = std::ranges::find(marks, node, &NodeMark::node);
    return found == marks.end() ? -1 : static_cast<int>(found - marks.begin());
  }

  void compute_layout(int mark_index) {
    const BvhNode& node = bvh.nodes()[marks[mark_index].node];
    double x_sum = 0;
    int child_count = 0;
    for (int child_index = 0; child_index < 2 && !node.is_leaf(); ++child_index) {
      const int child = find_mark(node.first_child + child_index);
      if (child < 0) continue;
      parents[child] = mark_index;
      compute_layout(child);
      x_sum += positions[child].x;
      ++child_count;
    }
    is_expanded[mark_index] = child_count > 0;
    positions[mark_index] = {child_count > 0 ? x_sum / child_count : column_count++,
                             1.0 * node.depth};
    max_depth = std::max(max_depth, positions[mark_index].y);
  }
};

}  // namespace

OverlayPainter3d::OverlayPainter3d(const OverlayContext& overlay, const Uniforms& stage)
    : painter_(overlay.painter), min_w_(1e-3) {
  const Rect rect = overlay.view.get_screen_rect(overlay.view.get_grid());
  to_screen_ = Transform::make_translation({rect.center().x, rect.center().y, 0}) *
               Transform::make_scale({rect.width() / 2, -rect.height() / 2, 1}) *
               stage.mesh_to_clip;
}

OverlayPainter3d::OverlayPainter3d(Painter& painter, Rect rect, const Aabb& box, int across, int up,
                                   bool mirrored)
    : painter_(painter), view_axis_(3 - across - up) {
  const double sign = mirrored ? -1 : 1;
  const PlaneToScreen plane_to_screen(Rect::from_corners({sign * box.low[across], box.low[up]},
                                                         {sign * box.high[across], box.high[up]}),
                                      rect);
  to_screen_.rows[0] = {0, 0, 0, plane_to_screen.origin.x};
  to_screen_.rows[1] = {0, 0, 0, plane_to_screen.origin.y};
  to_screen_.rows[0][across] = sign * plane_to_screen.scale;
  to_screen_.rows[1][up] = -plane_to_screen.scale;
}

Vector4<double> OverlayPainter3d::to_screen(Vec3 point) const {
  return to_screen_ * Vector4<double>{point.x, point.y, point.z, 1};
}

std::optional<Point> OverlayPainter3d::project_point(Vec3 point) const {
  const auto [x, y, z, w] = to_screen(point);
  if (w < min_w_) return {};
  return Point{x / w, y / w};
}

void OverlayPainter3d::draw_segment(Vec3 from, Vec3 to, Color color, double width) const {
  Vector4<double> a = to_screen(from);
  Vector4<double> b = to_screen(to);
  if (a.w < b.w) std::swap(a, b);
  if (a.w < min_w_) return;
  if (b.w < min_w_) b = mix(a, b, (a.w - min_w_) / (a.w - b.w));
  painter_.draw_line(Point{a.x, a.y} / a.w, Point{b.x, b.y} / b.w, color, width);
}

void OverlayPainter3d::draw_aabb(const Aabb& box, Color color, double width) const {
  // Bit i of `bits` selects the high bound on axis i.
  const auto get_corner = [&](int bits) {
    return to_vec3(select((Int4{1, 2, 4, 0} & bits) != 0, box.high, box.low));
  };
  int collapsed_axes = 0;  // bit mask of the axes along which corners coincide on screen
  for (int axis = 0; axis < 3; ++axis) {
    if (axis == view_axis_ || !(box.low[axis] < box.high[axis])) collapsed_axes |= 1 << axis;
  }
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis_bit : {1, 2, 4}) {
      if ((bits & axis_bit) == 0 && ((bits | axis_bit) & collapsed_axes) == 0)
        draw_segment(get_corner(bits), get_corner(bits | axis_bit), color, width);
    }
  }
}

void OverlayPainter3d::draw_primitive(const Geometry& geometry, int32_t index, Color color,
                                      double width) const {
  if (!geometry.has_spheres()) {
    const auto get_position = [&](int vertex_index) {
      return geometry.get_vertex(index, vertex_index % 3).position;
    };
    for (int vertex_index = 0; vertex_index < 3; ++vertex_index)
      draw_segment(get_position(vertex_index), get_position(vertex_index + 1), color, width);
    return;
  }
  const Sphere& sphere = geometry.spheres[index];
  const std::optional<Point> center = project_point(sphere.center);
  if (!center) return;
  // The scale is the length of matrix row 0 without its component that only centers the image.
  const auto get_row = [&](int i) {
    return Point3{to_screen_.rows[i][0], to_screen_.rows[i][1], to_screen_.rows[i][2]};
  };
  const Point3 view_direction = normalize(get_row(3));
  const double scale = length(get_row(0) - view_direction * dot(get_row(0), view_direction)) /
                       to_screen(sphere.center).w;
  painter_.stroke_circle(*center, std::clamp(sphere.radius * scale, 1.5, 4000.0), color, width);
}

void OverlayPainter3d::draw_primitives(const Geometry& geometry, std::span<const PrimitiveRef> refs,
                                       Color color) const {
  const size_t stride = 1 + refs.size() / 1500;
  for (size_t i = 0; i < refs.size(); i += stride) {
    if (refs.size() <= 600) {
      draw_primitive(geometry, refs[i].get_primitive_index(), color);
    } else if (const std::optional<Point> screen_point =
                   project_point(to_vec3(refs[i].get_centroid()))) {
      painter_.fill_rect(Rect::from_center(*screen_point, 0.75), color);
    }
  }
}

Aabb flatten_box(Aabb box, int axis, float coordinate) {
  box.low[axis] = box.high[axis] = coordinate;
  return box;
}

int get_longer_other_axis(const Aabb& box, int axis) {
  const Float4 extent = box.high - box.low;
  return (extent[(axis + 1) % 3] >= extent[(axis + 2) % 3] ? axis + 1 : axis + 2) % 3;
}

std::string format_box_count(int count) {
  return format_text("{} {}", count, count == 1 ? "box" : "boxes");
}

void draw_bvh_diagram(Painter& painter, Rect rect, const Bvh& bvh,
                      std::span<const NodeMark> marks) {
  TreeLayout layout{bvh, marks};
  if (layout.find_mark(0) < 0) return;
  layout.compute_layout(layout.find_mark(0));
  const Point cell = {std::min(rect.width() / layout.column_count, 40.0),
                      std::min(rect.height() / (layout.max_depth + 1), 36.0)};
  const auto get_mark_position = [&](size_t mark_index) {
    const auto [x, y] = layout.positions[mark_index];
    return rect.center() + Point{(x - (layout.column_count - 1) / 2) * cell.x,
                                 (y - layout.max_depth / 2 - 0.15) * cell.y};
  };
  const double size = std::clamp(std::min(cell.x, cell.y) * 0.3, 1.5, 5.0);
  for (size_t mark_index = 0; mark_index < marks.size(); ++mark_index) {
    if (layout.parents[mark_index] < 0) continue;
    painter.draw_line(get_mark_position(layout.parents[mark_index]), get_mark_position(mark_index),
                      painter.get_color(ColorRole::muted, 0.45));
  }
  for (size_t mark_index = 0; mark_index < marks.size(); ++mark_index) {
    const Point position = get_mark_position(mark_index);
    const Color color = marks[mark_index].color;
    if (bvh.nodes()[marks[mark_index].node].is_leaf()) {
      painter.fill_rect(Rect::from_center(position, size), color);
    } else if (layout.is_expanded[mark_index]) {
      painter.fill_circle(position, size, color);
    } else {
      painter.fill_smooth_polygon({position - Point{0, size}, position + Point{1.3, 1.8} * size,
                                   position + Point{-1.3, 1.8} * size},
                                  color);
    }
    if (marks[mark_index].is_current)
      painter.stroke_circle(position, size + 5, painter.get_color(ColorRole::text), 1.5);
  }
}

}  // namespace pixelstep::rays
