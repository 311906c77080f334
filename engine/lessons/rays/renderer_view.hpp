#pragma once

#include "lessons/common/orbit.hpp"
#include "lessons/rays/progressive_renderer.hpp"

namespace pixelstep::rays {

/// Base of the views that use a `ProgressiveRenderer`. A drag orbits the camera, and a click
/// selects the pixel to explain.
class RendererView : public Lesson {
 public:
  explicit RendererView(ProgressiveRenderer& renderer) : renderer_(renderer) {}

  void configure(const ParameterState& state) override { renderer_.configure(state); }
  Job* get_job() override { return &renderer_; }

  void on_drag(Point from, Point to, bool shift, ParameterState& state) override {
    apply_orbit_drag(from, to, shift, state, renderer_.model());
  }
  bool on_zoom(double factor, ParameterState& state) const override {
    return apply_orbit_zoom(factor, state);
  }

  bool on_click(Pixel pixel, ParameterState& state) override {
    if (!renderer_.grid().contains(pixel)) return true;
    state.set(keys::pixel, pixel);
    state.set(keys::step, INFINITY);
    return true;
  }

 protected:
  ProgressiveRenderer& renderer_;
};

std::unique_ptr<Lesson> make_scene_view(ProgressiveRenderer& renderer);
/// Also creates the heat map view, which has the same steps.
std::unique_ptr<Lesson> make_traversal_view(ProgressiveRenderer& renderer, bool shows_heat_map);
std::unique_ptr<Lesson> make_comparison_view(ProgressiveRenderer& renderer);

}  // namespace pixelstep::rays
