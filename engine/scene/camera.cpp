#include "scene/camera.hpp"

namespace pixelstep {

double Camera::get_near_distance() const {
  if (projection == Projection::direct) return -Bounds::infinity;
  return near.value_or(length(target - eye) / 1000);
}

Transform Camera::get_view_matrix() const {
  if (projection == Projection::direct) return {};
  PIXELSTEP_ASSERT(eye != target);
  const Point3 backward = normalize(eye - target);
  // If +y is degenerate too, the last candidate is its limit when approaching from +z.
  for (const Point3 candidate : {up, Point3{0, 1, 0}}) {
    if (length(cross(normalize(candidate), backward)) >= 1e-9)
      return Transform::make_look_at(eye, target, candidate);
  }
  return Transform::make_look_at(eye, target, {0, 0, -backward.y});
}

Transform Camera::get_projection_matrix(double aspect) const {
  PIXELSTEP_ASSERT(aspect > 0);
  Transform matrix;
  if (world_to_clip) {
    matrix = *world_to_clip * invert_affine(get_view_matrix());
  } else if (projection == Projection::perspective) {
    matrix = Transform::make_perspective(to_radians(fov_y), aspect, 1, 2);
  } else if (projection == Projection::orthographic) {
    const double half_height = length(target - eye) * std::tan(to_radians(fov_y) / 2);
    matrix = Transform::make_orthographic(half_height, aspect, 1, 2);
  }
  // Linear distance needs no far plane, so depths are comparable between meshes.
  matrix.rows[2] = {0, 0, -1, 0};
  return matrix;
}

Transform invert_affine(const Transform& matrix) {
  const double determinant = compute_determinant(matrix);
  PIXELSTEP_ASSERT(determinant != 0);
  Transform inverse;
  for (int column = 0; const Point3 cofactors : compute_cofactor_rows(matrix)) {
    const auto [x, y, z] = cofactors / determinant;
    inverse.rows[0][column] = x;
    inverse.rows[1][column] = y;
    inverse.rows[2][column++] = z;
  }
  return inverse * Transform::make_translation(-transform_point(matrix, {}));
}

std::optional<Camera> make_camera_from_matrix(const Transform& world_to_clip, Point3 focus) {
  const Point3 w_axis = get_linear_row(world_to_clip, 3);
  const bool is_perspective = length(w_axis) > 0;
  const double focus_w = dot(w_axis, focus) + world_to_clip.rows[3][3];
  const Point3 image_normal =
      cross(get_linear_row(world_to_clip, 1), get_linear_row(world_to_clip, 0));
  // Scaling all rows changes no pixel. This scale makes w a distance, or 1 if it is constant.
  const bool has_negative_w = focus_w < 0 && dot(image_normal, w_axis) < 0;
  const double w_unit = is_perspective ? length(w_axis) * (has_negative_w ? -1 : 1) : focus_w;
  if (w_unit == 0) return {};
  Transform matrix = world_to_clip;
  for (const auto [column, row] : Rect2i{0, 0, 4, 4}) matrix.rows[row][column] /= w_unit;

  const Point3 forward =
      is_perspective
          ? get_linear_row(matrix, 3)
          : normalize(image_normal) * (dot(image_normal, get_linear_row(matrix, 2)) < 0 ? -1 : 1);
  // The view axis is where x = y = 0. The third row selects its point at the eye or at `focus`.
  Transform to_axis = matrix;
  to_axis.rows[2] = {forward.x, forward.y, forward.z,
                     is_perspective ? matrix.rows[3][3] : -dot(forward, focus)};
  const Point3 y_axis = get_linear_row(matrix, 1);
  const double scale = length(get_linear_row(matrix, 0)) * length(y_axis);
  if (!(std::abs(compute_determinant(to_axis)) > 1e-9 * scale)) return {};
  const Point3 axis_point = transform_point(invert_affine(to_axis), {});

  Camera camera = {.up = y_axis - forward * dot(forward, y_axis), .world_to_clip = matrix};
  const double half_height = 1 / length(camera.up);
  if (is_perspective) {
    const double distance = length(focus - axis_point);
    camera.eye = axis_point;
    camera.target = axis_point + forward * (distance > 0 ? distance : 1);
    camera.fov_y = 2 * std::atan(half_height) / to_radians(1.0);
  } else {
    camera.eye = axis_point - forward * (half_height / std::tan(to_radians(camera.fov_y) / 2));
    camera.target = axis_point;
    camera.projection = Projection::orthographic;
    camera.near = -Bounds::infinity;
  }
  return camera;
}

Transform make_up_axis_rotation(int axis) {
  if (axis == 0) return {{{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}}};
  if (axis == 2) return {{{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}}};
  return {};
}

Camera fit_camera_to_mesh(const Mesh& mesh, double aspect, double fov_y,
                          const Transform& model_matrix) {
  const Point3 center = transform_point(model_matrix, mesh.bounds.get_center());
  const auto [x, y, z] = (mesh.bounds.max - mesh.bounds.min) / 2;
  double world_radius = 0;
  for (const Point3 corner : {Point3{x, y, z}, {-x, y, z}, {x, -y, z}, {x, y, -z}})
    world_radius = std::max(world_radius, length(transform_direction(model_matrix, corner)));
  const double radius = world_radius > 0 ? world_radius : std::max(1.0, length(center));

  const auto [x_row, y_row, z_row] = compute_cofactor_rows(model_matrix);
  const Point3 mean_normal =
      normalize(Point3{dot(x_row, mesh.normal_sum), dot(y_row, mesh.normal_sum),
                       dot(z_row, mesh.normal_sum)}) *
      (compute_determinant(model_matrix) < 0 ? -1 : 1);
  const bool is_planar_facing_away =
      length(mesh.normal_sum) > 0.7 * mesh.area && mean_normal.z < 0.3;
  const Point3 backward = is_planar_facing_away ? mean_normal : Point3{0, 0, 1};

  // Fit the bounding sphere to the smaller of the horizontal and vertical fields of view.
  const double half_angle = std::atan(std::tan(to_radians(fov_y) / 2) * std::min(aspect, 1.0));
  return {center + backward * (1.05 * radius / std::sin(half_angle)), center, fov_y};
}

}  // namespace pixelstep
