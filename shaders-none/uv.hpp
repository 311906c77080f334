#pragma once

#include "shaders-none/shading_language.hpp"

namespace pixelstep::shaders {

/// Maps the texture coordinates to color: u to red, v to green.
inline Vec3 uv(const FragmentInput& input) {
  const auto [u, v] = input.get_uv();
  // Use the fractional part, as a repeating texture does.
  return {fract(u), fract(v), 0};
}

}  // namespace pixelstep::shaders
