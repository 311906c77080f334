#include "lessons/program/variables_panel.hpp"

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "lessons/program/text_parameters.hpp"
#include "lessons/program/value_format.hpp"
#include "ui/widgets.hpp"

namespace pixelstep::program {
namespace {

using debugger::Value;
using debugger::ValueKind;

constexpr TextStyle name_style = {ColorRole::muted, FontFace::mono, 13};
constexpr TextStyle value_style = {ColorRole::text, FontFace::mono, 13};
constexpr TextStyle heading_style = {.font_face = FontFace::bold};
constexpr double heading_height = 28;
/// Cells start at multiples of this width, so that they align and rarely move between steps.
constexpr double tab_width = 76;
constexpr double indent_width = 14;

double get_row_height(double panel_width) { return panel_width < 480 ? 36 : 25; }

bool is_numeric(const Value& value) { return value.kind <= ValueKind::enumeration; }

/// Lays out values as cells that flow from left to right. An expanded value's children follow it,
/// indented. Activating a number charts it, and activating an aggregate or a pointer expands it.
class ValueFlow {
 public:
  ValueFlow(WidgetContext& context, ProgramState& program, Rect& column, std::string_view function,
            double row_height)
      : context_(context),
        program_(program),
        column_(column),
        function_(function),
        row_height_(row_height) {}

  void draw_value(const Value& value, double indent = 0) {
    const bool is_expanded = value.child_count > 0 && program_.is_expanded(value.expression);
    if (is_expanded) row_ = {};
    draw_cell(value, indent, is_expanded);
    if (!is_expanded) return;
    row_ = {};
    for (const Value& child : value.children) draw_value(child, indent + indent_width);
    if (value.child_count > value.children.size() && !value.children.empty()) {
      draw_cell(
          {.name = "…", .text = format_text("{} more", value.child_count - value.children.size())},
          indent + indent_width, false);
    }
    row_ = {};
  }

 private:
  void draw_cell(const Value& value, double indent, bool is_expanded) {
    Ui& ui = context_.ui;
    const std::string name = sanitize_text(value.name);
    const std::string text = is_expanded ? sanitize_text(value.type_name) : format_value(value);
    const double name_width = ui.measure_text_width(name, name_style) + 8;
    const double icon_width = value.child_count > 0 ? 14 : 0;
    const double text_width = ui.measure_text_width(text, value_style);
    // A long aggregate gets part of a row, so that the scalars after it stay in view.
    const double width =
        std::ceil(std::min(icon_width + name_width + text_width + 10,
                           is_expanded ? 1e9 : icon_width + name_width + 2.5 * tab_width) /
                  tab_width) *
        tab_width;
    if (row_.width() < std::min(width, icon_width + name_width + text_width)) {
      row_ = column_.cut_top(row_height_);
      row_.cut_left(std::min(indent, row_.width() / 2));
    }
    Rect cell = row_.cut_left(std::min(width, row_.width()));
    // Long arrays have controls only near the visible rows.
    if (cell.intersect(ui.get_clip_rect().inset(0, -200)).empty()) return;

    const Rect hit_rect = cell.translate({-5, 0});
    const std::string chart =
        function_.empty() ? value.expression : format_text("{}@{}", value.expression, function_);
    const std::string_view current_chart = context_.state.get(program_keys::chart);
    const bool is_charted =
        is_numeric(value) && (current_chart == chart || current_chart == value.expression);
    const bool is_button = is_numeric(value) || value.child_count > 0;
    const std::string label = format_text("{} = {}", name, sanitize_text(value.text));
    const Interaction interaction =
        ui.add_control({.role = is_button ? "button" : "text",
                        .name = is_button ? label : "",
                        .rect = hit_rect,
                        .value = !is_button               ? label
                                 : value.child_count == 0 ? ""
                                 : is_expanded            ? "true"
                                                          : "false",
                        .description = format_text("{} {}{}", sanitize_text(value.type_name), label,
                                                   is_numeric(value) ? ". Click to chart it." : ""),
                        .id = format_text("value:{}:{}", chart, name)});
    if (interaction.hovered && is_button)
      ui.fill_rect(hit_rect.inset(0, 1), ui.get_color(ColorRole::field), 5);
    if (is_charted) ui.stroke_rect(hit_rect.inset(0, 1), ui.get_color(ColorRole::accent), 1, 5);
    draw_focus_ring(ui, interaction, hit_rect.inset(2));

    if (icon_width > 0) {
      const Point center = cell.cut_left(icon_width).center() - Point{3, 0};
      const Point tip = is_expanded ? Point{0, 3} : Point{3, 0};
      const Point side = is_expanded ? Point{4, 0} : Point{0, 4};
      ui.fill_smooth_polygon({center + tip, center - tip + side, center - tip - side},
                             ui.get_color(ColorRole::muted));
    }
    ui.draw_truncated_text(cell.cut_left(std::min(name_width, cell.width() * 0.75)), name,
                           name_style);
    if (text_width > cell.width()) cell.cut_right(8);
    if (value.is_changed && !is_expanded) {
      ui.fill_rect(Rect::from_center(cell.center(), 0)
                       .inset(-cell.width() / 2, -10)
                       .cut_left(std::min(text_width, cell.width()))
                       .inset(-3, 0),
                   ui.get_color(ColorRole::highlight), 4);
    }
    ui.draw_truncated_text(
        cell, text, is_expanded || value.kind == ValueKind::invalid ? name_style : value_style);

    if (!interaction.is_activated()) return;
    if (value.child_count > 0) {
      program_.toggle_expanded(value.expression);
    } else if (is_button) {
      context_.state.set(program_keys::chart, is_charted ? std::string_view() : chart);
    }
  }

