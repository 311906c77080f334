// Whitted ray tracing: shadow rays and recursive reflection rays.
#pragma once

#include "bvh/traversal.hpp"
#include "probe/probe.hpp"
#include "raytrace/scene.hpp"

namespace pixelstep::rays {

/// Event: a primary, reflection or transmitted ray was traced.
struct RayTraced {
  Ray ray;
  Hit hit;
  SurfaceInteraction surface;  ///< valid on a hit
  Vec3 color;                  ///< the sky color, on a miss
};

/// Event: the light's visibility from a hit point was determined.
struct ShadowRayTraced {
  Ray ray;
  bool faces_light;  ///< if false, no ray was traced
  Hit occluder;
  Vec3 color;
};

/// Event: the local color was blended with the color of a reflection
/// ray or a transmitted ray.
struct ColorsBlended {
  Vec3 local_color;
  Vec3 next_color;
  float weight;  ///< of `next_color`
  Vec3 color;
};

/// Finds hits by scalar BVH traversal, with any policy.
template <class PolicyType>
struct ScalarIntersector {
  using Policy = PolicyType;
  const Scene& scene;

  Hit operator()(const Ray& ray) const {
    const Bvh& bvh = scene.bvhs().binary;
    return scene.intersect(ray, [&](const Ray& next) {
      return traverse_bvh<Policy>(bvh, next, NoProbe{});
    });
  }
};

/// Finds the same hits with the 4-wide SIMD BVH.
struct SimdIntersector {
  using Policy = RayPolicy;
  const Scene& scene;

  Hit operator()(const Ray& ray) const {
    return scene.intersect(ray, [&](const Ray& next) {
      return scene.bvhs().wide.intersect_closest(next);
    });
  }
};

/// Reflects `direction` about the shading normal, or about the
/// geometric normal if the result would point into the surface.
inline Vec3 reflect(Vec3 direction, const SurfaceInteraction& surface) {
  const auto reflect_about = [&](Vec3 n) {
    return direction - n * (2 * dot(direction, n));
  };
  const Vec3 reflected = reflect_about(surface.shading_normal);
  return reflect_about(dot(reflected, surface.geometric_normal) > 0
                           ? surface.shading_normal
                           : surface.geometric_normal);
}

/// Returns the ray that continues behind the translucent `hit`.
inline Ray transmit(Ray ray, const Hit& hit) {
  // The margin also skips the other triangle of a shared edge.
  ray.t_min = hit.distance * (1 + 0x1p-19f);
  ++ray.layer_count;
  return ray;
}

/// Returns the color seen along `ray` (Whitted, 1980).
template <class Intersector>
Vec3 trace_whitted(const Intersector& intersector, const Ray& ray,
                   const Hit& hit, int bounces, auto&& probe) {
  const Scene& scene = intersector.scene;
  if (!hit.is_valid()) {
    const Vec3 sky_color = scene.compute_sky_color(ray);
    WATCH(probe, ray.direction, bounces, sky_color);
    probe(RayTraced{ray, hit, {}, sky_color});
    return sky_color;
  }
  const SurfaceInteraction surface =
      scene.compute_interaction(ray, hit);
  WATCH(probe, ray.direction, hit.distance, bounces, surface.position);
  if (probe(RayTraced{ray, hit, surface})) return {};

  // Rounding error can put the hit point below the surface.
  const float offset =
      scene.options().origin_offset_ulps * surface.position_ulp;
  const Vec3 origin = Intersector::Policy::offset_ray_origin(
      surface.position, surface.geometric_normal, offset);

  // The point is lit if the shadow ray hits no occluder.
  const Ray shadow_ray = {.origin = origin,
                          .direction = scene.uniforms().to_light,
                          .any_hit = true};
  const bool faces_light =
      dot(surface.shading_normal, shadow_ray.direction) > 0;
  const bool casts_shadow_ray =
      faces_light && scene.options().has_shadows;
  const Hit occluder =
      casts_shadow_ray ? intersector(shadow_ray) : Hit{};
  const Vec3 local_color =
      scene.shade(surface, ray, faces_light && !occluder.is_valid());
  WATCH(probe, bounces, origin, faces_light, occluder.primitive,
        local_color);
  if (probe(ShadowRayTraced{shadow_ray, faces_light, occluder,
                            local_color}))
    return local_color;
  // A translucent surface transmits the ray; any other reflects it.
  const bool transmits = surface.opacity < 1;
  const float weight = transmits     ? 1 - surface.opacity
                       : bounces > 0 ? surface.reflectivity
                                     : 0;
  if (weight == 0) return local_color;

  // Trace the next ray recursively and blend its color.
  const Ray next_ray =
      transmits ? transmit(ray, hit)
                : Ray{origin, reflect(ray.direction, surface)};
  const Vec3 next_color =
      trace_whitted(intersector, next_ray, intersector(next_ray),
                    transmits ? bounces : bounces - 1, probe);
  const Vec3 color = mix(local_color, next_color, weight);
  WATCH(probe, bounces, local_color, weight, next_color, color);
  probe(ColorsBlended{local_color, next_color, weight, color});
  return color;
}

}  // namespace pixelstep::rays
