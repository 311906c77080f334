#pragma once

#include "diagnose/diagnosis.hpp"
#include "diagnose/difference.hpp"
#include "lessons/common/model_selection.hpp"
#include "lessons/compare/keys.hpp"
#include "lessons/framework/lesson.hpp"

namespace pixelstep {

extern const LessonInfo compare_info;

/// A shape whose bounds, expanded by one pixel, contain a given pixel.
struct NearbyShape {
  int shape_index;
  bool covers_pixel;
  std::string
      link;  ///< to the step of the shape's lesson that visits the pixel, or the nearest step
};

/// Has one step per differing pixel, in row-major order, and a final step for the result.
class CompareLesson : public Lesson, private Job {
 public:
  void set_files(const LoadedFiles& files) override;
  void on_files_opened(const LoadedFiles& opened_files, ParameterState& state) const override;
  void update_state(ParameterState& state) override;
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  ListingName get_entry_function_name() const override { return listing("draw_differences"); }
  std::vector<std::string_view> get_extra_listings() const override;
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  double get_secondary_view_fraction() const override { return 0.44; }
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  bool on_click(Pixel pixel, ParameterState& state) override;
  Job* get_job() override { return diagnosis_ ? static_cast<Job*>(this) : nullptr; }
  std::optional<std::vector<Explanation>> get_pixel_history(Pixel pixel) override;
  bool has_transparent_background() const override {
    return display_mode_ == DisplayMode::difference;
  }
  bool is_y_up() const override { return scene_.conventions.y_up; }

 private:
  bool is_done() const override { return diagnosis_->is_done(); }
  double get_progress() const override { return diagnosis_->get_progress(); }
  std::string get_label() const override { return diagnosis_->get_label(); }
  void advance() override;

  /// Returns null if no image is open or the search is still running.
  const DiagnosisResult* get_result() const;
  bool has_result() const { return get_result() && scene_.get_shape_count() > 0; }
  bool is_sample() const { return !sample_mistake_.empty(); }
  /// Returns whether the actual image has the grid's size, or is an integer upscale of it.
  bool matches_grid_size() const;
  Pixel index_to_pixel(int index) const {
    return {index % scene_.grid.width(), index / scene_.grid.width()};
  }

  Verdict get_verdict() const {
    return matches_grid_size() ? get_result()->verdict : Verdict::different;
  }
  void render_reference();
  void draw_difference_blocks(const OverlayContext& overlay) const;

  // narration.cpp
  Explanation explain_difference(const PixelDiffered& event) const;
  Explanation explain_result() const;
  std::string format_result() const;
  std::string format_size_mismatch() const;
  std::string format_fitted_shape() const;
  std::string format_shape_name(int shape_index) const;

  // links.cpp. A link is a query string.
  std::vector<NearbyShape> find_nearby_shapes(Pixel pixel) const;
  NearbyShape make_nearby_shape(int shape_index, Pixel pixel) const;
  std::string make_shape_link(int shape_index) const;
  std::string make_mistake_link(const CandidateCause& cause) const;
  std::string make_fitted_shape_link(const FittedShape& fitted_shape) const;
  std::string make_model_link() const;

  // diagnosis_panel.cpp
  void draw_thumbnails(WidgetContext& context, Rect& column, double height);
  void draw_open_file_prompt(WidgetContext& context, Rect& column) const;
  void draw_causes(WidgetContext& context, Rect& column) const;
  void draw_nearby_shapes(WidgetContext& context, Rect& column, Pixel pixel) const;

  LoadedFiles files_;
  ModelSelection model_;
  ParameterState scene_state_;  ///< the parameters, including any sample scene
  std::string diagnosis_key_;   ///< the parameter values that `diagnosis_` was created for
  std::string sample_mistake_;  ///< the mistake that generates `actual_`; empty for a file
  std::string warning_text_;
  std::string error_text_;  ///< why the parameters describe no scene
  SceneDescription scene_;
  DisplayMode display_mode_ = DisplayMode::difference;

  // Both images use the scene's row order.
  Image actual_;
  Image reference_;
  std::optional<Diagnosis> diagnosis_;
  std::vector<int> differing_indices_;
  /// Level n has the most severe `PixelDiff` of each block of 2^(n+1) × 2^(n+1) pixels.
  std::vector<std::vector<PixelDiff>> diff_pyramid_;
  std::array<int, DiffColors().size()> diff_counts_{};
  int upscale_factor_ = 1;

  std::array<Image, 2> thumbnails_;
  int thumbnail_factor_ = 0;
  uint64_t thumbnail_version_ = 0;
};

/// The color of each `PixelDiff`. Those for missing, extra and recolored match the hues of the
/// color roles c, a and b.
inline constexpr DiffColors diff_colors = {black,
                                           from_hex(0xB4BAC1),
                                           from_hex(0x4C7DF0),
                                           from_hex(0xF0428C),
                                           from_hex(0xF0B020),
                                           from_hex(0x2BC4B2)};

/// Joins the titles of the mistakes in `hypothesis`.
std::string format_hypothesis_title(const Hypothesis& hypothesis);

}  // namespace pixelstep
