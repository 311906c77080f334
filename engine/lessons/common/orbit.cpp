#include "lessons/common/orbit.hpp"

#include "lessons/common/direction.hpp"

namespace pixelstep {
namespace {

/// The ranges of the light's azimuth and elevation, in degrees, that map to the grid's width and
/// height.
constexpr Point light_angle_range = {170, 120};

/// In degrees. It excludes the poles, where the view would flip.
constexpr double max_elevation = 89.9;

/// Returns the angles of the model's front view: zero, unless a planar model would be seen edge-on.
Point compute_front_angles(const ModelSelection& model) {
  const Camera camera =
      fit_camera_to_mesh(model.get_mesh(), 1, Camera{}.fov_y, model.get_normalizing_transform());
  const auto [x, y, z] = normalize(camera.eye - camera.target);
  return Point{std::atan2(x, z), std::atan2(y, std::hypot(x, z))} / to_radians(1.0);
}

Point3 view_to_world(const Camera& camera, Point3 direction) {
  const auto rows = camera.get_view_matrix().rows;
  const auto get_axis = [&](int i) { return Point3{rows[i][0], rows[i][1], rows[i][2]}; };
  return get_axis(0) * direction.x + get_axis(1) * direction.y + get_axis(2) * direction.z;
}

Camera make_orbit_camera(const ParameterState& state, const ModelSelection& model) {
  Camera camera = {.target = state.get(keys::target),
                   .fov_y = state.get(keys::fov),
                   .projection = state.get(keys::projection)};
  // Fit the model's bounding sphere into the narrower of the horizontal and vertical fields of
  // view.
  const Point grid_size = get_grid_size(state);
  const double aspect_scale = std::min(grid_size.x / grid_size.y, 1.0);
  const double fit_radius = 1.04 * state.get(keys::distance);
  double distance =
      fit_radius / std::sin(std::atan(std::tan(to_radians(camera.fov_y) / 2) * aspect_scale));
  if (camera.projection == Projection::orthographic) {
    // Zooming only narrows the view volume; the camera stays outside the model.
    distance = 3 + length(camera.target);
    camera.fov_y = 2 * std::atan(fit_radius / aspect_scale / distance) / to_radians(1.0);
  }
  const Point orbit = state.get(keys::orbit);
  const Point front_angles = compute_front_angles(model);
  // The front view of a horizontal model is at a pole, so its orbit continues across the pole.
  Point angles = front_angles + Point{orbit.x, std::clamp(orbit.y, -max_elevation, max_elevation)};
  if (std::abs(angles.y) > max_elevation) camera.up = angles_to_direction(angles + Point{0, 90});
  camera.eye = camera.target + angles_to_direction(angles) * distance;
  return camera;
}

bool is_camera_fixed(const ParameterState& state) {
  return state.get(keys::projection) == Projection::direct;
}

}  // namespace

ViewSetup make_camera_view(const ParameterState& state, const ModelSelection& model,
                           bool has_unit_extent) {
  std::optional<ViewSetup> view = make_explicit_view(state, model, has_unit_extent);
  if (!view) {
    view = {.camera = make_orbit_camera(state, model),
            .model_matrix = is_camera_fixed(state) ? model.get_upright_transform()
                                                   : model.get_normalizing_transform()};
  }
  view->light_direction = view_to_world(view->camera, angles_to_direction(state.get(keys::light)));
  return *view;
}

ViewSetup make_orbit_view(const ParameterState& state, const ModelSelection& model) {
  return apply_viewport(make_camera_view(state, model, is_camera_fixed(state)),
                        get_viewport_rect(state), get_grid_size(state),
                        state.find_parameter(keys::origin) != nullptr && has_y_up_origin(state));
}

void apply_orbit_drag(Point from, Point to, bool shift_down, ParameterState& state,
                      const ModelSelection& model, bool y_up) {
  // In units of the image height, with x to the right and y up.
  const Point delta =
      Point{to.x - from.x, y_up ? to.y - from.y : from.y - to.y} / get_grid_size(state).y;
  if (move_eye(state, delta * -std::numbers::pi, 1) || is_camera_fixed(state)) return;
  if (shift_down) {
    const Camera camera = make_orbit_camera(state, model);
    const double height =
        2 * length(camera.target - camera.eye) * std::tan(to_radians(camera.fov_y) / 2);
    const auto [x, y, z] = camera.target - view_to_world(camera, {delta.x, delta.y, 0}) * height;
    state.set(keys::target, {x, y, z});
    return;
  }
  const Point angles = state.get(keys::orbit) - delta * 180;
  state.set(keys::orbit, {std::remainder(angles.x, 360), std::clamp(angles.y, -90.0, 90.0)});
}

bool apply_orbit_zoom(double factor, ParameterState& state) {
  if (move_eye(state, {}, factor)) return true;
  if (is_camera_fixed(state)) return false;
  // Change the distance by at least 0.001, its precision, so that small wheel deltas have an
  // effect.
  const double previous_distance = state.get(keys::distance);
  const double change = previous_distance / factor - previous_distance;
  if (change != 0)
    state.set(keys::distance,
              previous_distance + std::copysign(std::max(std::abs(change), 0.001), change));
  return true;
}

DragHandle make_light_handle(const ParameterState& state, bool y_up) {
  const Point grid_size = get_grid_size(state);
  const Point angles = state.get(keys::light);
  const Point position = {
      grid_size.x * (0.5 + angles.x / light_angle_range.x),
      grid_size.y * (0.5 + (y_up ? angles.y : -angles.y) / light_angle_range.y)};
  return {"light", position, ColorRole::warning, grid_size.y / 24, {0, y_up ? 1.0 : -1.0}};
}

void move_light(Point position, ParameterState& state, bool y_up) {
  const Point grid_size = get_grid_size(state);
  state.set(keys::light, {(position.x / grid_size.x - 0.5) * light_angle_range.x,
                          (position.y / grid_size.y - 0.5) *
                              (y_up ? light_angle_range.y : -light_angle_range.y)});
}

}  // namespace pixelstep
