#pragma once

#include "bvh/ray_policy.hpp"

namespace pixelstep::rays {

/// The slab test (Kay and Kajiya, 1986). `t_in` and `t_out` are where
/// the ray enters and exits each slab. It is inside the box from the
/// maximum `t_in` to the minimum `t_out`.
inline SlabInterval intersect_slabs(Vec3x4 t_in, Vec3x4 t_out,
                                    Float4 t_min) {
  // A ray that lies in a slab plane produces NaN, which min and max
  // ignore as their second argument.
  const Float4 t_near = max(max(max(t_min, t_in.z), t_in.x), t_in.y);
  const Float4 t_far = min(min(t_out.z, t_out.x), t_out.y);
  return {t_near, t_far, max(-t_in.z, t_out.z) * 0x1p-19f};
}

/// `get_plane(is_high, axis)` returns the box's low or high bound on
/// `axis`.
inline SlabInterval intersect_aabb(const PrecomputedRay4& ray,
                                   auto get_plane) {
  const AxisPermutation& axes = ray.axes;
  const Vec3x4 near = axes.make_vector([&](int axis) {
    return get_plane(axes.is_negative(axis), axis);
  });
  const Vec3x4 far = axes.make_vector([&](int axis) {
    return get_plane(!axes.is_negative(axis), axis);
  });
  return intersect_slabs(ray.intersect_planes(near),
                         ray.intersect_planes(far), ray.t_min);
}

inline SlabInterval intersect_aabb(const PrecomputedRay4& ray,
                                   const Aabb& box) {
  const auto* planes = reinterpret_cast<const float*>(&box);
  return intersect_aabb(ray, [&](bool is_high, int axis) {
    return Float4(planes[is_high * lane_count + axis]);
  });
}

}  // namespace pixelstep::rays
