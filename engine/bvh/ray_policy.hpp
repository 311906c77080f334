// The ray tracer's policy functions. Algorithms take them as a template
// argument, so that each can be replaced.
#pragma once

#include "bvh/precomputed_ray.hpp"

namespace pixelstep::rays {

/// The interval of t in which a ray is inside a box.
struct SlabInterval {
  Float4 t_near;
  Float4 t_far;
  Float4 epsilon;  ///< bounds the rounding error of both

  /// Returns a lower bound on t for any hit in the box.
  Float4 get_min_distance() const { return t_near - epsilon; }
};

struct RayPolicy {
  /// An intersection at or before `t_min` is not a hit.
  template <class Float>
  static auto is_in_range(Float t, Float t_min) {
    return t > t_min;
  }

  /// The test is inclusive: a flat box has `t_near == t_far`.
  static Mask overlaps(const SlabInterval& interval) {
    return interval.t_near <= interval.t_far + interval.epsilon;
  }

  /// Moves a secondary ray's origin off the surface, to avoid
  /// self-intersection.
  static Vec3 offset_ray_origin(Vec3 point, Vec3 normal, float offset) {
    return point + normal * offset;
  }
};

}  // namespace pixelstep::rays
