#include "lessons/common/charts.hpp"

#include "core/text.hpp"

namespace pixelstep {

void draw_chart_title(Ui& ui, Rect& rect, std::string_view title, std::string_view description) {
  ui.register_control({.role = "img",
                       .name = strip_color_codes(title),
                       .rect = rect,
                       .description = std::string(description)});
  rect.cut_top(4);
  rect.cut_top(ui.draw_paragraph(rect, title, {.color_role = ColorRole::muted}) + 4);
}

void draw_plot(Ui& ui, Rect rect, std::string_view title, std::span<const PlotPoint> points,
               int completed_count, const std::optional<Threshold>& threshold) {
  if (points.empty()) return;
  double min_value = threshold ? threshold->value : points[0].value;
  double max_value = min_value;
  for (const PlotPoint& point : points) {
    min_value = std::min(min_value, point.value);
    max_value = std::max(max_value, point.value);
  }
  draw_chart_title(ui, rect, title, format_text("From {} to {}.", min_value, max_value));

  const TextStyle axis_style = {
      .color_role = ColorRole::muted, .font_face = FontFace::mono, .align = Align::right};
  const Rect label_rect =
      rect.cut_left(std::max(ui.measure_text_width(format_number(min_value, 2), axis_style),
                             ui.measure_text_width(format_number(max_value, 2), axis_style)));
  if (threshold) rect.cut_right(ui.measure_text_width(threshold->label, axis_style));
  rect = rect.inset(10);
  const auto to_screen_y = [&](double value) {
    return max_value > min_value
               ? rect.bottom - (value - min_value) / (max_value - min_value) * rect.height()
               : rect.center().y;
  };
  for (const double value : {min_value, max_value}) {
    const double y = to_screen_y(value);
    ui.draw_top_border({rect.left, y, rect.right, y + 1}, ColorRole::grid);
    ui.draw_text({label_rect.left, y, label_rect.right, y}, format_number(value, 2), axis_style);
    if (min_value == max_value) break;
  }
  if (threshold) {
    const double y = to_screen_y(threshold->value);
    ui.draw_dashed_line({rect.left, y}, {rect.right, y}, ui.get_color(ColorRole::warning));
    ui.draw_text({rect.right + 10, y, rect.right + 10, y}, threshold->label,
                 {.color_role = ColorRole::warning, .font_face = FontFace::mono});
  }

  const int point_count = static_cast<int>(points.size());
  const double spacing = rect.width() / std::max(point_count - 1, 1);
  const auto get_position = [&](int i) {
    return Point{rect.left + i * spacing, to_screen_y(points[i].value)};
  };
  const auto get_point_color = [&](int i) {
    return i < completed_count ? ui.get_color(ColorRole::accent)
                               : ui.get_color(ColorRole::muted, 0.4);
  };
  // Points under 3 pixels apart are drawn as dots, subsampled to at most 2000.
  const int stride = 1 + point_count / 2000;
  for (int i = 0; i < point_count; i += stride) {
    if (spacing < 3) {
      ui.fill_rect(Rect::from_center(get_position(i), 0.75), get_point_color(i));
    } else if (i > 0) {
      ui.draw_line(get_position(i - 1), get_position(i), get_point_color(i), 1.25);
    }
  }
  for (int i = 0; i < point_count && spacing >= 3; ++i) {
    if (points[i].is_marked) {
      ui.fill_diamond(get_position(i), 5, ui.get_color(ColorRole::warning));
    } else if (spacing >= 6) {
      ui.fill_circle(get_position(i), 2.25,
                     i < completed_count ? get_point_color(i) : ui.get_color(ColorRole::border));
    }
  }
  if (completed_count > 0 && completed_count <= point_count)
    ui.stroke_circle(get_position(completed_count - 1), 6, ui.get_color(ColorRole::text), 2);
}

void draw_bar_chart(Ui& ui, Rect rect, std::string_view title, std::span<const Bar> bars) {
  double max_value = 0;
  std::string description;
  for (const Bar& bar : bars) {
    max_value = std::max(max_value, bar.value);
    description += format_text("{}: {}. ", bar.name, bar.caption);
  }
  draw_chart_title(ui, rect, title, description);

  // If the row is tall enough, draw the bar below its label; otherwise behind it.
  const double row_height = std::min(46.0, rect.height() / static_cast<double>(bars.size()));
  const bool is_two_line = row_height >= 32;
  for (const Bar& bar : bars) {
    Rect row = rect.cut_top(row_height);
    Rect text_rect = is_two_line ? row.cut_top(22) : row.inset(4, 0);
    Rect track = is_two_line ? row.cut_top(std::min(12.0, row_height - 26)) : row.inset(0, 1);
    const Color color = ui.get_color(bar.is_current ? ColorRole::accent : ColorRole::muted,
                                     is_two_line ? 0.85 : 0.25);
    if (max_value > 0)
      ui.fill_rect(track.cut_left(std::max(2.0, track.width() * bar.value / max_value)), color, 2);
    const TextStyle name_style = {.font_face = bar.is_current ? FontFace::bold : FontFace::regular};
    ui.draw_text(text_rect.cut_left(ui.measure_text_width(bar.name, name_style) + 8), bar.name,
                 name_style);
    ui.draw_truncated_text(
        text_rect, bar.caption,
        {.color_role = is_two_line ? ColorRole::muted : ColorRole::text, .align = Align::right});
  }
}

}  // namespace pixelstep
