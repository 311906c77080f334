// Perspective-correct interpolation: from a pixel to its barycentric coordinates in a mesh
// triangle.
#pragma once

#include "pipeline/raster_triangle.hpp"

namespace pixelstep {

/// The rasterizer's output for four pixels.
struct Interpolants {
  SurfacePoint4 points;
  BarycentricDerivatives derivatives;
};

using DivideByW = decltype(PipelineHooks::divide_by_w);

/// Scales `weights` so that they sum to 1.
inline Vec3x4 normalize_barycentrics(Vec3x4 weights) {
  return weights * (1 / (weights.x + weights.y + weights.z));
}

/// The plane equations of the three areas that a pixel cuts a triangle into. Each lane has its own
/// triangle.
struct BarycentricPlanes {
  Vector2<Int4> origin;  ///< vertex a, relative to a pixel's sample
  // The gradients of the areas opposite b and c, per 1/16 pixel. Both areas are 0 at `origin`.
  Vec2x4 gradient_b;
  Vec2x4 gradient_c;
  Float4 total_area;
  Triple<Float4> inverse_w;
  Mask is_back_face;

  /// `flips_faces` is true if clockwise triangles, with y down, are the front faces.
  [[gnu::always_inline]] static BarycentricPlanes create(const Triple<ScreenVertex4>& vertices,
                                                         int sample_offset, bool flips_faces) {
    const auto& [a, b, c] = vertices;
    const auto subtract_a = [&](Vector2<Int4> position) {
      return Vec2x4{to_float(position.x - a.position.x), to_float(position.y - a.position.y)};
    };
    const Vec2x4 a_to_b = subtract_a(b.position);
    const Vec2x4 a_to_c = subtract_a(c.position);
    const Float4 signed_area = cross(a_to_b, a_to_c);
    // Giving the gradients the sign of the area makes the areas positive inside the triangle.
    const Uint4 sign_bit = to_bits(signed_area) & 0x80000000u;
    const auto orient = [&](Float4 value) {
      return std::bit_cast<Float4>(to_bits(value) ^ sign_bit);
    };
    return {{a.position.x - sample_offset, a.position.y - sample_offset},
            {orient(a_to_c.y), -orient(a_to_c.x)},
            {-orient(a_to_b.y), orient(a_to_b.x)},
            max(orient(signed_area), 1),
            {a.inverse_w, b.inverse_w, c.inverse_w},
            (signed_area > 0) ^ (flips_faces ? -1 : 0)};
  }

  /// Writes the interpolants at `pixel`; `derivatives` may be null. A pixel whose center is outside
  /// the triangle gets a point on its boundary, so that multisampling extrapolates no attribute.
  [[gnu::always_inline]] void evaluate(Int4 primitive, Vector2<Int4> pixel,
                                       DivideByW correct_perspective, SurfacePoint4& points,
                                       BarycentricDerivatives* derivatives) const {
    const Vec2x4 offset = {to_float(pixel.x * subpixel_scale - origin.x),
                           to_float(pixel.y * subpixel_scale - origin.y)};
    const Float4 area_b = dot(gradient_b, offset);
    const Float4 area_c = dot(gradient_c, offset);
    const Triple areas = {total_area - area_b - area_c, area_b, area_c};
    const Vec3x4 weights =
        correct_perspective(areas.map([](Float4 area) { return max(area, 0); }), inverse_w);
    const Float4 inverse_sum = 1 / (weights.x + weights.y + weights.z);
    const Vec3x4 barycentrics = weights * inverse_sum;
    points = {primitive, barycentrics, is_back_face};
    if (!derivatives) return;

    // The quotient rule, applied to weight / sum.
    const auto differentiate = [&](Float4 step_b, Float4 step_c) {
      const Vec3x4 steps = correct_perspective({-step_b - step_c, step_b, step_c}, inverse_w);
      const Float4 sum_step = steps.x + steps.y + steps.z;
      return Vec2x4{steps.y - barycentrics.y * sum_step, steps.z - barycentrics.z * sum_step} *
             (inverse_sum * subpixel_scale);
    };
    *derivatives = {differentiate(gradient_b.x, gradient_c.x),
                    differentiate(gradient_b.y, gradient_c.y)};
  }
};

/// Converts interpolants from a triangle that clipping produced to the mesh triangle, in which its
/// vertices have the coordinates `clip_barycentrics`. `derivatives` may be null.
inline void convert_to_unclipped(const Triple<Vec3>& clip_barycentrics, SurfacePoint4& points,
                                 BarycentricDerivatives* derivatives) {
  const auto [a, b, c] = clip_barycentrics.map([](Vec3 vertex) { return broadcast(vertex); });
  const auto [alpha, beta, gamma] = points.barycentrics;
  points.barycentrics = a * alpha + b * beta + c * gamma;
  if (!derivatives) return;
  for (Vec2x4* change : {&derivatives->per_x, &derivatives->per_y}) {
    const Vec3x4 converted = (b - a) * change->x + (c - a) * change->y;
    *change = {converted.y, converted.z};
  }
}

}  // namespace pixelstep
