#pragma once

#include "lessons/common/model_selection.hpp"
#include "lessons/model/history_panel.hpp"
#include "lessons/model/keys.hpp"
#include "lessons/model/primitive_inspector.hpp"
#include "lessons/model/render_job.hpp"

namespace pixelstep {

extern const LessonInfo model_info;

class ModelLesson : public Lesson, private Job {
 public:
  // Steps per second when stepping by pixel, by triangle, and by pixel within one triangle.
  static constexpr double pixel_speed = 30000;
  static constexpr double triangle_speed = 1000;
  static constexpr double inspection_speed = 10;

  void set_files(const LoadedFiles& files) override;
  void on_files_opened(const LoadedFiles& opened, ParameterState& state) const override;
  void configure(const ParameterState& state) override;
  Job* get_job() override { return this; }
  void run(ImageView image, StepController& controller) override;

  Explanation explain_initial_state(int step_count) const override;
  std::optional<Explanation> explain_selected_pixel() override;
  ListingName get_entry_function_name() const override;
  std::string_view get_step_unit() const override {
    return is_ready() && !get_inspected_primitive() && is_stepping_by_primitive() ? "triangle"
                                                                                  : "pixel";
  }
  std::vector<std::string_view> get_extra_listings() const override;
  std::optional<std::vector<Explanation>> get_pixel_history(Pixel pixel) override;

  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  void draw_chart(Ui& ui, Rect rect, int step) override;
  double get_secondary_view_fraction() const override {
    return selected_pixel_ || selected_primitive_ ? 0.42 : 0;
  }
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  void draw_custom_controls(WidgetContext& context, Rect& column) override;

  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  bool on_click(Pixel pixel, ParameterState& state) override;
  bool accepts_drag() const override;
  void on_drag(Point from, Point to, bool shift, ParameterState& state) override;
  bool on_zoom(double factor, ParameterState& state) const override;

  bool has_transparent_background() const override { return false; }
  bool has_rulers() const override { return selected_primitive_.has_value(); }
  bool is_y_up() const override { return has_y_up_origin(state_); }

 private:
  /// Pixel counts of the primitive that is being rasterized.
  struct RasterStatistics {
    int64_t visited_count = 0;
    int64_t occluded_count = 0;
    int64_t discarded_count = 0;
    int64_t shaded_count = 0;
    std::optional<SourceLocation> cull_source;
  };

  bool is_ready() const { return !is_stale_ && render_job_.is_done() && !all_stages_job_; }
  const BinnedDraw& get_binned_draw() const { return render_job_.binned_draw(); }
  /// Returns the draw index of the primitive selected for inspection, if the model has it.
  std::optional<uint32_t> get_inspected_primitive() const;
  /// Returns true if one step is one primitive: `unit` is `triangle`, or the pixel step count would
  /// overflow an int.
  bool is_stepping_by_primitive() const;
  int compute_step_count() const;
  DrawCursor get_draw_cursor_after(double steps) const;

  bool is_done() const override { return is_ready(); }
  double get_progress() const override { return render_job_.get_progress(); }
  std::string get_label() const override { return "Drawing"; }
  void advance() override { advance_job_for(8); }
  void advance_job_for(double milliseconds);
  void start_rendering();
  void rasterize_primitives(RenderTarget target, uint32_t end_primitive,
                            StepController& controller);
  void apply_view_mode(RenderTarget target) const;

  Explanation explain_pixel(const PixelHistoryEntry& entry, Pixel pixel) const;
  Explanation explain_primitive(uint32_t draw_index, const RasterStatistics& statistics,
                                int step) const;
  void append_status_text(Explanation& explanation, int step) const;
  void append_warnings(Explanation& explanation) const;

  void inspect_primitive(const PixelHistoryEntry& entry, WidgetContext& context) const;

  void draw_current_primitive(const OverlayContext& overlay) const;

  ParameterState state_;
  std::optional<Pixel> selected_pixel_;
  std::optional<uint32_t> selected_primitive_;

  ModelSelection model_;
  const Model* last_model_file_ = nullptr;  ///< used only to detect a change of file
  RenderJob render_job_;
  /// While a stage is disabled: renders with all stages, to count the pixels that differ.
  std::optional<RenderJob> all_stages_job_;
  int64_t changed_pixel_count_ = 0;
  std::string render_key_;  ///< the parameter values that determine the frame
  bool is_stale_ = true;    ///< `render_job_` was started with outdated parameters
  Image preview_;           ///< the last complete image, displayed while the next is rendered
  int last_step_count_ = 0;

  // Results of the last `run`.
  DrawCursor draw_cursor_;
  DepthBuffer depth_buffer_;
  SampleBuffer sample_buffer_;
  Framebuffer replay_framebuffer_;  ///< the render target of `replay_fragment`
  std::vector<int32_t> overdraw_counts_;
  std::optional<uint32_t> current_primitive_;  ///< the draw index of the current step
  PrimitiveInspector inspector_;
  HistoryPanel history_panel_;
  mutable Rect viewport_rect_;  ///< as of the last overlay draw
};

}  // namespace pixelstep
