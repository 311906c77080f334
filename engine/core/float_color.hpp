#pragma once

#include "core/color.hpp"
#include "core/vector.hpp"

namespace pixelstep {

/// Converts RGB components in [0, 1] to an opaque color. Components outside that range are clamped.
inline Color to_color(Vec3 color) {
  return round_to_byte(color.x * 255) | round_to_byte(color.y * 255) << 8 |
         round_to_byte(color.z * 255) << 16 | opaque_alpha;
}

}  // namespace pixelstep
