// Explains and draws the construction of the look-at camera.
#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/cube/cube_lesson.hpp"

namespace pixelstep::cube {
namespace {

/// The axis, 0 for x to 2 for z, that each of the first three camera steps computes.
constexpr std::array<int, 3> step_axes = {2, 0, 1};

std::string_view get_axis_name(int axis) { return std::string_view("xyz").substr(axis, 1); }

std::string format_vector(Point3 vector) {
  return format_text("({}, {}, {})", format_number(vector.x, 2), format_number(vector.y, 2),
                     format_number(vector.z, 2));
}

std::string describe_camera_step(const LookAtCamera& camera, CameraStep step,
                                 std::string_view value) {
  switch (step) {
    case CameraStep::z_axis:
      return format_text(
          "The camera looks from {} at {}, along its own {}z. So its z axis is the unit vector {} "
          "the target: {}.",
          format_vector(camera.eye), format_vector(camera.target), camera.forward_z < 0 ? "-" : "+",
          camera.forward_z < 0 ? "away from" : "toward", value);
    case CameraStep::x_axis:
      return format_text(
          "Its x axis points right, perpendicular to view-up and to z: the normalized cross "
          "product view-up × z = {}.",
          value);
    case CameraStep::y_axis:
      return format_text(
          "Its y axis is z × x = {}: view-up, tilted to be perpendicular to z. The three axes are "
          "now an orthonormal basis.",
          value);
    case CameraStep::matrix: break;
  }
  return format_text(
      "The axes are the rows of the view matrix V. Its last column, t = {}, moves the eye to the "
      "origin.",
      value);
}

}  // namespace

Explanation explain_camera_step(const CubeTrace& trace, CameraStep step) {
  const auto step_index = static_cast<int>(step);
  Explanation explanation = {describe_camera_step(
      *trace.transforms.camera, step,
      colorize(ColorRole::accent, format_vector(trace.camera_values[step_index])))};
  for (int i = 0; i <= step_index; ++i) {
    const bool is_axis = i < std::ssize(step_axes);
    const std::string_view name = is_axis ? get_axis_name(step_axes[i]) : "t";
    const auto [x, y, z] = trace.camera_values[i];
    explanation
        .add_row(is_axis ? colorize(get_vertex_color_role(step_axes[i]), name) + " axis, world"
                         : "t, view")
        .add_number(format_text("camera_{}_x", name), x, "x")
        .add_number(format_text("camera_{}_y", name), y, "y")
        .add_number(format_text("camera_{}_z", name), z, "z");
  }
  return explanation;
}

void draw_camera_view(Ui& ui, Rect rect, const CubeTrace& trace, int step) {
  const LookAtCamera& camera = *trace.transforms.camera;
  draw_chart_title(ui, rect, "The camera in world space",
                   format_text("The eye is at {} and the target at {}.", format_vector(camera.eye),
                               format_vector(camera.target)));
  ui.fill_rect(rect, ui.get_color(ColorRole::background));
  ui.push_clip(rect);

  // An orthographic view from the camera's right, behind and above, so that no axis is seen end-on.
  const Transform to_diagram = Transform::make_rotation(0, to_radians(25.0)) *
                               Transform::make_rotation(1, to_radians(-55.0)) *
                               Transform::make_scale({1, 1, -camera.forward_z}) *
                               trace.transforms.view;
  const auto project = [&](Point3 world) {
    const Point4 position = to_diagram * Point4{world.x, world.y, world.z, 1};
    return Point{position.x, -position.y};
  };
  Rect bounds = Rect::from_corners(project(camera.eye), project(camera.target));
  for (const VertexTrace& vertex : trace.vertices) {
    const Point point = project(vertex.get_position(Space::world).xyz());
    bounds = {std::min(bounds.left, point.x), std::min(bounds.top, point.y),
              std::max(bounds.right, point.x), std::max(bounds.bottom, point.y)};
  }
  const double axis_length = std::min(44.0, rect.height() / 3.5);
  const Rect inner_rect = rect.inset(axis_length + 20, axis_length * 0.7 + 8);
  const double scale = std::max(1e-3, std::min(inner_rect.width() / (bounds.width() + 1),
                                               inner_rect.height() / (bounds.height() + 1)));
  const auto to_screen = [&](Point3 world) {
    return inner_rect.center() + Point{0, axis_length * 0.2} +
           (project(world) - bounds.center()) * scale;
  };

  for (const auto [from, to] : cube_edges) {
    ui.draw_line(to_screen(trace.vertices[from].get_position(Space::world).xyz()),
                 to_screen(trace.vertices[to].get_position(Space::world).xyz()),
                 ui.get_color(ColorRole::muted, 0.7));
  }
  const Point eye = to_screen(camera.eye);
  ui.draw_dashed_line(eye, to_screen(camera.target), ui.get_color(ColorRole::text));
  ui.fill_diamond(to_screen(camera.target), 4, ui.get_color(ColorRole::text));
  const auto draw_direction = [&](Point3 direction, std::string_view name, ColorRole role,
                                  double size) {
    const Point offset = to_screen(camera.eye + normalize(direction) * (size / scale)) - eye;
    ui.draw_arrow(eye, eye + offset, ui.get_color(role), role == ColorRole::muted ? 1 : 2);
    ui.draw_label(rect.inset(12).clamp_point(eye + offset + normalize(offset) * 10), name,
                  {.color_role = role});
  };
  if (step < 3) draw_direction(camera.view_up, "up", ColorRole::muted, axis_length);
  for (int i = 0; i < std::min<int>(step, step_axes.size()); ++i)
    draw_direction(trace.camera_values[i], get_axis_name(step_axes[i]),
                   get_vertex_color_role(step_axes[i]), axis_length);
  ui.fill_circle(eye, 4, ui.get_color(ColorRole::text));
  ui.pop_clip();
  ui.stroke_rect(rect, ui.get_color(ColorRole::border));
}

}  // namespace pixelstep::cube
