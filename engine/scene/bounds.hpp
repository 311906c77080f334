#pragma once

#include <algorithm>
#include <limits>

#include "core/vector.hpp"

namespace pixelstep {

/// A double-precision position or direction in model or world space.
using Point3 = Vector3<double>;

inline Point3 to_point3(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 to_vec3(Point3 p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

/// An axis-aligned bounding box, initially empty.
struct Bounds {
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  Point3 min = {infinity, infinity, infinity};
  Point3 max = {-infinity, -infinity, -infinity};

  void expand(Point3 p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)};
  }

  bool empty() const { return max.x < min.x; }
  Point3 get_center() const { return (min + max) / 2; }

  /// Returns the radius of the circumscribed sphere.
  double get_radius() const { return length(max - min) / 2; }
};

}  // namespace pixelstep
