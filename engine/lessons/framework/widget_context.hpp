#pragma once

#include "params/parameter_state.hpp"
#include "ui/ui.hpp"

namespace pixelstep {

/// The context for a lesson's custom widgets. They affect the image only by modifying `state`.
struct WidgetContext {
  Ui& ui;
  ParameterState& state;
  int step;
  int step_count;
  /// A query string to apply after this frame. It may select another lesson.
  std::string& pending_query;
};

}  // namespace pixelstep
