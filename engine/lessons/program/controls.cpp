#include "lessons/program/controls.hpp"

#include <cmath>
#include <numbers>

#include "core/text.hpp"
#include "lessons/program/text_parameters.hpp"
#include "ui/widgets.hpp"

namespace pixelstep::program {
namespace {

using debugger::Motion;

constexpr double field_gap = 16;

/// A text parameter whose choices come from the program.
struct Selector {
  std::string_view label;
  Key<std::string_view> key;
  LabelList choices;
  std::string_view selection;
};

std::vector<Selector> list_selectors(const ProgramState& program, std::string_view buffer_name) {
  const LoadResult& result = program.get_program();
  std::vector<Selector> selectors = {{"Main",
                                      program_keys::main,
                                      {result.main_paths.begin(), result.main_paths.end()},
                                      result.main_path}};
  if (const debugger::Trace* trace = program.get_trace()) {
    selectors.push_back({"Image",
                         program_keys::image,
                         {trace->image.names.begin(), trace->image.names.end()},
                         trace->image.name});
    LabelList names;
    for (const debugger::BufferInfo& buffer : trace->buffers) names.push_back(buffer.name);
    if (!names.empty() && !std::ranges::contains(names, buffer_name)) buffer_name = names[0];
    selectors.push_back({"Buffer", program_keys::buffer, names, buffer_name});
  }
  std::erase_if(selectors, [](const Selector& selector) { return selector.choices.size() < 2; });
  return selectors;
}

std::vector<debugger::ProgramInput> list_sliders(const ProgramState& program) {
  std::vector<debugger::ProgramInput> sliders = program.get_inputs();
  std::erase_if(sliders, [](const debugger::ProgramInput& input) {
    return input.kind != debugger::InputKind::slider || !(input.max > input.min) ||
           !std::isfinite(input.max - input.min);
  });
  return sliders;
}

/// Returns the number of fields in a row.
size_t count_columns(double width) { return width >= 440 ? 2 : 1; }

void draw_selector(WidgetContext& context, Rect rect, Selector selector) {
  auto index = std::ranges::find(selector.choices, selector.selection) - selector.choices.begin();
  const auto choice_count = std::ssize(selector.choices);
  if (index == choice_count) selector.choices.emplace_back("Choose…");
  const auto selected =
      draw_dropdown(context.ui, rect, {selector.label}, selector.choices, static_cast<int>(index));
  if (selected && *selected < choice_count)
    context.state.set(selector.key, selector.choices[*selected]);
}

void draw_input_slider(WidgetContext& context, Rect rect, debugger::ProgramInput input) {
  Ui& ui = context.ui;
  ui.draw_truncated_text(rect.cut_right(48).translate({4, 0}), format_number(input.x),
                         {.font_face = FontFace::mono});
  const double step = std::pow(10, std::floor(std::log10((input.max - input.min) / 100)));
  const SliderRange range = {input.min, input.max, std::max(step, 1e-6)};
  if (const auto value = draw_slider(ui, rect, {input.name}, range, input.x)) {
    input.x = *value;
    set_input(context.state, input);
  }
}

void draw_arrowhead(Ui& ui, Point tip, Point direction, Color color) {
  const Point normal = {-direction.y, direction.x};
  ui.fill_smooth_polygon(
      {tip, tip - direction * 6 + normal * 4.5, tip - direction * 6 - normal * 4.5}, color);
}

/// Draws the icon that debuggers commonly have for `motion`.
void draw_motion_icon(Ui& ui, Motion motion, Point center, Color color) {
  center = {std::round(center.x), std::round(center.y)};
  const double x_sign = motion == Motion::back || motion == Motion::reverse ? -1 : 1;
  const auto to_screen = [&](double x, double y) { return center + Point{x * x_sign, y}; };
  if (motion == Motion::resume || motion == Motion::reverse) {
    ui.fill_rect(Rect::from_corners(to_screen(-7, -6), to_screen(-5, 6)), color);
    return ui.fill_smooth_polygon({to_screen(-2, -6.5), to_screen(8, 0), to_screen(-2, 6.5)},
                                  color);
  }
  ui.fill_circle(to_screen(0, 6), 2.4, color);
  if (motion == Motion::into || motion == Motion::out) {
    const bool is_into = motion == Motion::into;
    ui.fill_rect(
        Rect::from_corners(to_screen(-1, is_into ? -9 : -4), to_screen(1, is_into ? -3 : 2)),
        color);
    return draw_arrowhead(ui, to_screen(0, is_into ? 2 : -9), {0, is_into ? 1.0 : -1.0}, color);
  }
  const auto get_arc_point = [&](int index) {
    const double angle = std::numbers::pi * (1 - index * 0.105);
    return to_screen(7.5 * std::cos(angle), 1 - 7.5 * std::sin(angle));
  };
  for (int i = 0; i < 8; ++i) ui.draw_line(get_arc_point(i), get_arc_point(i + 1), color, 1.9);
  draw_arrowhead(ui, to_screen(8.5, 2.5), normalize(Point{0.4 * x_sign, 1}), color);
}

}  // namespace

void set_input(ParameterState& state, const debugger::ProgramInput& input) {
  const std::string inputs = replace_input(state.get(program_keys::inputs), input);
  if (inputs == state.get(program_keys::inputs)) return;
  state.set(program_keys::inputs, inputs);
  // The same index would be an unrelated statement of the new run.
  state.set(program_keys::statement, NumberList{});
}

double measure_fields_height(double width, const ProgramState& program) {
  const size_t field_count = list_sliders(program).size() + list_selectors(program, {}).size();
  const size_t row_count = (field_count + count_columns(width) - 1) / count_columns(width);
  return static_cast<double>(row_count) * min_touch_size;
}

void draw_fields(WidgetContext& context, Rect& column, const ProgramState& program) {
  Ui& ui = context.ui;
  const double stride =
      (column.width() + field_gap) / static_cast<double>(count_columns(column.width()));
  Rect row;
  const auto begin_field = [&](std::string_view label) {
    if (row.width() <= 1) row = column.cut_top(min_touch_size);
    Rect rect = row.cut_left(stride).cut_left(stride - field_gap);
    ui.draw_truncated_text(rect.cut_left(std::clamp(ui.measure_text_width(label) + 10, 54.0, 90.0)),
                           label, {.color_role = ColorRole::muted});
    return rect;
  };
  for (const Selector& selector : list_selectors(program, context.state.get(program_keys::buffer)))
    draw_selector(context, begin_field(selector.label), selector);
  for (const debugger::ProgramInput& input : list_sliders(program))
    draw_input_slider(context, begin_field(sanitize_text(input.name)), input);
}

void draw_bundle_button(Ui& ui, Rect& column) {
  Rect row = column.cut_top(min_touch_size + 4);
  draw_button(ui, row.cut_left(120).inset(-2, 2),
              {.name = "Save bundle", .variant = ButtonVariant::filled, .command = "bundle"});
  constexpr std::string_view description = "One file for a post. Readers download no compiler.";
  row.cut_left(12);
  row.top = row.center().y - ui.measure_paragraph_height(row.width(), description) / 2;
  draw_accessible_paragraph(ui, row, "bundle", description, {.color_role = ColorRole::muted});
}

void draw_debug_buttons(WidgetContext& context, Rect& row, ProgramState& program) {
  struct MotionButton {
    std::string_view name;
    Motion motion;
  };
  constexpr std::array<MotionButton, 6> buttons = {{{"Reverse continue", Motion::reverse},
                                                    {"Step back", Motion::back},
                                                    {"Step over", Motion::over},
                                                    {"Step into", Motion::into},
                                                    {"Step out", Motion::out},
                                                    {"Continue", Motion::resume}}};
  Ui& ui = context.ui;
  constexpr double run_button_width = 64;
  Rect rect =
      row.cut_right(std::min(row.width(), run_button_width + buttons.size() * min_touch_size));
  const bool can_stop = !program.get_label().empty();
  const ButtonOptions run_button = {.name = can_stop ? "Stop" : "Run",
                                    .variant = ButtonVariant::filled,
                                    .command = can_stop ? "interrupt" : "",
                                    .id = "run"};
  if (draw_button(ui, rect.cut_left(run_button_width), run_button) && !can_stop) program.restart();

  const double button_width = rect.width() / buttons.size();
  for (const auto& [name, motion] : buttons) {
    const Rect button_rect = rect.cut_left(button_width);
    if (draw_button(ui, button_rect, {.name = name, .icon_only = true})) program.move(motion);
    draw_motion_icon(ui, motion, button_rect.center(),
                     ui.get_color(program.get_trace() ? ColorRole::accent : ColorRole::muted));
  }
}

}  // namespace pixelstep::program
