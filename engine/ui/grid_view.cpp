#include "ui/grid_view.hpp"

#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace pixelstep {
namespace {

constexpr double ruler_height = 26;
constexpr double digit_width = 9;

double measure_label_width(int pixel_count) {
  return digit_width * static_cast<double>(format_number(pixel_count - 1).size());
}

/// Returns the smallest of 1, 2, 5, 10, 20 ... that is at least `min_interval`.
int compute_tick_interval(double min_interval) {
  for (int power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (factor * power >= min_interval || power > limits::max_image_size) return factor * power;
    }
  }
}

}  // namespace

GridView::GridView(Rect rect, double ratio, Rect2i grid, GridViewOptions options)
    : viewport_(rect), grid_(grid), y_up_(options.y_up), has_grid_lines_(options.has_grid_lines) {
  if (options.has_rulers) {
    viewport_.cut_left(measure_label_width(grid.height()) + 14);
    viewport_.cut_top(ruler_height);
  }
  Rect content_rect = viewport_;
  content_rect.cut_right(12);
  if (!options.has_rulers)
    content_rect = {content_rect.left + 12, content_rect.top + 10, content_rect.right,
                    content_rect.bottom};
  const int total_margin = 2 * options.margin;
  const double fit_cell_size =
      std::min(content_rect.width() / (grid.width() + total_margin),
               (content_rect.height() - 4) / (grid.height() + total_margin));
  // An integer cell size in device pixels makes all cells equally large.
  double device_cell_size = std::max(fit_cell_size * ratio, 0.01);
  if (device_cell_size >= 4) device_cell_size = std::floor(device_cell_size);
  device_cell_size *= options.zoom;
  if (device_cell_size >= 4) device_cell_size = std::round(device_cell_size);
  cell_size_ = device_cell_size / ratio;

  const Point grid_center = {grid.width() / 2.0 + options.pan.x,
                             grid.height() / 2.0 + (y_up_ ? -options.pan.y : options.pan.y)};
  const Point device_origin = (content_rect.center() - grid_center * cell_size_) * ratio;
  origin_ = Point{std::round(device_origin.x), std::round(device_origin.y)} / ratio;
}

Point GridView::to_screen(Point point) const {
  return origin_ + Point{point.x, y_up_ ? grid_.bottom - point.y : point.y} * cell_size_;
}

Point GridView::to_grid(Point screen_point) const {
  const Point point = (screen_point - origin_) / cell_size_;
  return {point.x, y_up_ ? grid_.bottom - point.y : point.y};
}

Pixel GridView::get_pixel_at(Point screen_point) const {
  const auto [x, y] = to_grid(screen_point);
  const auto floor_to_int = [](double value) {
    return static_cast<int>(std::clamp(std::floor(value), -2e9, 2e9));
  };
  return {floor_to_int(x), floor_to_int(y)};
}

Rect GridView::get_screen_rect(Rect2i pixel_bounds) const {
  return Rect::from_corners(to_screen({1.0 * pixel_bounds.left, 1.0 * pixel_bounds.top}),
                            to_screen({1.0 * pixel_bounds.right, 1.0 * pixel_bounds.bottom}));
}

Rect2i GridView::get_visible_pixels() const {
  const Pixel a = get_pixel_at(viewport_.top_left());
  const Pixel b = get_pixel_at({viewport_.right, viewport_.bottom});
  return Rect2i{a.x, std::min(a.y, b.y), b.x + 1, std::max(a.y, b.y) + 1}.intersect(grid_);
}

