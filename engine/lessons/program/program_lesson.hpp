#pragma once

#include "lessons/framework/custom_panels.hpp"
#include "lessons/framework/lesson.hpp"
#include "lessons/program/image_composer.hpp"
#include "lessons/program/source_panel.hpp"
#include "lessons/program/variables_panel.hpp"

namespace pixelstep {

extern const LessonInfo program_info;

namespace program {

/// Steps a user's C or C++ program, which runs in a worker. A step is one pixel write.
class ProgramLesson final : public Lesson, public CustomPanels {
 public:
  void update_state(ParameterState& state) override;
  void on_seek(ParameterState& state) override;
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  Job* get_job() override { return &program_; }

  ListingName get_entry_function_name() const override;
  CustomPanels* get_custom_panels() override { return this; }
  void draw_code_panel(WidgetContext& context, Rect rect) override;
  void draw_variables_panel(WidgetContext& context, Rect rect) override;
  void draw_tab_bar_buttons(WidgetContext& context, Rect rect) override;
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  double get_secondary_view_fraction() const override;
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  bool has_transparent_background() const override;

  void draw_custom_controls(WidgetContext& context, Rect& column) override;
  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  bool on_click(Pixel pixel, ParameterState& state) override;

  ProgramState& get_program_state() { return program_; }
  SourcePanel& get_source_panel() { return source_panel_; }

 private:
  Explanation explain_write(int step) const;
  std::string narrate_position() const;

  ProgramState program_;
  ImageComposer composer_;
  SourcePanel source_panel_;
  VariablesPanel variables_panel_;
  std::optional<Pixel> selected_pixel_;
  bool shows_heatmap_ = false;
};

/// Returns the query that opens the example for the lesson of `state`, on the same scene.
std::string make_example_query(const ParameterState& state);

/// Returns the query of `example`'s own scene.
std::string_view get_example_query(Example example);

}  // namespace program
}  // namespace pixelstep
