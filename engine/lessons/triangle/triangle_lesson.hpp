#pragma once

#include "lessons/common/triangle/triangle_stepper.hpp"
#include "lessons/triangle/keys.hpp"

namespace pixelstep {

extern const LessonInfo triangle_info;

class TriangleLesson : public Lesson {
 public:
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override {
    stepper_.run(image, controller);
  }
  Explanation explain_initial_state(int step_count) const override {
    return stepper_.explain_initial_state(step_count);
  }
  std::optional<std::vector<Explanation>> get_pixel_history(Pixel pixel) override {
    return stepper_.get_pixel_history(pixel);
  }
  bool is_y_up() const override { return stepper_.is_y_up(); }

  ListingName get_entry_function_name() const override {
    return stepper_.get_entry_function_name();
  }
  void draw_overlay(const OverlayContext& overlay) const override {
    stepper_.draw_overlay(overlay);
  }
  std::vector<std::string> get_legend() const override { return stepper_.get_legend(); }
  void draw_chart(Ui& ui, Rect rect, int /*step*/) override { stepper_.draw_chart(ui, rect); }

  std::vector<DragHandle> get_handles() const override {
    return stepper_.get_handles(snaps_drags_ ? 1 : 0.25);
  }
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  std::string explain_unvisited_pixel(Pixel pixel) const override {
    return stepper_.explain_unvisited_pixel(pixel);
  }

 private:
  TriangleStepper stepper_;
  bool snaps_drags_ = false;
};

}  // namespace pixelstep