  WidgetContext& context_;
  ProgramState& program_;
  Rect& column_;
  std::string_view function_;
  double row_height_;
  Rect row_;
};

void draw_variables(WidgetContext& context, Rect& column, ProgramState& program,
                    double row_height) {
  const debugger::Frame* frame = program.get_frame();
  const auto draw_group = [&](std::span<const debugger::Variable> variables,
                              std::string_view function) {
    ValueFlow flow(context, program, column, function, row_height);
    for (const debugger::Variable& variable : variables) flow.draw_value(variable.value);
  };
  const bool has_chart = !context.state.get(program_keys::chart).empty();
  Rect heading = column.cut_top(heading_height);
  context.ui.draw_text(heading.cut_left(78), "Variables", heading_style);
  if (frame && !has_chart)
    context.ui.draw_truncated_text(heading, "Click a number to chart it",
                                   {.color_role = ColorRole::muted});
  if (frame) draw_group(frame->variables, frame->function);
  const debugger::Stop* stop = program.get_stop();
  if (!stop || stop->globals.empty()) return;
  context.ui.draw_text(column.cut_top(heading_height), "Globals", heading_style);
  draw_group(stop->globals, {});
}

/// Returns the row of the selected frame.
std::optional<Rect> draw_call_stack(Ui& ui, Rect& column, ProgramState& program,
                                    double row_height) {
  ui.draw_text(column.cut_top(heading_height), "Call stack", heading_style);
  const debugger::Stop* stop = program.get_stop();
  if (!stop) return {};
  std::optional<Rect> selected_row;
  for (size_t i = 0; i < stop->frames.size(); ++i) {
    const debugger::Frame& frame = stop->frames[i];
    const bool is_selected = i == program.get_frame_index();
    Rect row = column.cut_top(row_height);
    const Rect hit_rect = row.inset(-6, 0);
    if (is_selected) selected_row = row;
    const std::string function = sanitize_text(frame.function);
    const Interaction interaction =
        ui.add_control({.role = "button",
                        .name = format_text("{} at {}", function, format_location(frame.location)),
                        .rect = hit_rect,
                        .id = format_text("frame:{}", i)});
    if (is_selected || interaction.hovered)
      ui.fill_rect(hit_rect.inset(0, 1),
                   ui.get_color(is_selected ? ColorRole::highlight : ColorRole::field), 5);
    draw_focus_ring(ui, interaction, hit_rect.inset(2));
    const std::string location =
        row.width() > 280 ? format_location(frame.location) : format_number(frame.location.line);
    ui.draw_truncated_text(
        row.cut_right(std::min(ui.measure_text_width(location, name_style), row.width() / 2)),
        location, name_style);
    ui.draw_truncated_text(row.cut_left(row.width() - 4), function,
                           {is_selected ? ColorRole::accent : ColorRole::text, FontFace::mono, 13});
    if (interaction.is_activated()) program.select_frame(i);
  }
  if (stop->depth > stop->frames.size()) {
    ui.draw_truncated_text(column.cut_top(row_height),
                           format_text("{} more", stop->depth - stop->frames.size()),
                           {.color_role = ColorRole::muted});
  }
  return selected_row;
}

}  // namespace

void VariablesPanel::update_plot(const debugger::Series& series) {
  constexpr size_t max_point_count = 1900;
  const auto is_finite = [](float value) { return std::isfinite(value); };
  const size_t stride = 1 + std::ranges::count_if(series.values, is_finite) / max_point_count;
  plot_points_.clear();
  plot_steps_.clear();
  for (size_t i = 0, finite_count = 0; i < series.values.size(); ++i) {
    if (!is_finite(series.values[i]) || finite_count++ % stride != 0) continue;
    plot_points_.push_back({series.values[i], false});
    plot_steps_.push_back(static_cast<int>(i) + 1);
  }
}

void VariablesPanel::draw_chart(WidgetContext& context, Rect rect, const ProgramState& program) {
  Ui& ui = context.ui;
  ParameterState& state = context.state;
  const std::string expression =
      sanitize_text(parse_chart(state.get(program_keys::chart)).expression);
  Rect footer = rect.cut_bottom(min_touch_size);
  const bool is_closed =
      draw_button(ui, footer.cut_right(min_touch_size).translate({10, 0}),
                  {.name = "Close the chart", .icon = Icon::close, .icon_only = true});
  const bool shows_heatmap = state.get(program_keys::heatmap);
  if (draw_checkbox(ui, footer, {"Color the image", "Colors each write by this value."},
                    shows_heatmap))
    state.set(program_keys::heatmap, !shows_heatmap);
  if (is_closed) state.set(program_keys::chart, "");

  const auto* series = program.queries.get_result<debugger::Series>(QueryKind::series);
  const uint32_t version = program.queries.get_version(QueryKind::series);
  if (series && std::exchange(series_version_, version) != version) update_plot(*series);
  if (series && !plot_points_.empty()) {
    const auto completed_count =
        std::ranges::upper_bound(plot_steps_, context.step) - plot_steps_.begin();
    return draw_plot(ui, rect, format_text("{} at each write", sanitize_text(series->expression)),
                     plot_points_, static_cast<int>(completed_count), {});
  }
  const std::string_view error = program.queries.get_error(QueryKind::series);
  rect.cut_top(4);
  draw_accessible_paragraph(ui, rect, "chart",
                            series ? format_text("{} is not in scope at any write.", expression)
                            : error.empty()
                                ? format_text("Evaluating {} at each write…", expression)
                                : sanitize_text(error),
                            {.color_role = error.empty() ? ColorRole::muted : ColorRole::warning});
}

void VariablesPanel::draw(WidgetContext& context, Rect rect, ProgramState& program) {
  Ui& ui = context.ui;
  const bool has_chart = !context.state.get(program_keys::chart).empty();
  const double row_height = get_row_height(rect.width());
  const bool is_side_by_side = rect.width() >= 640;
  if (is_side_by_side) {
    const double width = rect.width();
    draw_scroll_area(ui,
                     rect.cut_left(std::round(std::min(width * (has_chart ? 0.23 : 0.29), 260.0))),
                     "Call stack", [&](Rect& column) {
                       column.cut_top(6);
                       return draw_call_stack(ui, column, program, row_height);
                     });
    ui.draw_left_border(rect, ColorRole::grid);
    if (has_chart) {
      const Rect chart = rect.cut_right(std::round(width * 0.31));
      ui.draw_left_border(chart, ColorRole::grid);
      draw_chart(context, {chart.left + 12, chart.top + 6, chart.right - 12, chart.bottom},
                 program);
    }
  }
  draw_scroll_area(ui, rect, "Variables", [&](Rect& column) {
    column.cut_top(6);
    draw_variables(context, column, program, row_height);
    if (is_side_by_side) return std::nullopt;
    if (has_chart) draw_chart(context, column.cut_top(190), program);
    draw_call_stack(ui, column, program, row_height);
    return std::nullopt;
  });
}

}  // namespace pixelstep::program
