// Measures how well a renderer model reproduces the learner's image of shapes or of a wireframe.
#pragma once

#include "diagnose/coverage.hpp"
#include "diagnose/input_image.hpp"

namespace pixelstep {

/// `count` of `total` compared pixels mismatch.
struct MismatchCount {
  int count = 0;
  int total = 0;
  BitMask mask;  ///< the mismatching pixels
};

class HypothesisScorer {
 public:
  /// `scene` must outlive the scorer. `actual` must be the output of `fit_image_to_grid`.
  HypothesisScorer(const SceneDescription& scene, Image actual);

  /// Counts the pixels that only one of the two images covers, plus the gaps in the actual image's
  /// lines. The member functions below use the state of the last call. Uses `background` if it is a
  /// candidate background color, and otherwise the best-matching candidate.
  int count_mismatches(const RendererModel& renderer, std::optional<Color> background = {});

  /// Counts the additional pixels that violate the invariant that pixels covered by the same set of
  /// shapes have the same color. It holds for any palette and draw order, and detects an incorrect
  /// line inside a rectangle.
  int count_region_mismatches();

  /// Counts the pixels that both images cover and whose color matches no shape there. `renderer`
  /// may differ from the last scored model only in fields that affect color. `subsample` allows
  /// skipping rows.
  MismatchCount count_color_mismatches(const RendererModel& renderer, bool subsample);
  bool matches_background(const RendererModel& renderer) const;

  /// Returns whether shared edges have a distinct color, as when two translucent triangles both
  /// draw them.
  bool has_visible_seams();

  /// Returns the mismatching pixels that the functions above found.
  const BitMask& get_mismatch_mask() const { return mismatch_mask_; }
  const BitMask& get_reference_coverage() const { return certain_; }
  const Segmentation& get_segmentation() const { return *segmentation_; }
  std::span<const Color> get_actual_pixels() {
    return input_.get_pixels(renderer_.output_transform);
  }

  /// Returns the cumulative work, in units of roughly 10 ns.
  int64_t get_work_units() const {
    return work_units_ + coverage_cache_.work_units + input_.work_units;
  }

 private:
  /// A span mapped to the image indices [first, end). `source_pixel` maps to `first`.
  struct MappedSpan {
    int first;
    int end;
    Pixel source_pixel;
  };

  MappedSpan map_span(const CoverageSpan& span) const;
  void for_each_mapped_span(auto visit) const {
    for (const CoverageSpans* coverage : coverages_) {
      for (const CoverageSpan& span : coverage->spans) {
        if (const MappedSpan mapped = map_span(span); mapped.first < mapped.end)
          visit(span, mapped);
      }
    }
  }
  void build_coverage_masks(const RendererModel& renderer);
  void mask_border();
  uint64_t compute_mismatch_word(const Segmentation& segmentation, size_t word_index) const;
  int count_gaps();
  int count_dark_seam_pixels();
  /// Sets the pixels that it compares in `compared`, and those that match in `matching`.
  void compare_shape_colors(const RendererModel& renderer, int row_step, BitMask& compared,
                            BitMask& matching);

  const SceneDescription& scene_;
  CoverageCache coverage_cache_;
  InputImage input_;

  int64_t work_units_ = 0;

  RendererModel renderer_;
  std::vector<const CoverageSpans*> coverages_;
  const NormalizedImage* normalized_ = nullptr;
  const Segmentation* segmentation_ = nullptr;
  BitMask certain_;
  BitMask ambiguous_;
  BitMask invisible_;
  BitMask mismatch_mask_;
  std::vector<uint64_t> shape_masks_;
};

}  // namespace pixelstep
