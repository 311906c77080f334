#pragma once

#include "shaders-none/shading_language.hpp"

namespace pixelstep::shaders {

/// Returns the albedo, without lighting.
inline Vec3 unlit(const FragmentInput& input) {
  return input.get_albedo();
}

}  // namespace pixelstep::shaders
