#pragma once

#include "bvh/intersect_sphere.hpp"
#include "core/image.hpp"
#include "probe/probe.hpp"
#include "raytrace/ray_generator.hpp"

namespace pixelstep::rays {

/// Event: a pixel's ray was tested against the sphere.
struct SphereTested {
  Pixel pixel;
  Ray ray;
  Quadratic equation;
  Hit hit;
};

inline constexpr Color sphere_gray = from_hex(0xA0A0A0);

/// A minimal ray tracer: writes gray where a ray hits `sphere`.
template <class Policy = RayPolicy>
void trace_one_sphere(ImageView image,
                      const RayGenerator& ray_generator,
                      const Sphere& sphere, auto&& probe) {
  for (const Pixel pixel : image.bounds()) {
    // The primary ray through the pixel center.
    const Ray ray = ray_generator.generate_ray(pixel);
    const Quadratic q = solve_ray_sphere(ray, sphere);
    WATCH(probe, pixel, ray.direction, q.discriminant);
    if (q.discriminant < 0) {
      if (probe(SphereTested{pixel, ray, q})) return;
      continue;
    }
    // The line intersects the sphere; a hit needs t > `t_min`.
    const Hit hit = select_closest_root<Policy>(q, ray, 0);
    WATCH(probe, pixel, ray.direction, q.discriminant, hit.distance);
    if (!hit.is_valid()) {
      if (probe(SphereTested{pixel, ray, q})) return;
      continue;
    }
    image[pixel] = sphere_gray;
    if (probe(SphereTested{pixel, ray, q, hit})) return;
  }
}

}  // namespace pixelstep::rays
