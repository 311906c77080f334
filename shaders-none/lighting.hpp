// The Blinn-Phong lighting model. All direction vectors have unit
// length and point away from the surface.
#pragma once

#include "shaders-none/shading_language.hpp"

namespace pixelstep::shaders {

/// The ambient term: the intensity of a face that points away from the
/// light.
inline constexpr float ambient = 0.2f;

/// Returns `base` to the power `exponent` (at least 1), by repeated
/// squaring.
inline Float raise_to_power(Float base, unsigned exponent) {
  PIXELSTEP_ASSERT(exponent >= 1);
  Float result = base;
  for (auto bit = std::bit_floor(exponent); (bit /= 2) > 0;) {
    // The lower bound avoids denormals, which are slow.
    result = max(result * result, 1e-9f);
    if (exponent & bit) result *= base;
  }
  return result;
}

/// The intensities at a point. `diffuse` includes the ambient term.
struct LightingTerms {
  Float diffuse;
  Float specular;
};

/// Returns the ambient term plus the Lambertian diffuse term, which is
/// proportional to the cosine between `normal` and `to_light`.
inline Float compute_diffuse(Vec3 normal, Vec3 to_light) {
  const Float n_dot_l = max(dot(normal, to_light), 0);
  return ambient + (1 - ambient) * n_dot_l;
}

/// Returns the specular term, which peaks where `normal` is halfway
/// between `to_light` and `to_eye` (Blinn, 1977).
inline Float compute_specular(Vec3 normal, Vec3 to_light, Vec3 to_eye,
                              int shininess) {
  const Vec3 half_vector = to_light + to_eye;
  const Float n_dot_h = dot(normal, half_vector) / length(half_vector);
  const Float specular = raise_to_power(max(0, n_dot_h), shininess);
  // A face that points away from the light has no highlight.
  return dot(normal, to_light) > 0 ? specular : 0;
}

/// Evaluates the Blinn-Phong model at one point.
inline LightingTerms evaluate_blinn_phong(Vec3 normal, Vec3 to_light,
                                          Vec3 to_eye, int shininess) {
  return {compute_diffuse(normal, to_light),
          compute_specular(normal, to_light, to_eye, shininess)};
}

// The same, with the light, camera and material of `input`.
inline LightingTerms evaluate_blinn_phong(const FragmentInput& input,
                                          Vec3 position, Vec3 normal) {
  return evaluate_blinn_phong(normal, input.get_light_direction(),
                              input.get_view_direction(position),
                              input.material.shininess);
}

/// Multiplies each intensity by its material color, and sums them.
inline Vec3 apply_lighting(const FragmentInput& input,
                           LightingTerms light) {
  return input.get_albedo() * light.diffuse +
         broadcast(input.material.specular) * light.specular;
}

}  // namespace pixelstep::shaders
