// Vectors of any scalar type: float, double, or `Float4` for four vectors in SIMD lanes.
#pragma once

namespace pixelstep {

template <class T>
struct Vector2 {
  T x{};
  T y{};

  friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vector2 operator*(Vector2 a, T k) { return {a.x * k, a.y * k}; }
  friend constexpr Vector2 operator/(Vector2 a, T k) { return {a.x / k, a.y / k}; }
  friend constexpr bool operator==(Vector2, Vector2) = default;

  friend constexpr T dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }

  /// Returns the signed area of the parallelogram spanned by `a` and `b`.
  friend constexpr T cross(Vector2 a, Vector2 b) { return a.x * b.y - a.y * b.x; }
};

template <class T>
struct Vector3 {
  T x{};
  T y{};
  T z{};

  friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vector3 operator*(Vector3 a, T k) { return {a.x * k, a.y * k, a.z * k}; }
  friend constexpr Vector3 operator/(Vector3 a, T k) { return {a.x / k, a.y / k, a.z / k}; }
  friend constexpr bool operator==(Vector3, Vector3) = default;

  friend constexpr T dot(Vector3 a, Vector3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

  /// Returns the vector perpendicular to `a` and `b` whose length is the area of their
  /// parallelogram.
  friend constexpr Vector3 cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

/// Homogeneous coordinates: w is 1 for a point and 0 for a direction.
template <class T>
struct Vector4 {
  T x{};
  T y{};
  T z{};
  T w{};

  constexpr Vector3<T> xyz() const { return {x, y, z}; }

  friend constexpr Vector4 operator+(Vector4 a, Vector4 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
  }
  friend constexpr Vector4 operator-(Vector4 a, Vector4 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
  }
  friend constexpr Vector4 operator*(Vector4 a, T k) {
    return {a.x * k, a.y * k, a.z * k, a.w * k};
  }
};

using Vec2 = Vector2<float>;
using Vec3 = Vector3<float>;
using Vec4 = Vector4<float>;

/// A 2D position in a lesson. Doubles represent every coordinate within `limits`.
using Point = Vector2<double>;

constexpr auto length(auto vector) { return __builtin_elementwise_sqrt(dot(vector, vector)); }

/// Returns the unit vector in the direction of `vector`. The zero vector is returned unchanged.
template <class Vector>
constexpr Vector normalize(Vector vector) {
  const auto magnitude = length(vector);
  return vector / (magnitude > 0 ? magnitude : decltype(magnitude)(1));
}

/// Interpolates linearly from `a` at t = 0 to `b` at t = 1.
template <class Vector>
constexpr Vector mix(Vector a, Vector b, auto t) {
  return a + (b - a) * t;
}

}  // namespace pixelstep
