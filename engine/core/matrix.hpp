// 4×4 transforms of column vectors: in `a * b * v`, b is applied first. Coordinates are
// right-handed with y up, the camera looks along -z, and clip space spans [-w, w] on all three
// axes, as in OpenGL.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "core/vector.hpp"

namespace pixelstep {

template <class T>
struct Matrix4 {
  std::array<std::array<T, 4>, 4> rows = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

  template <class U>
  friend constexpr Vector4<U> operator*(const Matrix4& m, Vector4<U> v) {
    const auto dot_row = [&](int i) {
      return m.rows[i][0] * v.x + m.rows[i][1] * v.y + m.rows[i][2] * v.z + m.rows[i][3] * v.w;
    };
    return {dot_row(0), dot_row(1), dot_row(2), dot_row(3)};
  }

  friend constexpr Matrix4 operator*(const Matrix4& a, const Matrix4& b) {
    Matrix4 product;
    for (int j = 0; j < 4; ++j) {
      const auto [x, y, z, w] =
          a * Vector4<T>{b.rows[0][j], b.rows[1][j], b.rows[2][j], b.rows[3][j]};
      product.rows[0][j] = x;
      product.rows[1][j] = y;
      product.rows[2][j] = z;
      product.rows[3][j] = w;
    }
    return product;
  }

  static constexpr Matrix4 make_translation(Vector3<T> offset) {
    return {{{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}, {0, 0, 0, 1}}}};
  }

  static constexpr Matrix4 make_scale(Vector3<T> scale) {
    return {{{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {0, 0, 0, 1}}}};
  }

  /// Returns a rotation about `axis` 0 (x), 1 (y) or 2 (z), counterclockwise when the axis points
  /// at the viewer.
  static Matrix4 make_rotation(int axis, T angle_radians) {
    const int i = (axis + 1) % 3;
    const int j = (axis + 2) % 3;
    Matrix4 m;
    m.rows[i][i] = m.rows[j][j] = std::cos(angle_radians);
    m.rows[j][i] = std::sin(angle_radians);
    m.rows[i][j] = -m.rows[j][i];
    return m;
  }

  /// Returns the world-to-view matrix. `up` must not be parallel to the view direction.
  static Matrix4 make_look_at(Vector3<T> eye, Vector3<T> target, Vector3<T> up) {
    const Vector3<T> z = normalize(eye - target);
    const Vector3<T> x = normalize(cross(up, z));
    const Vector3<T> y = cross(z, x);
    const Matrix4 basis{
        {{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {0, 0, 0, 1}}}};
    return basis * make_translation(-eye);
  }

  /// Returns the view-to-clip matrix. `fov_y` is in radians; `aspect` is width / height.
  static Matrix4 make_perspective(T fov_y, T aspect, T near, T far) {
    const T focal_length = 1 / std::tan(fov_y / 2);
    return {{{{focal_length / aspect, 0, 0, 0},
              {0, focal_length, 0, 0},
              {0, 0, (far + near) / (near - far), 2 * far * near / (near - far)},
              {0, 0, -1, 0}}}};
  }

  /// Returns the view-to-clip matrix for a view volume that extends `half_height` units above and
  /// below the view axis.
  static constexpr Matrix4 make_orthographic(T half_height, T aspect, T near, T far) {
    return {{{{1 / (half_height * aspect), 0, 0, 0},
              {0, 1 / half_height, 0, 0},
              {0, 0, 2 / (near - far), (far + near) / (near - far)},
              {0, 0, 0, 1}}}};
  }
};

template <class T>
constexpr T to_radians(T degrees) {
  return degrees * (std::numbers::pi_v<T> / 180);
}

}  // namespace pixelstep
