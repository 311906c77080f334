#pragma once

#include <optional>

#include "bvh/ray_policy.hpp"

namespace pixelstep::rays {

/// Returns twice the signed area between the z axis and an edge.
/// Rounding can make it 0, but never changes its sign.
inline Float4 evaluate_edge(const Vec3x4& from, const Vec3x4& to) {
  return from.x * to.y - from.y * to.x;
}

/// `evaluate_edge` in doubles, where the products are exact.
inline Float4 evaluate_edge_exact(const Vec3x4& from,
                                  const Vec3x4& to) {
  const auto evaluate_pair = [&](auto get_pair) {
    const auto widen = [&](Float4 value) {
      using Double2 = double __attribute__((ext_vector_type(2)));
      return __builtin_convertvector(get_pair(value), Double2);
    };
    const auto area =
        widen(from.x) * widen(to.y) - widen(from.y) * widen(to.x);
    // In this form the conversion compiles to one instruction.
    return __builtin_convertvector(Lanes<double>{area.x, area.y, 0, 0},
                                   Float4);
  };
  return __builtin_shufflevector(
      evaluate_pair([](Float4 value) { return value.xy; }),
      evaluate_pair([](Float4 value) { return value.zw; }), 0, 1, 4, 5);
}

/// Returns the lanes whose three `areas` have the same sign, and whose
/// winding is not culled.
inline Mask test_edge_signs(const PrecomputedRay4& ray,
                            const Vec3x4& areas) {
  const auto [u, v, w] = areas;
  return (ray.accepts_front & (max(max(u, v), w) <= 0)) |
         (ray.accepts_back & (min(min(u, v), w) >= 0));
}

/// The watertight test (Woop, Benthin and Wald, 2013), on vertices in
/// ray space. Adjacent triangles evaluate a shared edge from identical
/// values, so no ray passes between them.
template <class Policy = RayPolicy>
std::optional<Hit4> intersect_triangle(const PrecomputedRay4& ray,
                                       Vec3x4 a, Vec3x4 b, Vec3x4 c,
                                       Int4 primitive) {
  // In ray space, these are the rasterizer's edge functions.
  Vec3x4 areas = {evaluate_edge(b, c), evaluate_edge(c, a),
                  evaluate_edge(a, b)};
  if (!any(test_edge_signs(ray, areas))) return {};
  areas = {evaluate_edge_exact(b, c), evaluate_edge_exact(c, a),
           evaluate_edge_exact(a, b)};

  // If `total_area` is 0, t is NaN and fails `is_in_range`.
  const Float4 total_area = areas.x + areas.y + areas.z;
  const Vec3x4 barycentrics = areas * (1 / total_area);
  const Float4 t =
      dot(barycentrics, Vec3x4{a.z, b.z, c.z}) * ray.inv_direction.z;
  const Mask hit_mask =
      test_edge_signs(ray, areas) & Policy::is_in_range(t, ray.t_min);
  return Hit4{select(hit_mask, t, Float4(infinity)),
              {primitive, barycentrics, total_area > 0}};
}

}  // namespace pixelstep::rays
