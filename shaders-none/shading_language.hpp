// The types of a shader. Each shader is a function, in the header of the same name in this
// directory, that maps a surface point to RGB in [0, 1]. It is written for one pixel, and as on a
// GPU it runs on several at once: every value below holds four pixels in SIMD lanes.
#pragma once

#include "render/fragment_input.hpp"

namespace pixelstep::shaders {

using Float = Float4;
using Vec2 = Vec2x4;
using Vec3 = Vec3x4;

inline Float abs(Float value) { return max(value, -value); }
inline Float fract(Float value) { return value - round_down(value); }

}  // namespace pixelstep::shaders
