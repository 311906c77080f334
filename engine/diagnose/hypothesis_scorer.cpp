// Coverage scoring. Color scoring is in hypothesis_scorer_colors.cpp.
#include "diagnose/hypothesis_scorer.hpp"

namespace pixelstep {

HypothesisScorer::HypothesisScorer(const SceneDescription& scene, Image actual)
    : scene_(scene), coverage_cache_(scene), input_(scene, std::move(actual)) {
  build_coverage_masks(make_reference_model(scene));
  input_.expected_coverage = certain_;
}

HypothesisScorer::MappedSpan HypothesisScorer::map_span(const CoverageSpan& span) const {
  const auto [dx, dy] = renderer_.offset;
  const Rect2i grid = scene_.grid;
  return visit_layout(renderer_.layout, grid, [&](auto layout) -> MappedSpan {
    const int y = span.y + dy;
    if (!layout.is_in_bounds(0, y)) return {};
    const int left =
        layout.is_in_bounds(span.left + dx, y) ? span.left + dx : std::max(span.left + dx, 0);
    const int right = layout.is_in_bounds(span.right + dx, y)
                          ? span.right + dx
                          : std::min(span.right + dx, grid.right);
    const int row_start = static_cast<int>(layout.compute_index(0, y));
    const int first = std::max(row_start + left, 0);
    return {first,
            std::min(row_start + right, grid.right * grid.bottom),
            {first - row_start - dx, span.y}};
  });
}

void HypothesisScorer::build_coverage_masks(const RendererModel& renderer) {
  renderer_ = renderer;
  coverages_ = coverage_cache_.get_coverages(renderer);
  for (BitMask* mask : {&certain_, &ambiguous_, &invisible_}) mask->reset(scene_.grid.area());
  for_each_mapped_span([&](const CoverageSpan& span, const MappedSpan& mapped) {
    BitMask& mask = span.certainty == Certainty::certain     ? certain_
                    : span.certainty == Certainty::ambiguous ? ambiguous_
                                                             : invisible_;
    mask.set(mapped.first, mapped.end);
    ++work_units_;
  });
  if (renderer.offset != Pixel{}) mask_border();
}

/// Pixels that the offset shifts in from outside the grid may have been clipped before the shift.
void HypothesisScorer::mask_border() {
  const auto mask_span = [&](int y, int left, int right) {
    const MappedSpan mapped = map_span({y, left, right});
    for (BitMask* mask : {&ambiguous_, &invisible_}) {
      if (mapped.first < mapped.end) mask->set(mapped.first, mapped.end);
    }
  };
  const auto [left, top, right, bottom] = scene_.grid;
  const auto [dx, dy] = renderer_.offset;
  if (dy != 0) mask_span(dy > 0 ? -1 : bottom, -1, right + 1);
  for (int y = 0; dx != 0 && y < bottom; ++y)
    mask_span(y, dx > 0 ? -1 : right, dx > 0 ? 0 : right + 1);
}

uint64_t HypothesisScorer::compute_mismatch_word(const Segmentation& segmentation,
                                                 size_t word_index) const {
  const uint64_t missing = certain_.words[word_index] & ~segmentation.covered.words[word_index];
  const uint64_t extra = segmentation.covered.words[word_index] &
                         ~(certain_.words[word_index] | ambiguous_.words[word_index]);
  return (missing | extra) & ~(invisible_.words[word_index] | normalized_->lost.words[word_index]);
}

int HypothesisScorer::count_gaps() {
  const auto is_empty = [&](Rect2i region) {
    for (const auto [x, y] : region) {
      const MappedSpan mapped = map_span({y, x, x + 1});
      if (mapped.first >= mapped.end || segmentation_->covered[mapped.first] ||
          invisible_[mapped.first])
        return false;
    }
    return true;
  };
  int gap_count = 0;
  for (const CoverageSpans* coverage : coverages_) {
    gap_count += std::ranges::count_if(coverage->required_regions, is_empty);
    work_units_ += std::ssize(coverage->required_regions);
  }
  return gap_count;
}

int HypothesisScorer::count_mismatches(const RendererModel& renderer,
                                       std::optional<Color> background) {
  build_coverage_masks(renderer);
  normalized_ = &input_.get_normalized(renderer.output_transform);
  const size_t word_count = certain_.words.size();
  int min_count = INT32_MAX;
  const bool is_candidate =
      std::ranges::contains(normalized_->segmentations, background, &Segmentation::background);
  for (const Segmentation& segmentation : normalized_->segmentations) {
    if (is_candidate && segmentation.background != background) continue;
    int count = 0;
    size_t word_index = 0;
    for (; word_index < word_count && count < min_count; ++word_index)
      count += std::popcount(compute_mismatch_word(segmentation, word_index));
    work_units_ += word_index / 4;
    if (count >= min_count) continue;
    min_count = count;
    segmentation_ = &segmentation;
  }
  mismatch_mask_.words.resize(word_count);
  for (size_t word_index = 0; word_index < word_count; ++word_index)
    mismatch_mask_.words[word_index] = compute_mismatch_word(*segmentation_, word_index);
  work_units_ += 200 + word_count / 3;
  return min_count + count_gaps();
}

}  // namespace pixelstep
