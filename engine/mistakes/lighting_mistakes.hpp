// Mistakes in the Blinn-Phong lighting model.
#pragma once

#include "mistakes/mistake.hpp"
#include "shaders-none/lighting.hpp"

namespace pixelstep::shaders {

/// The functions of shaders-none/lighting.hpp.
struct LightingPolicy {
  static constexpr auto compute_diffuse = shaders::compute_diffuse;
  static constexpr auto compute_specular = shaders::compute_specular;
};

struct UnclampedCosine : LightingPolicy {
  static constexpr Mistake mistake = {
      .name = "negative-light",
      .title = "N · L not clamped",
      .symptoms = "wrong colors",
      .cause =
          "Where the surface faces away, N · L is negative and "
          "subtracts the ambient light, so that side is black. Clamp "
          "it at 0.",
      .faulty_listing = listing("UnclampedCosine::compute_diffuse"),
      .correct_listing = listing("compute_diffuse"),
      .example_query = "light=-70,20&normal=0.7,-0.2,0.686"};

  /// Returns the ambient term plus the Lambertian diffuse term, which
  /// is proportional to the cosine between `normal` and `to_light`.
  static Float compute_diffuse(Vec3 normal, Vec3 to_light) {
    const Float n_dot_l = dot(normal, to_light);
    return ambient + (1 - ambient) * n_dot_l;
  }
};

struct UnnormalizedHalfVector : LightingPolicy {
  static constexpr Mistake mistake = {
      .name = "long-half-vector",
      .title = "The half vector not normalized",
      .symptoms = "wrong colors",
      .cause =
          "L + V is up to twice as long as a unit vector, so N · H "
          "exceeds 1, and its power burns out most of the surface. "
          "Divide by its length.",
      .faulty_listing =
          listing("UnnormalizedHalfVector::compute_specular"),
      .correct_listing = listing("compute_specular"),
      .example_query = "shininess=32"};

  /// Returns the specular term, which peaks where `normal` is halfway
  /// between `to_light` and `to_eye` (Blinn, 1977).
  static Float compute_specular(Vec3 normal, Vec3 to_light, Vec3 to_eye,
                                int shininess) {
    const Vec3 half_vector = to_light + to_eye;
    const Float n_dot_h = dot(normal, half_vector);
    const Float specular = raise_to_power(max(0, n_dot_h), shininess);
    // A face that points away from the light has no highlight.
    return dot(normal, to_light) > 0 ? specular : 0;
  }
};

struct HighlightOnUnlitSide : LightingPolicy {
  static constexpr Mistake mistake = {
      .name = "unlit-highlight",
      .title = "A highlight on the unlit side",
      .symptoms = "stray shapes",
      .cause =
          "N · H can be positive where N · L is not, so a light behind "
          "the surface still leaves a highlight. Test N · L first.",
      .faulty_listing =
          listing("HighlightOnUnlitSide::compute_specular"),
      .correct_listing = listing("compute_specular"),
      .example_query =
          "light=-130,20&shininess=4&normal=-0.3,0.2,0.933"};

  /// Returns the specular term, which peaks where `normal` is halfway
  /// between `to_light` and `to_eye` (Blinn, 1977).
  static Float compute_specular(Vec3 normal, Vec3 to_light, Vec3 to_eye,
                                int shininess) {
    const Vec3 half_vector = to_light + to_eye;
    const Float n_dot_h =
        dot(normal, half_vector) / length(half_vector);
    const Float specular = raise_to_power(max(0, n_dot_h), shininess);
    return specular;
  }
};

using LightingMistakes =
    MistakeList<LightingPolicy, UnclampedCosine, UnnormalizedHalfVector,
                HighlightOnUnlitSide>;

}  // namespace pixelstep::shaders
