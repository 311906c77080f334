#pragma once

#include "bvh/ray.hpp"

namespace pixelstep::rays {

/// One ray per pixel, whose origin or direction is linear in the pixel coordinates. Neighboring
/// rays are coherent, so a block of them can traverse a BVH as one packet.
class RayGrid {
 public:
  Vec3x4 compute_origins(Int4 x, Int4 y) const {
    return is_perspective_ ? broadcast(center_ray_.origin)
                           : offset_by_pixel(center_ray_.origin, x, y);
  }
  Vec3x4 compute_directions(Int4 x, Int4 y) const {
    return is_perspective_ ? offset_by_pixel(center_ray_.direction, x, y)
                           : broadcast(center_ray_.direction);
  }

  /// Returns the ray along the view axis. All rays share its `t_min` and `cull`.
  const Ray& get_center_ray() const { return center_ray_; }

  Ray generate_ray(Pixel pixel) const {
    return {extract_lane(compute_origins(pixel.x, pixel.y), 0),
            extract_lane(compute_directions(pixel.x, pixel.y), 0), center_ray_.t_min,
            center_ray_.cull};
  }

 protected:
  Ray center_ray_;
  Vec3 step_x_;  ///< offset between horizontally adjacent pixels
  Vec3 step_y_;
  Vec2 image_center_;  ///< the pixel coordinates of `center_ray_`
  bool is_perspective_ = true;

 private:
  Vec3x4 offset_by_pixel(Vec3 center_value, Int4 x, Int4 y) const {
    return broadcast(center_value) + broadcast(step_y_) * (to_float(y) - image_center_.y) +
           broadcast(step_x_) * (to_float(x) - image_center_.x);
  }
};

}  // namespace pixelstep::rays
