#include "lessons/program/output_panel.hpp"

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "lessons/program/text_parameters.hpp"
#include "ui/widgets.hpp"

namespace pixelstep::program {
namespace {

constexpr TextStyle output_style = {.font_face = FontFace::mono, .font_size = 12};
constexpr size_t max_diagnostic_count = 50;
constexpr size_t max_message_length = 1000;
/// Screen readers get the visible rows and this many after them.
constexpr size_t extra_accessible_row_count = 200;

/// Appends the lines of `text`, wrapped at `column_count` bytes. As in a terminal, a carriage
/// return overwrites its line.
void append_rows(std::vector<std::string>& rows, std::string_view text, size_t column_count,
                 ColorRole color_role) {
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    while (line.ends_with('\r')) line.remove_suffix(1);
    line.remove_prefix(line.rfind('\r') + 1);
    do {
      size_t length = std::min(line.size(), column_count);
      while (length < line.size() && (line[length] & 0xC0) == 0x80 && length < column_count + 3)
        ++length;
      rows.push_back(colorize(color_role, sanitize_text(line.substr(0, length))));
      line.remove_prefix(length);
    } while (!line.empty());
  }
}

std::string format_diagnostic(const Diagnostic& diagnostic) {
  const ColorRole color_role = diagnostic.severity == "error"     ? ColorRole::warning
                               : diagnostic.severity == "warning" ? ColorRole::b
                                                                  : ColorRole::muted;
  return format_text(
      "{}{} {}",
      diagnostic.location.file.empty() ? "" : format_location(diagnostic.location) + ": ",
      colorize(color_role, sanitize_text(diagnostic.severity) + ":"),
      sanitize_text(std::string_view(diagnostic.message).substr(0, max_message_length)));
}

}  // namespace

void OutputPanel::update_rows(const ProgramState& program, size_t column_count) {
  const std::pair key = {program.queries.get_version(QueryKind::run), column_count};
  if (std::exchange(rows_key_, key) == key) return;
  rows_.clear();
  if (const debugger::Trace* trace = program.get_trace()) {
    append_rows(rows_, trace->standard_output, column_count, ColorRole::text);
    append_rows(rows_, trace->standard_error, column_count, ColorRole::muted);
  }
}

std::optional<debugger::SourceLocation> OutputPanel::draw(Ui& ui, Rect& rect, double max_height,
                                                          const ProgramState& program) {
  const double width = rect.width() - 2 * panel_padding;
  const double line_height = output_style.get_line_height();
  update_rows(program,
              static_cast<size_t>(std::max(8.0, width / ui.measure_text_width("0", output_style))));

  struct Message {
    std::string text;
    const debugger::SourceLocation* location;
  };
  std::vector<Message> messages;
  if (const debugger::Trace* trace = program.get_trace()) {
    for (const std::string& note : trace->notes)
      messages.push_back({colorize(ColorRole::b, sanitize_text(note))});
  }
  // The warnings of a successful build are shown at their lines, and would hide the output here.
  for (const Diagnostic& diagnostic : program.get_program().diagnostics) {
    if (program.get_program().is_built || messages.size() >= max_diagnostic_count) break;
    if (diagnostic.severity != "warning")
      messages.push_back({format_diagnostic(diagnostic), &diagnostic.location});
  }
  double content_height = static_cast<double>(rows_.size()) * line_height;
  for (const Message& message : messages)
    content_height += ui.measure_paragraph_height(width, message.text, output_style) + 4;
  if (content_height == 0) return {};

  const Rect panel = rect.cut_bottom(std::round(std::min(content_height + 14, max_height)));
  ui.fill_rect(panel, ui.get_color(ColorRole::viewport));
  std::optional<debugger::SourceLocation> activated_location;
  draw_scroll_area(ui, panel, "Output", [&](Rect& column) {
    column.cut_top(7);
    for (size_t i = 0; const auto& [text, location] : messages) {
      const Rect row = column.cut_top(ui.draw_paragraph(column, text, output_style) + 4);
      const bool is_link = location && !location->file.empty();
      const Interaction interaction =
          ui.add_control({.role = is_link ? "button" : "text",
                          .name = is_link ? strip_color_codes(text) : "",
                          .rect = row,
                          .value = strip_color_codes(text),
                          .id = format_text("message:{}", i++)});
      draw_focus_ring(ui, interaction, row);
      if (is_link && interaction.is_activated()) activated_location = *location;
    }
    const Rect text_rect = column.cut_top(static_cast<double>(rows_.size()) * line_height);
    const auto first_row =
        static_cast<size_t>(std::max(0.0, (panel.top - text_rect.top) / line_height));
    const auto visible_row_count = static_cast<size_t>(panel.height() / line_height) + 2;
    std::string accessible_text;
    for (size_t i = first_row;
         i < std::min(rows_.size(), first_row + visible_row_count + extra_accessible_row_count);
         ++i) {
      const double top = text_rect.top + static_cast<double>(i) * line_height;
      ui.draw_text({text_rect.left, top, text_rect.right, top + line_height}, rows_[i],
                   output_style);
      accessible_text += strip_color_codes(rows_[i]) + "\n";
    }
    if (!rows_.empty())
      ui.register_control({.role = "code", .rect = text_rect, .value = accessible_text});
    return std::nullopt;
  });
  ui.draw_top_border(panel);
  return activated_location;
}

}  // namespace pixelstep::program
