#include "core/text.hpp"
#include "lessons/cube/cube_lesson.hpp"
#include "probe/listing.hpp"
#include "ui/widgets.hpp"

namespace pixelstep::cube {
namespace {

constexpr double spin_degrees_per_second = 30;

void add_rotation(ParameterState& state, Key<double> key, double degrees) {
  state.set(key, std::remainder(state.get(key) + degrees, 360));
}

/// Returns the screen-space direction with the largest angle to the edges of `vertex`.
Point find_label_direction(const CubeTrace& trace, int vertex) {
  const auto compute_max_alignment = [&](Point direction) {
    double max_alignment = -1;
    for (size_t i = 0; i < cube_edges.size(); ++i) {
      if (cube_edges[i].from != vertex && cube_edges[i].to != vertex) continue;
      const auto [from, to, tie_break] = trace.edges[i].clip_result.line;
      const Point edge_direction = normalize(Point{1.0 * to.x - from.x, 1.0 * to.y - from.y});
      max_alignment = std::max(
          max_alignment, dot(direction, edge_direction) * (cube_edges[i].from == vertex ? 1 : -1));
    }
    return max_alignment;
  };
  Point best = {0, -1};
  for (int degrees = 0; degrees < 360; degrees += 10) {
    const Point direction = rotate_point({0, -1}, to_radians(1.0 * degrees));
    if (compute_max_alignment(direction) < compute_max_alignment(best)) best = direction;
  }
  return best;
}

void draw_vertices(const OverlayContext& overlay, const CubeTrace& trace) {
  const auto& [painter, view, step] = overlay;
  std::vector<Point> label_positions;
  for (int order_index = 0; order_index < 8; ++order_index) {
    // The tracked vertex is drawn first, so its label is never omitted for overlap.
    const int vertex = (trace.tracked_vertex + order_index) % 8;
    const VertexTrace& vertex_trace = trace.vertices[vertex];
    const Point screen_position = view.to_screen(vertex_trace.get_screen_position());
    if (!trace.is_in_depth_range(vertex) || !view.get_viewport().contains(screen_position))
      continue;
    const int projection_step = vertex_trace.get_step(Space::screen);
    const ColorRole role = order_index == 0 ? ColorRole::accent : ColorRole::text;
    if (order_index == 0 || step == projection_step)
      painter.stroke_circle(screen_position, 7, painter.get_color(role), 2);
    if (step < projection_step) continue;
    painter.fill_circle(screen_position, 2.5, painter.get_color(role));
    if (order_index > 0 && view.get_screen_rect(view.get_grid()).height() < 160) continue;

    const Point label_position = view.get_viewport().inset(10).clamp_point(
        screen_position + find_label_direction(trace, vertex) * (order_index == 0 ? 20 : 16));
    if (std::ranges::any_of(label_positions,
                            [&](Point other) { return length(other - label_position) < 17; }))
      continue;
    label_positions.push_back(label_position);
    painter.draw_label(
        label_position, format_number(vertex),
        {.color_role = role, .font_face = order_index == 0 ? FontFace::bold : FontFace::regular});
  }
}

}  // namespace

void CubeLesson::draw_overlay(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  painter.push_clip(view.get_screen_rect(view.get_grid()));
  for (size_t i = 0; i < cube_edges.size(); ++i) {
    const EdgeTrace& edge_trace = trace_.edges[i];
    if (!edge_trace.clip_result.edge || step > edge_trace.last_step) continue;
    const Line line = edge_trace.clip_result.line;
    const Color color =
        step >= edge_trace.first_step
            ? painter.get_color(ColorRole::text, 0.85)
            : painter.get_color(get_vertex_color_role(cube_edges[i].get_axis()), 0.3);
    painter.draw_line(view.get_screen_center(line.from), view.get_screen_center(line.to), color,
                      1.25);
  }
  for (const Point half_extent : {Point{4, 0}, Point{0, 4}}) {
    const Point origin = view.to_screen(trace_.transforms.projection.half_size);
    painter.draw_line(origin - half_extent, origin + half_extent,
                      painter.get_color(ColorRole::muted));
  }
  painter.pop_clip();
  draw_vertices(overlay, trace_);
  view.draw_cell_labels(painter, 8, 1,
                        [](Pixel pixel) { return format_text("{}, {}", pixel.x, pixel.y); });
}

std::vector<std::string> CubeLesson::get_legend() const {
  return {format_text("along {} {} {}", colorize(ColorRole::a, "■ x"),
                      colorize(ColorRole::b, "■ y"), colorize(ColorRole::c, "■ z")),
          colorize(ColorRole::accent, "○") + " followed vertex", "+ origin"};
}

std::vector<std::string_view> CubeLesson::get_extra_listings() const {
  return {listing("draw_wireframe"), listing("rotate_point"), listing("compose_transforms"),
          listing("clip_edge")};
}

void CubeLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  draw_scroll_area(context.ui, rect, "Camera and matrices",
                   [&](Rect& column) -> std::optional<Rect> {
                     const Rect start = column.cut_top(2);
                     if (secondary_view_ != SecondaryView::matrices) {
                       const double max_height =
                           secondary_view_ == SecondaryView::camera
                               ? column.width()
                               : std::max(190.0, context.ui.is_static() ? 0 : rect.height() - 330);
                       const Rect diagram_rect =
                           column.cut_top(std::max(72.0, std::min(max_height, rect.height() - 10)));
                       if (trace_.transforms.camera && context.step <= camera_step_count) {
                         draw_camera_view(context.ui, diagram_rect, trace_, context.step);
                       } else {
                         draw_side_view(context.ui, diagram_rect, trace_);
                       }
                     }
                     if (secondary_view_ == SecondaryView::camera) return {};
                     column.cut_top(6);
                     return draw_matrices(context.ui, column, trace_, context.step).value_or(start);
                   });
}

bool CubeLesson::on_click(Pixel pixel, ParameterState& state) {
  double min_distance = std::max(1.0, trace_.transforms.projection.half_size.y / 16);
  std::optional<int> picked_vertex;
  for (int vertex = 0; vertex < 8; ++vertex) {
    const double distance =
        length(trace_.vertices[vertex].get_screen_position() - Point{pixel.x + 0.5, pixel.y + 0.5});
    if (!trace_.is_in_depth_range(vertex) || distance > min_distance) continue;
    min_distance = distance;
    picked_vertex = vertex;
  }
  // A click on the already tracked vertex has the default behavior: it seeks to the pixel's step.
  if (!picked_vertex || *picked_vertex == trace_.tracked_vertex) return false;
  state.set(cube_keys::follow, *picked_vertex);
  return true;
}

void CubeLesson::on_drag(Point from, Point to, bool shift, ParameterState& state) {
  const Point delta = to - from;
  if (shift) {
    state.set(cube_keys::tx, state.get(cube_keys::tx) + delta.x);
    state.set(cube_keys::ty, state.get(cube_keys::ty) - delta.y);
    return;
  }
  // The front face follows the pointer, and handedness determines which face that is.
  const double degrees_per_pixel =
      (trace_.transforms.left_handed ? -90 : 90) / trace_.transforms.projection.half_size.y;
  add_rotation(state, cube_keys::ry, delta.x * degrees_per_pixel);
  add_rotation(state, cube_keys::rx, delta.y * degrees_per_pixel);
}

void CubeLesson::advance_animation(double seconds, ParameterState& state) const {
  add_rotation(state, cube_keys::ry, spin_degrees_per_second * seconds);
  state.set(keys::step, INFINITY);
}

}  // namespace pixelstep::cube
