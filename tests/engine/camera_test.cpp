#include "scene/camera.hpp"

#include <doctest/doctest.h>

using namespace pixelstep;

namespace {

/// Returns x / w, y / w and the distance from the camera plane.
Point3 project_point(const Camera& camera, Point3 point) {
  const auto [x, y, z, w] = camera.get_projection_matrix(1) * camera.get_view_matrix() *
                            Vector4<double>{point.x, point.y, point.z, 1};
  return {x / w, y / w, z};
}

Camera make_camera(const Transform& matrix, Point3 focus) {
  const std::optional<Camera> camera = make_camera_from_matrix(matrix, focus);
  REQUIRE(camera.has_value());
  return camera.value_or(Camera{});
}

}  // namespace

TEST_CASE("camera: the up vector points to the top of the image") {
  const Camera camera = {.eye = {0, -2, 0}, .fov_y = 90, .up = {0, 0, 1}};
  CHECK(length(project_point(camera, {0.5, 0, 1}) - Point3{0.25, 0.5, 2}) < 1e-12);

  const Camera parallel_camera = {.eye = {0, 0, 2}, .fov_y = 90, .up = {0, 0, 1}};
  CHECK(length(project_point(parallel_camera, {0, 1, 0}) - Point3{0, 0.5, 2}) < 1e-12);
}

TEST_CASE("camera: a perspective matrix keeps its image, whatever its scale or sign") {
  // The eye is at (1, 0, 4), and the image is off center: x / w = 2 (x - 1) / (4 - z) + 0.5.
  for (const double scale : {1.0, 0.25, -3.0}) {
    CAPTURE(scale);
    Transform matrix = {{{{2, 0, -0.5, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, -1, 4}}}};
    for (const auto [column, row] : Rect2i{0, 0, 4, 4}) matrix.rows[row][column] *= scale;
    const Camera camera = make_camera(matrix, {});
    CHECK(length(camera.eye - Point3{1, 0, 4}) < 1e-12);
    CHECK(length(project_point(camera, {0.5, 1, 2}) - Point3{0, 0.5, 2}) < 1e-12);
  }
}

TEST_CASE("camera: in a matrix with constant w, a smaller z is nearer") {
  for (const double z_sign : {1.0, -1.0}) {
    const Camera camera = make_camera(Transform::make_scale({0.5, 2, z_sign}), {});
    const Point3 point = project_point(camera, {1, 0.25, z_sign});
    CHECK(point.x == doctest::Approx(0.5));
    CHECK(point.y == doctest::Approx(0.5));
    CHECK(point.z - project_point(camera, {}).z == doctest::Approx(1));
  }
  CHECK_FALSE(make_camera_from_matrix(Transform::make_scale({1, 0, 1}), {}).has_value());
}
