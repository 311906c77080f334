#include <cmath>

#include "core/text.hpp"
#include "player/glossary.hpp"
#include "player/variables_panel.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

constexpr double row_height = 22;
/// Variables start at multiples of this width, so that they align and do not move between steps.
constexpr double tab_width = 88;

bool has_changed(const Variable& variable, const Explanation& previous) {
  const Variable* previous_variable = previous.find_variable(variable.name);
  return !previous_variable || previous_variable->display_text != variable.display_text;
}

void draw_rows(Ui& ui, Rect& column, const Session& session) {
  const TextStyle label_style = {.color_role = ColorRole::muted, .font_face = FontFace::mono};
  const TextStyle value_style = {.font_face = FontFace::mono};
  const double top = column.top;
  double caption_width = 124;
  for (const VariableRow& row : session.get_current_explanation().rows)
    caption_width = std::max(caption_width, ui.measure_text_width(row.caption) + 10);
  const bool is_stacked = column.width() < caption_width + 2.5 * tab_width;
  std::string accessible_text;
  const auto glossary = session.get_lesson_info().glossary;
  std::vector<std::string_view> defined_terms;
  // Draws `text`, and makes it a term if the glossary has it, or `name`, for the first time.
  const auto draw_name = [&](Rect rect, const std::string& text, std::string_view name,
                             TextStyle style) {
    ui.draw_text(rect, text, style);
    const std::string plain_text = to_lowercase(strip_color_codes(text));
    const auto entry = std::ranges::find_if(glossary, [&](const GlossaryEntry& candidate) {
      return candidate.term == name || to_lowercase(candidate.term) == plain_text;
    });
    if (entry == glossary.end() || text.empty() ||
        std::ranges::contains(defined_terms, entry->term))
      return;
    defined_terms.push_back(entry->term);
    draw_term(ui, rect.cut_left(ui.measure_text_width(text, style)), *entry);
  };
  for (const VariableRow& row : session.get_current_explanation().rows) {
    if (is_stacked && !row.caption.empty())
      draw_name(column.cut_top(22), row.caption, {}, {.color_role = ColorRole::muted});
    Rect line = column.cut_top(row_height);
    if (!is_stacked)
      draw_name(line.cut_left(caption_width), row.caption, {}, {.color_role = ColorRole::muted});
    const double line_start = line.left;
    accessible_text += row.caption + ":";

    for (const Variable& variable : row.variables) {
      if (variable.display_text.empty()) continue;
      const double label_width =
          variable.label.empty() ? 0 : ui.measure_text_width(variable.label, label_style) + 10;
      const double value_width =
          ui.measure_text_width(variable.display_text, value_style) + (variable.swatch ? 24 : 0);
      if (label_width + value_width > line.width() && line.left > line_start) {
        line = column.cut_top(row_height);
        line.left = line_start;
      }
      Rect cell = line.cut_left(std::min(
          line.width(), std::ceil((label_width + value_width + 10) / tab_width) * tab_width));
      draw_name(cell.cut_left(label_width), variable.label, variable.name, label_style);
      if (value_width > cell.width() && label_width > 0) {
        cell = column.cut_top(row_height);
        cell.left = line_start;
      }
      if (has_changed(variable, session.get_previous_explanation())) {
        ui.fill_rect(Rect(cell).cut_left(std::min(value_width, cell.width())).inset(-4, 1),
                     ui.get_color(ColorRole::highlight), 4);
      }
      if (variable.swatch)
        ui.fill_rect(cell.cut_left(24).inset(0, 3).cut_left(16), *variable.swatch, 3);
      ui.draw_truncated_text(cell, variable.display_text, value_style);
      accessible_text += format_text(" {} {};", variable.label, variable.display_text);
    }
    accessible_text += "\n";
  }
  ui.register_control({.role = "text",
                       .rect = {column.left, top, column.right, column.top},
                       .value = strip_color_codes(accessible_text)});
}

}  // namespace

void draw_variables(Ui& ui, Rect rect, Session& session) {
  const bool side_by_side = rect.width() >= 700;
  const Rect chart = rect.cut_right(
      side_by_side ? std::round(std::min(rect.width() - 500, rect.width() * 0.42)) : 0);
  draw_scroll_area(ui, rect, "Variables", [&](Rect& column) {
    column.cut_top(6);
    if (side_by_side) ui.draw_text(column.cut_top(26), "Variables", {.font_face = FontFace::bold});
    draw_rows(ui, column, session);
    if (!side_by_side)
      session.get_lesson().draw_chart(ui, column.cut_top(176).inset(0, 6), session.get_step());
    return std::nullopt;
  });
  if (side_by_side) {
    session.get_lesson().draw_chart(
        ui, {chart.left, chart.top + 6, chart.right - panel_padding, chart.bottom - 6},
        session.get_step());
  }
}

}  // namespace pixelstep
