#pragma once

#include "lessons/common/charts.hpp"
#include "lessons/framework/lesson.hpp"
#include "lessons/line/keys.hpp"
#include "lessons/line/line_benchmark.hpp"
#include "lessons/line/line_trace.hpp"

namespace pixelstep {

extern const LessonInfo line_info;

/// The description of a line rasterization method.
struct MethodInfo {
  ListingName function_name;
  std::string_view summary;
  std::string_view limitation;  ///< and how the next method fixes it
};

const MethodInfo& get_method_info(LineMethod method);

class LineLesson : public Lesson {
 public:
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  ListingName get_entry_function_name() const override;
  std::vector<std::string_view> get_extra_listings() const override;
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  void draw_chart(Ui& ui, Rect rect, int step) override;
  double get_secondary_view_fraction() const override { return benchmark_ ? 0.45 : 0; }
  void draw_secondary_view(WidgetContext& context, Rect rect) override {
    benchmark_->draw(context.ui, rect, config_.method);
  }
  void draw_custom_controls(WidgetContext& context, Rect& column) override;
  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  std::string explain_unvisited_pixel(Pixel pixel) const override;
  Job* get_job() override { return benchmark_ ? &*benchmark_ : nullptr; }
  std::optional<std::vector<Explanation>> get_pixel_history(Pixel pixel) override;
  bool is_y_up() const override { return y_up_; }

 private:
  bool has_mistake() const { return config_.mistake != LineMistake::none; }
  /// Returns whether the mistake advances x at every step.
  bool ignores_slope() const { return has_mistake() && config_.mistake <= LineMistake::x_always; }
  bool is_bresenham() const { return config_.method == LineMethod::bresenham; }
  bool uses_rounding() const { return config_.method <= LineMethod::slope; }
  bool is_steep() const { return line_.compute_deltas().dy > line_.compute_deltas().dx; }
  /// Returns the deltas and step signs that the loop uses.
  LineDeltas get_deltas() const;
  /// Returns the error above which methods 6 to 8 step along the minor axis.
  double get_error_threshold() const;
  bool is_tie(const LineStep& step) const;
  /// Returns the grid position of `step` before rounding.
  Point get_exact_position(const LineStep& step) const;
  /// Counts the steps up to and including `index` that write the same pixel.
  int count_writes_through(int index) const;

  /// Returns the two candidates for the pixel after `pixel`: along the major axis, and diagonal.
  std::array<Pixel, 2> get_next_candidates(Pixel pixel) const;
  void record_all_steps(ImageView scratch_image);

  // These explain the step that `controller` is reporting, from its watched variables.
  Explanation explain_step(const StepController& controller) const;
  void explain_bresenham(Explanation& explanation, const StepController& controller) const;
  void explain_rounding(Explanation& explanation, const StepController& controller) const;
  void explain_error(Explanation& explanation, const StepController& controller) const;
  /// Adds the step's question to `explanation`, and hides the choice of the next pixel.
  /// `previous_narration` carries that choice from one step to the next.
  void convert_to_quiz(Explanation& explanation, const StepController& controller,
                       std::string& previous_narration) const;
  std::string describe_empty_result() const;
  std::string format_summary() const;
  void draw_candidates(const OverlayContext& overlay) const;
  void draw_exact_positions(const OverlayContext& overlay) const;

  Line line_;  ///< after any endpoint swap
  LineConfig config_;
  Rect2i grid_;
  std::array<std::string, 2> labels_;  ///< of `from` and `to`
  bool is_quiz_ = false;
  bool swapped_ = false;
  bool y_up_ = false;
  bool show_differences_ = true;
  std::optional<LineBenchmark> benchmark_;

  // All steps of the line, for the plot and the overlay.
  std::vector<LineStep> steps_;
  std::vector<PlotPoint> plot_points_;
  // Differences from Bresenham's line or, if that is the method, from the line with unswapped
  // endpoints.
  std::vector<Pixel> extra_pixels_;
  std::vector<Pixel> missing_pixels_;
};

}  // namespace pixelstep
