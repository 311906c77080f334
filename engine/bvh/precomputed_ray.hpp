// Rays with precomputed values for repeated intersection tests. The tests use SIMD lanes for either
// four rays and one primitive, or one ray and four primitives, with identical arithmetic.
#pragma once

#include "bvh/ray.hpp"

namespace pixelstep::rays {

/// Returns, per lane, the dominant axis of `direction` times 8, plus one sign bit per axis.
inline Int4 compute_direction_code(const Vec3x4& direction) {
  const auto get_magnitude = [](Float4 component) { return max(component, -component); };
  const auto get_sign_mask = [](Float4 component) { return std::bit_cast<Int4>(component) >> 31; };
  const Float4 x = get_magnitude(direction.x);
  const Float4 y = get_magnitude(direction.y);
  const Int4 dominant_axis_bits =
      select(get_magnitude(direction.z) >= max(x, y), Int4(16), (y > x) & 8);
  return dominant_axis_bits | (get_sign_mask(direction.x) & 1) | (get_sign_mask(direction.y) & 2) |
         (get_sign_mask(direction.z) & 4);
}

/// A permutation of the axes that makes z the ray's dominant axis.
struct AxisPermutation {
  int x;
  int y;
  int z;
  int direction_code;

  explicit AxisPermutation(int direction_code)
      : z(direction_code >> 3), direction_code(direction_code) {
    x = z == 2 ? 0 : z + 1;
    y = 3 - x - z;
    if (is_negative(z)) std::swap(x, y);  // preserves the winding order
  }

  bool is_negative(int axis) const { return (direction_code >> axis & 1) != 0; }

  /// Returns the permuted vector whose component on each axis is `get_component(axis)`.
  Vec3x4 make_vector(auto get_component) const {
    return {get_component(x), get_component(y), get_component(z)};
  }

  Vec3x4 permute(const Vec3x4& vector) const {
    const std::array components = {vector.x, vector.y, vector.z};
    return make_vector([&](int axis) { return components[axis]; });
  }
};

/// Four rays with the same direction code. All vectors are permuted by `axes`.
struct PrecomputedRay4 {
  AxisPermutation axes;
  Vec3x4 origin;
  Vec3x4 inv_direction;  ///< component-wise reciprocal; infinite for a zero component
  Vec2x4 shear;          ///< dx/dz and dy/dz
  Float4 t_min;
  Mask accepts_front;
  Mask accepts_back;

  /// `template_ray` supplies `t_min` and the cull mode.
  PrecomputedRay4(AxisPermutation axes, const Vec3x4& ray_origin, const Vec3x4& direction,
                  const Ray& template_ray)
      : axes(axes),
        origin(axes.permute(ray_origin)),
        t_min(template_ray.t_min),
        accepts_front(template_ray.cull == CullMode::front ? 0 : -1),
        accepts_back(template_ray.cull == CullMode::back ? 0 : -1) {
    const auto [x, y, z] = axes.permute(direction);
    inv_direction = {1 / x, 1 / y, 1 / z};
    shear = {x / z, y / z};
  }

  /// Broadcasts `ray` to all lanes.
  explicit PrecomputedRay4(const Ray& ray)
      : PrecomputedRay4(AxisPermutation(compute_direction_code(broadcast(ray.direction)).x),
                        broadcast(ray.origin), broadcast(ray.direction), ray) {}

  /// Returns the t at which the rays cross the three axis-aligned planes through `corner`.
  Vec3x4 intersect_planes(const Vec3x4& corner) const {
    return FragmentInput::modulate_color(corner - origin, inv_direction);
  }

  /// Translates and shears `point` into the space in which the ray is the z axis.
  Vec3x4 to_ray_space(const Vec3x4& point) const {
    const auto [x, y, z] = point - origin;
    return {x - shear.x * z, y - shear.y * z, z};
  }
};

}  // namespace pixelstep::rays
