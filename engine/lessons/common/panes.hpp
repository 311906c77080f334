// The panes of a secondary view, and helpers for the diagrams in them.
#pragma once

#include "ui/ui.hpp"

namespace pixelstep {

/// Formats `vector` as "(1, 2.5, 3)".
std::string format_vec3(Vec3 vector);

/// Returns the color of `color_role` for drawing over the image, which is dark in both themes.
Color get_overlay_color(ColorRole color_role, double opacity = 1);

/// Draws `text` centered on `position`.
void draw_centered_text(Painter& painter, Point position, std::string_view text,
                        ColorRole color_role = ColorRole::muted);

/// Splits `rect` vertically, giving the first pane `first_fraction` of the height. A wide `rect` is
/// split into equal columns instead.
std::array<Rect, 2> split_into_panes(Rect rect, double first_fraction);

/// Draws a title and a background. Returns the content rectangle and clips to it until `pop_clip`.
Rect begin_pane(Ui& ui, Rect rect, std::string_view title, std::string_view description);

/// Draws `image` as large as fits in the center of `rect`, and returns where. `version` must change
/// whenever its pixels do.
Rect draw_fitted_image(Painter& painter, Rect rect, ImageView image, uint64_t version);

/// Maps `region` of a y-up plane to the center of `screen`, with uniform scaling.
struct PlaneToScreen {
  PlaneToScreen(Rect region, Rect screen);

  Point operator()(Point point) const { return origin + Point{point.x, -point.y} * scale; }
  double from_screen(double x) const { return (x - origin.x) / scale; }

  double scale;
  Point origin;
};

}  // namespace pixelstep
