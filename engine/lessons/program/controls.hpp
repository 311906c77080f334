// Widgets that depend on the program. Each cuts its rows from the top of `column`.
#pragma once

#include "lessons/framework/widget_context.hpp"
#include "lessons/program/program_state.hpp"

namespace pixelstep::program {

/// Sets one entry of the `inputs` parameter.
void set_input(ParameterState& state, const debugger::ProgramInput& input);

/// Draws a dropdown for each of `main`, `image` and `buffer` that has several choices, and a slider
/// for each `get_slider` call.
void draw_fields(WidgetContext& context, Rect& column, const ProgramState& program);
double measure_fields_height(double width, const ProgramState& program);

void draw_bundle_button(Ui& ui, Rect& column);

/// Draws Run or Stop and the step buttons at the right of `row`, and removes that area from it.
void draw_debug_buttons(WidgetContext& context, Rect& row, ProgramState& program);

}  // namespace pixelstep::program
