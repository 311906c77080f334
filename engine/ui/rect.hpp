#pragma once

#include <algorithm>

#include "core/vector.hpp"

namespace pixelstep {

/// A screen rectangle, in CSS pixels. Layout uses the RectCut method: see `cut_top`.
struct Rect {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  static Rect from_center(Point center, double radius) {
    return {center.x - radius, center.y - radius, center.x + radius, center.y + radius};
  }

  /// Returns the rectangle with the opposite corners `a` and `b`.
  static Rect from_corners(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  bool empty() const { return right <= left || bottom <= top; }
  Point top_left() const { return {left, top}; }
  Point center() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool contains(Point p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }

  /// Returns the point of the rectangle nearest to `p`.
  Point clamp_point(Point p) const {
    return {std::max(left, std::min(right, p.x)), std::max(top, std::min(bottom, p.y))};
  }

  Rect inset(double x, double y) const { return {left + x, top + y, right - x, bottom - y}; }
  Rect inset(double amount) const { return inset(amount, amount); }
  Rect translate(Point offset) const {
    return {left + offset.x, top + offset.y, right + offset.x, bottom + offset.y};
  }

  Rect intersect(Rect other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }

  // Each removes a slice of thickness `size` from this rectangle and returns the slice.
  Rect cut_top(double size) {
    top += size;
    return {left, top - size, right, top};
  }
  Rect cut_bottom(double size) {
    bottom -= size;
    return {left, bottom, right, bottom + size};
  }
  Rect cut_left(double size) {
    left += size;
    return {left - size, top, left, bottom};
  }
  Rect cut_right(double size) {
    right -= size;
    return {right, top, right + size, bottom};
  }
};

}  // namespace pixelstep
