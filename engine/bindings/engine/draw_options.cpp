#include "bindings/engine/draw_options.hpp"

namespace pixelstep {
namespace {

bool is_given(double value) { return !std::isnan(value); }

template <class Enum>
Enum to_enum(double index) {
  return static_cast<Enum>(static_cast<int>(index));
}

std::optional<Transform> make_transform(const DrawOptions& options) {
  if (!is_given(options.transform.front())) return {};
  Transform matrix;
  for (const auto [row, column] : Rect2i{0, 0, 4, 4})
    matrix.rows[row][column] = options.transform[4 * column + row];
  return matrix;
}

Camera make_camera(const DrawOptions& options, const Mesh& mesh, double aspect,
                   const Transform& transform) {
  const double fov_y = is_given(options.fov_y) ? options.fov_y : Camera{}.fov_y;
  Camera camera = {options.eye, options.target, fov_y};
  if (!is_given(options.eye.x) || !is_given(options.target.x)) {
    const Camera fitted = fit_camera_to_mesh(mesh, aspect, fov_y, transform);
    if (!is_given(options.target.x)) camera.target = fitted.target;
    if (!is_given(options.eye.x))
      camera.eye =
          is_given(options.target.x) ? fitted.eye - fitted.target + camera.target : fitted.eye;
  }
  if (is_given(options.near)) camera.near = options.near;
  if (is_given(options.up.x)) camera.up = options.up;
  camera.projection = to_enum<Projection>(options.projection);
  // An eye specified without a target may coincide with the center of the mesh.
  if (camera.eye == camera.target)
    camera.target.z -= std::max({mesh.bounds.get_radius(), 1.0, std::abs(camera.target.z) * 1e-6});
  return camera;
}

}  // namespace

PipelineState DrawOptions::to_pipeline_state(const Mesh& mesh, double aspect) const {
  const std::optional<Transform> matrix = make_transform(*this);
  return {
      .view_setup = {.camera = make_camera(*this, mesh, aspect, matrix.value_or(Transform{})),
                     .light_direction = is_given(light.x) ? std::optional(light) : std::nullopt,
                     .filter = to_enum<TextureFilter>(filter),
                     .transform = matrix,
                     .opacity = static_cast<float>(opacity)},
      .shader = &get_shaders()[static_cast<size_t>(shader)],
      .cull = to_enum<CullMode>(cull),
      .depth_test = depth_test != 0,
      .clipping = clipping != 0,
      .perspective_correction = perspective_correction != 0,
  };
}

}  // namespace pixelstep
