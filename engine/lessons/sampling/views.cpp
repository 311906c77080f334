// The overlay and the secondary view of the lesson `sampling`.
#include "core/text.hpp"
#include "lessons/common/panes.hpp"
#include "lessons/common/vertex_handles.hpp"
#include "lessons/sampling/sampling_lesson.hpp"

namespace pixelstep {

void SamplingLesson::draw_overlay(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  if (is_line_)
    return painter.draw_line(view.to_screen(from_), view.to_screen(to_),
                             get_overlay_color(ColorRole::c), 1.5);
  draw_triangle_edges(painter, vertices_.map([&](Point vertex) { return view.to_screen(vertex); }),
                      true);
  if (view.get_cell_size() < 8 * std::sqrt(options_.sample_count)) return;
  const TriangleSetup triangle(vertices_.map(snap_to_subpixel<double>),
                               {.sample_count = options_.sample_count});
  for (const Pixel pixel : triangle.bounds.intersect(view.get_visible_pixels())) {
    const bool is_current = current_ && pixel == current_->pixel;
    for (int sample = 0; sample < options_.sample_count; ++sample) {
      const bool is_tested = is_current && sample < std::ssize(current_->colors);
      const ColorRole role = !is_tested                     ? ColorRole::muted
                             : current_->mask >> sample & 1 ? ColorRole::accent
                                                            : ColorRole::warning;
      painter.fill_rect(
          Rect::from_center(view.to_screen(get_sample_position(pixel, sample)), is_tested ? 2 : 1),
          get_overlay_color(role, is_tested ? 1 : 0.8));
    }
  }
}

std::vector<std::string> SamplingLesson::get_legend() const {
  if (is_line_) return {colorize(ColorRole::c, "—") + " the exact line"};
  return {colorize(ColorRole::accent, "●") + " sample inside",
          colorize(ColorRole::warning, "●") + " sample outside"};
}

void SamplingLesson::draw_pixel_pane(Ui& ui, Rect rect) const {
  Rect pane =
      begin_pane(ui, rect,
                 current_ ? "Samples of pixel " + format_pair(current_->pixel.x, current_->pixel.y)
                          : "Samples of a pixel",
                 "The pixel's samples, its coverage mask and its resolved color.")
          .inset(10, 8);
  if (!current_) return ui.pop_clip();
  const auto& [pixel, colors, mask, resolved_color] = *current_;

  // One cell per bit of the coverage mask, in the color of its sample.
  Rect mask_row = pane.cut_bottom(20);
  pane.cut_bottom(6);
  const double cell_width = std::min(24.0, mask_row.width() / (options_.sample_count + 3));
  for (int sample = 0; sample < options_.sample_count; ++sample) {
    const Rect cell = mask_row.cut_left(cell_width).inset(1, 0);
    const bool is_tested = sample < std::ssize(colors);
    if (is_tested) ui.fill_rect(cell, colors[sample]);
    ui.stroke_rect(cell,
                   ui.get_color(!is_tested           ? ColorRole::border
                                : mask >> sample & 1 ? ColorRole::accent
                                                     : ColorRole::warning),
                   1.5);
  }
  if (resolved_color) {
    draw_centered_text(ui, mask_row.cut_left(cell_width * 1.5).center(), "→");
    const Rect cell = mask_row.cut_left(cell_width * 1.5);
    ui.fill_rect(cell, *resolved_color);
    ui.stroke_rect(cell, ui.get_color(ColorRole::text));
  }

  const Rect square = Rect::from_center(
      pane.center(), std::max(1.0, std::min(pane.width(), pane.height()) / 2 - 4));
  const auto to_pane = [&](Point position) {
    return square.top_left() + (position - Point{1.0 * pixel.x, 1.0 * pixel.y}) * square.width();
  };
  const Triple<Point> vertices = vertices_.map(to_pane);
  ui.push_clip(square);
  ui.fill_polygon({vertices.a, vertices.b, vertices.c}, ui.get_color(ColorRole::accent, 0.15));
  draw_triangle_edges(ui, vertices, false);
  ui.pop_clip();
  ui.stroke_rect(square, ui.get_color(ColorRole::muted));
  for (int sample = 0; sample < options_.sample_count; ++sample) {
    const Point position = to_pane(get_sample_position(pixel, sample));
    if (sample >= std::ssize(colors)) {
      ui.stroke_circle(position, 3.5, ui.get_color(ColorRole::muted), 1);
      continue;
    }
    ui.fill_circle(position, 4.5,
                   ui.get_color(mask >> sample & 1 ? ColorRole::accent : ColorRole::warning));
    if (!resolved_color && sample + 1 == std::ssize(colors))
      ui.stroke_circle(position, 8, ui.get_color(ColorRole::text));
  }
  ui.pop_clip();
}

void SamplingLesson::draw_methods_pane(Ui& ui, Rect rect) {
  Rect pane =
      begin_pane(ui, rect, "Multisampling and supersampling",
                 format_text("Multisampling needs {}; supersampling needs {}.",
                             format_count(method_results_[0].shader_call_count, "shader call"),
                             method_results_[1].shader_call_count))
          .inset(6, 4);
  const double column_width = pane.width() / 2;
  for (const std::string_view title : {"multisample", "supersample"}) {
    MethodResult& result = method_results_[title == "multisample" ? 0 : 1];
    Rect column = pane.cut_left(column_width).inset(4, 0);
    const TextStyle style = {
        .color_role = ColorRole::muted, .font_size = 12, .align = Align::center};
    ui.draw_truncated_text(column.cut_top(18), title, style);
    ui.draw_truncated_text(column.cut_bottom(18),
                           format_count(result.shader_call_count, "shader call"), style);
    draw_fitted_image(ui, column, result.image.get_view(), version_);
  }
  ui.pop_clip();
}

void SamplingLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  const auto [pixel_pane, methods_pane] = split_into_panes(rect, 0.6);
  draw_pixel_pane(context.ui, pixel_pane);
  draw_methods_pane(context.ui, methods_pane);
}

}  // namespace pixelstep
