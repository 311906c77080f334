#pragma once

#include "shaders-none/shading_language.hpp"

namespace pixelstep::shaders {

/// Maps distance to gray: white at the nearest point of the mesh, dark
/// at the farthest.
inline Vec3 depth(const FragmentInput& input) {
  const Float gray =
      input.uniforms.distance_to_brightness(input.get_view_distance());
  return {gray, gray, gray};
}

}  // namespace pixelstep::shaders
