#include "ui/code_view.hpp"

#include <cmath>

#include "core/text.hpp"
#include "ui/syntax_highlighting.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

/// The column limit of the engine's listings.
constexpr int preferred_column_count = 72;
/// Screen readers get only the visible lines of a longer text, which would be slow to update.
constexpr size_t max_accessible_line_count = 300;

ColorRole get_mark_color_role(LineMark mark) {
  if (mark == LineMark::error || mark == LineMark::removed) return ColorRole::warning;
  return mark == LineMark::current || mark == LineMark::added ? ColorRole::accent
                                                              : ColorRole::muted;
}

bool is_diff_mark(LineMark mark) { return mark == LineMark::removed || mark == LineMark::added; }

class CodeView {
 public:
  CodeView(Ui& ui, double width, std::span<const CodeLine> lines, const CodeViewOptions& options)
      : ui_(ui), lines_(lines), options_(options) {
    // The font shrinks, and then the line numbers are omitted, before lines wrap.
    const size_t digit_count = lines.empty() ? 1 : format_number(lines.back().number).size();
    for (const double font_size : {14, 12}) {
      style_.font_size = font_size;
      character_width_ = ui.measure_text_width("0", style_);
      gutter_width_ = static_cast<double>(digit_count) * character_width_ +
                      (options.has_breakpoint_gutter ? 20 : 12);
      if (width >= preferred_column_count * character_width_ + gutter_width_) return;
    }
    if (!options.has_breakpoint_gutter) gutter_width_ = 0;
  }

  /// Returns the rectangle to keep in view.
  std::optional<Rect> draw_lines(Rect& column) {
    const double top = column.top;
    std::optional<Rect> current_rect;
    std::optional<Rect> other_marked_rect;
    std::string accessible_text;
    for (const CodeLine& line : lines_) {
      const double line_top = column.top;
      const bool is_visible = draw_line(column, line);
      if (line.mark != LineMark::none) {
        const bool is_current = line.mark == LineMark::current || line.mark == LineMark::error;
        std::optional<Rect>& rect = is_current ? current_rect : other_marked_rect;
        const double margin = style_.get_line_height();
        rect = {0, rect ? rect->top : line_top - margin, 0, column.top + margin};
      }
      if (!is_visible && lines_.size() > max_accessible_line_count) continue;
      if (is_diff_mark(line.mark)) accessible_text += line.mark == LineMark::added ? "+" : "−";
      accessible_text +=
          format_text(line.annotation.empty() ? "{}\n" : "{}  // {}\n", line.text, line.annotation);
    }
    ui_.register_control({.role = "code",
                          .rect = {column.left, top, column.right, column.top},
                          .value = strip_color_codes(accessible_text)});
    return current_rect ? current_rect : other_marked_rect;
  }

  CodeViewEvents events;

 private:
  /// Cuts the rows of `line` from `column`. Returns true if they are visible.
  bool draw_line(Rect& column, const CodeLine& line) {
    const double line_height = style_.get_line_height();
    const double width = column.width() - gutter_width_;
    const auto get_columns_width = [&](size_t count) {
      return static_cast<double>(count) * character_width_;
    };
    const double indent = std::min(
        get_columns_width(std::min(line.text.find_first_not_of(' '), size_t{40}) + 2), width / 3);
    // The byte count is an upper bound of the width, so most lines need no measuring.
    const double text_height = get_columns_width(line.text.size()) <= width
                                   ? line_height
                                   : ui_.measure_paragraph_height(width, line.text, style_, indent);
    const bool is_wrapped = text_height > line_height;

    // The reserved width has a granularity of 8 columns, so that rows rarely move between steps.
    Rect annotation_rect = {column.left + gutter_width_ + indent, column.top + text_height,
                            column.right, column.bottom};
    double height = text_height;
    if (!line.annotation.empty()) {
      const double offset = ui_.measure_text_width(line.text, style_) + 2 * character_width_;
      if (!is_wrapped && offset + get_columns_width(line.annotation.size() | 7) <= width + 8) {
        annotation_rect = {column.left + gutter_width_ + offset, column.top, column.right + 8,
                           column.bottom};
      } else {
        height += ui_.measure_paragraph_height(annotation_rect.width(), line.annotation, style_);
      }
    }

    Rect row = column.cut_top(height);
    const bool is_visible = !row.intersect(ui_.get_clip_rect()).empty();
    if (!is_visible && lines_.size() > max_accessible_line_count) return false;
    if (line.mark != LineMark::none) draw_mark(row.inset(-panel_padding, 0), line.mark);
    draw_gutter(row.cut_left(gutter_width_).cut_top(line_height), line);
    if (is_visible) ui_.draw_paragraph(row, line.text, style_, indent);
    if (options_.is_link) draw_links(row, line, indent);
    if (!line.annotation.empty() && is_visible) {
      const double annotation_height =
          ui_.measure_paragraph_height(annotation_rect.width(), line.annotation, style_);
      const double annotation_width =
          std::min(annotation_rect.width(), ui_.measure_text_width(line.annotation, style_));
      ui_.fill_rect(
          Rect(annotation_rect).cut_top(annotation_height).cut_left(annotation_width).inset(-4, 1),
          ui_.get_color(ColorRole::b, 0.1), 4);
      ui_.draw_paragraph(annotation_rect, colorize(ColorRole::b, line.annotation), style_);
    }
    return is_visible;
  }

