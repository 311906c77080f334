// Scalar BVH traversal: one box or one primitive per test.
#pragma once

#include "bvh/bvh.hpp"
#include "bvh/intersect_aabb.hpp"
#include "bvh/intersect_sphere.hpp"
#include "bvh/intersect_triangle.hpp"
#include "probe/probe.hpp"

namespace pixelstep::rays {

enum class BoxTestResult : uint8_t { entered, missed, skipped };

/// Event: a node's bounding box was tested.
struct BoxTested {
  BoxTestResult result;
  uint32_t node;
  SlabInterval interval;
};

/// Event: a primitive of a leaf was tested.
struct PrimitiveTested {
  int32_t primitive;
  Hit hit;
};

template <class Policy = RayPolicy>
Hit intersect_primitive(const Geometry& geometry, int32_t primitive,
                        const Ray& ray,
                        const PrecomputedRay4& precomputed) {
  if (geometry.has_spheres()) {
    const Sphere& sphere = geometry.spheres[primitive];
    return select_closest_root<Policy>(solve_ray_sphere(ray, sphere),
                                       ray, primitive);
  }
  const auto load_vertex = [&](int vertex_index) {
    const float* position =
        &geometry.get_vertex(primitive, vertex_index).position.x;
    return precomputed.to_ray_space(precomputed.axes.make_vector(
        [&](int axis) { return Float4(position[axis]); }));
  };
  const auto hits = intersect_triangle<Policy>(
      precomputed, load_vertex(0), load_vertex(1), load_vertex(2),
      primitive);
  const Hit hit =
      hits && hits->distance.x < infinity ? (*hits)[0] : Hit{};
  return ray.is_skipped(hit) ? Hit{} : hit;
}

/// Returns the closest hit by testing every primitive.
inline Hit intersect_brute_force(const Geometry& geometry,
                                 const Ray& ray) {
  const PrecomputedRay4 precomputed(ray);
  Hit closest;
  for (uint32_t i = 0; i < geometry.get_primitive_count(); ++i) {
    const Hit hit = intersect_primitive(geometry, i, ray, precomputed);
    if (hit.is_closer_than(closest)) closest = hit;
  }
  return closest;
}

/// Returns the closest hit, visiting only the nodes whose boxes can
/// contain it.
template <class Policy = RayPolicy>
Hit traverse_bvh(const Bvh& bvh, const Ray& ray, auto&& probe) {
  const PrecomputedRay4 precomputed(ray);
  Hit closest;
  std::array<uint32_t, Bvh::max_depth + 2> stack;
  stack[0] = 0;  // the root
  for (int stack_size = 1; stack_size > 0;) {
    const uint32_t index = stack[--stack_size];
    const BvhNode& node = bvh.nodes()[index];
    const SlabInterval interval = intersect_aabb(precomputed, node.box);
    WATCH(probe, stack_size, index, interval.t_near.x, interval.t_far.x,
          closest.distance);
    using enum BoxTestResult;
    if (!any(Policy::overlaps(interval))) {
      if (probe(BoxTested{missed, index, interval})) break;
      continue;
    }
    // A box beyond the closest hit cannot contain a closer one.
    if (interval.get_min_distance().x > closest.distance) {
      if (probe(BoxTested{skipped, index, interval})) break;
      continue;
    }
    if (probe(BoxTested{entered, index, interval})) break;
    if (!node.is_leaf()) {
      // Push the near child last, so that it is visited first.
      const int near_child =
          precomputed.axes.is_negative(node.axis) ? 1 : 0;
      stack[stack_size++] = node.first_child + 1 - near_child;
      stack[stack_size++] = node.first_child + near_child;
      continue;
    }
    for (const PrimitiveRef& ref : bvh.get_node_refs(node)) {
      const int32_t primitive = ref.get_primitive_index();
      const Hit hit = intersect_primitive<Policy>(
          bvh.geometry(), primitive, ray, precomputed);
      if (hit.is_closer_than(closest)) closest = hit;
      WATCH(probe, index, primitive, hit.distance, closest.distance);
      if (probe(PrimitiveTested{primitive, hit})) return closest;
    }
    if (ray.any_hit && closest.is_valid()) break;
  }
  return closest;
}

/// A probe that counts the intersection tests of a traversal.
struct TestCounter {
  int box_count = 0;
  int primitive_count = 0;

  int get_total() const { return box_count + primitive_count; }

  bool operator()(const BoxTested& /*event*/) {
    ++box_count;
    return false;
  }
  bool operator()(const PrimitiveTested& /*event*/) {
    ++primitive_count;
    return false;
  }
};

}  // namespace pixelstep::rays
