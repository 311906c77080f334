// Multisampling: the positions of a pixel's samples, and the resolve that averages them.
#pragma once

#include <array>
#include <span>

#include "core/assert.hpp"
#include "core/color.hpp"
#include "core/vector.hpp"

namespace pixelstep {

inline constexpr int subpixel_bits = 4;
inline constexpr int subpixel_scale = 1 << subpixel_bits;

/// A position in 28.4 fixed point (units of 1/16 pixel).
using FixedPoint2 = Vector2<int32_t>;

inline constexpr int max_samples_per_pixel = 16;

/// A set of one pixel's samples: bit i stands for sample i.
using SampleMask = uint32_t;

constexpr bool is_valid_sample_count(int sample_count) {
  return sample_count > 0 && sample_count <= max_samples_per_pixel &&
         std::has_single_bit(static_cast<unsigned>(sample_count));
}

constexpr SampleMask get_full_sample_mask(int sample_count) { return (1u << sample_count) - 1; }

/// Returns the offsets of the samples from the pixel center, with y down: the standard patterns of
/// Direct3D and Vulkan. No two samples of a pattern share a row or a column.
inline std::span<const FixedPoint2> get_sample_pattern(int sample_count) {
  PIXELSTEP_ASSERT(is_valid_sample_count(sample_count));
  // clang-format off
  static constexpr std::array<FixedPoint2, 2 * max_samples_per_pixel - 1> offsets = {{
      {0, 0},
      {4, 4}, {-4, -4},
      {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
      {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
      {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
      {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
  }};
  // clang-format on
  return std::span(offsets).subspan(sample_count - 1, sample_count);
}

/// Returns the largest absolute coordinate in `get_sample_pattern(sample_count)`.
constexpr int get_sample_radius(int sample_count) {
  constexpr int half_pixel = subpixel_scale / 2;
  return half_pixel - (half_pixel >> std::countr_zero(static_cast<unsigned>(sample_count)));
}

/// Averages a power-of-two count of colors, channel by channel. `Uint` holds one pixel or four.
template <class Uint>
struct ColorSum {
  // Two channels per word, each in a 16-bit field.
  Uint red_and_blue = 0;
  Uint green_and_alpha = 0;

  void add(Uint color) {
    red_and_blue += extract_low_bytes(color);
    green_and_alpha += extract_high_bytes(color);
  }

  /// Returns the sum divided by `count`, rounded to nearest.
  Uint compute_average(int count) const {
    const auto divide = [&](Uint sums) {
      const auto divisor = static_cast<uint32_t>(count);
      return extract_low_bytes((sums + divisor / 2 * 0x00010001u) >> std::countr_zero(divisor));
    };
    return divide(red_and_blue) | divide(green_and_alpha) << 8;
  }
};

/// Returns the color of a pixel: the average of its `samples`.
inline Color resolve_samples(std::span<const Color> samples) {
  ColorSum<Color> sum;
  for (const Color sample : samples) sum.add(sample);
  return sum.compute_average(static_cast<int>(samples.size()));
}

}  // namespace pixelstep
