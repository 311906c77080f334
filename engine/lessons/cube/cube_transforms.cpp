#include "lessons/cube/cube_transforms.hpp"

#include "core/text.hpp"
#include "mistakes/cube_mistakes.hpp"
#include "probe/probe.hpp"

namespace pixelstep::cube {
namespace {

/// A matrix's columns are the images of the basis vectors, so rotating two of them gives the
/// rotation matrix.
Transform make_axis_rotation(int axis, double degrees, const WireframePolicy& policy) {
  const int i = (axis + 1) % 3;
  const int j = (axis + 2) % 3;
  Transform matrix;
  for (const auto& [column, direction] : {std::pair{i, Point{1, 0}}, {j, Point{0, 1}}}) {
    const Point rotated = policy.rotate(direction, to_radians(degrees));
    matrix.rows[i][column] = rotated.x;
    matrix.rows[j][column] = rotated.y;
  }
  return matrix;
}

void set_up_model_matrix(CubeTransforms& transforms, const ParameterState& state) {
  const auto read_vector = [&](Key<double> x, Key<double> y, Key<double> z) {
    return Point3{state.get(x), state.get(y), state.get(z)};
  };
  const auto [x, y, z] = read_vector(cube_keys::rx, cube_keys::ry, cube_keys::rz);
  transforms.axis_rotations = {make_axis_rotation(0, x, transforms.policy),
                               make_axis_rotation(1, y, transforms.policy),
                               make_axis_rotation(2, z, transforms.policy)};
  // y is applied first, so the cube spins about its own vertical axis, which the x rotation then
  // tilts.
  const Transform rotation =
      transforms.axis_rotations[2] * transforms.axis_rotations[0] * transforms.axis_rotations[1];
  transforms.order = state.get_text(cube_keys::order);
  transforms.factors[transforms.order.find('t')] =
      Transform::make_translation(read_vector(cube_keys::tx, cube_keys::ty, cube_keys::tz));
  transforms.factors[transforms.order.find('r')] = rotation;
  transforms.factors[transforms.order.find('s')] =
      Transform::make_scale(read_vector(cube_keys::sx, cube_keys::sy, cube_keys::sz));
  transforms.model = transforms.policy.compose(transforms.factors[2], transforms.factors[1],
                                               transforms.factors[0]);
}

/// Replaces a degenerate target or up vector, so that the view matrix is always a rigid motion.
void set_up_look_at(CubeTransforms& transforms, const ParameterState& state, double forward_z) {
  LookAtCamera camera = {state.get(cube_keys::eye), state.get(cube_keys::look_at),
                         state.get(cube_keys::view_up), forward_z};
  transforms.target_adjusted = camera.target == camera.eye;
  if (transforms.target_adjusted) camera.target.z += forward_z;
  const auto is_parallel = [&](Point3 up) {
    return length(cross(normalize(up), normalize(camera.target - camera.eye))) < 1e-9;
  };
  transforms.view_up_adjusted = is_parallel(camera.view_up);
  if (transforms.view_up_adjusted)
    camera.view_up = is_parallel({0, 1, 0}) ? Point3{0, 0, forward_z} : Point3{0, 1, 0};
  transforms.camera = camera;
  transforms.view = build_view_matrix(camera, NoProbe{});
}

void set_up_camera(CubeTransforms& transforms, const ParameterState& state) {
  CubeProjection& projection = transforms.projection;
  projection = {.method = state.get(cube_keys::projection),
                .focal = state.get(cube_keys::focal),
                .half_size = get_grid_size(state) / 2};
  const double forward_z =
      transforms.left_handed ? 1 : -1;  // the sign of world z in the view direction
  const double near = transforms.near_depth = state.get(cube_keys::near);
  if (projection.method == ProjectionMethod::simple) {
    transforms.view = Transform::make_scale({1, 1, forward_z});
    transforms.eye_plane = {1, projection.focal};
    transforms.far_depth = INFINITY;
  } else {
    transforms.view = Transform::make_translation({0, 0, forward_z * state.get(keys::distance)});
    if (state.get(cube_keys::camera) == CameraKind::look_at)
      set_up_look_at(transforms, state, forward_z);
    transforms.eye_plane = {forward_z, 0};
    transforms.far_adjusted = state.get(cube_keys::far) <= near;
    const double far = transforms.far_depth =
        transforms.far_adjusted ? near + 1 : state.get(cube_keys::far);
    const double fov = to_radians(state.get(keys::fov));
    const double aspect = projection.half_size.x / projection.half_size.y;
    projection.focal = projection.half_size.y / std::tan(fov / 2);
    projection.matrix =
        (projection.method == ProjectionMethod::perspective
             ? Transform::make_perspective(fov, aspect, near, far)
             : Transform::make_orthographic(projection.half_size.y, aspect, near, far)) *
        Transform::make_scale({1, 1, -forward_z});
  }
  transforms.near_plane = {transforms.eye_plane.sign, transforms.eye_plane.offset - near};
  transforms.far_plane = {-transforms.eye_plane.sign,
                          transforms.far_depth - transforms.eye_plane.offset};
}

}  // namespace

CubeTransforms parse_cube_transforms(const ParameterState& state) {
  CubeTransforms transforms = {.policy = get_cube_policy(state.get_choice_index(keys::mistake)),
                               .w = 1.0 * state.get(cube_keys::w),
                               .left_handed = state.get(keys::handedness) == Handedness::left};
  set_up_model_matrix(transforms, state);
  set_up_camera(transforms, state);
  return transforms;
}

}  // namespace pixelstep::cube
