// The replaceable parts of antialiasing.
#pragma once

#include <cmath>

#include "raster/sample_pattern.hpp"

namespace pixelstep {

/// Decodes an sRGB byte to linear light, in [0, 1].
inline double srgb_to_linear(int byte) {
  const double value = byte / 255.0;
  return value <= 0.04045 ? value / 12.92
                          : std::pow((value + 0.055) / 1.055, 2.4);
}

/// Encodes linear light, in [0, 1], as an sRGB byte.
inline uint32_t linear_to_srgb(double light) {
  const double value = light <= 0.0031308
                           ? light * 12.92
                           : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
  return round_to_byte(static_cast<float>(value * 255));
}

/// Averages the light that `samples` emit, instead of their sRGB bytes.
inline Color resolve_linear(std::span<const Color> samples) {
  Color color = black;
  for (int channel = 0; channel < 3; ++channel) {
    double sum = 0;
    for (const Color sample : samples)
      sum += srgb_to_linear(get_channel(sample, channel));
    color |= linear_to_srgb(sum / samples.size()) << 8 * channel;
  }
  return color;
}

struct SamplingPolicy {
  /// Returns the offset of sample `i` from the pixel center, in 1/16
  /// pixel.
  static FixedPoint2 get_offset(int i, int sample_count) {
    return get_sample_pattern(sample_count)[i];
  }

  /// Averages the bytes of `samples`, channel by channel.
  static Color resolve(std::span<const Color> samples) {
    return resolve_samples(samples);
  }

  /// Returns the coverage of the pixel in `row`, for a line that
  /// crosses its column at `y`.
  static double compute_coverage(int row, double y) {
    const double distance = std::abs(row + 0.5 - y);
    return 1 - distance;
  }
};

}  // namespace pixelstep