  void draw_mark(Rect row, LineMark mark) {
    const ColorRole role = get_mark_color_role(mark);
    ui_.fill_rect(row, mark == LineMark::current ? ui_.get_color(ColorRole::highlight)
                                                 : ui_.get_color(role, 0.13));
    if (!is_diff_mark(mark)) return ui_.fill_rect(row.cut_left(3), ui_.get_color(role));
    ui_.draw_text(row.cut_left(panel_padding).cut_top(style_.get_line_height()),
                  mark == LineMark::added ? "+" : "−",
                  {role, FontFace::mono, style_.font_size, Align::center});
  }

  void draw_gutter(Rect rect, const CodeLine& line) {
    if (rect.empty()) return;
    TextStyle style = {get_mark_color_role(line.mark), FontFace::mono, style_.font_size};
    if (options_.has_breakpoint_gutter) {
      rect.left -= panel_padding;
      const Interaction interaction =
          ui_.add_control({.role = "checkbox",
                           .name = format_text("Breakpoint at line {}", line.number),
                           .rect = rect,
                           .value = line.has_breakpoint ? "on" : ""});
      if (interaction.is_activated()) events.toggled_line = line.number;
      draw_focus_ring(ui_, interaction, rect.inset(4, 1));
      const Point center = rect.cut_left(panel_padding + 8).center() + Point{1, 0};
      if (line.has_breakpoint || interaction.hovered)
        ui_.fill_circle(center, 5,
                        ui_.get_color(ColorRole::warning, line.has_breakpoint ? 1 : 0.35));
    }
    if (line.number > 0) ui_.draw_text(rect, format_number(line.number), style);
  }

  /// Underlines the linked function names of `line`, which is drawn in `rect`.
  void draw_links(Rect rect, const CodeLine& line, double indent) {
    const std::string_view code = line.text.substr(0, line.text.find("//"));
    for (size_t start = 0, end = 0; start < code.size(); start = end + 1) {
      for (end = start; end < code.size() && is_identifier_character(code[end]);) ++end;
      const std::string_view name = code.substr(start, end - start);
      if (name.empty() || end == code.size() || (code[end] != '(' && code[end] != '<') ||
          !options_.is_link(name))
        continue;
      Rect link_rect = ui_.locate_in_paragraph(rect, line.text, style_, name, indent);
      const Interaction interaction =
          ui_.add_control({.role = "reference",
                           .name = format_text("Go to {}", name),
                           .rect = link_rect,
                           .id = format_text("link:{}", link_count_++)});
      if (interaction.is_activated()) events.activated_link = name;
      draw_focus_ring(ui_, interaction, link_rect);
      if (interaction.hovered) ui_.fill_rect(link_rect, ui_.get_color(ColorRole::accent, 0.15), 3);
      if (!ui_.is_static()) ui_.draw_top_border(link_rect.cut_bottom(1), ColorRole::accent);
    }
  }

  Ui& ui_;
  std::span<const CodeLine> lines_;
  const CodeViewOptions& options_;
  TextStyle style_ = {.font_face = FontFace::mono};
  double character_width_ = 0;
  double gutter_width_ = 0;
  int link_count_ = 0;
};

}  // namespace

CodeViewEvents draw_code_view(Ui& ui, Rect rect, std::span<const CodeLine> lines,
                              const CodeViewOptions& options) {
  CodeView view(ui, rect.width() - 2 * panel_padding, lines, options);
  draw_scroll_area(
      ui, rect, "Code", [&](Rect& column) { return view.draw_lines(column); }, options.content_id);
  return view.events;
}

}  // namespace pixelstep
