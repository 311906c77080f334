#pragma once

#include "lessons/cube/cube_trace.hpp"
#include "lessons/cube/keys.hpp"
#include "lessons/framework/lesson.hpp"

namespace pixelstep {

extern const LessonInfo cube_info;

namespace cube {

// narration.cpp
Explanation explain_vertex(const CubeTrace& trace, int vertex, Space space);
Explanation explain_edge(const CubeTrace& trace, int edge);
Explanation explain_pixel(const CubeTrace& trace, int edge, const PixelPlotted& event,
                          int pixel_number);
Explanation explain_summary(const CubeTrace& trace);

// camera_view.cpp
Explanation explain_camera_step(const CubeTrace& trace, CameraStep step);
/// Draws the cube and the look-at camera in world space, with the axes that `step` has computed.
void draw_camera_view(Ui& ui, Rect rect, const CubeTrace& trace, int step);

/// Returns up to two sentences that explain a degenerate or unusual image, or an empty string.
std::string format_remarks(const CubeTrace& trace);

/// Draws the camera, its view frustum and the cube, viewed from the camera's right.
void draw_side_view(Ui& ui, Rect rect, const CubeTrace& trace);

/// Draws the matrices at the top of `column` and shrinks it. Returns the rectangle of the matrix
/// that `step` uses.
std::optional<Rect> draw_matrices(Ui& ui, Rect& column, const CubeTrace& trace, int step);

class CubeLesson : public Lesson {
 public:
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  ListingName get_entry_function_name() const override;
  std::string_view get_step_unit() const override { return steps_by_pixel_ ? "pixel" : "edge"; }
  std::vector<std::string_view> get_extra_listings() const override;
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  void draw_chart(Ui& ui, Rect rect, int step) override;
  double get_secondary_view_fraction() const override {
    return secondary_view_ == SecondaryView::none ? 0 : 0.46;
  }
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  bool on_click(Pixel pixel, ParameterState& state) override;
  bool accepts_drag() const override { return true; }
  void on_drag(Point from, Point to, bool shift, ParameterState& state) override;
  bool is_animated() const override { return spin_enabled_; }
  void advance_animation(double seconds, ParameterState& state) const override;

 private:
  CubeTrace trace_;
  Rect2i grid_;
  SecondaryView secondary_view_ = SecondaryView::both;
  bool steps_by_pixel_ = true;
  bool spin_enabled_ = true;
};

}  // namespace cube
}  // namespace pixelstep
