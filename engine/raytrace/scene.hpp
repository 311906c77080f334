// The scene for Whitted ray tracing: geometry, a light, a floor and a sky.
#pragma once

#include <utility>

#include "bvh/bvh4.hpp"
#include "core/float_color.hpp"
#include "raytrace/ray_generator.hpp"

namespace pixelstep::rays {

/// A checkerboard disk below the geometry. It is not in the BVH.
struct Floor {
  static constexpr int32_t primitive = INT32_MAX;

  Vec3 center;
  Vec3 up;  ///< `up`, `tangent` and `bitangent` are unit vectors
  Vec3 tangent;
  Vec3 bitangent;
  float radius;

  Hit intersect_ray(const Ray& ray) const;
};

/// The surface properties at a ray's hit point.
struct SurfaceInteraction {
  Vec3 position;
  Vec3 geometric_normal;  ///< oriented toward the ray origin
  Vec3 shading_normal;    ///< may be interpolated from vertex normals
  Vec3 albedo;
  const Material* material;
  float reflectivity;  ///< the fraction of the color that the reflection ray contributes
  /// One ulp of the largest coordinate used to compute `position`. An offset measured in this unit
  /// is independent of the scene's scale.
  float position_ulp;
  float opacity = 1;
};

struct WhittedOptions {
  bool has_floor = true;
  bool has_shadows = true;
  int max_bounces = 3;
  float reflectivity = 0.5f;
  float origin_offset_ulps = 32;  ///< in units of `position_ulp`
  bool has_sky = true;  ///< if false, a ray that misses returns the view's background color
};

class Scene {
 public:
  /// `bvhs` must be fully built and outlive the scene. `view_setup` must transform the geometry
  /// into the unit sphere at the world origin.
  Scene(const BvhPair& bvhs, const ViewSetup& view_setup, WhittedOptions options, int width,
        int height);

  const BvhPair& bvhs() const { return bvhs_; }
  const Geometry& geometry() const { return bvhs_.binary.geometry(); }
  const WhittedOptions& options() const { return options_; }
  const Uniforms& uniforms() const { return uniforms_; }
  const RayGenerator& ray_generator() const { return ray_generator_; }

  /// Returns the closer of `hit` and the intersection of `ray` with the floor.
  Hit intersect_floor(const Ray& ray, const Hit& hit) const {
    const Hit floor_hit = floor_ ? floor_->intersect_ray(ray) : Hit{};
    return floor_hit.is_closer_than(hit) ? floor_hit : hit;
  }

  /// Returns the first hit of `ray` that is not in a hole of a cutout. `find_closest(ray)` returns
  /// the closest hit of the geometry. A shadow ray also passes where the opacity is under 0.5.
  Hit intersect(Ray ray, auto find_closest) const {
    if (!uniforms_.has_transparency) return intersect_floor(ray, find_closest(ray));
    const float min_opacity = std::exchange(ray.any_hit, false) ? 0.5f : 0.5f / 255;
    Hit hit = find_closest(ray);
    while (hit.is_valid() && compute_triangle_interaction(ray, hit).opacity < min_opacity) {
      ray.skip_through(hit);
      hit = find_closest(ray);
    }
    return intersect_floor(ray, hit);
  }

  SurfaceInteraction compute_interaction(const Ray& ray, const Hit& hit) const;

  /// Returns the local color of `interaction` viewed along `ray`, matching the `phong` shader.
  Vec3 shade(const SurfaceInteraction& interaction, const Ray& ray, bool is_lit) const;

  Vec3 compute_sky_color(const Ray& ray) const;

 private:
  SurfaceInteraction compute_floor_interaction(const Ray& ray, const Hit& hit) const;
  SurfaceInteraction compute_sphere_interaction(const Ray& ray, const Hit& hit) const;
  SurfaceInteraction compute_triangle_interaction(const Ray& ray, const Hit& hit) const;

  const BvhPair& bvhs_;
  WhittedOptions options_;
  Uniforms uniforms_;
  RayGenerator ray_generator_;
  Vec3 up_;
  std::optional<Floor> floor_;
  Material matte_material_ = {.specular = {}};
  Material glossy_material_ = {.specular = {0.6f, 0.6f, 0.6f}, .shininess = 96};
};

/// A large reflective sphere surrounded by a spiral of smaller spheres, all tangent to one plane.
struct SphereScene {
  explicit SphereScene(int sphere_count);

  Geometry geometry() const { return {&bounds_mesh, spheres}; }

  std::vector<Sphere> spheres;
  Mesh bounds_mesh;  ///< has no primitives, only the spheres' bounds, for constructing `Uniforms`
};

}  // namespace pixelstep::rays
