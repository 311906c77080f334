#pragma once

#include "shaders-none/shading_language.hpp"

namespace pixelstep::shaders {

/// Returns a pseudorandom color for `index`. A multiply-xorshift hash
/// decorrelates consecutive indices.
inline Vec3 hash_to_color(Int4 index) {
  Uint4 hash = std::bit_cast<Uint4>(index + 1) * 0x9E3779B1u;
  hash = (hash ^ hash >> 15) * 0x85EBCA6Bu;
  return FragmentInput::unpack_color(hash >> 8);
}

/// Colors each triangle with a hash of its index.
inline Vec3 faces(const FragmentInput& input) {
  const Vec3 color = hash_to_color(input.points.primitive);
  // Remap to [0.2, 0.95], visible on both black and white.
  return color * 0.75f + Vec3{0.2f, 0.2f, 0.2f};
}

}  // namespace pixelstep::shaders
