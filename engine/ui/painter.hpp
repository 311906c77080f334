#pragma once

#include <array>
#include <span>
#include <string_view>

#include "core/image.hpp"
#include "ui/rect.hpp"
#include "ui/theme.hpp"

struct ImDrawList;
struct ImFont;

namespace pixelstep {

enum class FontFace : uint8_t { regular, bold, mono };
enum class Align : uint8_t { left, center, right };

struct TextStyle {
  ColorRole color_role = ColorRole::text;
  FontFace font_face = FontFace::regular;
  double font_size = 14;  ///< em size, in CSS pixels
  Align align = Align::left;

  double get_line_height() const { return static_cast<int>(font_size * 1.45); }
};

/// Draws into an ImGui draw list, in CSS pixels. Rectangles and text snap to device pixels, so they
/// are sharp at any pixel ratio. Coordinates may be far off screen.
class Painter {
 public:
  /// Returns the number of device pixels per CSS pixel.
  double get_pixel_ratio() const { return pixel_ratio_; }
  /// Scales all later drawing. Pointer input is valid only at the display's own ratio.
  void set_pixel_ratio(double pixel_ratio) { pixel_ratio_ = pixel_ratio; }
  void set_theme(const Theme& theme) { theme_ = theme; }
  bool is_dark_theme() const { return theme_.is_dark; }
  /// While labels are hidden, `draw_label` and `GridView::draw_cell_labels` draw nothing.
  void set_labels_hidden(bool hidden) { are_labels_hidden_ = hidden; }
  /// Makes `draw_label` move labels out of `rect`, such as the current pixel. Empty for none.
  void set_label_exclusion(Rect rect) { label_exclusion_ = rect; }
  bool are_labels_hidden() const { return are_labels_hidden_; }
  Color get_color(ColorRole color_role, double opacity = 1) const;

  /// Intersects the clip rectangle with `rect`, until the matching `pop_clip`.
  void push_clip(Rect rect);
  void pop_clip();
  Rect get_clip_rect() const;

  void fill_rect(Rect rect, Color color, double radius = 0);
  /// Draws an outline along the inside of `rect`.
  void stroke_rect(Rect rect, Color color, double width = 1, double radius = 0);
  /// Draw a one-pixel line along the top or left edge of `rect`.
  void draw_top_border(Rect rect, ColorRole color_role = ColorRole::border);
  void draw_left_border(Rect rect, ColorRole color_role = ColorRole::border);

  void draw_line(Point from, Point to, Color color, double width = 1);
  void draw_dashed_line(Point from, Point to, Color color, double width = 1);
  void draw_arrow(Point from, Point to, Color color, double width = 2);
  void fill_circle(Point center, double radius, Color color);
  void stroke_circle(Point center, double radius, Color color, double width = 1.5);
  /// Fills a small convex polygon with antialiased edges.
  void fill_smooth_polygon(std::initializer_list<Point> vertices, Color color);
  void fill_diamond(Point center, double radius, Color color);
  /// Fills a convex polygon of any size without antialiasing, so that adjacent polygons have no
  /// seam.
  void fill_polygon(std::initializer_list<Point> vertices, Color color);

  /// Draws an image with its top-left corner at `origin`, magnified by `scale`. Pixels equal to
  /// `color_key` get the background color. `version` must change whenever the pixel data changes.
  void draw_image(ImageView source_image, Point origin, double scale, Color color_key,
                  uint64_t version);

  double measure_text_width(std::string_view text, TextStyle style = {}) const;
  /// Draws one line of text, centered vertically in `rect`.
  void draw_text(Rect rect, std::string_view text, TextStyle style = {});
  /// Like `draw_text`, but truncates with an ellipsis if `text` is wider than `rect`.
  void draw_truncated_text(Rect rect, std::string_view text, TextStyle style = {});
  /// Draws `text` at `center`, on a background rectangle that keeps it legible.
  void draw_label(Point center, std::string_view text, TextStyle style = {});
  /// Draws `text` from the top of `rect`, wrapped to its width. Returns the height used.
  double draw_paragraph(Rect rect, std::string_view text, TextStyle style = {}, double indent = 0);
  double measure_paragraph_height(double width, std::string_view text, TextStyle style = {},
                                  double indent = 0) const;
  /// Returns where `draw_paragraph` draws `part`, which must be a view into `text`. If `part`
  /// wraps, returns its first line.
  Rect locate_in_paragraph(Rect rect, std::string_view text, TextStyle style, std::string_view part,
                           double indent = 0) const;

 protected:
  void load_fonts();
  void begin_painting(double pixel_ratio, const Theme& theme);

 private:
  void draw_text_line(Point position, std::string_view text, TextStyle style,
                      ColorRole& color_role);
  size_t count_fitting_bytes(std::string_view text, TextStyle style, double width) const;
  std::vector<std::string_view> wrap_text(std::string_view text, TextStyle style, double width,
                                          double indent) const;
  bool clip_line(Point& from, Point& to) const;

  ImDrawList* draw_list_ = nullptr;
  std::array<ImFont*, 3> fonts_{};
  double pixel_ratio_ = 1;
  Theme theme_;
  Rect label_exclusion_;
  bool are_labels_hidden_ = false;
};

/// Returns the TrueType data of `font_face`, which tools/fonts.mjs subsets at build time.
std::span<const uint8_t> get_font_data(FontFace font_face);

}  // namespace pixelstep
