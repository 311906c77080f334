// The Blinn-Phong model as a sum of three terms, computed by the
// shaders' own functions.
#pragma once

#include "probe/probe.hpp"
#include "shaders-none/lighting.hpp"

namespace pixelstep {

/// The lighting's inputs, apart from the normal. The vectors have unit
/// length, in view space.
struct LightingSetup {
  Vec3 to_light;
  Vec3 to_eye = {0, 0, 1};
  Vec3 albedo;
  Vec3 specular_color;
  int shininess = 1;
};

enum class LightingTerm : uint8_t { ambient, diffuse, specular };

/// Event: `term` was added to `color`.
struct TermAdded {
  LightingTerm term;
  float intensity;
  Vec3 term_color;
  Vec3 color;
};

/// Returns the color of a surface point that has `normal`.
template <class Policy>
Vec3 light_point(Vec3 normal, const LightingSetup& setup,
                 auto&& probe) {
  const auto [to_light, to_eye, albedo, specular_color, shininess] =
      setup;
  using enum LightingTerm;
  // Ambient light reaches every point equally.
  const float k_ambient = shaders::ambient;
  Vec3 color = albedo * k_ambient;
  WATCH(probe, normal, albedo, k_ambient, color);
  if (probe(TermAdded{ambient, k_ambient, color, color})) return color;

  // Diffuse light depends on N · L, but not on the viewer.
  const Vec3x4 n = broadcast(normal);
  const Vec3x4 l = broadcast(to_light);
  const float k_diffuse = Policy::compute_diffuse(n, l).x - k_ambient;
  color = color + albedo * k_diffuse;
  WATCH(probe, normal, to_light, k_diffuse, color);
  if (probe(TermAdded{diffuse, k_diffuse, albedo * k_diffuse, color}))
    return color;

  // Specular light depends on N · H, with H between L and V.
  const Vec3x4 v = broadcast(to_eye);
  const float k_specular =
      Policy::compute_specular(n, l, v, shininess).x;
  color = color + specular_color * k_specular;
  WATCH(probe, normal, to_light, to_eye, shininess, k_specular, color);
  probe(TermAdded{specular, k_specular, specular_color * k_specular,
                  color});
  return color;
}

}  // namespace pixelstep
