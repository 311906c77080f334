#pragma once

#include "shaders-none/lighting.hpp"

namespace pixelstep::shaders {

/// Flat shading: lights each triangle with its face normal.
inline Vec3 flat(const FragmentInput& input) {
  const Vec3 normal = input.get_face_normal();
  const Vec3 to_light = input.get_light_direction();
  return input.get_albedo() * compute_diffuse(normal, to_light);
}

}  // namespace pixelstep::shaders
