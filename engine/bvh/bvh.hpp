// A binary bounding volume hierarchy (BVH), built top-down in breadth-first order.
#pragma once

#include <optional>

#include "bvh/early_split_clipper.hpp"
#include "bvh/split.hpp"
#include "core/job.hpp"

namespace pixelstep::rays {

enum class SplitMethod : uint8_t { sah, median };

struct BuildOptions {
  static constexpr int max_leaf_size = 32;

  SplitMethod method = SplitMethod::sah;
  int leaf_size = 4;   ///< a node with more primitives than this is split
  int bin_count = 16;  ///< in [2, `max_bin_count`]; limited per node to its `ref_count`
  /// Splits long thin triangles into several references with tighter bounds.
  bool use_early_split_clipping = false;

  friend bool operator==(BuildOptions, BuildOptions) = default;
};

struct BvhNode {
  Aabb box;
  uint32_t first_ref;  ///< index of the subtree's first primitive reference
  uint32_t ref_count;
  uint32_t first_child =
      0;  ///< index of the lower child, which the upper child follows; 0 for a leaf
  uint16_t axis = 0;
  uint16_t depth = 0;

  bool is_leaf() const { return first_child == 0; }
};

/// The build is a job. The geometry must outlive the BVH.
class Bvh final : public Job {
 public:
  /// From this depth on, nodes are split at the median, regardless of `BuildOptions::method`.
  static constexpr int max_sah_depth = 40;
  /// The depth bound that median splits guarantee for the maximum primitive count of a mesh.
  static constexpr int max_depth = max_sah_depth + 24;

  Bvh(Geometry geometry, BuildOptions options);

  bool is_done() const override { return !nodes_.empty() && next_node_index_ == nodes_.size(); }
  /// Processes about 20,000 primitives, or one node if it has more.
  void advance() override;
  double get_progress() const override;

  const Geometry& geometry() const { return geometry_; }
  const BuildOptions& options() const { return options_; }
  /// The root, followed by two children per split, in build order.
  std::span<const BvhNode> nodes() const { return nodes_; }
  std::span<const PrimitiveRef> get_node_refs(const BvhNode& node) const {
    return std::span(refs_).subspan(node.first_ref, node.ref_count);
  }

  int get_split_count() const { return static_cast<int>(nodes_.size() / 2); }
  int get_depth() const { return nodes_.back().depth; }

  /// Returns the SAH bins of `node`, whose primitives' centroids lie in `centroid_bounds`.
  BinMapping make_bin_mapping(const BvhNode& node, const Aabb& centroid_bounds) const {
    return {centroid_bounds, std::min<int>(options_.bin_count, node.ref_count)};
  }

  /// Updates the bounding box of node `index` and returns the bounds of its centroids.
  Aabb compute_node_bounds(uint32_t index);

  /// Partitions the references of `node` and returns the size of the lower partition. If `probe`
  /// stops at `SplitChosen`, they are not reordered, so any split of a finished BVH can be
  /// replayed.
  size_t partition_node(const BvhNode& node, const Aabb& centroid_bounds, auto&& probe) {
    const std::span refs = std::span(refs_).subspan(node.first_ref, node.ref_count);
    if (options_.method == SplitMethod::median || node.depth >= max_sah_depth ||
        is_degenerate(centroid_bounds)) {
      return split_at_median(refs, centroid_bounds, probe);
    }
    const BinMapping bin_mapping = make_bin_mapping(node, centroid_bounds);
    const SplitCandidate best_split = find_best_sah_split(refs, bin_mapping, probe);
    return best_split.bin > 0 ? partition_at_split(refs, bin_mapping, best_split) : 0;
  }

 private:
  static bool is_degenerate(const Aabb& box) {
    return !any((box.high - box.low > BinMapping::min_extent) & make_prefix_mask(3));
  }

  void collect_primitive_refs();
  void split_node(uint32_t index, const Aabb& centroid_bounds);

  Geometry geometry_;
  BuildOptions options_;
  std::vector<PrimitiveRef> refs_;
  std::vector<BvhNode> nodes_;
  EarlySplitClipper split_clipper_;
  uint32_t collected_count_ = 0;         ///< primitives collected so far
  size_t next_node_index_ = 0;           ///< the first unprocessed node
  std::optional<Aabb> centroid_bounds_;  ///< of that node, after `compute_node_bounds`
  double processed_count_ = 0;           ///< primitives, counted once per BVH level
};

}  // namespace pixelstep::rays
