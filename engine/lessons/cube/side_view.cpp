#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/cube/cube_lesson.hpp"

namespace pixelstep::cube {
namespace {

/// Depth increases to the right and y upward, with a uniform scale.
struct SideViewDiagram {
  Ui& ui;
  const CubeTrace& trace;
  Rect rect;
  Point eye;
  double scale;

  Point to_screen(double depth, double y) const { return eye + Point{depth, -y} * scale; }
  Point to_screen(Point3 view) const {
    return to_screen(trace.transforms.eye_plane.signed_distance(view), view.y);
  }

  /// Returns half the height of the view frustum at `depth`.
  double get_half_height(double depth) const {
    const CubeProjection& projection = trace.transforms.projection;
    return projection.half_size.y * (projection.method == ProjectionMethod::orthographic
                                         ? 1
                                         : depth / std::max(projection.focal, 1e-3));
  }

  /// Returns the depth of the image plane.
  double get_image_plane_depth() const {
    return trace.transforms.projection.method == ProjectionMethod::simple
               ? trace.transforms.projection.focal
               : trace.transforms.near_depth;
  }
};

/// Fits the eye and the cube's bounding sphere in `rect`, so that the scale is constant while the
/// cube rotates.
SideViewDiagram fit_diagram(Ui& ui, Rect rect, const CubeTrace& trace) {
  const CubeTransforms& transforms = trace.transforms;
  const Point3 center =
      mix(trace.vertices[0].get_view_position(), trace.vertices[7].get_view_position(), 0.5);
  double radius = 36;
  for (const VertexTrace& vertex : trace.vertices)
    radius = std::max(radius, length(vertex.get_view_position() - center));
  const double depth = transforms.eye_plane.signed_distance(center);
  const double min_depth = std::min(0.0, depth - radius);
  double max_depth = std::max(
      {depth + radius, transforms.near_depth,
       transforms.projection.method == ProjectionMethod::simple ? transforms.projection.focal : 0});
  if (transforms.far_depth < 1.5 * max_depth) max_depth = std::max(max_depth, transforms.far_depth);
  const Rect inner_rect = rect.inset(28, 8);
  const double height = 2 * std::max(std::abs(center.y) + radius,
                                     std::min(transforms.projection.half_size.y, 1.4 * radius));
  const double scale = std::max(
      1e-3, std::min(inner_rect.width() / (max_depth - min_depth), inner_rect.height() / height));
  return {ui, trace, rect, inner_rect.center() - Point{(min_depth + max_depth) / 2 * scale, 0},
          scale};
}

void draw_frustum(const SideViewDiagram& diagram) {
  const CubeTransforms& transforms = diagram.trace.transforms;
  const double near = transforms.near_depth;
  const double far =
      std::min(transforms.far_depth,
               std::max(near, (diagram.rect.right - diagram.eye.x) / diagram.scale + 1));
  const auto get_frustum_point = [&](double depth, double sign) {
    return diagram.to_screen(depth, sign * diagram.get_half_height(depth));
  };
  diagram.ui.fill_polygon({get_frustum_point(near, 1), get_frustum_point(far, 1),
                           get_frustum_point(far, -1), get_frustum_point(near, -1)},
                          diagram.ui.get_color(ColorRole::accent, 0.09));
  diagram.ui.draw_line({diagram.rect.left, diagram.eye.y}, {diagram.rect.right, diagram.eye.y},
                       diagram.ui.get_color(ColorRole::border));
  for (const double sign : {-1.0, 1.0}) {
    diagram.ui.draw_dashed_line(get_frustum_point(0, sign), get_frustum_point(near, sign),
                                diagram.ui.get_color(ColorRole::muted));
    diagram.ui.draw_line(get_frustum_point(near, sign), get_frustum_point(far, sign),
                         diagram.ui.get_color(ColorRole::accent, 0.7));
  }
  const auto draw_plane = [&](double depth, std::string_view name, ColorRole role, double sign) {
    const Point end = get_frustum_point(depth, sign);
    if (end.x > diagram.rect.right) return;
    diagram.ui.draw_left_border({end.x, diagram.rect.top, end.x + 1, diagram.rect.bottom});
    diagram.ui.draw_line(end, get_frustum_point(depth, -sign), diagram.ui.get_color(role), 1.5);
    const Rect inner_rect = diagram.rect.inset(diagram.ui.measure_text_width(name) / 2 + 6, 12);
    diagram.ui.draw_label(
        inner_rect.clamp_point({end.x, sign > 0 ? inner_rect.top : inner_rect.bottom}), name,
        {.color_role = role});
  };
  draw_plane(near, "near", ColorRole::accent, 1);
  if (transforms.projection.method == ProjectionMethod::simple) {
    draw_plane(transforms.projection.focal, "screen", ColorRole::muted, -1);
  } else {
    draw_plane(transforms.far_depth, "far", ColorRole::accent, -1);
  }
}

void draw_cube(const SideViewDiagram& diagram) {
  for (size_t i = 0; i < cube_edges.size(); ++i) {
    const EdgeTrace& edge_trace = diagram.trace.edges[i];
    if (edge_trace.is_clipped) {
      diagram.ui.draw_dashed_line(
          diagram.to_screen(diagram.trace.vertices[cube_edges[i].from].get_view_position()),
          diagram.to_screen(diagram.trace.vertices[cube_edges[i].to].get_view_position()),
          diagram.ui.get_color(ColorRole::muted, 0.7));
    }
    if (const auto& clipped_edge = edge_trace.clip_result.edge) {
      diagram.ui.draw_line(
          diagram.to_screen(clipped_edge->from), diagram.to_screen(clipped_edge->to),
          diagram.ui.get_color(get_vertex_color_role(cube_edges[i].get_axis())), 1.5);
    }
  }
}

/// Draws the ray from the eye to the tracked vertex, and its intersection with the image plane.
void draw_projection_ray(const SideViewDiagram& diagram) {
  const Point3 view = diagram.trace.vertices[diagram.trace.tracked_vertex].get_view_position();
  const double depth = diagram.trace.get_depth(diagram.trace.tracked_vertex);
  const bool is_orthographic =
      diagram.trace.transforms.projection.method == ProjectionMethod::orthographic;
  if (diagram.trace.is_in_depth_range(diagram.trace.tracked_vertex)) {
    const auto get_ray_point = [&](double sample_depth) {
      return diagram.to_screen(sample_depth,
                               is_orthographic ? view.y : view.y * sample_depth / depth);
    };
    diagram.ui.draw_line(get_ray_point(0),
                         get_ray_point(std::max(depth, diagram.get_image_plane_depth())),
                         diagram.ui.get_color(ColorRole::text, 0.7));
    diagram.ui.fill_diamond(get_ray_point(diagram.get_image_plane_depth()), 4,
                            diagram.ui.get_color(ColorRole::text));
  }
  diagram.ui.fill_circle(diagram.to_screen(view), 4.5, diagram.ui.get_color(ColorRole::accent));
}

}  // namespace

void draw_side_view(Ui& ui, Rect rect, const CubeTrace& trace) {
  const CubeTransforms& transforms = trace.transforms;
  draw_chart_title(
      ui, rect, format_text("From the side: y up, {}", transforms.left_handed ? "z →" : "← z"),
      format_text("Vertex {} is at depth {}. The near plane is at {}.", trace.tracked_vertex,
                  trace.get_depth(trace.tracked_vertex), transforms.near_depth));
  ui.fill_rect(rect, ui.get_color(ColorRole::background));
  ui.push_clip(rect);
  const SideViewDiagram diagram = fit_diagram(ui, rect, trace);
  draw_frustum(diagram);
  draw_cube(diagram);
  draw_projection_ray(diagram);
  ui.fill_circle(diagram.eye, 4, ui.get_color(ColorRole::text));
  ui.draw_label(diagram.eye + Point{-8, 18}, "eye");
  ui.pop_clip();
  ui.stroke_rect(rect, ui.get_color(ColorRole::border));
}

}  // namespace pixelstep::cube
