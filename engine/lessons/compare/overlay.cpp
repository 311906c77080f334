#include "core/text.hpp"
#include "lessons/compare/compare_lesson.hpp"

namespace pixelstep {

/// A scaled-down image loses single pixels, so each difference is drawn as a block of a few screen
/// pixels.
void CompareLesson::draw_difference_blocks(const OverlayContext& overlay) const {
  constexpr double min_block_size = 1.5;
  const GridView& view = overlay.view;
  if (view.get_cell_size() >= min_block_size || diff_pyramid_.empty()) return;
  size_t level = 0;
  while (level + 1 < diff_pyramid_.size() && view.get_cell_size() * (2 << level) < min_block_size)
    ++level;
  const int block_size = 2 << level;
  const Rect2i blocks = compute_tile_grid(scene_.grid, block_size);
  for (int y = 0; y < blocks.bottom; ++y) {
    const PixelDiff* row = &diff_pyramid_[level][y * blocks.width()];
    for (int x = 0, end = 0; x < blocks.right; x = end) {
      while (end < blocks.right && row[end] == row[x]) ++end;
      if (row[x] == PixelDiff::empty) continue;
      const Rect2i run = {x * block_size, y * block_size, end * block_size, (y + 1) * block_size};
      const Rect rect =
          view.get_screen_rect(run.intersect(scene_.grid)).intersect(view.get_viewport());
      if (rect.width() > 0 && rect.height() > 0)
        overlay.painter.fill_rect(rect, diff_colors[static_cast<size_t>(row[x])]);
    }
  }
}

void CompareLesson::draw_overlay(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  if (view.get_cell_size() >= 4) {
    const Color outline_color = has_transparent_background()
                                    ? painter.get_color(ColorRole::text, 0.7)
                                    : replace_alpha(white, 200);
    for (const Line& line : scene_.lines) {
      painter.draw_line(view.get_screen_center(line.from), view.get_screen_center(line.to),
                        outline_color);
    }
    for (const Triple<Point>& vertices : scene_.triangles) {
      const auto screen_vertices =
          vertices.map([&](Point vertex) { return view.to_screen(vertex); });
      for (int i = 0; i < 3; ++i)
        painter.draw_line(screen_vertices[i], screen_vertices[(i + 1) % 3], outline_color);
    }
    for (const Rect2i rect : scene_.rects) {
      if (!rect.empty())
        painter.stroke_rect(view.get_screen_rect(rect).intersect(view.get_viewport().inset(-2)),
                            outline_color);
    }
  }
  if (display_mode_ == DisplayMode::difference && step >= std::ssize(differing_indices_))
    draw_difference_blocks(overlay);
  // Circle the faulty pixels when they are few and too small to see.
  const int convention_count = diff_counts_[static_cast<size_t>(PixelDiff::convention)];
  if (view.get_cell_size() < 4 && std::ssize(differing_indices_) - convention_count <= 200) {
    for (const int index : differing_indices_) {
      if (get_result()->pixel_diffs[index] == PixelDiff::convention) continue;
      painter.stroke_circle(view.get_screen_center(index_to_pixel(index)), 6,
                            painter.get_color(ColorRole::warning));
    }
  }
  view.draw_cell_labels(painter, 14, 3, [&](Pixel pixel) {
    const int index = pixel.y * scene_.grid.width() + pixel.x;
    return format_text("{}, {}\ntheirs {}\nours   {}", pixel.x, pixel.y,
                       format_hex_color(actual_.get_pixels()[index]),
                       format_hex_color(reference_.get_pixels()[index]));
  });
}

std::vector<std::string> CompareLesson::get_legend() const {
  if (display_mode_ != DisplayMode::difference)
    return {display_mode_ == DisplayMode::actual ? "Theirs" : "Ours"};
  if (!has_result()) return {};
  std::vector<std::string> items;
  const auto add_item = [&](PixelDiff diff, ColorRole role, std::string_view label) {
    const int count = diff_counts_[static_cast<size_t>(diff)];
    if (count > 0) items.push_back(format_text("{} {} {}", colorize(role, "■"), count, label));
  };
  add_item(PixelDiff::missing, ColorRole::c, "missing");
  add_item(PixelDiff::extra, ColorRole::a, "extra");
  add_item(PixelDiff::recolored, ColorRole::b, "in another color");
  add_item(PixelDiff::convention, ColorRole::accent, "by convention");
  items.push_back(colorize(ColorRole::muted, "■") + " in both");
  return items;
}

}  // namespace pixelstep
