#pragma once

#include "shaders-none/lighting.hpp"

namespace pixelstep::shaders {

/// The vertex shader. It lights both sides of a vertex: x and y are the
/// front's diffuse and specular terms, and z and w the back's.
inline Vec4x4 light_vertex(const Uniforms& uniforms, Vec3 position,
                           Vec3 normal) {
  const Vec3 to_light = broadcast(uniforms.to_light);
  const Vec3 to_eye = uniforms.get_view_direction(position);
  // If the materials differ in shininess, it is applied per triangle.
  const int shininess = std::max(uniforms.common_shininess, 1);
  const LightingTerms front =
      evaluate_blinn_phong(normal, to_light, to_eye, shininess);
  const LightingTerms back =
      evaluate_blinn_phong(-normal, to_light, to_eye, shininess);
  return {front.diffuse, front.specular, back.diffuse, back.specular};
}

/// Returns the diffuse and specular terms of the visible side of vertex
/// `slot` (0 to 2).
inline Vec2 get_vertex_lighting(const FragmentInput& input, int slot) {
  if (!input.uniforms.vertex_outputs) {
    // A ray tracer has no vertex stage.
    const auto [diffuse, specular] =
        evaluate_blinn_phong(input, input.get_vertex_position(slot),
                             input.get_vertex_normal(slot));
    return {diffuse, specular};
  }
  const auto [x, y, z, w] = input.get_vertex_output(slot);
  const Mask is_back_face = input.points.is_back_face;
  const Float diffuse = select(is_back_face, z, x);
  const Float specular = select(is_back_face, w, y);
  if (input.uniforms.common_shininess > 0) return {diffuse, specular};
  return {diffuse, raise_to_power(specular, input.material.shininess)};
}

/// Interpolates the lighting of the three vertices (Gouraud, 1971). A
/// specular highlight between vertices is lost.
inline Vec3 gouraud(const FragmentInput& input) {
  const auto [alpha, beta, gamma] = input.points.barycentrics;
  const auto [diffuse, specular] =
      get_vertex_lighting(input, 0) * alpha +
      get_vertex_lighting(input, 1) * beta +
      get_vertex_lighting(input, 2) * gamma;
  return apply_lighting(input, {diffuse, specular});
}

}  // namespace pixelstep::shaders
