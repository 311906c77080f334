// Mistakes in ray tracing.
#pragma once

#include "bvh/ray_policy.hpp"
#include "mistakes/mistake.hpp"

namespace pixelstep::rays {

struct NoMinDistance : RayPolicy {
  static constexpr Mistake mistake = {
      .name = "behind-eye",
      .title = "Hits behind the eye accepted",
      .symptoms = "stray shapes|upside down",
      .cause =
          "The equation describes an infinite line, so it also has "
          "roots behind the eye, and objects there appear rotated by "
          "180°. Accept only a t above the ray's t_min.",
      .faulty_listing = listing("NoMinDistance::is_in_range"),
      .correct_listing = listing("RayPolicy::is_in_range"),
      .example_query =
          "view=sphere&grid=32x32&center=0.2,-0.2,4&step=end"};

  /// Accepts any root that is not NaN as a hit.
  template <class Float>
  static auto is_in_range(Float t, Float /*t_min*/) {
    return t > -infinity;
  }
};

struct NoOriginOffset : RayPolicy {
  static constexpr Mistake mistake = {
      .name = "acne",
      .title = "Shadow acne",
      .symptoms = "speckles",
      .cause =
          "Rounding leaves about half of all hit points just under the "
          "surface, which then shadows itself. Offset the origin of a "
          "secondary ray along the normal.",
      .faulty_listing = listing("NoOriginOffset::offset_ray_origin"),
      .correct_listing = listing("RayPolicy::offset_ray_origin"),
      .example_query = "view=scene&step=end"};

  /// Returns a secondary ray's origin, with no offset.
  static Vec3 offset_ray_origin(Vec3 point, Vec3 /*normal*/,
                                float /*offset*/) {
    return point;
  }
};

struct StrictSlabTest : RayPolicy {
  static constexpr Mistake mistake = {
      .name = "flat-boxes",
      .title = "Flat boxes missed",
      .symptoms = "missing parts|holes",
      .cause =
          "The bounding box of axis-aligned triangles has no "
          "thickness, so a ray enters and leaves it at the same t. "
          "Accept t_near equal to t_far.",
      .faulty_listing = listing("StrictSlabTest::overlaps"),
      .correct_listing = listing("RayPolicy::overlaps"),
      .example_query = "view=walk&model=cube&leaf=2&step=end"};

  /// Accepts only a slab interval of nonzero length.
  static Mask overlaps(const SlabInterval& interval) {
    return interval.t_near < interval.t_far;
  }
};

using RayMistakes = MistakeList<RayPolicy, NoMinDistance,
                                NoOriginOffset, StrictSlabTest>;
inline constexpr const auto& mistakes = RayMistakes::table;

/// Calls `visitor` with the policy of the `mistake` parameter's choice.
auto visit_ray_policy(int choice, auto visitor) {
  return RayMistakes::visit(choice, visitor);
}

}  // namespace pixelstep::rays
