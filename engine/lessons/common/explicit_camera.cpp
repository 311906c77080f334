#include "lessons/common/explicit_camera.hpp"

namespace pixelstep {
namespace {

bool has_camera_parameters(const ParameterState& state) {
  return state.find_parameter(camera_keys::eye) != nullptr;
}

std::optional<Transform> get_matrix(const ParameterState& state) {
  const NumberList values = state.get(camera_keys::matrix);
  if (values.empty()) return {};
  Transform matrix;
  for (size_t i = 0; i < values.size(); ++i) matrix.rows[i / 4][i % 4] = values[i];
  return matrix;
}

}  // namespace

std::string_view validate_explicit_camera(const ParameterState& state, const Mesh& mesh) {
  if (!has_camera_parameters(state)) return {};
  const NumberList viewport = state.get(camera_keys::viewport);
  if (viewport.size() == 4 && std::min(viewport[2], viewport[3]) < 1)
    return "The width and height of \"viewport\" must be at least 1.";
  if (const std::optional<Transform> matrix = get_matrix(state)) {
    if (make_camera_from_matrix(*matrix, mesh.bounds.get_center())) return {};
    return "\"matrix\" is singular: its x, y and w rows must be independent.";
  }
  const std::optional<Point3> eye = state.get(camera_keys::eye);
  if (!eye) return {};
  const Point3 forward = state.get(camera_keys::look_at) - *eye;
  if (length(forward) == 0) return "\"eye\" must differ from \"look-at\".";
  if (length(cross(normalize(forward), normalize(state.get(camera_keys::view_up)))) < 1e-9)
    return "\"view-up\" must not be zero or parallel to the direction from \"eye\" to \"look-at\".";
  return {};
}

std::optional<ViewSetup> make_explicit_view(const ParameterState& state,
                                            const ModelSelection& model, bool has_unit_extent) {
  if (!has_camera_parameters(state) || !validate_explicit_camera(state, model.get_mesh()).empty())
    return {};
  ViewSetup view = {.model_matrix = model.get_normalizing_transform()};
  if (const std::optional<Transform> matrix = get_matrix(state)) {
    const auto camera = make_camera_from_matrix(*matrix * invert_affine(view.model_matrix), {});
    if (!camera) return {};
    view.camera = *camera;
    return view;
  }
  const std::optional<Point3> eye = state.get(camera_keys::eye);
  if (!eye) return {};
  if (has_unit_extent) view.model_matrix = {};
  Camera& camera = view.camera;
  camera = {.eye = transform_point(view.model_matrix, *eye),
            .target = transform_point(view.model_matrix, state.get(camera_keys::look_at)),
            .fov_y = state.get(keys::fov),
            .up = transform_direction(view.model_matrix, state.get(camera_keys::view_up))};
  if (state.get(keys::projection) == Projection::orthographic) {
    camera.projection = Projection::orthographic;
    camera.near = -Bounds::infinity;
  }
  if (has_unit_extent) {
    camera.fov_y = 2 * std::atan(1 / length(camera.target - camera.eye)) / to_radians(1.0);
    camera.world_to_clip = camera.get_projection_matrix(1) * camera.get_view_matrix();
  }
  return view;
}

ViewportRect get_viewport_rect(const ParameterState& state) {
  const NumberList values =
      has_camera_parameters(state) ? state.get(camera_keys::viewport) : NumberList{};
  if (values.size() != 4 || std::min(values[2], values[3]) < 1) return {{}, get_grid_size(state)};
  return {{values[0], values[1]}, {values[2], values[3]}};
}

bool move_eye(ParameterState& state, Point angles, double zoom_factor) {
  if (!has_camera_parameters(state)) return false;
  if (get_matrix(state)) return true;
  const std::optional<Point3> eye = state.get(camera_keys::eye);
  if (!eye) return false;
  const Point3 target = state.get(camera_keys::look_at);
  const Point3 up = normalize(state.get(camera_keys::view_up));
  const Point3 backward = normalize(*eye - target);
  const Point3 right = normalize(cross(up, backward));
  constexpr double max_elevation = to_radians(89.9);
  const double elevation =
      std::clamp(std::asin(std::clamp(dot(backward, up), -1.0, 1.0)) + angles.y, -max_elevation,
                 max_elevation);
  const Point3 horizontal = cross(right, up) * std::cos(angles.x) + right * std::sin(angles.x);
  const Point3 direction = horizontal * std::cos(elevation) + up * std::sin(elevation);
  state.set(camera_keys::eye, target + direction * (length(*eye - target) / zoom_factor));
  return true;
}

}  // namespace pixelstep
