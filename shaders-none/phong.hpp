#pragma once

#include "shaders-none/lighting.hpp"

namespace pixelstep::shaders {

/// Interpolates the vertex normals and evaluates the lighting per pixel
/// (Phong, 1975).
inline Vec3 phong(const FragmentInput& input) {
  const Vec3 position = input.get_position();
  const Vec3 normal = input.get_normal();
  return apply_lighting(input,
                        evaluate_blinn_phong(input, position, normal));
}

}  // namespace pixelstep::shaders
