#include "lessons/program/history_panel.hpp"

#include "core/text.hpp"
#include "lessons/framework/explanation.hpp"
#include "lessons/program/text_parameters.hpp"
#include "lessons/program/value_format.hpp"
#include "ui/widgets.hpp"

namespace pixelstep::program {
namespace {

constexpr double title_height = 24;
constexpr TextStyle detail_style = {.font_face = FontFace::mono, .font_size = 12};

/// Returns the drawing function's numeric variables and short aggregates, newest last.
std::string format_variables(const debugger::Frame& frame) {
  constexpr size_t max_value_length = 18;
  constexpr size_t max_variable_count = 14;
  std::vector<std::string> items;
  for (const debugger::Variable& variable : frame.variables) {
    const debugger::Value& value = variable.value;
    const std::string text = format_value(value);
    if (value.kind != debugger::ValueKind::pointer && text.size() <= max_value_length)
      items.push_back(colorize(ColorRole::muted, sanitize_text(value.name) + "=") + text);
  }
  std::string text;
  for (size_t i = items.size() - std::min(items.size(), max_variable_count); i < items.size(); ++i)
    text += items[i] + " ";
  return std::string(trim_whitespace(text));
}

/// Returns the drawing function with its variables, then the rest of the stack.
std::string format_details(const debugger::Stop& stop) {
  if (stop.frames.empty()) return {};
  const auto format_frame = [](const debugger::Frame& frame, ColorRole color_role) {
    return format_text("{} {}", colorize(color_role, sanitize_text(frame.function)),
                       colorize(ColorRole::muted, format_location(frame.location)));
  };
  const size_t drawing_index = stop.drawing_frame_index;
  std::string text = format_frame(stop.frames[drawing_index], ColorRole::accent);
  if (const std::string variables = format_variables(stop.frames[drawing_index]);
      !variables.empty())
    text += "\n" + variables;
  constexpr size_t max_caller_count = 3;
  for (size_t i = 0; i < std::min(stop.frames.size(), drawing_index + 1 + max_caller_count); ++i) {
    if (i == drawing_index) continue;
    text += format_text("\n{} {}", colorize(ColorRole::muted, i < drawing_index ? "via" : "from"),
                        format_frame(stop.frames[i], ColorRole::text));
  }
  return text;
}

/// Returns true if the entry was activated.
bool draw_entry(Ui& ui, Rect& column, const debugger::PixelHistoryEntry& entry, bool is_last,
                bool is_current) {
  const std::string details = format_details(entry.stop);
  Rect rect = column.cut_top(title_height + 12 +
                             ui.measure_paragraph_height(column.width(), details, detail_style));
  const std::string_view verdict = is_last ? "visible" : "overwritten";
  const std::string color_text = format_hex_color(entry.color);
  const Rect highlight_rect = rect.inset(-8, 1);
  const Interaction interaction =
      ui.add_control({.role = "button",
                      .name = format_text("Write {}, {}, {}", entry.step, color_text, verdict),
                      .rect = highlight_rect,
                      .description = strip_color_codes(details)});
  if (rect.intersect(ui.get_clip_rect()).empty()) return interaction.is_activated();
  ui.draw_top_border(rect, ColorRole::grid);
  if (is_current || interaction.hovered)
    ui.fill_rect(highlight_rect, ui.get_color(is_current ? ColorRole::highlight : ColorRole::field),
                 6);
  draw_focus_ring(ui, interaction, highlight_rect.inset(3));

  rect.cut_top(5);
  Rect title = rect.cut_top(title_height);
  const Rect swatch = title.cut_left(22).inset(0, 4).cut_left(16);
  ui.fill_rect(swatch, entry.color, 3);
  ui.stroke_rect(swatch, ui.get_color(ColorRole::text, 0.25), 1, 3);
  ui.draw_text(title.cut_left(68), color_text, {.font_face = FontFace::mono});
  const TextStyle verdict_style = {.color_role = is_last ? ColorRole::accent : ColorRole::muted,
                                   .font_face = is_last ? FontFace::bold : FontFace::regular,
                                   .align = Align::right};
  ui.draw_text(title.cut_right(ui.measure_text_width(verdict, verdict_style) + 4), verdict,
               verdict_style);
  ui.draw_truncated_text(title, format_text("step {}", entry.step),
                         {.color_role = ColorRole::muted});
  ui.draw_paragraph(rect, details, detail_style);
  return interaction.is_activated();
}

}  // namespace

void draw_history_panel(WidgetContext& context, Rect rect, ProgramState& program, Pixel pixel) {
  Ui& ui = context.ui;
  ui.fill_rect(rect, ui.get_color(ColorRole::page));
  ui.draw_left_border(rect);
  Rect title = rect.cut_top(min_touch_size);
  title.cut_left(panel_padding);
  const std::string pixel_text = format_pair(pixel.x, pixel.y);
  if (!ui.is_static() &&
      draw_button(ui, title.cut_right(min_touch_size),
                  {.name = "Close the history", .icon = Icon::close, .icon_only = true})) {
    context.state.set(program_keys::pixel, std::nullopt);
  }
  ui.draw_truncated_text(title, "Writes to pixel " + pixel_text, {.font_face = FontFace::bold});

  const auto draw_entries = [&](Rect& column) -> std::optional<Rect> {
    const auto draw_note = [&](std::string_view text) {
      draw_accessible_paragraph(ui, column, "note", text, {.color_role = ColorRole::muted});
      column.cut_top(6);
    };
    const auto* history = program.queries.get_result<debugger::PixelHistory>(QueryKind::history);
    if (!program.is_done() && !history) return {};
    if (!get_grid_bounds(context.state).contains(pixel)) {
      draw_note("This pixel is outside the image.");
      return {};
    }
    if (!history || static_cast<int>(history->pixel_index) !=
                        pixel.y * program.get_trace()->image.width + pixel.x) {
      draw_note(program.queries.is_pending(QueryKind::history)
                    ? "Replaying the program…"
                    : sanitize_text(program.queries.get_error(QueryKind::history)));
      return {};
    }
    if (history->entries.empty())
      draw_note("No statement writes this pixel, so it keeps its initial color.");
    if (history->write_count > history->entries.size())
      draw_note(
          format_text("The last {} of {} writes.", history->entries.size(), history->write_count));
    std::optional<Rect> scroll_target;
    for (const debugger::PixelHistoryEntry& entry : history->entries) {
      const bool is_last = &entry == &history->entries.back();
      const bool is_current = entry.stop.statement == program.get_statement();
      const double top = column.top;
      if (draw_entry(ui, column, entry, is_last, is_current) &&
          !program.queries.is_pending(QueryKind::history))
        program.seek_to_write(static_cast<int>(entry.step));
      if (is_current || (is_last && !scroll_target))
        scroll_target = {column.left, top, column.right, std::min(column.top, top + rect.height())};
    }
    return scroll_target;
  };
  draw_scroll_area(ui, rect, "Pixel history", draw_entries, pixel_text);
}

}  // namespace pixelstep::program
