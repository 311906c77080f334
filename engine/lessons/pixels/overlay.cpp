#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/pixels/pixels_lesson.hpp"

namespace pixelstep {

/// Draws each pixel's index in its cell, and grid lines that are visible on any color.
void PixelsLesson::draw_indices(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const Rect2i visible_pixels = view.get_visible_pixels();
  const Color grid_color = replace_alpha(from_hex(0x909090), 56);
  for (int i = 0;
       i < std::max(visible_pixels.width(), visible_pixels.height()) && view.get_cell_size() >= 6;
       ++i) {
    const int x = visible_pixels.left + i;
    const int y = visible_pixels.top + i;
    if (x < visible_pixels.right)
      painter.fill_rect(
          view.get_screen_rect(Rect2i{x, visible_pixels.top, x, visible_pixels.bottom}).cut_left(1),
          grid_color);
    if (y < visible_pixels.bottom)
      painter.fill_rect(
          view.get_screen_rect(Rect2i{visible_pixels.left, y, visible_pixels.right, y}).cut_top(1),
          grid_color);
  }

  TextStyle style = {.font_face = FontFace::mono, .align = Align::center};
  const PixelLayout layout = {grid_.right, grid_.bottom};
  const auto max_index = static_cast<double>(
      layout.compute_index(visible_pixels.right - 1, visible_pixels.bottom - 1));
  if (view.get_cell_size() <
      std::max(20.0, painter.measure_text_width(format_number(max_index), style) + 4))
    return;
  const bool show_details = view.get_cell_size() >= 108;
  for (const Pixel pixel : visible_pixels) {
    const int64_t index = layout.compute_index(pixel.x, pixel.y);
    const auto [r, g, b] = unpack_rgb(memory_[index]);
    const bool is_bright = 3 * r + 6 * g + b > 1200;
    style.color_role =
        is_bright == painter.is_dark_theme() ? ColorRole::background : ColorRole::text;
    const Rect cell = view.get_screen_rect(pixel);
    painter.draw_text(cell, format_text("{}", index), style);
    if (!show_details) continue;
    painter.draw_text(cell.translate({0, -22}), format_text("{}, {}", pixel.x, pixel.y), style);
    painter.draw_text(cell.translate({0, 22}), format_bytes(memory_[index], 4), style);
  }
}

/// Draws the rectangle's cells outside the grid, and crosses out those that failed the bounds
/// check.
void PixelsLesson::draw_out_of_bounds_cells(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  if (view.get_cell_size() < 6) return;
  const Pixel first = view.get_pixel_at(view.get_viewport().top_left());
  const Pixel last = view.get_pixel_at({view.get_viewport().right, view.get_viewport().bottom});
  const Rect2i stepped_bounds = commands_[0].bounds;
  for (const Pixel pixel : stepped_bounds.intersect({first.x, first.y, last.x + 1, last.y + 1})) {
    if (grid_.contains(pixel)) continue;
    const Rect cell = view.get_screen_rect(pixel).inset(1);
    const bool is_visited =
        (pixel.y - stepped_bounds.top) * stepped_bounds.width() + pixel.x - stepped_bounds.left <
        step;
    painter.fill_rect(cell,
                      painter.get_color(is_visited ? ColorRole::warning : ColorRole::muted, 0.13));
    if (!is_visited || mistake_ == PixelsMistake::no_bounds_check) continue;
    const double size = std::min(view.get_cell_size() * 0.2, 6.0);
    for (const Point half_diagonal : {Point{size, size}, Point{size, -size}}) {
      painter.draw_line(cell.center() - half_diagonal, cell.center() + half_diagonal,
                        painter.get_color(ColorRole::warning), 1.5);
    }
  }
}

void PixelsLesson::draw_overlay(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  draw_indices(overlay);
  draw_out_of_bounds_cells(overlay);
  if (!rectangle_.empty()) {
    const Rect outline = view.get_screen_rect(rectangle_).intersect(view.get_viewport().inset(-4));
    painter.stroke_rect(outline.inset(-1), painter.get_color(ColorRole::accent), 2);
  }
  if (step > 0 && current_write_.written_pixel &&
      current_write_.written_pixel != current_write_.requested) {
    painter.stroke_rect(view.get_screen_rect(current_write_.requested),
                        painter.get_color(ColorRole::warning), 2);
    painter.draw_arrow(view.get_screen_center(current_write_.requested),
                       view.get_screen_center(*current_write_.written_pixel),
                       painter.get_color(ColorRole::warning));
  }
  if (picked_pixel_) {
    const Rect cell = Rect::from_center(view.get_screen_center(*picked_pixel_),
                                        std::max(view.get_cell_size() / 2, 4.0) + 2);
    painter.stroke_rect(cell.inset(-1), painter.get_color(ColorRole::background), 5);
    painter.stroke_rect(cell, painter.get_color(ColorRole::keyword), 3);
  }
}

std::vector<std::string> PixelsLesson::get_legend() const {
  std::vector<std::string> items;
  if (rectangle_.intersect(grid_) != rectangle_ && mistake_ != PixelsMistake::no_bounds_check) {
    items.push_back(colorize(ColorRole::warning, "×") + " rejected");
  }
  if (picked_pixel_) items.push_back(colorize(ColorRole::keyword, "□") + " picked");
  items.push_back(colorize(ColorRole::accent, "□") + " the rectangle");
  if (mistake_ == PixelsMistake::no_padding) items.emplace_back("as a viewer shows the file");
  return items;
}

void PixelsLesson::draw_chart(Ui& ui, Rect rect, int /*step*/) {
  const int64_t inside_count = rectangle_.intersect(grid_).area();
  const auto make_bar = [](std::string_view name, int64_t pixel_count, bool is_current) {
    return Bar{name, static_cast<double>(pixel_count), format_count(pixel_count, "pixel"),
               is_current};
  };
  draw_bar_chart(ui, rect, "The rectangle",
                 std::array{make_bar("inside", inside_count, true),
                            make_bar("outside", rectangle_.area() - inside_count, false)});
}

}  // namespace pixelstep
