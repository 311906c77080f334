// Early split clipping (Ernst and Greiner, 2007). The bounding box of a long, thin, diagonal
// triangle is mostly empty, and many rays intersect it. Splitting replaces it with several tight
// boxes. Each of them still references the whole triangle, so intersection results do not change.
#pragma once

#include "bvh/split.hpp"

namespace pixelstep::rays {

class EarlySplitClipper {
 public:
  explicit EarlySplitClipper(Geometry geometry);

  /// Returns the maximum number of references that splitting adds, which bounds its time and
  /// memory.
  uint32_t get_max_added_refs() const {
    return std::min(geometry_.get_primitive_count() * max_splits_per_triangle, 250'000u);
  }

  /// Returns true if `ref` was queued for splitting.
  bool try_enqueue(const PrimitiveRef& ref) {
    const Float4 extent = ref.high - ref.low;
    return any((extent > 2 * min_segment_length_) & make_prefix_mask(3)) && enqueue_if_thin(ref);
  }

  /// Appends the segments of a batch of queued triangles to `refs`. Returns true if the queue is
  /// empty.
  bool split_next_batch(std::vector<PrimitiveRef>& refs);

 private:
  static constexpr uint32_t max_splits_per_triangle = 48;

  struct PendingTriangle {
    uint32_t triangle_index;
    int segment_count;  ///< requested; the reference budget may reduce it
  };

  bool enqueue_if_thin(const PrimitiveRef& ref);

  Geometry geometry_;
  float min_segment_length_ = infinity;
  std::vector<PendingTriangle> pending_triangles_;
  double requested_ref_count_ = 0;  ///< additional references requested by all queued triangles
};

}  // namespace pixelstep::rays
