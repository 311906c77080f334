#include "lessons/line/line_lesson.hpp"
#include "probe/probe.hpp"

namespace pixelstep {
namespace {

LineStep to_line_step(const PositionRounded& event) { return {event.pixel, event.t, event.exact}; }
LineStep to_line_step(const AccumulatorUpdated& event) {
  return {.pixel = event.pixel, .value = event.value, .step_y = event.step_y};
}
LineStep to_line_step(const PixelPlotted& event) {
  return {event.pixel, static_cast<double>(event.err), {}, event.step_x, event.step_y};
}

}  // namespace

void trace_line(const LineConfig& config, ImageView image, Line line, StepController& controller,
                const std::function<bool(const LineStep&, SourceLocation)>& listener) {
  draw_line_with_config(config, image, line,
                        StepProbe{controller, [&](const auto& event, SourceLocation source) {
                                    return listener(to_line_step(event), source);
                                  }});
}

void draw_lines_with_method(LineMethod method, ImageView image, std::span<const Line> lines) {
  for (const Line& line : lines)
    draw_line_with_method(method, image, line, LineOptions{}, NoProbe{});
}

}  // namespace pixelstep
