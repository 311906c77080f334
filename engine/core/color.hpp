#pragma once

#include <cstdint>

#include "core/simd.hpp"

namespace pixelstep {

/// An RGBA8 color with byte order R, G, B, A. As a little-endian 32-bit word it is 0xAABBGGRR.
using Color = uint32_t;
using Color4 = Lanes<Color>;

inline constexpr Color opaque_alpha = 0xFF000000;
inline constexpr Color black = opaque_alpha;
inline constexpr Color white = 0xFFFFFFFF;

/// Converts `hex`, in 0xRRGGBB notation, to an opaque color.
constexpr Color from_hex(uint32_t hex) {
  return opaque_alpha | (hex >> 16 & 0xFF) | (hex & 0xFF00) | (hex & 0xFF) << 16;
}

/// Converts `color` to 0xRRGGBB notation, discarding alpha.
constexpr uint32_t to_hex(Color color) { return from_hex(color) & ~opaque_alpha; }

/// Returns channel `index` of `color`: 0 is red, 1 green, 2 blue, 3 alpha.
constexpr int get_channel(Color color, int index) {
  return static_cast<int>(color >> 8 * index & 255);
}

constexpr Color replace_alpha(Color color, uint32_t alpha) {
  return (color & ~opaque_alpha) | alpha << 24;
}

/// Clamps `value` to [0, 255] and rounds it to the nearest integer. NaN maps to 0.
template <class Float>
auto round_to_byte(Float value) {
  // Floats in [2^23, 2^24) have a spacing of 1, so the low mantissa bits of the sum hold the
  // rounded value.
  return to_bits(min(max(Float(0), value), Float(255)) + 0x1p23f) & 255u;
}

/// Alpha-blends `source` over `destination` with an opacity of `alpha` / 255. The result is opaque.
template <class Uint>
Uint blend(Uint destination, Uint source, Uint alpha) {
  // Processes two channels per word, each in a 16-bit field that holds the product.
  const auto blend_channel_pair = [&](Uint destination_pair, Uint source_pair) {
    const Uint sum = multiply_u16_pairs(source_pair, alpha) + 0x00800080u +
                     multiply_u16_pairs(destination_pair, 255u - alpha);
    return extract_high_bytes(sum +
                              extract_high_bytes(sum));  // exact division by 255 with rounding
  };
  return blend_channel_pair(extract_low_bytes(destination), extract_low_bytes(source)) |
         blend_channel_pair(extract_high_bytes(destination), extract_high_bytes(source)) << 8 |
         opaque_alpha;
}

/// Source-over blending: mixes `source` into `destination` by the alpha of `source`.
template <class Uint>
Uint blend_over(Uint destination, Uint source) {
  return blend<Uint>(destination, source, source >> 24);
}

/// An opaque color has alpha 255, and a transparent one alpha 0.
constexpr auto is_opaque(auto color) { return color >= opaque_alpha; }
constexpr auto is_transparent(auto color) { return (color & opaque_alpha) == 0; }

}  // namespace pixelstep
