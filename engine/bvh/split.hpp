// The two methods of partitioning a BVH node's primitives: the
// surface-area heuristic (SAH) and the median split.
#pragma once

#include "bvh/ray.hpp"
#include "probe/probe.hpp"

namespace pixelstep::rays {

/// A primitive's bounds, with its index stored in `low.w`.
struct PrimitiveRef : Aabb {
  static PrimitiveRef create(uint32_t primitive, Aabb box) {
    box.low.w = static_cast<float>(primitive);
    return {box};
  }

  int32_t get_primitive_index() const {
    return static_cast<int32_t>(low.w);
  }
};

inline constexpr int max_bin_count = 64;

/// Divides the centroid bounds into equal bins on each axis.
class BinMapping {
 public:
  static constexpr float min_extent = 1e-30f;

  BinMapping(const Aabb& centroid_bounds, int bin_count)
      : bin_count(bin_count), low_(centroid_bounds.low) {
    const Float4 extent = centroid_bounds.high - centroid_bounds.low;
    scale_ = select(extent > min_extent,
                    to_float(bin_count) * 0.9999f / extent, Float4(0));
  }

  /// Returns the bin of the centroid of `ref` on each axis.
  Int4 get_bin_indices(const PrimitiveRef& ref) const {
    return round_to_int((ref.get_centroid() - low_) * scale_ - 0.5f);
  }

  /// Returns the lower boundary of `bin` on `axis`.
  float get_bin_plane(int axis, int bin) const {
    return low_[axis] + to_float(bin) / scale_[axis];
  }

  int bin_count;

 private:
  Float4 low_;
  Float4 scale_;
};

/// The bounds and the count of the primitives in a bin range.
struct Bin {
  Aabb box;
  int count;

  static Bin make_empty() { return {Aabb::make_empty(), 0}; }

  void merge(const Bin& other) {
    box.expand(other.box);
    count += other.count;
  }

  /// The probability that a ray hits `box` is proportional to its area,
  /// and a hit requires `count` primitive tests.
  float compute_cost() const {
    return box.compute_half_area() * to_float(count);
  }
};

/// A split plane at the lower boundary of `bin`. Also the event that
/// reports its SAH cost.
struct SplitCandidate {
  int axis = 0;
  int bin = 0;
  float cost = infinity;
};

/// Event: the split axis of a node was chosen.
struct SplitChosen {
  int axis;
};

/// The binned surface-area heuristic (Wald, 2007).
inline SplitCandidate find_best_sah_split(
    std::span<const PrimitiveRef> refs, const BinMapping& mapping,
    auto&& probe) {
  // Add each primitive to one bin per axis.
  std::array<std::array<Bin, 3>, max_bin_count> bins;
  for (int i = 0; i < mapping.bin_count; ++i)
    bins[i].fill(Bin::make_empty());
  for (const PrimitiveRef ref : refs) {
    const Int4 indices = mapping.get_bin_indices(ref);
    bins[indices.x][0].merge({ref, 1});
    bins[indices.y][1].merge({ref, 1});
    bins[indices.z][2].merge({ref, 1});
  }
  // A plane's cost is the sum of area × count over both sides.
  SplitCandidate best;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<float, max_bin_count> upper_costs;
    Bin merged = Bin::make_empty();
    for (int i = mapping.bin_count - 1; i > 0; --i) {
      merged.merge(bins[i][axis]);
      upper_costs[i] = merged.compute_cost();
    }
    if (merged.count == 0) continue;
    merged = Bin::make_empty();
    for (int i = 1; i < mapping.bin_count; ++i) {
      merged.merge(bins[i - 1][axis]);
      const SplitCandidate split = {
          axis, i, merged.compute_cost() + upper_costs[i]};
      probe(split);
      if (split.cost < best.cost) best = split;
    }
  }
  WATCH(probe, best.axis, best.bin, best.cost);
  if (probe(SplitChosen{best.axis})) return {};
  return best;
}

/// Moves the references below `split` to the front of `refs` and
/// returns their count.
inline size_t partition_at_split(std::span<PrimitiveRef> refs,
                                 const BinMapping& mapping,
                                 SplitCandidate split) {
  // Swapping unconditionally avoids an unpredictable branch.
  const Int4 limit = (lane_index == split.axis) & split.bin;
  PrimitiveRef* front = refs.data();
  for (PrimitiveRef& ref : refs) {
    const bool is_lower = any(mapping.get_bin_indices(ref) < limit);
    std::swap(ref, *front);
    front += is_lower ? 1 : 0;
  }
  return front - refs.data();
}

/// Gives each child half of `refs`, regardless of their bounds.
inline size_t split_at_median(std::span<PrimitiveRef> refs,
                              const Aabb& centroid_bounds,
                              auto&& probe) {
  // Split on the longest axis of the centroid bounds.
  const int axis = centroid_bounds.get_longest_axis();
  WATCH(probe, axis);
  if (probe(SplitChosen{axis})) return 0;
  const size_t half = refs.size() / 2;
  if (centroid_bounds.low[axis] == centroid_bounds.high[axis])
    return half;
  const auto get_sort_key = [axis](const PrimitiveRef& ref) {
    return ref.low[axis] + ref.high[axis];
  };
  std::ranges::nth_element(refs, refs.begin() + half, {}, get_sort_key);
  return half;
}

}  // namespace pixelstep::rays
