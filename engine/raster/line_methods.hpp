// A derivation of Bresenham's algorithm in eight methods, each of which
// fixes a defect of the previous one. Methods that iterate over x start
// at the first visible column, so distant endpoints add no cost.
#pragma once

#include <cmath>

#include "core/vector.hpp"
#include "raster/line.hpp"
#include "raster/rectangle.hpp"

namespace pixelstep {

enum class LineMethod : uint8_t {
  lerp,
  columns,
  swapped,
  transposed,
  slope,
  floating,
  integer,
  branchless,
  bresenham,
};

/// The URL parameter values, in `LineMethod` order.
inline constexpr char line_method_names[] =
    "lerp|columns|swapped|transposed|slope|float|integer|"
    "branchless|bresenham";

enum class Rounding : uint8_t { nearest, truncate };

struct LineOptions {
  Color color = white;
  Rounding rounding = Rounding::nearest;
  double dt = 0.02;  ///< increment of t in `draw_line_lerp`

  int round_coordinate(double value) const {
    return static_cast<int>(
        rounding == Rounding::nearest ? std::round(value) : value);
  }
};

/// Event: `pixel` was drawn by rounding `exact`, the position on the
/// line at parameter `t`.
struct PositionRounded {
  Pixel pixel;
  double t;
  Point exact;
};

/// Event: `pixel` was drawn. `value` is the accumulator (y or the error
/// term) for the next iteration.
struct AccumulatorUpdated {
  Pixel pixel;
  double value;
  bool step_y = false;  ///< the error term exceeds its threshold
};

/// Returns `numerator / denominator`, or 0 if `denominator` is 0 (a
/// zero-length line).
inline double divide_or_zero(int numerator, int denominator) {
  return denominator == 0
             ? 0
             : static_cast<double>(numerator) / denominator;
}

/// A line normalized to run left to right with |slope| <= 1.
struct XMajorLine {
  XMajorLine(Line line, Rect2i viewport);

  /// Converts (x, y) to screen coordinates, undoing the transposition
  /// of a steep line.
  Pixel to_pixel(int x, int y) const {
    return steep ? Pixel{y, x} : Pixel{x, y};
  }

