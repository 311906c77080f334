#include "ui/icons.hpp"

#include <cmath>

namespace pixelstep {

void draw_icon(Painter& painter, Icon icon, Point center, Color color) {
  center = {std::round(center.x), std::round(center.y)};
  const double x_sign = icon == Icon::first || icon == Icon::previous ? -1 : 1;
  const auto to_screen = [&](double x, double y) { return center + Point{x * x_sign, y}; };
  const auto draw_bar = [&](double left, double top, double right, double bottom) {
    painter.fill_rect(Rect::from_corners(to_screen(left, top), to_screen(right, bottom)), color);
  };
  const auto draw_stroke = [&](Point from, Point to) {
    const Point cap = normalize(to - from) * 0.7;
    painter.draw_line(from - cap, to + cap, color, 1.8);
  };
  const auto draw_chevron = [&](double x) {
    draw_stroke(to_screen(x - 3, -5.5), to_screen(x + 2.5, 0));
    draw_stroke(to_screen(x - 3, 5.5), to_screen(x + 2.5, 0));
  };
  switch (icon) {
    case Icon::none: break;
    case Icon::previous:
    case Icon::next: draw_chevron(0); break;
    case Icon::first:
    case Icon::last:
      draw_chevron(-2.5);
      draw_bar(4, -6, 6, 6);
      break;
    case Icon::skip:
      draw_chevron(-5);
      draw_bar(1, -4, 9, 4);
      break;
    case Icon::play:
      painter.fill_smooth_polygon({to_screen(-4, -7), to_screen(7, 0), to_screen(-4, 7)}, color);
      break;
    case Icon::pause:
      draw_bar(-5, -6, -1, 6);
      draw_bar(1, -6, 5, 6);
      break;
    case Icon::plus: draw_bar(-1, -6, 1, 6); [[fallthrough]];
    case Icon::minus: draw_bar(-6, -1, 6, 1); break;
    case Icon::fit:
      for (const auto [x, y] : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        draw_bar(2 * x, 5 * y, 7 * x, 7 * y);
        draw_bar(5 * x, 2 * y, 7 * x, 7 * y);
      }
      break;
    case Icon::open:
      draw_stroke(to_screen(-4.5, 4.5), to_screen(4, -4));
      draw_bar(-3, -6, 6, -4);
      draw_bar(4, -6, 6, 3);
      break;
    case Icon::close:
      draw_stroke(to_screen(-4.5, -4.5), to_screen(4.5, 4.5));
      draw_stroke(to_screen(-4.5, 4.5), to_screen(4.5, -4.5));
      break;
    case Icon::theme:
      painter.stroke_circle(center, 7, color);
      painter.push_clip(Rect::from_corners(to_screen(0, -8), to_screen(8, 8)));
      painter.fill_circle(center, 7, color);
      painter.pop_clip();
      break;
    case Icon::expand:
    case Icon::collapse: {
      const double y_sign = icon == Icon::expand ? 1 : -1;
      draw_stroke(to_screen(-3.5, -1.5 * y_sign), to_screen(0, 2 * y_sign));
      draw_stroke(to_screen(3.5, -1.5 * y_sign), to_screen(0, 2 * y_sign));
      break;
    }
    case Icon::copy:
      painter.stroke_rect(Rect::from_corners(to_screen(-3, -4), to_screen(7, 8)), color, 1.5, 2);
      draw_bar(-7, -7, -6, 4);
      draw_bar(-7, -8, 3, -7);
      break;
    case Icon::help:
      painter.stroke_circle(center, 8.5, color);
      painter.draw_text(Rect::from_center(center, 8), "?",
                        {.font_face = FontFace::bold, .font_size = 12, .align = Align::center});
      break;
    case Icon::check:
      draw_stroke(to_screen(-4, 0), to_screen(-1.5, 3));
      draw_stroke(to_screen(4, -3.5), to_screen(-1.5, 3));
      break;
  }
}

}  // namespace pixelstep
