#pragma once

#include "bvh/ray_grid.hpp"

namespace pixelstep::rays {

/// Generates primary rays through pixel centers. Directions are scaled so that the distance from
/// the camera plane increases by 1 per unit of t.
class RayGenerator : public RayGrid {
 public:
  RayGenerator() = default;
  /// `uniforms` must have been created from `pipeline_state`, `width` and `height`.
  RayGenerator(const Uniforms& uniforms, const PipelineState& pipeline_state, int width,
               int height);

  /// Returns the generator of the rays through sample `sample` of `sample_count` in each pixel.
  RayGenerator select_sample(int sample, int sample_count) const;

  /// Returns the ray differentials (Igehy, 1999) of the triangle hits `points`: how their
  /// barycentric coordinates change between adjacent pixels. The rays have `directions`, and the
  /// hits are at `t` from the camera plane.
  BarycentricDerivatives compute_derivatives(const Geometry& geometry, const SurfacePoint4& points,
                                             const Vec3x4& directions, Float4 t) const;

  /// Converts `t` to the distance from the camera plane, in world units.
  Float4 to_view_distance(Float4 t) const { return (t + origin_offset_) * world_scale_; }

  /// Converts `t` to the value that the rasterizer's depth buffer stores.
  Float4 to_depth(Float4 t) const {
    return is_perspective_ ? -1 / to_view_distance(t) : to_view_distance(t);
  }

 private:
  float origin_offset_ = 0;  ///< distance from the camera plane to the origins of orthographic rays
  float world_scale_ = 1;
};

}  // namespace pixelstep::rays
