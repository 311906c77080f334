#include "bvh/bvh.hpp"

namespace pixelstep::rays {
namespace {

constexpr uint32_t primitives_per_advance = 20'000;

/// The probe of a normal build. Records only the split axis, which orders the children in
/// traversal.
struct SplitAxisProbe {
  int axis = 0;

  bool operator()(const SplitCandidate& /*candidate*/) const { return false; }
  bool operator()(SplitChosen event) {
    axis = event.axis;
    return false;
  }
};

}  // namespace

Bvh::Bvh(Geometry geometry, BuildOptions options)
    : geometry_(geometry), options_(options), split_clipper_(geometry) {
  refs_.reserve(geometry.get_primitive_count() +
                (options.use_early_split_clipping ? split_clipper_.get_max_added_refs() : 0));
  // Most leaves are more than half full. Reallocating later would copy all nodes in one `advance`.
  nodes_.reserve(std::min(2 * geometry.get_primitive_count(),
                          4 * geometry.get_primitive_count() / options.leaf_size) +
                 1);
}

Aabb Bvh::compute_node_bounds(uint32_t index) {
  Aabb box = Aabb::make_empty();
  Aabb centroid_bounds = Aabb::make_empty();
  for (const PrimitiveRef& ref : get_node_refs(nodes_[index])) {
    box.expand(ref);
    centroid_bounds.expand({ref.get_centroid(), ref.get_centroid()});
  }
  nodes_[index].box = box;
  return centroid_bounds;
}

void Bvh::split_node(uint32_t index, const Aabb& centroid_bounds) {
  BvhNode& node = nodes_[index];
  if (node.ref_count <= static_cast<uint32_t>(options_.leaf_size)) return;
  SplitAxisProbe axis_probe;
  const uint32_t lower_count = partition_node(node, centroid_bounds, axis_probe);
  node.axis = axis_probe.axis;
  node.first_child = nodes_.size();
  const auto depth = static_cast<uint16_t>(node.depth + 1);
  const BvhNode upper_child = {.first_ref = node.first_ref + lower_count,
                               .ref_count = node.ref_count - lower_count,
                               .depth = depth};
  nodes_.push_back({.first_ref = node.first_ref, .ref_count = lower_count, .depth = depth});
  nodes_.push_back(upper_child);
}

void Bvh::collect_primitive_refs() {
  const uint32_t end =
      std::min(collected_count_ + primitives_per_advance, geometry_.get_primitive_count());
  for (; collected_count_ < end; ++collected_count_) {
    const PrimitiveRef ref = PrimitiveRef::create(
        collected_count_, geometry_.compute_primitive_bounds(collected_count_));
    if (!options_.use_early_split_clipping || !split_clipper_.try_enqueue(ref))
      refs_.push_back(ref);
  }
  if (end < geometry_.get_primitive_count() || !split_clipper_.split_next_batch(refs_)) return;
  nodes_.push_back({.first_ref = 0, .ref_count = static_cast<uint32_t>(refs_.size())});
}

[[gnu::flatten]] void Bvh::advance() {
  if (nodes_.empty()) return collect_primitive_refs();
  for (uint32_t batch_size = 0; batch_size < primitives_per_advance && !is_done();
       ++next_node_index_) {
    batch_size += nodes_[next_node_index_].ref_count;
    if (!centroid_bounds_) {
      centroid_bounds_ = compute_node_bounds(next_node_index_);
      // A very large node uses one `advance` call for its bounds and another for its split.
      if (batch_size > 10 * primitives_per_advance) return;
    }
    processed_count_ += nodes_[next_node_index_].ref_count;
    split_node(next_node_index_, *centroid_bounds_);
    centroid_bounds_.reset();
  }
}

double Bvh::get_progress() const {
  if (is_done()) return 1;
  const double ref_count = static_cast<double>(refs_.size() + 1);
  return std::min(
      processed_count_ / (ref_count * (2 + std::log2(1 + ref_count / options_.leaf_size))), 1.0);
}

}  // namespace pixelstep::rays
