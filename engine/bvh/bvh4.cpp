// Builds the 4-wide BVH. Traversal is in bvh4_traversal.cpp.
#include "bvh/bvh4.hpp"

namespace pixelstep::rays {

void Bvh4::begin_collapse(const Bvh& binary_bvh) {
  geometry_ = binary_bvh.geometry();
  const uint32_t ref_count = binary_bvh.nodes()[0].ref_count;
  total_count_ = ref_count + 1;
  const bool has_one_group_per_leaf = binary_bvh.options().leaf_size <= lane_count;
  nodes_.reserve(binary_bvh.get_split_count() * 2 / 3 + 1);
  groups_.reserve(binary_bvh.get_split_count() + 1 +
                  (has_one_group_per_leaf ? 0 : ref_count / lane_count));
}

int32_t Bvh4::add_leaf(std::span<const PrimitiveRef> refs) {
  const size_t first_group = groups_.size();
  for (size_t first = 0; first < refs.size(); first += lane_count) {
    const auto get_primitive_index = [&](size_t lane) {
      return refs[first + lane < refs.size() ? first + lane : first].get_primitive_index();
    };
    Triangle4 group = {.primitives = {get_primitive_index(0), get_primitive_index(1),
                                      get_primitive_index(2), get_primitive_index(3)}};
    for (int vertex_index = 0; vertex_index < 3 && !geometry_.has_spheres(); ++vertex_index) {
      const Vec4x4 positions = gather([&](int lane) {
        return geometry_.get_vertex(group.primitives[lane], vertex_index).load_position_and_u();
      });
      group.vertices[vertex_index] = {positions.x, positions.y, positions.z};
    }
    groups_.push_back(group);
  }
  packed_count_ += refs.size();
  return ~static_cast<int32_t>(first_group * max_groups_per_leaf + groups_.size() - first_group -
                               1);
}

void Bvh4::add_node(const Bvh& binary_bvh, CollapseTask task) {
  // Replaces the interior node with the largest area by its children until there are four.
  const std::span<const BvhNode> nodes = binary_bvh.nodes();
  std::array<uint32_t, lane_count> child_indices = {task.binary_node_index};
  int child_count = nodes[task.binary_node_index].ref_count > 0 ? 1 : 0;
  for (; child_count < lane_count; ++child_count) {
    int largest_lane = -1;
    float max_area = -1;
    for (int lane = 0; lane < child_count; ++lane) {
      const BvhNode& node = nodes[child_indices[lane]];
      const float area = node.is_leaf() ? -1 : node.box.compute_half_area();
      largest_lane = area > max_area ? lane : largest_lane;
      max_area = max(max_area, area);
    }
    if (largest_lane < 0) break;
    child_indices[largest_lane] = nodes[child_indices[largest_lane]].first_child;
    child_indices[child_count] = child_indices[largest_lane] + 1;
  }

  const auto get_child_bounds = [&](int lane) {
    return lane < child_count ? nodes[child_indices[lane]].box : Aabb::make_empty();
  };
  const Vec4x4 low = gather([&](int lane) { return get_child_bounds(lane).low; });
  const Vec4x4 high = gather([&](int lane) { return get_child_bounds(lane).high; });
  Bvh4Node wide_node = {.bounds = {{{low.x, low.y, low.z}, {high.x, high.y, high.z}}}};
  const uint32_t index = nodes_.size();
  for (int lane = 0; lane < child_count; ++lane) {
    const BvhNode& node = nodes[child_indices[lane]];
    if (node.is_leaf()) {
      wide_node.children[lane] = add_leaf(binary_bvh.get_node_refs(node));
    } else {
      pending_tasks_.push_back({child_indices[lane], index, lane});
    }
  }
  nodes_.push_back(wide_node);
  if (index > 0) nodes_[task.parent_index].children[task.lane] = static_cast<int32_t>(index);
}

void Bvh4::advance(const Bvh& binary_bvh) {
  if (nodes_.empty()) begin_collapse(binary_bvh);
  // Depth-first order stores spatially close nodes close together in memory.
  for (int iteration = 0; iteration < 2000 && !is_done(); ++iteration) {
    const CollapseTask task = pending_tasks_.back();
    pending_tasks_.pop_back();
    add_node(binary_bvh, task);
  }
}

}  // namespace pixelstep::rays
