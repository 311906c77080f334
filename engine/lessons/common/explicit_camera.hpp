// A camera as a program's source states it: eye, look-at and up vectors or a matrix, and a
// viewport.
#pragma once

#include "lessons/common/model_selection.hpp"
#include "render/viewport_rect.hpp"

namespace pixelstep {

namespace camera_keys {

inline constexpr Key<std::optional<Point3>> eye{"eye"};
inline constexpr Key<Point3> look_at{"look-at"};
inline constexpr Key<Point3> view_up{"view-up"};
inline constexpr Key<NumberList> matrix{"matrix"};
inline constexpr Key<NumberList> viewport{"viewport"};

}  // namespace camera_keys

constexpr Parameter make_camera_parameter(std::string_view name, std::string_view label,
                                          std::string_view default_text, int count,
                                          std::string_view help) {
  return {.name = name,
          .label = label,
          .kind = default_text == "none" ? ParameterKind::list : ParameterKind::numbers,
          .role = ParameterRole::geometry,
          .default_text = default_text,
          .count = count,
          .min = -1e8,
          .max = 1e8,
          .decimals = 7,
          .max_group_count = 1,
          .is_advanced = true,
          .is_omitted_when_default = true,
          .help = help};
}

inline constexpr Parameter eye_parameter = make_camera_parameter(
    camera_keys::eye, "Eye", "none", 3,
    "The camera's position, in the file's coordinates. It replaces orbit, distance and target.");
inline constexpr Parameter look_at_parameter =
    make_camera_parameter(camera_keys::look_at, "Look at", "0,0,0", 3,
                          "With eye: the point at the center of the viewport.");
inline constexpr Parameter view_up_parameter =
    make_camera_parameter(camera_keys::view_up, "View up", "0,1,0", 3,
                          "With eye: the direction that is up in the image.");
inline constexpr Parameter matrix_parameter = make_camera_parameter(
    camera_keys::matrix, "Matrix", "none", 16,
    "The matrix from the file's coordinates to clip space, row by row. It replaces the other "
    "camera parameters.");
inline constexpr Parameter viewport_parameter = make_camera_parameter(
    camera_keys::viewport, "Viewport", "none", 4,
    "The x,y,width,height of the rectangle that the view fills. With none, the whole image.");

/// Returns why the parameters above describe no camera for `mesh`, or an empty string. A lesson may
/// lack all of them.
std::string_view validate_explicit_camera(const ParameterState& state, const Mesh& mesh);

/// Returns the camera and the model transform of `matrix` or `eye`, if one of them is given and
/// valid. With `has_unit_extent`, `fov` is ignored and the viewport spans [-1, 1] at `look-at`.
std::optional<ViewSetup> make_explicit_view(const ParameterState& state,
                                            const ModelSelection& model, bool has_unit_extent);

/// Returns the value of `viewport`, or the whole image.
ViewportRect get_viewport_rect(const ParameterState& state);

/// If `eye` is given, rotates it about `look-at` by `angles` in radians, divides its distance by
/// `zoom_factor`, and returns true.
bool move_eye(ParameterState& state, Point angles, double zoom_factor);

}  // namespace pixelstep
