// An orbit camera, and a light that is fixed in view space.
#pragma once

#include "lessons/common/explicit_camera.hpp"
#include "lessons/framework/lesson.hpp"
#include "lessons/framework/parameters.hpp"
#include "render/uniforms.hpp"

namespace pixelstep {

/// Returns a numeric parameter that is shown only for the perspective and orthographic projections.
constexpr Parameter make_orbit_parameter(std::string_view name, std::string_view label,
                                         std::string_view default_value, int component_count,
                                         double min_value, double max_value, int decimals,
                                         std::string_view help) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::numbers,
          .role = ParameterRole::geometry,
          .default_text = default_value,
          .count = component_count,
          .min = min_value,
          .max = max_value,
          .decimals = decimals,
          .visible_if = "projection=perspective|orthographic",
          .help = help};
}

/// `has_direct` includes the last choice, `Projection::direct`.
constexpr Parameter make_projection_parameter(bool has_direct = true) {
  constexpr std::string_view choices = keys::projection.choices;
  return {.name = keys::projection,
          .label = "Camera",
          .default_text = "perspective",
          .choices = has_direct ? choices : choices.substr(0, choices.rfind('|')),
          .help =
              "Perspective makes distant objects smaller. The direct projection, where offered, "
              "maps the file's x and y from [-1, 1] to whole pixels."};
}

inline constexpr Parameter orbit_parameter =
    make_advanced(make_orbit_parameter(keys::orbit, "Orbit", "25,20", 2, -360, 360, 1,
                                       "The camera's azimuth and elevation, in degrees."));
inline constexpr Parameter distance_parameter = make_advanced(make_orbit_parameter(
    keys::distance, "Distance", "1", 1, 0.01, 4, 3,
    "From the camera to its target. At 1 the whole model just fits the image."));
inline constexpr Parameter target_parameter =
    make_advanced(make_orbit_parameter(keys::target, "Target", "0,0,0", 3, -10, 10, 4,
                                       "The point that the camera looks at, relative to the "
                                       "model's center. The model's radius is 1."));
inline constexpr Parameter fov_parameter = make_advanced(make_orbit_parameter(
    keys::fov, "Field of view", "35", 1, 0.1, 179, 4, "The vertical field of view, in degrees."));
inline constexpr Parameter light_parameter =
    make_orbit_parameter(keys::light, "", "-45,40", 2, -180, 180, 1,
                         "The light's azimuth and elevation relative to the camera, in degrees.");

// These functions read and write the six parameters above, and `grid`. Lessons forward their input
// handlers to them.

/// Returns the camera, model transform and light. The model is centered on the origin with radius
/// 1, except in the direct projection. The parameters of explicit_camera.hpp take precedence.
ViewSetup make_orbit_view(const ParameterState& state, const ModelSelection& model);

/// Like `make_orbit_view`, but without `viewport`. See `make_explicit_view` for `has_unit_extent`.
ViewSetup make_camera_view(const ParameterState& state, const ModelSelection& model,
                           bool has_unit_extent);

/// Orbits the camera, or pans it if `shift_down` is set.
void apply_orbit_drag(Point from, Point to, bool shift_down, ParameterState& state,
                      const ModelSelection& model, bool y_up = false);

/// Divides the camera distance by `factor`. Returns false if the camera is fixed.
bool apply_orbit_zoom(double factor, ParameterState& state);

DragHandle make_light_handle(const ParameterState& state, bool y_up = false);
void move_light(Point position, ParameterState& state, bool y_up = false);

}  // namespace pixelstep
