// Traverses the 4-wide BVH with one ray against four boxes or triangles, or with a 16-ray packet.
#include "bvh/bvh4.hpp"
#include "bvh/traversal.hpp"

namespace pixelstep::rays {
namespace {

Float4 reduce_min(Float4 values) {
  const Float4 pairs = min(values, values.zwxy);
  return min(pairs, pairs.yxwz);
}

Float4 reduce_max(Float4 values) { return -reduce_min(-values); }

/// Sorts four values in descending order with a branchless sorting network.
Int4 sort_descending(Int4 values) {
  const auto select_max = [](Int4 a, Int4 b) { return __builtin_elementwise_max(a, b); };
  const auto select_min = [](Int4 a, Int4 b) { return __builtin_elementwise_min(a, b); };
  Int4 shuffled = values.yxwz;
  values = __builtin_shufflevector(select_max(values, shuffled), select_min(values, shuffled), 0, 5,
                                   2, 7);
  shuffled = values.zwxy;
  values = __builtin_shufflevector(select_max(values, shuffled), select_min(values, shuffled), 0, 1,
                                   6, 7);
  shuffled = values.xzyw;
  return __builtin_shufflevector(select_max(values, shuffled), select_min(values, shuffled), 0, 1,
                                 6, 7);
}

/// Interval bounds on all rays between four corner rays with the same direction code (Wald, Boulos
/// and Shirley, 2007). Its slab interval for a box contains the interval of each of those rays.
class IntervalRay {
 public:
  explicit IntervalRay(const PrecomputedRay4& corner_rays)
      : axes_(corner_rays.axes),
        t_min_(corner_rays.t_min),
        x_(axes_.is_negative(axes_.x), corner_rays.origin.x, corner_rays.inv_direction.x),
        y_(axes_.is_negative(axes_.y), corner_rays.origin.y, corner_rays.inv_direction.y),
        z_(axes_.is_negative(axes_.z), corner_rays.origin.z, corner_rays.inv_direction.z) {}

  SlabInterval intersect_boxes(auto get_plane) const {
    const Vec3x4 near_planes =
        axes_.make_vector([&](int axis) { return get_plane(axes_.is_negative(axis), axis); });
    const Vec3x4 far_planes =
        axes_.make_vector([&](int axis) { return get_plane(!axes_.is_negative(axis), axis); });
    return intersect_slabs({x_.compute_t_near(near_planes.x), y_.compute_t_near(near_planes.y),
                            z_.compute_t_near(near_planes.z)},
                           {x_.compute_t_far(far_planes.x), y_.compute_t_far(far_planes.y),
                            z_.compute_t_far(far_planes.z)},
                           t_min_);
  }

 private:
  /// The ranges of the rays' origins and inverse directions on one axis.
  struct AxisInterval {
    Float4 leading_origin;  ///< the origin that is farthest along the direction
    Float4 trailing_origin;
    Float4 largest_inverse;  ///< by magnitude. It is the first operand below, so that its NaN
                             ///< propagates.
    Float4 smallest_inverse;

    AxisInterval(bool is_negative, Float4 origin, Float4 inv_direction)
        : leading_origin(is_negative ? reduce_min(origin) : reduce_max(origin)),
          trailing_origin(is_negative ? reduce_max(origin) : reduce_min(origin)),
          largest_inverse(is_negative ? reduce_min(inv_direction) : reduce_max(inv_direction)),
          smallest_inverse(is_negative ? reduce_max(inv_direction) : reduce_min(inv_direction)) {}

    Float4 compute_t_near(Float4 plane) const {
      return min((plane - leading_origin) * largest_inverse,
                 (plane - leading_origin) * smallest_inverse);
    }
    Float4 compute_t_far(Float4 plane) const {
      return max((plane - trailing_origin) * largest_inverse,
                 (plane - trailing_origin) * smallest_inverse);
    }
  };

