// Shape drawing of `Painter`. Its text drawing is in text_rendering.cpp.
#include "ui/painter.hpp"

#include <imgui.h>

#include <cmath>

#include "ui/backend.hpp"
#include "ui/rounded_box.hpp"

namespace pixelstep {
namespace {

ImVec2 to_device_pixels(Point point, double pixel_ratio) {
  return {static_cast<float>(point.x * pixel_ratio), static_cast<float>(point.y * pixel_ratio)};
}

/// Returns the top-left and bottom-right corners of `rect`, rounded to device pixels.
std::pair<ImVec2, ImVec2> snap_to_device_pixels(Rect rect, double pixel_ratio) {
  const auto round_to_device_pixel = [&](double value) {
    return static_cast<float>(std::floor(value * pixel_ratio + 0.5));
  };
  return {{round_to_device_pixel(rect.left), round_to_device_pixel(rect.top)},
          {round_to_device_pixel(rect.right), round_to_device_pixel(rect.bottom)}};
}

void add_rect(ImDrawList& draw_list, ImVec2 top_left, ImVec2 bottom_right, Color color) {
  draw_list.PrimReserve(6, 4);
  draw_list.PrimRect(top_left, bottom_right, color);
}

/// Returns the rounded box with the corners `top_left` and `bottom_right`, in device pixels.
RoundedBox make_rounded_rect(ImVec2 top_left, ImVec2 bottom_right, double radius,
                             float stroke_width = 0) {
  return {.center = {(top_left.x + bottom_right.x) / 2, (top_left.y + bottom_right.y) / 2},
          .half_size = {(bottom_right.x - top_left.x) / 2, (bottom_right.y - top_left.y) / 2},
          .radius = static_cast<float>(radius),
          .stroke_width = stroke_width};
}

RoundedBox make_circle(Point center, double radius, double stroke_width, double pixel_ratio) {
  return make_rounded_rect(to_device_pixels(center - Point{radius, radius}, pixel_ratio),
                           to_device_pixels(center + Point{radius, radius}, pixel_ratio),
                           radius * pixel_ratio, static_cast<float>(stroke_width * pixel_ratio));
}

/// Clips the convex `polygon` to the half-plane where the linear function `signed_distance` is
/// non-negative.
std::vector<Point> clip_polygon(const std::vector<Point>& polygon, auto signed_distance) {
  std::vector<Point> clipped;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Point from = polygon[i];
    const Point to = polygon[(i + 1) % polygon.size()];
    if (signed_distance(from) >= 0) clipped.push_back(from);
    if ((signed_distance(from) >= 0) != (signed_distance(to) >= 0)) {
      clipped.push_back(
          mix(from, to, signed_distance(from) / (signed_distance(from) - signed_distance(to))));
    }
  }
  return clipped;
}

}  // namespace

void Painter::begin_painting(double pixel_ratio, const Theme& theme) {
  draw_list_ = ImGui::GetWindowDrawList();
  pixel_ratio_ = pixel_ratio;
  theme_ = theme;
}

Color Painter::get_color(ColorRole color_role, double opacity) const {
  return replace_alpha(theme_[color_role], static_cast<uint32_t>(opacity * 255));
}

void Painter::push_clip(Rect rect) {
  const auto [top_left, bottom_right] =
      snap_to_device_pixels(rect.intersect(get_clip_rect()), pixel_ratio_);
  ImGui::PushClipRect(top_left, bottom_right, true);
}

void Painter::pop_clip() { ImGui::PopClipRect(); }

Rect Painter::get_clip_rect() const {
  const ImVec2 top_left = draw_list_->GetClipRectMin();
  const ImVec2 bottom_right = draw_list_->GetClipRectMax();
  return {top_left.x / pixel_ratio_, top_left.y / pixel_ratio_, bottom_right.x / pixel_ratio_,
          bottom_right.y / pixel_ratio_};
}

void Painter::fill_rect(Rect rect, Color color, double radius) {
  rect = rect.intersect(get_clip_rect().inset(-radius - 1));
  if (rect.empty()) return;
  const auto [top_left, bottom_right] = snap_to_device_pixels(rect, pixel_ratio_);
  if (radius > 0)
    return add_rounded_box(*draw_list_,
                           make_rounded_rect(top_left, bottom_right, radius * pixel_ratio_), color);
  add_rect(*draw_list_, top_left, bottom_right, color);
}

void Painter::stroke_rect(Rect rect, Color color, double width, double radius) {
  const auto thickness = static_cast<float>(std::max(1.0, std::floor(width * pixel_ratio_)));
  rect = rect.intersect(get_clip_rect().inset(-radius - width - 1));
  if (rect.empty()) return;
  const auto [top_left, bottom_right] = snap_to_device_pixels(rect, pixel_ratio_);
  if (radius > 0) {
    return add_rounded_box(
        *draw_list_, make_rounded_rect(top_left, bottom_right, radius * pixel_ratio_, thickness),
        color);
  }
  add_rect(*draw_list_, top_left, {bottom_right.x, top_left.y + thickness}, color);
  add_rect(*draw_list_, {top_left.x, bottom_right.y - thickness}, bottom_right, color);
  add_rect(*draw_list_, {top_left.x, top_left.y + thickness},
           {top_left.x + thickness, bottom_right.y - thickness}, color);
  add_rect(*draw_list_, {bottom_right.x - thickness, top_left.y + thickness},
           {bottom_right.x, bottom_right.y - thickness}, color);
}

