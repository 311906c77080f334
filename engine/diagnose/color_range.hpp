#pragma once

#include <bit>

#include "core/color.hpp"
#include "core/vector.hpp"

namespace pixelstep {

/// An inclusive range for each of R, G and B. The default is empty.
struct ColorRange {
  Color low = white;
  Color high = black;

  void include(ColorRange other) {
    low = std::bit_cast<Color>(__builtin_elementwise_min(to_bytes(low), to_bytes(other.low)));
    high = std::bit_cast<Color>(__builtin_elementwise_max(to_bytes(high), to_bytes(other.high)));
  }
  bool overlaps(ColorRange other) const {
    for (int i = 0; i < 3; ++i) {
      if (get_channel(low, i) > get_channel(other.high, i) ||
          get_channel(high, i) < get_channel(other.low, i) ||
          get_channel(low, i) > get_channel(high, i))
        return false;
    }
    return true;
  }
  bool contains(Color color) const { return overlaps({color, color}); }

 private:
  using Bytes = uint8_t __attribute__((vector_size(4)));
  static Bytes to_bytes(Color color) { return std::bit_cast<Bytes>(color); }
};

inline Vec3 to_rgb(Color color) {
  return {to_float(get_channel(color, 0)), to_float(get_channel(color, 1)),
          to_float(get_channel(color, 2))};
}

inline Color pack_rgb(Vec3 rgb) {
  return round_to_byte(rgb.x) | round_to_byte(rgb.y) << 8 | round_to_byte(rgb.z) << 16 |
         opaque_alpha;
}

inline ColorRange make_color_range(Vec3 center, float tolerance) {
  const Vec3 margin = {tolerance, tolerance, tolerance};
  return {pack_rgb(center - margin), pack_rgb(center + margin)};
}

}  // namespace pixelstep
