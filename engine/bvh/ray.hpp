// Rays, hits and primitives. All coordinates are in mesh space.
#pragma once

#include "render/fragment_input.hpp"
#include "render/pipeline_state.hpp"

namespace pixelstep::rays {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Hit {
  float distance = infinity;
  int32_t primitive = -1;
  Vec3 barycentrics;          ///< barycentric coordinates of a triangle hit
  bool is_back_face = false;  ///< a triangle's back face, or a sphere's interior

  bool is_valid() const { return primitive >= 0; }

  /// At equal distances the lower primitive index is closer, so test order does not affect the
  /// result.
  bool is_closer_than(const Hit& other) const {
    return distance < other.distance || (distance == other.distance && primitive < other.primitive);
  }

  /// Returns whether both hits are one crossing of a surface. A ray through a shared edge hits both
  /// triangles.
  bool is_same_crossing(const Hit& other) const {
    return is_back_face == other.is_back_face &&
           std::abs(distance - other.distance) <= distance * 0x1p-19f;
  }

  friend bool operator==(const Hit&, const Hit&) = default;
};

/// The points `origin + t * direction` for t > `t_min`. Distances are values of t.
struct Ray {
  /// A ray passes through at most this many translucent surfaces.
  static constexpr int max_layer_count = 64;

  Vec3 origin;
  Vec3 direction;   ///< nonzero; need not be normalized
  float t_min = 0;  ///< non-negative
  CullMode cull = CullMode::none;
  bool any_hit = false;  ///< traversal may stop at the first hit, as for a shadow ray

  // The last hit that the ray has passed through, and all closer ones, are ignored.
  float skipped_distance = -infinity;
  int32_t skipped_primitive = -1;
  int layer_count = 0;  ///< translucent surfaces passed through

  Vec3 at(float t) const { return origin + direction * t; }

  /// Makes the next intersection test find the hit after `hit`, even at the same distance.
  void skip_through(const Hit& hit) {
    skipped_distance = hit.distance;
    skipped_primitive = hit.primitive;
    t_min = max(t_min, hit.distance * 0.999f);
  }

  bool is_skipped(const Hit& hit) const {
    return !Hit{skipped_distance, skipped_primitive}.is_closer_than(hit);
  }
};

/// The hits of four rays.
struct Hit4 {
  Float4 distance = infinity;
  SurfacePoint4 points = {-1, {}, 0};

  Hit operator[](int lane) const {
    return {distance[lane], points.primitive[lane], extract_lane(points.barycentrics, lane),
            points.is_back_face[lane] != 0};
  }

  /// Copies the lanes of `other` that are set in `mask`.
  void assign_masked(Mask mask, const Hit4& other) {
    distance = select(mask, other.distance, distance);
    points = {select(mask, other.points.primitive, points.primitive),
              select(mask, other.points.barycentrics, points.barycentrics),
              select(mask, other.points.is_back_face, points.is_back_face)};
  }

  /// Broadcasts `hit` to all lanes.
  static Hit4 from_hit(const Hit& hit) {
    return {hit.distance, {hit.primitive, broadcast(hit.barycentrics), hit.is_back_face ? -1 : 0}};
  }
};

/// An axis-aligned bounding box, with x, y and z in the first three lanes.
struct Aabb {
  Float4 low;
  Float4 high;

  static Aabb make_empty() { return {infinity, -infinity}; }

  void expand(const Aabb& other) {
    low = min(low, other.low);
    high = max(high, other.high);
  }

  Float4 get_centroid() const { return (low + high) * 0.5f; }

  /// Returns half the surface area, which is sufficient for comparing SAH costs.
  float compute_half_area() const {
    const Float4 extent = high - low;
    const Float4 face_areas = extent * extent.yzxw;
    return face_areas.x + face_areas.y + face_areas.z;
  }

  int get_longest_axis() const {
    const Float4 extent = high - low;
    if (extent.x >= extent.y && extent.x >= extent.z) return 0;
    return extent.y >= extent.z ? 1 : 2;
  }
};

struct Sphere {
  Vec3 center;
  float radius = 1;
  Vec3 color = default_diffuse_color;
  float reflectivity = 1;  ///< multiplies the scene's reflectivity
};

/// The primitives of a scene: `spheres` if it is not empty, otherwise the triangles of `mesh`.
struct Geometry {
  const Mesh* mesh = nullptr;
  std::span<const Sphere> spheres;

  bool has_spheres() const { return !spheres.empty(); }
  uint32_t get_primitive_count() const {
    return has_spheres() ? spheres.size() : mesh->triangle_count;
  }

  const Vertex& get_vertex(uint32_t triangle, int vertex_index) const {
    return mesh->vertices[mesh->primitives[triangle][vertex_index]];
  }

  Aabb compute_primitive_bounds(uint32_t primitive) const {
    if (has_spheres()) {
      const auto [x, y, z] = spheres[primitive].center;
      const Float4 center = {x, y, z, 0};
      // The radius is padded so that the bounds contain the sphere despite rounding error.
      const Float4 half_extent =
          spheres[primitive].radius * 1.000001f + max(center, -center) * 1e-6f;
      return {center - half_extent, center + half_extent};
    }
    const auto get_position = [&](int vertex_index) {
      return get_vertex(primitive, vertex_index).load_position_and_u();
    };
    return {min(min(get_position(0), get_position(1)), get_position(2)),
            max(max(get_position(0), get_position(1)), get_position(2))};
  }
};

}  // namespace pixelstep::rays
