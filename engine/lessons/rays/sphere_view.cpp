#include "lessons/rays/sphere_view.hpp"

#include "core/text.hpp"
#include "lessons/rays/diagram.hpp"

namespace pixelstep::rays {
namespace {

constexpr double fov_y_degrees = 60;

/// Returns half the height of the image plane, which is at distance 1 from the camera.
double get_half_height() { return std::tan(to_radians(fov_y_degrees) / 2); }

std::string describe_result(const SphereTested& event) {
  const auto& [pixel, ray, q, hit] = event;
  const auto format_hit = [](std::string_view text) { return colorize(ColorRole::accent, text); };
  const auto format_miss = [](std::string_view text) { return colorize(ColorRole::warning, text); };
  const std::string prefix =
      format_text("At {} the discriminant is {}", format_pair(pixel.x, pixel.y), q.discriminant);
  if (q.discriminant < 0) {
    return format_text("{}. Below 0 there is no root, so the ray {}.", prefix,
                       format_miss("misses the sphere"));
  }
  const std::string roots = format_text("{}, and the roots are {} and {}.", prefix, q.t0, q.t1);
  if (!hit.is_valid()) {
    return format_text("{} Neither is above 0: the sphere is behind the eye, which is {}.", roots,
                       format_miss("no hit"));
  }
  if (hit.distance <= 0) {
    return format_text("{} The first is behind the eye, and yet is {}.", roots,
                       format_miss("accepted as a hit"));
  }
  if (hit.is_back_face) {
    return format_text("{} Only the second is ahead: the eye is inside, and the ray {}.", roots,
                       format_hit("hits where it exits"));
  }
  if (q.discriminant < 1e-6 * q.b * q.b) {
    return format_text("{} They are equal: the ray {}.", roots, format_hit("grazes the sphere"));
  }
  return format_text("{} The ray {} at the nearer, so the pixel is gray.", roots,
                     format_hit("hits the sphere"));
}

/// The vertical plane that contains a ray. Its x axis is the ray's horizontal direction.
struct CrossSection {
  CrossSection(const Ray& ray, const Sphere& sphere)
      : ray_direction{std::hypot(ray.direction.x, ray.direction.z), ray.direction.y} {
    const Point forward = Point{ray.direction.x, ray.direction.z} / ray_direction.x;
    const Point center_xz = {sphere.center.x, sphere.center.z};
    center = {dot(center_xz, forward), sphere.center.y};
    const double plane_distance = cross(center_xz, forward);
    radius = std::sqrt(
        std::max(0.0, 1.0 * sphere.radius * sphere.radius - plane_distance * plane_distance));
  }

