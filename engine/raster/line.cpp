#include "raster/line.hpp"

namespace pixelstep {
namespace {

/// An inclusive range of step counts along one axis.
struct StepRange {
  int64_t first;
  int64_t last;
};

/// Returns the step counts in [0, `length`] for which `start + sign *
/// count` is in [low, high).
StepRange clip_step_range(int64_t start, int sign, int64_t length, int low, int high) {
  const int64_t steps_to_low = (low - start) * sign;
  const int64_t steps_to_high = (high - 1 - start) * sign;
  return {std::max<int64_t>(sign > 0 ? steps_to_low : steps_to_high, 0),
          std::min(sign > 0 ? steps_to_high : steps_to_low, length)};
}

}  // namespace

ClippedLine clip_crossing_line(Line line, Rect2i box) {
  const auto [dx, dy, sx, sy] = line.compute_deltas();
  const auto [x, y] = line.from;
  const int64_t major = std::max(dx, dy);
  const int64_t minor = std::min(dx, dy);

  const StepRange x_range = clip_step_range(x, sx, dx, box.left, box.right);
  const StepRange y_range = clip_step_range(y, sy, dy, box.top, box.bottom);
  if (x_range.first > x_range.last || y_range.first > y_range.last) return {};
  const bool steep = dy > dx;
  StepRange steps = steep ? y_range : x_range;
  const StepRange minor_range = steep ? x_range : y_range;

  // Each step advances along the major axis. After k steps the
  // minor-axis offset is k * minor / major, rounded to nearest, with
  // halves rounded down for `TieBreak::strict`.
  const int64_t rounding_bias = major - (line.tie_break == TieBreak::strict ? 1 : 0);
  int64_t minor_steps = 0;
  if (minor > 0) {
    const auto find_first_step = [&](int64_t minor_count) {
      return (2 * major * minor_count - rounding_bias + 2 * minor - 1) / (2 * minor);
    };
    if (minor_range.first > 0) {
      steps.first = std::max(steps.first, find_first_step(minor_range.first));
    }
    steps.last = std::min(steps.last, find_first_step(minor_range.last + 1) - 1);
    if (steps.first > steps.last) return {};
    minor_steps = (2 * minor * steps.first + rounding_bias) / (2 * major);
  }

  const int64_t steps_x = steep ? minor_steps : steps.first;
  const int64_t steps_y = steep ? steps.first : minor_steps;
  return {static_cast<int>(x + steps_x * sx), static_cast<int>(y + steps_y * sy),
          dx - dy - steps_x * dy + steps_y * dx, static_cast<int>(steps.last - steps.first + 1)};
}

}  // namespace pixelstep
