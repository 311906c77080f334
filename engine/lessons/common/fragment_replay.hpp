#pragma once

#include "lessons/framework/step_controller.hpp"
#include "pipeline/mesh_history.hpp"
#include "pipeline/reference_rasterizer.hpp"

namespace pixelstep {

/// Runs the reference rasterizer again for `entry` at `pixel`, and copies the source location that
/// decided the pixel, with its variables, to `explanation`. `scratch` is used as the render target.
inline void replay_fragment(const BinnedDraw& draw, const PixelHistoryEntry& entry, Pixel pixel,
                            Framebuffer& scratch, Explanation& explanation) {
  const int sample_count = draw.get_state().conventions.sample_count;
  scratch.resize(draw.bounds().width(), draw.bounds().height(), sample_count);
  for (int sample = 0; sample < sample_count; ++sample)
    scratch.depth_buffer.at(pixel, sample) = entry.stored_depth;

  StepController controller({.explain_from = 1, .on_explanation = [&](int, Explanation&& step) {
                               explanation.source = step.source;
                               explanation.watched = std::move(step.watched);
                             }});
  StepProbe probe{controller, [&](const auto& event, SourceLocation source) {
                    controller.report_step({}, true, source, [] { return Explanation{}; });
                    return event.pixel == pixel || entry.result == FragmentResult::culled;
                  }};
  rasterize_primitive(scratch.get_target(), draw, entry.draw_index, probe,
                      {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
}

}  // namespace pixelstep
