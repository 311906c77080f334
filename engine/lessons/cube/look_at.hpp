#pragma once

#include "probe/watch.hpp"
#include "scene/camera.hpp"

namespace pixelstep::cube {

struct LookAtCamera {
  Point3 eye;
  Point3 target;
  Point3 view_up;    ///< not parallel to `target - eye`
  double forward_z;  ///< -1 if right-handed, 1 if left-handed
};

/// The steps of `build_view_matrix`, in order.
enum class CameraStep : uint8_t { z_axis, x_axis, y_axis, matrix };
inline constexpr int camera_step_count = 4;

/// Event: `value` is an axis of the camera, or in the last step the
/// translation of the view matrix.
struct CameraStepDone {
  CameraStep step;
  Point3 value;
};

/// Builds the view matrix, from world space to the camera's space.
Transform build_view_matrix(LookAtCamera camera, auto&& probe) {
  const auto [eye, target, view_up, forward_z] = camera;
  // A right-handed camera looks along its own -z.
  const Point3 z = normalize(target - eye) * forward_z;
  WATCH(probe, eye, target, z);
  if (probe(CameraStepDone{CameraStep::z_axis, z})) return {};
  // Right is perpendicular to view_up and to z.
  const Point3 x = normalize(cross(view_up, z));
  WATCH(probe, view_up, z, x);
  if (probe(CameraStepDone{CameraStep::x_axis, x})) return {};
  // The camera's own up completes the basis.
  const Point3 y = cross(z, x);
  WATCH(probe, z, x, y);
  if (probe(CameraStepDone{CameraStep::y_axis, y})) return {};
  // t moves the eye to the origin.
  const Point3 t = {-dot(x, eye), -dot(y, eye), -dot(z, eye)};
  WATCH(probe, z, x, y, t);
  if (probe(CameraStepDone{CameraStep::matrix, t})) return {};
  return {{{{x.x, x.y, x.z, t.x},  // each row is one axis
            {y.x, y.y, y.z, t.y},
            {z.x, z.y, z.z, t.z},
            {0, 0, 0, 1}}}};
}

}  // namespace pixelstep::cube
