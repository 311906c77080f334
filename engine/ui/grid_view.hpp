#pragma once

#include <functional>
#include <string>

#include "ui/painter.hpp"

namespace pixelstep {

/// The zoom, pan and layout of a pixel grid in the viewport.
struct GridViewOptions {
  double zoom = 1;  ///< 1 fits the whole grid
  Point pan;        ///< offset from the grid center to the viewport center, in grid pixels
  bool y_up = false;
  bool has_rulers = true;
  int margin = 0;  ///< padding on each side, in cells at zoom 1
  bool has_grid_lines = true;
};

/// A magnified pixel grid. Converts between grid and screen coordinates, and draws cells and
/// rulers.
class GridView {
 public:
  GridView() = default;
  /// Fits `grid` and its rulers into `rect`, then applies the zoom and pan of `options`.
  GridView(Rect rect, double pixel_ratio, Rect2i grid, GridViewOptions options);

  /// Returns the screen area that excludes the rulers.
  Rect get_viewport() const { return viewport_; }
  /// Returns the size of one cell, in CSS pixels.
  double get_cell_size() const { return cell_size_; }
  Rect2i get_grid() const { return grid_; }
  bool is_y_up() const { return y_up_; }

  Point to_screen(Point point) const;
  Point to_grid(Point screen_point) const;
  Pixel get_pixel_at(Point screen_point) const;
  Rect get_screen_rect(Rect2i pixel_bounds) const;
  Rect get_screen_rect(Pixel pixel) const {
    return get_screen_rect({pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
  }
  Point get_screen_center(Pixel pixel) const { return to_screen({pixel.x + 0.5, pixel.y + 0.5}); }

  /// Returns the bounds of the grid pixels inside the viewport.
  Rect2i get_visible_pixels() const;

  /// Draws `image`, top row first, with grid lines if the cells are large enough.
  void draw_cells(Painter& painter, ImageView image, Color color_key, uint64_t version) const;
  void draw_rulers(Painter& painter, std::optional<Pixel> current_pixel) const;
  /// Outlines `pixel`, with a minimum size so that it is visible at any zoom.
  void draw_cursor(Painter& painter, Pixel pixel) const;

  /// Draws `format_label(pixel)` in each visible cell, if `column_count` by `row_count` characters
  /// fit.
  void draw_cell_labels(Painter& painter, int column_count, int row_count,
                        const std::function<std::string(Pixel)>& format_label) const;

 private:
  Rect viewport_;
  Rect2i grid_;
  Point origin_;  ///< screen position of the grid's top-left corner
  double cell_size_ = 1;
  bool y_up_ = false;
  bool has_grid_lines_ = true;
};

}  // namespace pixelstep
