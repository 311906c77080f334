// Shaders that map barycentric coordinates to a color. Each accepts one
// pixel or four SIMD lanes.
#pragma once

#include "raster/triangle.hpp"

namespace pixelstep {

/// Returns a constant color.
struct FlatColorShader {
  Color color;

  template <class Float>
  auto operator()(Triple<Float> barycentrics) const {
    return decltype(to_bits(barycentrics.a))(color);
  }
};

/// Interpolates the three vertex colors.
struct VertexColorShader {
  Triple<Color> colors;

  template <class Float>
  auto operator()(Triple<Float> barycentrics) const {
    const auto interpolate = [&](int channel_index) {
      const auto [a, b, c] =
          colors.map([&](Color color) { return to_float(get_channel(color, channel_index)); });
      return round_to_byte(barycentrics.a * a + barycentrics.b * b + barycentrics.c * c);
    };
    return interpolate(0) | interpolate(1) << 8 | interpolate(2) << 16 | interpolate(3) << 24;
  }
};

}  // namespace pixelstep
