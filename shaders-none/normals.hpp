#pragma once

#include "shaders-none/shading_language.hpp"

namespace pixelstep::shaders {

/// Maps the normal's x, y and z from [-1, 1] to RGB in [0, 1].
inline Vec3 normals(const FragmentInput& input) {
  return (input.get_normal() + Vec3{1, 1, 1}) * 0.5f;
}

}  // namespace pixelstep::shaders
