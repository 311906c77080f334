// The link from a lesson that explains one pixel of a model, back to that model.
#pragma once

#include "lessons/framework/widget_context.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {

namespace keys {
inline constexpr Key<std::string_view> back{"back"};
}  // namespace keys

inline constexpr Parameter back_parameter = {
    .name = keys::back,
    .kind = ParameterKind::text,
    .max = 8000,
    .is_omitted_when_default = true,
    .help = "The query string that the button \"Back to the model\" opens."};

/// Returns the query parameter that makes the other lesson return to `state`.
inline std::string format_back_parameter(const ParameterState& state) {
  ParameterState encoder;
  encoder.add_table({&back_parameter, 1});
  encoder.set(keys::back, state.to_query_string());
  return encoder.to_query_string();
}

/// If the parameter `back` is set, draws its button in a row cut from the top of `rect`.
inline void draw_back_button(WidgetContext& context, Rect& rect) {
  if (context.state.get(keys::back).empty()) return;
  const ButtonOptions button = {
      .name = "Back to the model", .icon = Icon::previous, .variant = ButtonVariant::filled};
  Rect row = rect.cut_top(min_touch_size + 4).inset(10, 2);
  if (draw_button(context.ui,
                  row.cut_left(std::min(row.width(), measure_button_width(context.ui, button))),
                  button))
    context.pending_query = context.state.get(keys::back);
}

}  // namespace pixelstep
