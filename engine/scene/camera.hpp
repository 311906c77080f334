// Cameras, in world space: right-handed, with y up.
#pragma once

#include <optional>

#include "scene/mesh.hpp"

namespace pixelstep {

using Transform = Matrix4<double>;

enum class Projection : uint8_t {
  perspective,
  /// Parallel projection. Objects at the target distance have the same size as in perspective.
  orthographic,
  /// Maps world x and y in [-1, 1] directly to the viewport, viewed from +z, and truncates vertices
  /// to integer pixels. The other camera members are ignored.
  direct,
};

struct Camera {
  Point3 eye = {0, 0, 3};
  Point3 target;      ///< must differ from `eye`
  double fov_y = 45;  ///< degrees, between 0 and 180
  Projection projection = Projection::perspective;
  /// Distance of the near clipping plane; there is no far plane. Defaults to 1/1000 of the distance
  /// from `eye` to `target`.
  std::optional<double> near;
  /// The direction that points up in the image. It is ignored if parallel to the view direction.
  Point3 up = {0, 1, 0};
  /// Set by `make_camera_from_matrix`. Its x, y and w rows replace the projection of `fov_y`.
  std::optional<Transform> world_to_clip;

  double get_near_distance() const;

  /// Returns the world-to-view matrix.
  Transform get_view_matrix() const;

  /// Returns the view-to-clip matrix. x and y span [-w, w]; z is the distance from the camera
  /// plane. `aspect` is width / height.
  Transform get_projection_matrix(double aspect) const;
};

/// Returns the camera that has the x, y and w rows of `world_to_clip`, or nullopt if they are
/// singular. `focus` is a point of interest, such as the center of the model. The matrix may give a
/// negative w in front of the camera. If w is constant, a smaller z is nearer. The near and far
/// planes of the matrix are ignored.
std::optional<Camera> make_camera_from_matrix(const Transform& world_to_clip, Point3 focus);

/// Returns the model matrix that rotates `axis` 0 (x), 1 (y) or 2 (z) to +y.
Transform make_up_axis_rotation(int axis);

/// Returns a camera whose frustum contains `mesh` transformed by `model_matrix`. It looks from +z,
/// unless the mesh is nearly planar and would be viewed edge-on or from behind.
Camera fit_camera_to_mesh(const Mesh& mesh, double aspect, double fov_y = Camera{}.fov_y,
                          const Transform& model_matrix = {});

inline Point3 transform_point(const Transform& matrix, Point3 point) {
  return (matrix * Vector4<double>{point.x, point.y, point.z, 1}).xyz();
}

inline Point3 transform_direction(const Transform& matrix, Point3 direction) {
  return (matrix * Vector4<double>{direction.x, direction.y, direction.z, 0}).xyz();
}

/// Returns the first three elements of row `index`.
inline Point3 get_linear_row(const Transform& matrix, int index) {
  return {matrix.rows[index][0], matrix.rows[index][1], matrix.rows[index][2]};
}

/// Returns the rows of the cofactor matrix of the upper-left 3 × 3 block: its inverse transpose
/// times its determinant. It transforms normals, and exists for a singular matrix too.
inline std::array<Point3, 3> compute_cofactor_rows(const Transform& matrix) {
  const auto get_row = [&](int index) { return get_linear_row(matrix, index); };
  return {cross(get_row(1), get_row(2)), cross(get_row(2), get_row(0)),
          cross(get_row(0), get_row(1))};
}

/// Returns the determinant of the upper-left 3 × 3 block; negative if `matrix` mirrors.
inline double compute_determinant(const Transform& matrix) {
  return dot(get_linear_row(matrix, 0), compute_cofactor_rows(matrix)[0]);
}

/// Returns the inverse of `matrix`, which must be affine and not singular.
Transform invert_affine(const Transform& matrix);

}  // namespace pixelstep
