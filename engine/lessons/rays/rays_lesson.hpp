#pragma once

#include "lessons/rays/keys.hpp"
#include "lessons/rays/progressive_renderer.hpp"

namespace pixelstep {

extern const LessonInfo rays_info;

/// Delegates to the view selected by the `view` parameter. `renderer_` outlives the views, so that
/// switching views does not rebuild the BVH.
class RaysLesson : public Lesson {
 public:
  void set_files(const LoadedFiles& files) override { renderer_.set_files(files); }
  void on_files_opened(const LoadedFiles& opened, ParameterState& state) const override;
  void configure(const ParameterState& state) override;

  void run(ImageView image, StepController& controller) override { view_->run(image, controller); }
  Explanation explain_initial_state(int step_count) const override {
    return view_->explain_initial_state(step_count);
  }
  ListingName get_entry_function_name() const override { return view_->get_entry_function_name(); }
  std::vector<std::string_view> get_extra_listings() const override {
    return view_->get_extra_listings();
  }
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override { return view_->get_legend(); }
  void draw_chart(Ui& ui, Rect rect, int step) override { view_->draw_chart(ui, rect, step); }
  void draw_secondary_view(WidgetContext& context, Rect rect) override {
    view_->draw_secondary_view(context, rect);
  }
  std::vector<DragHandle> get_handles() const override { return view_->get_handles(); }
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override {
    view_->move_handle(handle, to, state);
  }
  bool on_click(Pixel pixel, ParameterState& state) override {
    return view_->on_click(pixel, state);
  }
  void on_drag(Point from, Point to, bool shift, ParameterState& state) override {
    view_->on_drag(from, to, shift, state);
  }
  bool on_zoom(double factor, ParameterState& state) const override {
    return view_->on_zoom(factor, state);
  }
  Job* get_job() override { return view_->get_job(); }
  std::string_view get_step_unit() const override { return view_->get_step_unit(); }

  double get_secondary_view_fraction() const override {
    return view_kind_ == rays::RayView::sphere ? 0.5 : 0.42;
  }
  bool accepts_drag() const override { return true; }
  bool has_transparent_background() const override { return false; }
  bool has_rulers() const override { return false; }

 private:
  rays::ProgressiveRenderer renderer_;
  rays::RayView view_kind_ = rays::RayView::sphere;
  std::unique_ptr<Lesson> view_;
};

}  // namespace pixelstep