void GridView::draw_cells(Painter& painter, ImageView image, Color color_key,
                          uint64_t version) const {
  painter.draw_image(image, origin_, cell_size_, color_key, version);
  const Rect grid_rect = get_screen_rect(grid_);
  if (has_grid_lines_ && cell_size_ >= 6) {
    const Rect2i visible_pixels = get_visible_pixels();
    const double line_width =
        std::max(1.0, std::floor(painter.get_pixel_ratio())) / painter.get_pixel_ratio();
    const Color color = painter.get_color(ColorRole::text, 0.1);
    for (int x = std::max(visible_pixels.left, 1); x < visible_pixels.right; ++x) {
      const double left = origin_.x + x * cell_size_;
      painter.fill_rect({left, grid_rect.top, left + line_width, grid_rect.bottom}, color);
    }
    for (int y = std::max(visible_pixels.top, 1); y < visible_pixels.bottom; ++y) {
      const double top = to_screen({0, 1.0 * y}).y;
      painter.fill_rect({grid_rect.left, top, grid_rect.right, top + line_width}, color);
    }
  }
  painter.stroke_rect(grid_rect.inset(-1), painter.get_color(ColorRole::muted, 0.45));
}

void GridView::draw_rulers(Painter& painter, std::optional<Pixel> current_pixel) const {
  const Rect visible_rect = get_screen_rect(grid_).intersect(viewport_);
  const Rect2i visible_pixels = get_visible_pixels();
  if (visible_rect.empty()) return;
  for (const bool is_horizontal : {true, false}) {
    const double spacing = is_horizontal ? measure_label_width(grid_.width()) + 8 : 20;
    const int interval = compute_tick_interval(spacing * 1.2 / cell_size_);
    const auto draw_label = [&](int index, ColorRole color_role) {
      const Point center = get_screen_center({index, index});
      if (!visible_rect.contains(is_horizontal ? Point{center.x, visible_rect.top}
                                               : Point{visible_rect.left, center.y}))
        return;
      if (is_horizontal &&
          center.x + measure_label_width(grid_.width()) / 2 > painter.get_clip_rect().right)
        return;
      const Point label_position = is_horizontal ? Point{center.x, visible_rect.top - 12}
                                                 : Point{visible_rect.left - 7, center.y};
      painter.draw_text(Rect::from_center(label_position, 0), format_number(index),
                        {.color_role = color_role,
                         .font_face = FontFace::mono,
                         .align = is_horizontal ? Align::center : Align::right});
    };
    // Always label the current pixel, and omit the labels that would overlap its label.
    const Pixel pixel = current_pixel.value_or(Pixel{-1'000'000, -1'000'000});
    const int current_index = is_horizontal ? pixel.x : pixel.y;
    const int first =
        (is_horizontal ? visible_pixels.left : visible_pixels.top) / interval * interval;
    for (int i = first; i < (is_horizontal ? visible_pixels.right : visible_pixels.bottom);
         i += interval) {
      if (std::abs(i - current_index) * cell_size_ >= spacing) draw_label(i, ColorRole::muted);
    }
    if (current_pixel) draw_label(current_index, ColorRole::accent);
  }
}

void GridView::draw_cursor(Painter& painter, Pixel pixel) const {
  const Rect rect =
      Rect::from_center(get_screen_center(pixel), std::max(cell_size_ / 2, 3.0) + 1.5);
  painter.stroke_rect(rect.inset(-1), painter.get_color(ColorRole::background), 1);
  painter.stroke_rect(rect, painter.get_color(ColorRole::text), 2);
}

void GridView::draw_cell_labels(Painter& painter, int column_count, int row_count,
                                const std::function<std::string(Pixel)>& format_label) const {
  if (painter.are_labels_hidden()) return;
  if (cell_size_ < column_count * digit_width + 12 || cell_size_ < row_count * 18 + 14) return;
  for (const Pixel pixel : get_visible_pixels()) {
    const std::string text = format_label(pixel);
    Rect rect = get_screen_rect(pixel).inset(7, 5);
    const TextStyle style = {.color_role = ColorRole::muted, .font_face = FontFace::mono};
    const auto label_lines = split_text(text, "\n");
    const double height = 18 * static_cast<double>(label_lines.size());
    painter.fill_rect(Rect{rect.left, rect.top, rect.left + painter.measure_text_width(text, style),
                           rect.top + height}
                          .inset(-3, -1),
                      painter.get_color(ColorRole::background, 0.9));
    for (const std::string_view line : label_lines)
      painter.draw_text(rect.cut_top(18), line, style);
  }
}

}  // namespace pixelstep
