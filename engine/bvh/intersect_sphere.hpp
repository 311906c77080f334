#pragma once

#include "bvh/ray_policy.hpp"

namespace pixelstep::rays {

/// a t² + b t + c = 0. `t0` and `t1` are NaN without real roots.
struct Quadratic {
  double a;
  double b;
  double c;
  double discriminant;
  float t0;
  float t1;
};

/// The ray's point at t is on the sphere when its distance from the
/// center equals the radius. Squaring gives a quadratic in t.
inline Quadratic solve_ray_sphere(const Ray& ray,
                                  const Sphere& sphere) {
  // In floats, b² - 4ac cancels for a small, distant sphere.
  const Point3 d = to_point3(ray.direction);
  const Point3 o = to_point3(ray.origin) - to_point3(sphere.center);
  const double r = sphere.radius;
  const double a = dot(d, d);
  const double b = 2 * dot(o, d);
  const double c = dot(o, o) - r * r;
  const double discriminant = b * b - 4 * a * c;
  if (discriminant < 0) return {a, b, c, discriminant, NAN, NAN};
  const double sqrt_d = std::sqrt(discriminant);
  const float t0 = (-b - sqrt_d) / (2 * a);
  const float t1 = (-b + sqrt_d) / (2 * a);
  return {a, b, c, discriminant, t0, t1};
}

/// Returns the smallest root above `t_min`. `t1` is the exit point, a
/// back-face hit.
template <class Policy = RayPolicy>
Hit select_closest_root(const Quadratic& q, const Ray& ray, int index) {
  if (Policy::is_in_range(q.t0, ray.t_min)) return {q.t0, index};
  if (Policy::is_in_range(q.t1, ray.t_min))
    return {q.t1, index, {}, true};
  return {};
}

}  // namespace pixelstep::rays