  AxisPermutation axes_;
  Float4 t_min_;
  AxisInterval x_;
  AxisInterval y_;
  AxisInterval z_;
};

/// Loads lane `lane` of `values` from memory and broadcasts it.
Float4 broadcast_lane(const Float4& values, int lane) {
  return reinterpret_cast<const float*>(&values)[lane];
}

}  // namespace

/// Visits, in near-to-far order, the leaves whose boxes `intersect_boxes` hits. `visit_leaf`
/// receives the leaf's node and lane, and returns the new maximum distance.
[[gnu::always_inline]] inline void Bvh4::traverse(auto intersect_boxes, auto visit_leaf) const {
  // A stack entry is a node index and a key: the entry distance, with the lane in its two low bits.
  // Non-negative floats have the same order as their bit patterns compared as integers.
  constexpr size_t stack_capacity = size_t{lane_count} * Bvh::max_depth;
  std::array<int32_t, stack_capacity> stack_keys;
  std::array<int32_t, stack_capacity> stack_nodes;
  int stack_size = 0;
  float t_max = infinity;
  for (int32_t node_index = 0;;) {
    const Bvh4Node* node = &nodes_[node_index];
    const SlabInterval interval =
        intersect_boxes([&](bool is_high, int axis) { return node->bounds[is_high][axis]; });
    const Float4 min_distances = max(interval.get_min_distance(), 0);
    const Mask hit_mask = RayPolicy::overlaps(interval) & (min_distances <= t_max);
    const unsigned lane_mask = movemask(hit_mask);
    int lane = std::countr_zero(lane_mask);
    bool has_child = std::has_single_bit(lane_mask);
    if (lane_mask != 0 && !has_child) {
      store(&stack_keys[stack_size],
            sort_descending((std::bit_cast<Int4>(min_distances) & 0x7FFFFFFC) | lane_index |
                            ~hit_mask));
      store(&stack_nodes[stack_size], Int4(node_index));
      stack_size += std::popcount(lane_mask) - 1;
      lane = stack_keys[stack_size] & 3;
      has_child = true;
    }
    for (;; has_child = false) {
      for (; !has_child; has_child = std::bit_cast<float>(stack_keys[stack_size] & ~3) <= t_max) {
        if (stack_size-- == 0) return;
        node = &nodes_[stack_nodes[stack_size]];
        lane = stack_keys[stack_size] & 3;
      }
      node_index = node->children[lane];
      if (node_index >= 0) break;
      t_max = visit_leaf(*node, lane);
    }
  }
}

[[gnu::flatten]] Hit Bvh4::intersect_closest(const Ray& ray) const {
  const PrecomputedRay4 precomputed(ray);
  Hit closest;
  const auto test_spheres = [&](const Triangle4& group) {
    for (int lane = 0; lane < lane_count; ++lane) {
      const int32_t index = group.primitives[lane];
      if (lane > 0 && index == group.primitives.x) continue;
      const Hit hit =
          select_closest_root(solve_ray_sphere(ray, geometry_.spheres[index]), ray, index);
      if (hit.is_closer_than(closest)) closest = hit;
    }
  };
  const auto test_triangles = [&](const Triangle4& group) {
    const auto get_ray_space_vertex = [&](int vertex_index) {
      return precomputed.to_ray_space(precomputed.axes.make_vector(
          [&](int axis) { return group.vertices[vertex_index][axis]; }));
    };
    const auto hits =
        intersect_triangle(precomputed, get_ray_space_vertex(0), get_ray_space_vertex(1),
                           get_ray_space_vertex(2), group.primitives);
    if (!hits) return;
    for (unsigned lane_mask = movemask(hits->distance < infinity); lane_mask != 0;
         lane_mask &= lane_mask - 1) {
      const Hit hit = (*hits)[std::countr_zero(lane_mask)];
      if (hit.is_closer_than(closest) && !ray.is_skipped(hit)) closest = hit;
    }
  };
  // One traversal loop per primitive type reduces register pressure.
  const auto find_closest = [&](auto test_group) {
    traverse([&](auto get_plane) { return intersect_aabb(precomputed, get_plane); },
             [&](const Bvh4Node& node, int lane) {
               for (const Triangle4& group : get_leaf_groups(node.children[lane]))
                 test_group(group);
               return ray.any_hit && closest.is_valid() ? -infinity : closest.distance;
             });
  };
  geometry_.has_spheres() ? find_closest(test_spheres) : find_closest(test_triangles);
  return closest;
}

[[gnu::noinline]] bool Bvh4::intersect_single_rays(const RayGrid& ray_grid, Pixel block_origin,
                                                   BlockHits& hits) const {
  bool has_hit = false;
  for (const auto [x, y] : Rect2i{0, 0, lane_count, lane_count}) {
    const Hit hit =
        intersect_closest(ray_grid.generate_ray({block_origin.x + x, block_origin.y + y}));
    hits[y].assign_masked(lane_index == x, Hit4::from_hit(hit));
    has_hit |= hit.is_valid();
  }
  return has_hit;
}

[[gnu::flatten]] bool Bvh4::intersect_closest(const RayGrid& ray_grid, Pixel block_origin,
                                              BlockHits& hits) const {
  // All rays of a packet must have the same direction code.
  const Int4 corner_x = block_origin.x + Int4{0, 3, 0, 3};
  const Int4 corner_y = block_origin.y + Int4{0, 0, 3, 3};
  const Vec3x4 directions = ray_grid.compute_directions(corner_x, corner_y);
  const Int4 direction_codes = compute_direction_code(directions);
  if (geometry_.has_spheres() || any(direction_codes != direction_codes.x))
    return intersect_single_rays(ray_grid, block_origin, hits);
  const AxisPermutation axes(direction_codes.x);
  const PrecomputedRay4 corner_rays(axes, ray_grid.compute_origins(corner_x, corner_y), directions,
                                    ray_grid.get_center_ray());
  const IntervalRay interval_ray(corner_rays);

  // Most packets reach no leaf, so `row_rays` is initialized lazily at the first leaf.
  std::array<std::optional<PrecomputedRay4>, lane_count> row_rays;
  Mask divergent_mask = 0;
  const auto initialize_rows = [&] {
    for (int row = 0; row < lane_count; ++row) {
      const Vec3x4 row_directions =
          ray_grid.compute_directions(block_origin.x + lane_index, block_origin.y + row);
      divergent_mask |= compute_direction_code(row_directions) != direction_codes;
      row_rays[row].emplace(
          axes, ray_grid.compute_origins(block_origin.x + lane_index, block_origin.y + row),
          row_directions, ray_grid.get_center_ray());
      hits[row] = {};
    }
  };
  const auto test_group = [&](const Triangle4& group, unsigned active_rows) {
    const auto* primitives = reinterpret_cast<const int32_t*>(&group.primitives);
    for (int lane = 0; lane < lane_count; ++lane) {
      if (lane > 0 && primitives[lane] == primitives[0]) continue;
      const auto load_vertex = [&](int vertex_index) {
        return axes.make_vector(
            [&](int axis) { return broadcast_lane(group.vertices[vertex_index][axis], lane); });
      };
      const Vec3x4 a = load_vertex(0);
      const Vec3x4 b = load_vertex(1);
      const Vec3x4 c = load_vertex(2);
      for (unsigned remaining_rows = active_rows; remaining_rows != 0;
           remaining_rows &= remaining_rows - 1) {
        const PrecomputedRay4& precomputed = *row_rays[std::countr_zero(remaining_rows)];
        Hit4& closest = hits[std::countr_zero(remaining_rows)];
        const auto new_hits = intersect_triangle(precomputed, precomputed.to_ray_space(a),
                                                 precomputed.to_ray_space(b),
                                                 precomputed.to_ray_space(c), primitives[lane]);
        if (!new_hits) continue;
        const Mask has_lower_index = new_hits->points.primitive < closest.points.primitive;
        closest.assign_masked((new_hits->distance < closest.distance) |
                                  ((new_hits->distance == closest.distance) & has_lower_index),
                              *new_hits);
      }
    }
  };
  // If leaves are small enough to lie between the rays, packet traversal is slower than single
  // rays.
  int miss_budget = 24;
  traverse(
      [&](auto get_plane) { return interval_ray.intersect_boxes(get_plane); },
      [&](const Bvh4Node& node, int lane) {
        if (!row_rays[0]) initialize_rows();
        unsigned active_rows = 0;
        for (int row = 0; row < lane_count; ++row) {
          const SlabInterval interval = intersect_aabb(*row_rays[row], [&](bool is_high, int axis) {
            return broadcast_lane(node.bounds[is_high][axis], lane);
          });
          const Mask hit_mask =
              RayPolicy::overlaps(interval) & (interval.get_min_distance() <= hits[row].distance);
          active_rows |= (any(hit_mask) ? 1u : 0u) << row;
        }
        if (active_rows == 0) {
          --miss_budget;
        } else {
          ++miss_budget;
          for (const Triangle4& group : get_leaf_groups(node.children[lane]))
            test_group(group, active_rows);
        }
        const Float4 max_distances =
            max(max(hits[0].distance, hits[1].distance), max(hits[2].distance, hits[3].distance));
        return miss_budget > 0 ? reduce_max(max_distances).x : -infinity;
      });
  return any(divergent_mask) || miss_budget <= 0
             ? intersect_single_rays(ray_grid, block_origin, hits)
             : row_rays[0].has_value();
}

}  // namespace pixelstep::rays
