#include "mistakes/line_mistakes.hpp"

namespace pixelstep {
namespace {

/// Binary search: returns the first index in [0, end) where the monotonic `predicate` is true, or
/// `end`.
int64_t find_first_true(int64_t end, auto predicate) {
  int64_t low = 0;
  while (low < end) {
    const int64_t middle = (low + end) / 2;
    if (predicate(middle)) {
      end = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

ClippedLine clip_x_major_loop(Line line, LineDeltas deltas, bool steps_y_early, Rect2i bounds) {
  const auto [dx, dy, sx, sy] = deltas;
  const auto count_y_steps = [&](int64_t steps) -> int64_t {
    if (dy <= 0 || steps == 0) return 0;
    const int64_t rounding_bias = dx - (line.tie_break == TieBreak::strict ? 1 : 0);
    return std::min(steps, (2 * dy * (steps + (steps_y_early ? 1 : 0)) + rounding_bias) / (2 * dx));
  };
  // For each axis: -1 before `bounds`, 0 inside it, 1 past it.
  const auto classify_position = [&](int64_t steps) {
    const auto classify_coordinate = [](int64_t coordinate, int sign, int low, int high) {
      return sign * (static_cast<int>(coordinate >= high) - static_cast<int>(coordinate < low));
    };
    return std::array{classify_coordinate(line.from.x + steps * sx, sx, bounds.left, bounds.right),
                      classify_coordinate(line.from.y + count_y_steps(steps) * sy, sy, bounds.top,
                                          bounds.bottom)};
  };
  const int64_t first = find_first_true(
      dx + 1, [&](int64_t steps) { return std::ranges::min(classify_position(steps)) >= 0; });
  const int64_t end = find_first_true(
      dx + 1, [&](int64_t steps) { return std::ranges::max(classify_position(steps)) > 0; });
  if (first >= end) return {};
  const int64_t y_steps = count_y_steps(first);
  return {static_cast<int>(line.from.x + first * sx), static_cast<int>(line.from.y + y_steps * sy),
          dx - dy - first * dy + y_steps * dx, static_cast<int>(end - first)};
}

}  // namespace pixelstep
