#pragma once

#include "lessons/framework/lesson.hpp"
#include "lessons/rays/keys.hpp"
#include "raytrace/one_sphere.hpp"

namespace pixelstep::rays {

/// Traces one gray sphere, one pixel per step, and plots the ray's quadratic.
class SphereView : public Lesson {
 public:
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  ListingName get_entry_function_name() const override { return listing("trace_one_sphere"); }
  std::vector<std::string_view> get_extra_listings() const override;
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  void on_drag(Point from, Point to, bool shift, ParameterState& state) override;

 private:
  Explanation explain_sphere_test(const SphereTested& event) const;

  Sphere sphere_;
  RayGenerator ray_generator_;
  Rect2i grid_;
  int mistake_ = 0;
  std::optional<SphereTested> current_event_;
};

}  // namespace pixelstep::rays