void Painter::draw_top_border(Rect rect, ColorRole color_role) {
  fill_rect(rect.cut_top(std::max(1.0, std::floor(pixel_ratio_)) / pixel_ratio_),
            get_color(color_role));
}

void Painter::draw_left_border(Rect rect, ColorRole color_role) {
  fill_rect(rect.cut_left(std::max(1.0, std::floor(pixel_ratio_)) / pixel_ratio_),
            get_color(color_role));
}

/// Clips a line to the clip rectangle plus an 8-pixel margin (Liang and Barsky, 1984).
bool Painter::clip_line(Point& from, Point& to) const {
  const Rect clip_rect = get_clip_rect().inset(-8);
  const Point delta = to - from;
  double t_enter = 0;
  double t_exit = 1;
  for (const auto& [start, step, slab_min, slab_max] :
       {std::array{from.x, delta.x, clip_rect.left, clip_rect.right},
        std::array{from.y, delta.y, clip_rect.top, clip_rect.bottom}}) {
    if (step == 0) {
      if (start < slab_min || start > slab_max) return false;
      continue;
    }
    t_enter = std::max(t_enter, ((step > 0 ? slab_min : slab_max) - start) / step);
    t_exit = std::min(t_exit, ((step > 0 ? slab_max : slab_min) - start) / step);
  }
  to = from + delta * t_exit;
  from = from + delta * t_enter;
  return t_enter < t_exit && length(to - from) > 0 && length(to - from) < 1e5;
}

void Painter::draw_line(Point from, Point to, Color color, double width) {
  if (!clip_line(from, to)) return;
  const auto to_vector = [](Point point) {
    return Vec2{static_cast<float>(point.x), static_cast<float>(point.y)};
  };
  const Point size = {length(to - from) * pixel_ratio_, std::max(1.0, width * pixel_ratio_)};
  add_rounded_box(*draw_list_,
                  {to_vector((from + to) * (pixel_ratio_ / 2)), to_vector(normalize(to - from)),
                   to_vector(size / 2.0)},
                  color);
}

void Painter::draw_dashed_line(Point from, Point to, Color color, double width) {
  if (!clip_line(from, to)) return;
  const double line_length = length(to - from);
  for (int dash_start = 0; dash_start < line_length; dash_start += 9) {
    draw_line(mix(from, to, dash_start / line_length),
              mix(from, to, std::min(1.0, (dash_start + 5) / line_length)), color, width);
  }
}

void Painter::draw_arrow(Point from, Point to, Color color, double width) {
  const double head_length = std::min(5 + 2.5 * width, length(to - from));
  const Point head_axis = normalize(from - to) * head_length;
  const Point head_offset = Point{-head_axis.y, head_axis.x} * 0.42;
  draw_line(from, to + head_axis * 0.9, color, width);
  fill_smooth_polygon({to, to + head_axis + head_offset, to + head_axis - head_offset}, color);
}

void Painter::fill_circle(Point center, double radius, Color color) {
  if (!get_clip_rect().inset(-radius).contains(center)) return;
  add_rounded_box(*draw_list_, make_circle(center, radius, 0, pixel_ratio_), color);
}

void Painter::stroke_circle(Point center, double radius, Color color, double width) {
  if (!get_clip_rect().inset(-radius - width).contains(center)) return;
  add_rounded_box(*draw_list_, make_circle(center, radius + width / 2, width, pixel_ratio_), color);
}

void Painter::fill_smooth_polygon(std::initializer_list<Point> vertices, Color color) {
  const Point* p = vertices.begin();
  if (!get_clip_rect().inset(-32).contains(p[0])) return;
  // ImGui antialiases only polygons with clockwise winding.
  const bool is_clockwise = cross(p[1] - p[0], p[2] - p[0]) > 0;
  for (size_t i = 0; i < vertices.size(); ++i) {
    draw_list_->PathLineTo(
        to_device_pixels(p[is_clockwise ? i : vertices.size() - 1 - i], pixel_ratio_));
  }
  draw_list_->PathFillConvex(color);
}

void Painter::fill_diamond(Point center, double radius, Color color) {
  const Point x_offset = {radius, 0};
  const Point y_offset = {0, radius};
  fill_smooth_polygon({center - y_offset, center + x_offset, center + y_offset, center - x_offset},
                      color);
}

void Painter::fill_polygon(std::initializer_list<Point> vertices, Color color) {
  const Rect clip_rect = get_clip_rect();
  std::vector<Point> polygon = vertices;
  for (const Vector3<double> plane : {Vector3<double>{1, 0, -clip_rect.left},
                                      {-1, 0, clip_rect.right},
                                      {0, 1, -clip_rect.top},
                                      {0, -1, clip_rect.bottom}}) {
    polygon = clip_polygon(polygon, [&](Point p) { return dot(plane, {p.x, p.y, 1}); });
  }
  for (const Point vertex : polygon) draw_list_->PathLineTo(to_device_pixels(vertex, pixel_ratio_));
  draw_list_->Flags &= ~ImDrawListFlags_AntiAliasedFill;
  draw_list_->PathFillConvex(color);
  draw_list_->Flags |= ImDrawListFlags_AntiAliasedFill;
}

void Painter::draw_image(ImageView source_image, Point origin, double scale, Color color_key,
                         uint64_t version) {
  push_clip({origin.x, origin.y, origin.x + source_image.width * scale,
             origin.y + source_image.height * scale});
  add_scaled_image(*draw_list_, {source_image, origin * pixel_ratio_, scale * pixel_ratio_,
                                 color_key, get_color(ColorRole::background), version});
  pop_clip();
}

}  // namespace pixelstep