  bool steep;
  Pixel a;
  Pixel b;
  int dx;
  int dy;  ///< absolute value; `sy` is the sign
  int sy;
  // The visible column range, and the loop state at `first_x`.
  int first_x;
  int last_x;
  int first_y;
  int64_t first_error = 0;  ///< scaled by 2 dx
};

/// 1. Interpolates from a to b in fixed increments of t.
void draw_line_lerp(auto image, Line line, LineOptions options,
                    auto&& probe) {
  const Pixel a = line.from;
  const Pixel b = line.to;
  // The step count is independent of the line's length.
  for (int i = 0; i * options.dt <= 1; ++i) {
    const double t = i * options.dt;
    const double x = a.x + (b.x - a.x) * t;
    const double y = a.y + (b.y - a.y) * t;
    const Pixel pixel = {options.round_coordinate(x),
                         options.round_coordinate(y)};
    if (!put_pixel(image, pixel, options.color)) continue;
    WATCH(probe, a, b, i, t, x, y, pixel);
    if (probe(PositionRounded{pixel, t, {x, y}})) return;
  }
}

/// 2. Draws one pixel for each x.
void draw_line_columns(auto image, Pixel a, Pixel b,
                       LineOptions options, auto&& probe) {
  // If b.x < a.x, the loop body never executes.
  const int last_x = std::min(b.x, image.bounds().right - 1);
  for (int x = std::max(a.x, 0); x <= last_x; ++x) {
    const double t = divide_or_zero(x - a.x, b.x - a.x);
    const double y = a.y + (b.y - a.y) * t;
    const Pixel pixel = {x, options.round_coordinate(y)};
    if (!put_pixel(image, pixel, options.color)) continue;
    WATCH(probe, x, t, y, pixel);
    if (probe(PositionRounded{pixel, t, {1.0 * x, y}})) return;
  }
}

/// 3. Swaps the endpoints, so that x always increases.
void draw_line_swapped(auto image, Pixel a, Pixel b,
                       LineOptions options, auto&& probe) {
  if (a.x > b.x) std::swap(a, b);
  draw_line_columns(image, a, b, options, probe);
}

/// 4. Transposes a steep line, so that x is the major axis.
void draw_line_transposed(auto image, Line line, LineOptions options,
                          auto&& probe) {
  // If dy > dx, x and y are swapped. Then a is the left endpoint.
  const XMajorLine span(line, image.bounds());
  for (int x = span.first_x; x <= span.last_x; ++x) {
    const double t = divide_or_zero(x - span.a.x, span.dx);
    const double y = span.a.y + (span.b.y - span.a.y) * t;
    const int row = options.round_coordinate(y);
    // Undo the transposition to get the screen pixel.
    const Pixel pixel = span.steep ? Pixel{row, x} : Pixel{x, row};
    if (!put_pixel(image, pixel, options.color)) continue;
    WATCH(probe, x, t, y, pixel);
    if (probe(PositionRounded{pixel, t, {1.0 * x, y}})) return;
  }
}

/// 5. DDA: adds the slope to y at each step, with one division per
/// line.
void draw_line_dda(auto image, Line line, LineOptions options,
                   auto&& probe) {
  const XMajorLine span(line, image.bounds());
  const double slope = divide_or_zero(span.b.y - span.a.y, span.dx);
  double y = span.a.y + slope * (span.first_x - span.a.x);
  for (int x = span.first_x; x <= span.last_x; ++x) {
    const Pixel pixel = span.to_pixel(x, options.round_coordinate(y));
    const bool drawn = put_pixel(image, pixel, options.color);
    WATCH(probe, slope, x, y, pixel);
    if (drawn && probe(AccumulatorUpdated{pixel, y})) return;
    y += slope;
  }
}

/// 6. Keeps y as an integer and its fraction as an error term.
void draw_line_float_error(auto image, Line line, Color color,
                           auto&& probe) {
  const XMajorLine span(line, image.bounds());
  const double slope = divide_or_zero(span.dy, span.dx);
  int y = span.first_y;
  double error =
      divide_or_zero(static_cast<int>(span.first_error), span.dx) / 2;
  for (int x = span.first_x; x <= span.last_x; ++x) {
    const Pixel pixel = span.to_pixel(x, y);
    const bool drawn = put_pixel(image, pixel, color);
    error += slope;
    const bool step_y = error > 0.5;
    WATCH(probe, slope, x, y, error, step_y);
    if (drawn && probe(AccumulatorUpdated{pixel, error, step_y}))
      return;
    if (step_y) {
      y += span.sy;
      error -= 1;
    }
  }
}

/// 7. Scales the error term by 2 dx, making it an integer.
void draw_line_integer_error(auto image, Line line, Color color,
                             auto&& probe) {
  const XMajorLine span(line, image.bounds());
  const int64_t dx = span.dx;
  const int64_t dy = span.dy;
  int y = span.first_y;
  int64_t error = span.first_error;
  for (int x = span.first_x; x <= span.last_x; ++x) {
    const Pixel pixel = span.to_pixel(x, y);
    const bool drawn = put_pixel(image, pixel, color);
    error += 2 * dy;
    const bool step_y = error > dx;
    WATCH(probe, dx, dy, x, y, error, step_y);
    if (drawn &&
        probe(AccumulatorUpdated{pixel, double(error), step_y}))
      return;
    if (step_y) {
      y += span.sy;
      error -= 2 * dx;
    }
  }
}

/// 8. Replaces the branch with a multiplication by 0 or 1.
void draw_line_branchless(auto image, Line line, Color color,
                          auto&& probe) {
  const XMajorLine span(line, image.bounds());
  const int64_t dx = span.dx;
  const int64_t dy = span.dy;
  int y = span.first_y;
  int64_t error = span.first_error;
  for (int x = span.first_x; x <= span.last_x; ++x) {
    const Pixel pixel = span.to_pixel(x, y);
    const bool drawn = put_pixel(image, pixel, color);
    error += 2 * dy;
    const int step_y = static_cast<int>(error > dx);
    WATCH(probe, dx, dy, x, y, error, step_y);
    if (drawn &&
        probe(AccumulatorUpdated{pixel, double(error), step_y != 0}))
      return;
    y += span.sy * step_y;
    error -= 2 * dx * step_y;
  }
}

/// Draws `line` with `method`. The first five methods use
/// `options.rounding`; only Bresenham's uses `line.tie_break`.
void draw_line_with_method(LineMethod method, auto image, Line line,
                           LineOptions options, auto&& sink) {
  switch (method) {
    case LineMethod::lerp:
      return draw_line_lerp(image, line, options, sink);
    case LineMethod::columns:
      return draw_line_columns(image, line.from, line.to, options,
                               sink);
    case LineMethod::swapped:
      return draw_line_swapped(image, line.from, line.to, options,
                               sink);
    case LineMethod::transposed:
      return draw_line_transposed(image, line, options, sink);
    case LineMethod::slope:
      return draw_line_dda(image, line, options, sink);
    case LineMethod::floating:
      return draw_line_float_error(image, line, options.color, sink);
    case LineMethod::integer:
      return draw_line_integer_error(image, line, options.color, sink);
    case LineMethod::branchless:
      return draw_line_branchless(image, line, options.color, sink);
    case LineMethod::bresenham:
      return draw_line(image, line, options.color, sink);
  }
}

}  // namespace pixelstep
