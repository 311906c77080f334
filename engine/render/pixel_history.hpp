// Pixel history: the primitives tested at a pixel, and the result for each.
#pragma once

#include <string_view>
#include <vector>

#include "raster/triangle.hpp"
#include "render/fixed_function.hpp"

namespace pixelstep {

/// In the order of the tests that a fragment passes.
enum class FragmentResult : uint8_t {
  culled,                 ///< removed by face culling
  outside,                ///< the pixel is inside the bounding box, but no sample is covered
  excluded_by_fill_rule,  ///< the sample is exactly on an edge that the fill rule excludes
  depth_test_failed,      ///< the stored depth was nearer or equal
  discarded,              ///< its alpha is 0, as in the holes of a cutout
  overwritten,            ///< written, then overwritten by later primitives
  blended,                ///< translucent, and part of the final color
  visible,                ///< opaque, and part of the final color
};

/// Returns the public name of `result`, such as "lost-tie" or "behind".
std::string_view get_result_name(FragmentResult result);

/// Returns the result for a pixel that a triangle does not cover. `edges` holds its edge functions.
inline FragmentResult classify_uncovered(Triple<int64_t> edges, int sample_count = 1) {
  return sample_count == 1 && std::min(edges.a, std::min(edges.b, edges.c)) == 0
             ? FragmentResult::excluded_by_fill_rule
             : FragmentResult::outside;
}

/// The result of testing one primitive at one pixel.
struct HistoryEntry {
  uint32_t command = 0;    ///< the index in a command list
  uint32_t primitive = 0;  ///< the index in a mesh; 0 for a 2D shape
  FragmentResult result = FragmentResult::visible;
  SampleMask coverage = 1;
  Color color = black;  ///< the fragment's color, with straight alpha
  float depth = 0;      ///< at the pixel center

  // The members that `PixelHistory` computes.
  SampleMask written_samples = 0;
  SampleMask visible_samples = 0;  ///< written, and not overwritten since
  /// The depth buffer value before this primitive, at its first covered sample.
  float stored_depth = 0;
  // The resolved color of the pixel before and after this primitive.
  Color color_before = black;
  Color color_after = black;
};

/// Replays the depth test, discarding and blending of the fragments at one pixel.
class PixelHistory {
 public:
  using DepthTest = bool (*)(float depth, float stored_depth);

  explicit PixelHistory(Color background = black, int sample_count = 1,
                        float clear_depth = get_clear_depth());

  /// Appends `entry`. If its result is `visible`, it is a fragment, and this computes its actual
  /// result and updates those of earlier entries. `sample_depths` has one element per sample, or
  /// none if the fragment neither tests nor writes depth. If `depth_test` is null, every depth
  /// passes.
  void add(HistoryEntry entry, std::span<const float> sample_depths = {},
           DepthTest depth_test = passes_depth_test<float>);

  const std::vector<HistoryEntry>& get_entries() const { return entries_; }
  std::span<const Color> get_sample_colors() const { return {colors_.data(), sample_count_}; }
  Color get_color() const { return resolve_samples(get_sample_colors()); }

 private:
  void write_fragment(HistoryEntry& entry, std::span<const float> sample_depths);

  size_t sample_count_;
  std::array<Color, max_samples_per_pixel> colors_{};
  std::array<float, max_samples_per_pixel> depths_{};
  std::vector<HistoryEntry> entries_;
  /// No entry before this index has visible samples.
  size_t first_visible_index_ = 0;
};

}  // namespace pixelstep
