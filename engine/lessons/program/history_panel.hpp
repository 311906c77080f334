#pragma once

#include "lessons/framework/widget_context.hpp"
#include "lessons/program/program_state.hpp"

namespace pixelstep::program {

/// Lists the writes to `pixel`, each with its color, stack and variables. Activating one seeks to
/// it.
void draw_history_panel(WidgetContext& context, Rect rect, ProgramState& program, Pixel pixel);

}  // namespace pixelstep::program
