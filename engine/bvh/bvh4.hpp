// A 4-wide BVH, made by collapsing a binary BVH. A node stores four bounding boxes in SIMD lanes,
// and a leaf stores groups of four triangles. It returns exactly the same hits as the binary BVH.
#pragma once

#include "bvh/bvh.hpp"
#include "bvh/ray_grid.hpp"

namespace pixelstep::rays {

/// The hits of a 4×4 pixel block, one element per row.
using BlockHits = std::array<Hit4, lane_count>;

/// The build is incremental: call `advance` until `is_done`. After that the binary BVH may be
/// destroyed, and tracing is thread-safe.
class Bvh4 {
 public:
  bool is_done() const { return pending_tasks_.empty(); }
  /// `binary_bvh` must be fully built.
  void advance(const Bvh& binary_bvh);
  double get_progress() const { return is_done() ? 1 : packed_count_ / total_count_; }

  Hit intersect_closest(const Ray& ray) const;

  /// Traces the 4×4 pixel block at `block_origin` as one ray packet. May return false if no ray
  /// hits, in which case `hits` is unspecified.
  bool intersect_closest(const RayGrid& ray_grid, Pixel block_origin, BlockHits& hits) const;

 private:
  /// Occupies two cache lines.
  struct alignas(64) Bvh4Node {
    std::array<std::array<Float4, 3>, 2> bounds;  ///< indexed by [low or high][axis]
    /// A child node's index or, for a leaf, ~(first group × `max_groups_per_leaf` + group count -
    /// 1).
    std::array<int32_t, lane_count> children;
  };

  /// A group of four primitives. Unused lanes repeat lane 0.
  struct Triangle4 {
    std::array<std::array<Float4, 3>, 3> vertices;  ///< indexed by [vertex][axis]; triangles only
    Int4 primitives;
  };

  /// A binary node to collapse into a `Bvh4Node`, which becomes child `lane` of `parent_index`.
  struct CollapseTask {
    uint32_t binary_node_index;
    uint32_t parent_index;
    int lane;
  };

  static constexpr int max_groups_per_leaf = BuildOptions::max_leaf_size / lane_count;

  void begin_collapse(const Bvh& binary_bvh);
  void add_node(const Bvh& binary_bvh, CollapseTask task);
  int32_t add_leaf(std::span<const PrimitiveRef> refs);
  std::span<const Triangle4> get_leaf_groups(int32_t leaf) const {
    const auto code = static_cast<uint32_t>(~leaf);
    return {&groups_[code / max_groups_per_leaf], code % max_groups_per_leaf + 1};
  }

  void traverse(auto intersect_boxes, auto visit_leaf) const;
  bool intersect_single_rays(const RayGrid& ray_grid, Pixel block_origin, BlockHits& hits) const;

  Geometry geometry_;
  std::vector<Bvh4Node> nodes_;
  std::vector<Triangle4> groups_;
  std::vector<CollapseTask> pending_tasks_ = {{0, 0, 0}};
  uint32_t packed_count_ = 0;  ///< primitive references stored in leaves so far
  double total_count_ = 1;
};

/// The binary and the 4-wide BVH of one geometry, built as one incremental job.
struct BvhPair final : Job {
  BvhPair(Geometry geometry, BuildOptions options) : binary(geometry, options) {}

  bool is_done() const override { return wide.is_done(); }
  double get_progress() const override {
    return 0.8 * binary.get_progress() + 0.2 * wide.get_progress();
  }
  void advance() override { binary.is_done() ? wide.advance(binary) : binary.advance(); }

  /// Runs the build to completion and returns the 4-wide BVH.
  Bvh4& finish_build() {
    finish();
    return wide;
  }

  Bvh binary;
  Bvh4 wide;
};

}  // namespace pixelstep::rays