  Point ray_direction;
  Point center;
  double radius;  ///< of the circle in which the plane intersects the sphere
};

void draw_roots(Ui& ui, const SphereTested& event, auto to_chart_point) {
  if (event.equation.discriminant < 0) return;
  for (const float t : {event.equation.t1, event.equation.t0}) {
    const bool is_hit = t == event.hit.distance;
    ui.fill_circle(to_chart_point(t), 5,
                   ui.get_color(is_hit  ? ColorRole::accent
                                : t > 0 ? ColorRole::muted
                                        : ColorRole::warning));
    if (!is_hit) ui.fill_circle(to_chart_point(t), 3, ui.get_color(ColorRole::background));
  }
}

/// Plots the quadratic for t in [`t_min`, `t_max`].
void draw_parabola(Ui& ui, Rect rect, const SphereTested& event, double t_min, double t_max,
                   double radius) {
  const Quadratic& q = event.equation;
  const auto evaluate_quadratic = [&](double t) { return (q.a * t + q.b) * t + q.c; };
  // The quadratic is at least -r², so this bound keeps the scale stable between pixels.
  const double low = -1.5 * radius * radius;
  const double high = std::max(3.5 * radius * radius, 1.6 * evaluate_quadratic(-q.b / (2 * q.a)));
  const auto to_chart_point = [&](double t, double y) {
    return Point{mix(rect.left, rect.right, (t - t_min) / (t_max - t_min)),
                 mix(rect.bottom, rect.top, (y - low) / (high - low))};
  };
  ui.draw_line(to_chart_point(t_min, 0), to_chart_point(t_max, 0), ui.get_color(ColorRole::muted));
  ui.draw_line(to_chart_point(0, 0), to_chart_point(0, high), ui.get_color(ColorRole::border));
  const double tick_spacing = std::ceil((t_max - t_min) * 36 / rect.width());
  for (auto i = static_cast<int>(std::ceil(t_min / tick_spacing));
       i * tick_spacing < t_max - tick_spacing / 2; ++i) {
    const double t = i * tick_spacing;
    ui.draw_line(to_chart_point(t, 0), to_chart_point(t, 0) + Point{0, 4},
                 ui.get_color(ColorRole::muted));
    if (rect.height() > 60)
      draw_centered_text(ui, to_chart_point(t, 0) + Point{0, 14},
                         t == 0 ? "t = 0" : format_number(t));
  }

  constexpr int segment_count = 96;
  for (int i = 0; i < segment_count; ++i) {
    const double from = mix(t_min, t_max, 1.0 * i / segment_count);
    const double to = mix(t_min, t_max, (i + 1.0) / segment_count);
    ui.draw_line(to_chart_point(from, evaluate_quadratic(from)),
                 to_chart_point(to, evaluate_quadratic(to)), ui.get_color(ColorRole::c), 2);
  }
  draw_roots(ui, event, [&](double t) { return to_chart_point(t, 0); });
}

}  // namespace

void SphereView::configure(const ParameterState& state) {
  sphere_ = {to_vec3(state.get(rays_keys::center)),
             static_cast<float>(state.get(rays_keys::radius))};
  grid_ = get_grid_bounds(state);
  mistake_ = state.get_choice_index(keys::mistake);
  const PipelineState pipeline_state = {
      .view_setup = {{.eye = {}, .target = {0, 0, -1}, .fov_y = fov_y_degrees, .near = 0}}};
  const Mesh empty_mesh;
  ray_generator_ =
      RayGenerator({empty_mesh, pipeline_state.view_setup, grid_.width(), grid_.height()},
                   pipeline_state, grid_.width(), grid_.height());
}

std::vector<std::string_view> SphereView::get_extra_listings() const {
  return {listing("solve_ray_sphere"), listing("select_closest_root")};
}

Explanation SphereView::explain_initial_state(int step_count) const {
  Explanation explanation;
  explanation.add_row("Sphere, world")
      .add_text("center", format_vec3(sphere_.center), "center")
      .add_number("radius", sphere_.radius);
  explanation.narration = format_text(
      "The eye is at the origin and looks down -z. Step to send a ray through each of {}, and "
      "to test whether it intersects the sphere.",
      format_count(step_count, "pixel"));
  return explanation;
}

Explanation SphereView::explain_sphere_test(const SphereTested& event) const {
  const auto& [pixel, ray, q, hit] = event;
  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_row("Ray, world").add_text("direction", format_vec3(ray.direction));
  explanation.add_row("Quadratic").add_number("a", q.a).add_number("b", q.b).add_number("c", q.c);
  explanation.add_row("Discriminant").add_number("discriminant", q.discriminant, "b² - 4ac");
  explanation.add_row("Roots");
  if (q.discriminant >= 0) explanation.add_number("t0", q.t0).add_number("t1", q.t1);
  explanation.add_text("verdict", hit.is_valid() ? "hit" : q.discriminant < 0 ? "miss" : "behind");
  explanation.narration = describe_result(event);
  return explanation;
}

void SphereView::draw_overlay(const OverlayContext& overlay) const {
  if (!current_event_) return;
  const Rect column = overlay.view.get_screen_rect(
      Rect2i{current_event_->pixel.x, 0, current_event_->pixel.x + 1, grid_.bottom});
  overlay.painter.fill_rect(column.inset(std::min(0.0, column.width() / 2 - 0.5), 0),
                            get_overlay_color(ColorRole::c, 0.4));
}

std::vector<std::string> SphereView::get_legend() const {
  return {colorize(ColorRole::accent, "●") + " hit",
          colorize(ColorRole::muted, "○") + " other root",
          colorize(ColorRole::c, "■") + " the column in the side view"};
}

void SphereView::draw_secondary_view(WidgetContext& context, Rect rect) {
  Ui& ui = context.ui;
  const Ray ray = current_event_ ? current_event_->ray : ray_generator_.get_center_ray();
  const SphereTested event =
      current_event_.value_or(SphereTested{{}, ray, solve_ray_sphere(ray, sphere_)});
  const Quadratic& q = event.equation;
  const CrossSection section(ray, sphere_);
  const auto [upper_pane, lower_pane] = split_into_panes(rect, 0.58);

  Rect side_pane = begin_pane(ui, upper_pane, "From the side",
                              "The eye, the image plane, the ray and the sphere.");
  const Vec3 center = sphere_.center;
  const double r = sphere_.radius;
  const double depth = std::copysign(std::hypot(center.x, center.z), -center.z);
  const PlaneToScreen plane_to_screen(
      {std::min(0.0, depth - r) - 0.3, std::min(-get_half_height(), center.y - r),
       std::max(1.5, depth + r), std::max(get_half_height(), center.y + r)},
      side_pane.inset(14));
  const double t_min = plane_to_screen.from_screen(side_pane.left) / section.ray_direction.x;
  const double t_max = plane_to_screen.from_screen(side_pane.right) / section.ray_direction.x;
  const auto project_ray_point = [&](double t) {
    return plane_to_screen(section.ray_direction * t);
  };
  ui.stroke_circle(plane_to_screen(section.center), r * plane_to_screen.scale,
                   ui.get_color(ColorRole::muted, 0.5), 1);
  if (section.radius > 0) {
    ui.fill_circle(plane_to_screen(section.center), section.radius * plane_to_screen.scale,
                   ui.get_color(ColorRole::muted, 0.25));
    ui.stroke_circle(plane_to_screen(section.center), section.radius * plane_to_screen.scale,
                     ui.get_color(ColorRole::muted));
  }
  const auto project_image_plane_point = [&](double fraction) {
    return plane_to_screen({section.ray_direction.x, get_half_height() * (1 - 2 * fraction)});
  };
  for (const double end : {0.0, 1.0})
    ui.draw_line(plane_to_screen({}), project_image_plane_point(end),
                 ui.get_color(ColorRole::muted, 0.35));
  ui.draw_line(project_image_plane_point(0), project_image_plane_point(1),
               ui.get_color(ColorRole::c), 3);
  ui.draw_dashed_line(project_ray_point(t_min), project_ray_point(0),
                      ui.get_color(ColorRole::muted, 0.6));
  ui.draw_line(project_ray_point(0), project_ray_point(t_max), ui.get_color(ColorRole::accent, 0.4),
               1.5);
  const bool has_forward_hit = event.hit.is_valid() && event.hit.distance > 0;
  ui.draw_line(project_ray_point(0),
               project_ray_point(has_forward_hit ? event.hit.distance : t_max),
               ui.get_color(ColorRole::accent), 2);
  ui.fill_rect(Rect::from_center(project_ray_point(1), 3), ui.get_color(ColorRole::text));
  ui.fill_circle(project_ray_point(0), 4, ui.get_color(ColorRole::text));
  draw_roots(ui, event, project_ray_point);
  if (side_pane.height() > 110) {
    draw_centered_text(ui, project_ray_point(0) + Point{-4, 18}, "eye");
    draw_centered_text(ui, project_image_plane_point(1) + Point{0, 12}, "image plane",
                       ColorRole::c);
  }
  ui.pop_clip();

  const auto format_term = [](double value) {
    return format_text("{} {}", value < 0 ? "−" : "+", format_number(std::abs(value), 2));
  };
  const Rect graph = begin_pane(
      ui, lower_pane,
      format_text("{} t² {} t {}", format_number(q.a, 2), format_term(q.b), format_term(q.c)),
      "The quadratic is 0 where the ray is on the sphere.");
  draw_parabola(ui, graph, event, t_min, t_max, r);
  ui.pop_clip();
}

void SphereView::on_drag(Point from, Point to, bool /*shift*/, ParameterState& state) {
  const auto [x, y, z] = state.get(rays_keys::center);
  const Point offset =
      (to - from) * (2 * get_half_height() * std::max(std::abs(z), 1.0) / grid_.height());
  state.set(rays_keys::center, {x + offset.x, y - offset.y, z});
}

}  // namespace pixelstep::rays
