// Measures how well a renderer model reproduces the learner's image of a solid model.
#pragma once

#include "diagnose/diagnosis_result.hpp"
#include "diagnose/shading_model.hpp"

namespace pixelstep {

/// Counts over a sparse grid of samples.
struct MeshScore {
  double covered_count = 0;   ///< samples that either image covers
  double exact_count = 0;     ///< samples whose color is not the predicted one
  double tolerant_count = 0;  ///< those for which no adjacent pixel has that color either
  double coverage_count = 0;  ///< samples that only one image covers
};

/// Counts over all pixels. A pixel mismatches if no prediction within one pixel has its color.
struct MeshVerification {
  std::vector<PixelDiff> pixel_diffs;  ///< `convention` where only a neighbor's prediction matches
  int covered_count = 0;
  int extra_count = 0;
  int missing_count = 0;
  int recolored_count = 0;
  int near_match_count = 0;
  int hole_count = 0;          ///< missing pixels between two drawn pixels
  int on_edge_hole_count = 0;  ///< holes whose sample is exactly on an edge

  int get_mismatch_count() const { return extra_count + missing_count + recolored_count; }
};

class MeshScorer {
 public:
  /// `scene` and `actual`, the output of `fit_image_to_grid`, must outlive the scorer.
  MeshScorer(const SceneDescription& scene, Image& actual);

  /// Finds the background color. It must complete before the other functions are called.
  Task find_background();

  /// With `is_coverage_only`, computes only the `covered_count` and `coverage_count` of `score`.
  Task score(RendererModel renderer, MeshScore& score, bool is_coverage_only = false);
  Task verify(RendererModel renderer, MeshVerification& verification);

  Color get_background() const { return background_; }
  /// Returns the fit of the last call of `score` or `verify`.
  const ShadingModel& get_shading_model() const { return shading_model_; }
  MeshRasterizer& get_rasterizer() { return rasterizer_; }

 private:
  /// Returns the actual color at the position where `renderer` stores `pixel`, or `lost_color`.
  Color read_actual_color(const RendererModel& renderer, Pixel pixel) const;
  bool is_between_drawn_pixels(const RendererModel& renderer, Pixel pixel) const;
  void verify_band(const RendererModel& renderer, SampleGrid band, int first_row, int end_row,
                   std::span<const MeshFragment> fragments, MeshVerification& verification);

  const SceneDescription& scene_;
  ImageView actual_;
  MeshRasterizer rasterizer_;
  ShadingModel shading_model_;
  SampleGrid grid_;
  Color background_ = black;
  std::vector<MeshFragment> fragments_;
  std::optional<std::pair<MeshBehavior, FillBehavior>> fragments_key_;
  std::vector<Color> colors_;
};

}  // namespace pixelstep
