// Antialiasing: several samples per pixel for a triangle, and Wu's
// algorithm for a line.
#pragma once

#include "core/image.hpp"
#include "probe/probe.hpp"
#include "raster/triangle_coverage.hpp"
#include "render/sampling_policy.hpp"

namespace pixelstep {

enum class AntialiasingMethod : uint8_t { multisample, supersample };
enum class AverageSpace : uint8_t { srgb, linear };

struct AntialiasingOptions {
  int sample_count = 4;
  bool supersamples = false;
  bool is_linear = false;
};

/// Event: a sample was tested or, if `is_resolved`, the pixel was
/// written.
struct PixelSampled {
  Pixel pixel;
  std::span<const Color> samples;  ///< those tested so far
  SampleMask mask;
  bool is_resolved = false;
};

/// Antialiases `triangle`. `shade` maps a position to a color.
template <class Policy = SamplingPolicy>
void sample_triangle(ImageView image, const TriangleSetup& triangle,
                     AntialiasingOptions options, auto shade,
                     auto&& probe) {
  const auto [count, supersamples, is_linear] = options;
  std::vector<Color> samples;
  for (const Pixel pixel : triangle.bounds.intersect(image.bounds())) {
    samples.clear();
    SampleMask mask = 0;
    // Multisampling shades once per pixel, at its center.
    const Color pixel_color = shade(pixel, FixedPoint2{0, 0});
    for (int i = 0; i < count; ++i) {
      const FixedPoint2 offset = Policy::get_offset(i, count);
      const auto edges = evaluate_sample_edges(triangle, pixel, offset);
      if (!RasterPolicy::is_covered(triangle, edges)) {
        samples.push_back(image[pixel]);
        WATCH(probe, pixel, mask, i, offset, edges);
        if (probe(PixelSampled{pixel, samples, mask})) return;
        continue;
      }
      mask |= 1u << i;
      // Supersampling shades every sample.
      samples.push_back(supersamples ? shade(pixel, offset)
                                     : pixel_color);
      WATCH(probe, pixel, mask, i, offset, edges);
      if (probe(PixelSampled{pixel, samples, mask})) return;
    }
    // The resolve: the pixel is the average of its samples.
    image[pixel] =
        is_linear ? resolve_linear(samples) : Policy::resolve(samples);
    WATCH(probe, pixel, mask);
    if (probe(PixelSampled{pixel, samples, mask, true})) return;
  }
}

/// Event: one of the two pixels of a column of Wu's line was written.
struct CoveragePlotted {
  Pixel pixel;
};

/// Draws a white line one pixel thick (Wu, 1991).
template <class Policy = SamplingPolicy>
void draw_wu_line(ImageView image, Point from, Point to, bool is_linear,
                  auto&& probe) {
  // Reduce every line to a shallow one that runs left to right.
  const bool is_steep =
      std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (is_steep) {
    from = {from.y, from.x};
    to = {to.y, to.x};
  }
  if (from.x > to.x) std::swap(from, to);
  const double slope = (to.y - from.y) / (to.x - from.x);
  for (int x = std::floor(from.x); x < to.x && from.x < to.x; ++x) {
    // The line spans only part of its first and last columns.
    const double width =
        std::min(x + 1.0, to.x) - std::max(1.0 * x, from.x);
    const double y = from.y + slope * (x + 0.5 - from.x);
    // The two pixel centers around y share the line's color.
    const int upper_row = std::floor(y - 0.5);
    for (const int row : {upper_row, upper_row + 1}) {
      const Pixel pixel = is_steep ? Pixel{row, x} : Pixel{x, row};
      if (!image.bounds().contains(pixel)) continue;
      const double coverage = width * Policy::compute_coverage(row, y);
      const uint32_t gray = is_linear ? linear_to_srgb(coverage)
                                      : std::lround(coverage * 255);
      image[pixel] = from_hex(gray * 0x010101);
      WATCH(probe, slope, x, width, y, row, coverage, gray);
      if (probe(CoveragePlotted{pixel})) return;
    }
  }
}

}  // namespace pixelstep
