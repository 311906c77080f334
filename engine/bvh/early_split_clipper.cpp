#include "bvh/early_split_clipper.hpp"

namespace pixelstep::rays {
namespace {

/// Returns the bounds of the triangle `vertices` clipped to [`low`, `high`] on `axis`.
Aabb compute_clipped_bounds(const std::array<Float4, 3>& vertices, int axis, float low,
                            float high) {
  Aabb box = Aabb::make_empty();
  for (int edge = 0; edge < 3; ++edge) {
    Float4 from = vertices[edge];
    Float4 to = vertices[(edge + 1) % 3];
    if (from[axis] > to[axis]) std::swap(from, to);
    if (to[axis] < low || from[axis] > high) continue;
    const auto intersect_plane = [&](float plane) {
      return mix(from, to, (plane - from[axis]) / (to[axis] - from[axis]));
    };
    for (const Float4 endpoint : {from[axis] < low ? intersect_plane(low) : from,
                                  to[axis] > high ? intersect_plane(high) : to}) {
      box.expand({endpoint, endpoint});
    }
  }
  return box;
}

}  // namespace

EarlySplitClipper::EarlySplitClipper(Geometry geometry) : geometry_(geometry) {
  if (geometry.has_spheres()) return;
  const double diameter = 2 * geometry.mesh->bounds.get_radius() / geometry.mesh->space.scale;
  min_segment_length_ = static_cast<float>(diameter / (2 * max_splits_per_triangle));
}

bool EarlySplitClipper::enqueue_if_thin(const PrimitiveRef& ref) {
  const auto get_position = [&](int vertex_index) {
    return geometry_.get_vertex(ref.get_primitive_index(), vertex_index).position;
  };
  const float doubled_area =
      length(cross(get_position(1) - get_position(0), get_position(2) - get_position(0)));
  const int axis = ref.get_longest_axis();
  // The box of a well-shaped triangle has at most a few times the triangle's area. `segment_count`
  // gives each segment about that ratio.
  const float max_count_by_length = min((ref.high[axis] - ref.low[axis]) / min_segment_length_,
                                        to_float(max_splits_per_triangle));
  const auto segment_count = static_cast<int>(
      min(max_count_by_length, ref.compute_half_area() / (4 * doubled_area + 1e-30f)));
  if (segment_count < 2) return false;
  pending_triangles_.push_back({static_cast<uint32_t>(ref.get_primitive_index()), segment_count});
  requested_ref_count_ += segment_count - 1;
  return true;
}

bool EarlySplitClipper::split_next_batch(std::vector<PrimitiveRef>& refs) {
  for (const size_t batch_end = refs.size() + 20'000;
       !pending_triangles_.empty() && refs.size() < batch_end; pending_triangles_.pop_back()) {
    const auto [triangle_index, requested_count] = pending_triangles_.back();
    const int segment_count =
        1 + static_cast<int>((requested_count - 1) *
                             std::min(1.0, get_max_added_refs() / requested_ref_count_));
    const auto get_position = [&](int vertex_index) {
      return geometry_.get_vertex(triangle_index, vertex_index).load_position_and_u();
    };
    const Aabb triangle_bounds = geometry_.compute_primitive_bounds(triangle_index);
    const int axis = triangle_bounds.get_longest_axis();
    // The intersection test's rounding error scales with the whole triangle, so each segment needs
    // that margin.
    const Float4 magnitude = max(triangle_bounds.high, -triangle_bounds.low);
    const float margin = max(max(magnitude.x, magnitude.y), magnitude.z) * 0x1p-18f;
    const auto get_split_plane = [&](int index) {
      return index == segment_count ? triangle_bounds.high[axis]
                                    : mix(triangle_bounds.low[axis], triangle_bounds.high[axis],
                                          to_float(index) / to_float(segment_count));
    };
    for (int segment = 0; segment < segment_count; ++segment) {
      const Aabb segment_bounds =
          compute_clipped_bounds({get_position(0), get_position(1), get_position(2)}, axis,
                                 get_split_plane(segment), get_split_plane(segment + 1));
      refs.push_back(PrimitiveRef::create(
          triangle_index, {segment_bounds.low - margin, segment_bounds.high + margin}));
    }
  }
  return pending_triangles_.empty();
}

}  // namespace pixelstep::rays
