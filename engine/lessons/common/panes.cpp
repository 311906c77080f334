#include "lessons/common/panes.hpp"

#include "core/text.hpp"
#include "lessons/common/charts.hpp"

namespace pixelstep {

std::string format_vec3(Vec3 vector) {
  return format_text("({}, {}, {})", vector.x, vector.y, vector.z);
}

Color get_overlay_color(ColorRole color_role, double opacity) {
  return replace_alpha(get_theme_color(color_role, true), static_cast<uint32_t>(opacity * 255));
}

void draw_centered_text(Painter& painter, Point position, std::string_view text,
                        ColorRole color_role) {
  painter.draw_text(Rect::from_center(position, 0), text,
                    {.color_role = color_role, .align = Align::center});
}

std::array<Rect, 2> split_into_panes(Rect rect, double first_fraction) {
  rect = rect.inset(10, 4);
  const bool is_wide = rect.width() > 1.35 * rect.height();
  const Rect first = is_wide ? rect.cut_left(std::round(rect.width() / 2) - 4)
                             : rect.cut_top(std::round(rect.height() * first_fraction));
  is_wide ? rect.cut_left(8) : rect.cut_top(4);
  return {first, rect};
}

Rect begin_pane(Ui& ui, Rect rect, std::string_view title, std::string_view description) {
  draw_chart_title(ui, rect, title, description);
  ui.fill_rect(rect, ui.get_color(ColorRole::background), 6);
  ui.stroke_rect(rect, ui.get_color(ColorRole::border), 1, 6);
  ui.push_clip(rect.inset(1));
  return rect;
}

Rect draw_fitted_image(Painter& painter, Rect rect, ImageView image, uint64_t version) {
  if (rect.empty()) return {};
  const double scale = std::min(rect.width() / image.width, rect.height() / image.height);
  const Point half_size = Point{1.0 * image.width, 1.0 * image.height} * (scale / 2);
  painter.draw_image(image, rect.center() - half_size, scale, /*color_key=*/0, version);
  return Rect::from_corners(rect.center() - half_size, rect.center() + half_size);
}

PlaneToScreen::PlaneToScreen(Rect region, Rect screen)
    : scale(std::min(std::max(screen.width(), 1.0) / std::max(region.width(), 1e-9),
                     std::max(screen.height(), 1.0) / std::max(region.height(), 1e-9))),
      origin(screen.center() - Point{region.center().x, -region.center().y} * scale) {}

}  // namespace pixelstep
