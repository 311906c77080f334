#pragma once

#include <functional>

#include "lessons/framework/step_controller.hpp"
#include "mistakes/line_mistakes.hpp"

namespace pixelstep {

/// A common representation of the probe events of all line methods.
struct LineStep {
  Pixel pixel;
  double value = 0;  ///< the method's state variable: t, y, error or Bresenham's err
  Point exact;       ///< position before rounding and un-transposing (first four methods)
  bool step_x = false;
  bool step_y = false;  ///< in the error-term methods, along the minor axis
};

/// Draws `line` and calls `listener` for each step, until it returns true. `controller` receives
/// the watched variables.
void trace_line(const LineConfig& config, ImageView image, Line line, StepController& controller,
                const std::function<bool(const LineStep&, SourceLocation)>& listener);

}  // namespace pixelstep
