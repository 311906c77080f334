// Mistakes in antialiasing.
#pragma once

#include "mistakes/mistake.hpp"
#include "render/sampling_policy.hpp"

namespace pixelstep {

struct TruncatedOffsets : SamplingPolicy {
  static constexpr Mistake mistake = {
      .name = "same-sample",
      .title = "Every sample at the pixel center",
      .symptoms = "jagged edges",
      .cause =
          "The offset is converted to whole pixels by integer "
          "division, which gives 0. All samples coincide, and edges "
          "stay jagged. Keep the fraction.",
      .faulty_listing = listing("TruncatedOffsets::get_offset"),
      .correct_listing = listing("SamplingPolicy::get_offset"),
      .example_query = "shape=triangle&samples=16"};

  /// Returns the offset of sample `i` from the pixel center, in 1/16
  /// pixel.
  static FixedPoint2 get_offset(int i, int sample_count) {
    return get_sample_pattern(sample_count)[i] / subpixel_scale;
  }
};

struct ByteSum : SamplingPolicy {
  static constexpr Mistake mistake = {
      .name = "byte-sum",
      .title = "Samples summed in a byte",
      .symptoms = "wrong colors",
      .cause =
          "The sum of the samples wraps at 256 before it is divided, "
          "so covered pixels turn dark. Sum in a wider type.",
      .faulty_listing = listing("ByteSum::resolve"),
      .correct_listing = listing("SamplingPolicy::resolve"),
      .example_query = "shape=triangle&samples=4&average=srgb"};

  /// Averages the bytes of `samples`, channel by channel.
  static Color resolve(std::span<const Color> samples) {
    Color color = black;
    for (int channel = 0; channel < 3; ++channel) {
      uint8_t sum = 0;
      for (const Color sample : samples)
        sum += get_channel(sample, channel);
      color |= sum / samples.size() << 8 * channel;
    }
    return color;
  }
};

struct SwappedCoverage : SamplingPolicy {
  static constexpr Mistake mistake = {
      .name = "swapped-coverage",
      .title = "The two coverages of Wu's line swapped",
      .symptoms = "jagged edges|wrong colors",
      .cause =
          "The farther pixel gets the larger coverage, so the line "
          "looks twisted like a rope. Coverage is 1 minus the "
          "distance.",
      .faulty_listing = listing("SwappedCoverage::compute_coverage"),
      .correct_listing = listing("SamplingPolicy::compute_coverage"),
      .example_query = "shape=line"};

  /// Returns the coverage of the pixel in `row`, for a line that
  /// crosses its column at `y`.
  static double compute_coverage(int row, double y) {
    const double distance = std::abs(row + 0.5 - y);
    return distance;
  }
};

using SamplingMistakes = MistakeList<SamplingPolicy, TruncatedOffsets,
                                     ByteSum, SwappedCoverage>;

}  // namespace pixelstep
