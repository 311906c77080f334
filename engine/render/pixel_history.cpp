#include "render/pixel_history.hpp"

namespace pixelstep {

std::string_view get_result_name(FragmentResult result) {
  constexpr std::array names = {"culled",    "outside",     "lost-tie", "behind",
                                "discarded", "overwritten", "blended",  "visible"};
  return names[static_cast<size_t>(result)];
}

PixelHistory::PixelHistory(Color background, int sample_count, float clear_depth)
    : sample_count_(sample_count) {
  PIXELSTEP_ASSERT(is_valid_sample_count(sample_count));
  colors_.fill(background);
  depths_.fill(clear_depth);
}

void PixelHistory::write_fragment(HistoryEntry& entry, std::span<const float> sample_depths) {
  const bool is_opaque_fragment = is_opaque(entry.color);
  entry.result = is_opaque_fragment ? FragmentResult::visible : FragmentResult::blended;
  entry.written_samples = entry.visible_samples;
  for (SampleMask samples = entry.written_samples; samples != 0; samples &= samples - 1) {
    const int i = std::countr_zero(samples);
    colors_[i] = blend_over(colors_[i], entry.color);
    if (is_opaque_fragment && !sample_depths.empty()) depths_[i] = sample_depths[i];
  }
  if (!is_opaque_fragment) return;
  for (size_t i = first_visible_index_; i < entries_.size(); ++i) {
    HistoryEntry& earlier = entries_[i];
    earlier.visible_samples &= ~entry.written_samples;
    if (earlier.visible_samples != 0) continue;
    if (earlier.written_samples != 0) earlier.result = FragmentResult::overwritten;
    if (i == first_visible_index_) ++first_visible_index_;
  }
}

void PixelHistory::add(HistoryEntry entry, std::span<const float> sample_depths,
                       DepthTest depth_test) {
  PIXELSTEP_ASSERT(sample_depths.empty() || sample_depths.size() == sample_count_);
  PIXELSTEP_ASSERT(entry.coverage >> sample_count_ == 0);
  entry.stored_depth = depths_[entry.coverage != 0 ? std::countr_zero(entry.coverage) : 0];
  entry.color_before = get_color();
  if (entry.result == FragmentResult::visible) {
    SampleMask passed = entry.coverage;
    for (size_t i = 0; depth_test && i < sample_depths.size(); ++i) {
      if (!depth_test(sample_depths[i], depths_[i])) passed &= ~(1u << i);
    }
    if (passed == 0) {
      entry.result = FragmentResult::depth_test_failed;
    } else if (is_transparent(entry.color)) {
      entry.result = FragmentResult::discarded;
    } else {
      entry.visible_samples = passed;
      write_fragment(entry, sample_depths);
    }
  }
  entry.color_after = get_color();
  entries_.push_back(entry);
}

}  // namespace pixelstep
