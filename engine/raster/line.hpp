// Lines between integer endpoints, both inclusive. Coordinates range up
// to `limits::max_coordinate`, so error terms are 64-bit.
#pragma once

#include <cstdlib>

#include "core/image.hpp"
#include "probe/watch.hpp"

namespace pixelstep {

/// The rule for an ideal line exactly between two pixels: `strict`
/// compares with > and < and does not step on the minor axis;
/// `inclusive` compares with >= and <= and does.
enum class TieBreak : uint8_t { strict, inclusive };

/// The absolute delta and the step sign along each axis.
struct LineDeltas {
  int64_t dx;
  int64_t dy;
  int sx;
  int sy;
};

struct Line {
  Pixel from;
  Pixel to;
  TieBreak tie_break = TieBreak::strict;

  /// Returns the distance and the direction along each axis.
  LineDeltas compute_deltas() const {
    const int64_t dx = int64_t{to.x} - from.x;
    const int64_t dy = int64_t{to.y} - from.y;
    const int sx = dx > 0 ? 1 : -1;
    const int sy = dy > 0 ? 1 : -1;
    return {std::abs(dx), std::abs(dy), sx, sy};
  }
};

/// The state of Bresenham's loop at the first pixel inside the clip
/// rectangle, and the number of pixels inside it.
struct ClippedLine {
  int x = 0;
  int y = 0;
  int64_t err = 0;
  int count = 0;
};

ClippedLine clip_crossing_line(Line line, Rect2i box);

/// Clips `line` to `box` in constant time.
inline ClippedLine clip_line(Line line, Rect2i box) {
  if (!box.contains(line.from) || !box.contains(line.to)) {
    return clip_crossing_line(line, box);
  }
  const auto [dx, dy, sx, sy] = line.compute_deltas();
  return {line.from.x, line.from.y, dx - dy,
          static_cast<int>(std::max(dx, dy) + 1)};
}

/// Event: a pixel was drawn and the next step was chosen.
struct PixelPlotted {
  Pixel pixel;
  int64_t err;
  bool step_x;
  bool step_y;
};

/// Whether x and y each advance after a pixel.
struct LineStepChoice {
  bool step_x;
  bool step_y;
};

/// The parts of `draw_line`. It takes the policy as a template
/// argument, so one function can be replaced.
struct BresenhamPolicy {
  static LineDeltas compute_deltas(Line line) {
    return line.compute_deltas();
  }

  /// Returns the loop's first state and its pixel count.
  static ClippedLine start_loop(Line line, Rect2i bounds) {
    ClippedLine start = clip_line(line, bounds);
    return start;
  }

  /// Compares the doubled error with each delta.
  static LineStepChoice choose_step(int64_t e2, int64_t dx, int64_t dy,
                                    int tie) {
    const bool step_x = e2 + tie > -dy;
    const bool step_y = e2 - tie < dx;
    return {step_x, step_y};
  }
};

/// Draws `line` with integer arithmetic (Bresenham, 1965).
template <class Policy = BresenhamPolicy>
void draw_line(auto image, Line line, Color color, auto&& probe) {
  const auto [dx, dy, sx, sy] = Policy::compute_deltas(line);
  // With 1 here, > and < below act as >= and <=.
  const int tie = line.tie_break == TieBreak::inclusive ? 1 : 0;
  // err starts at dx - dy; clipping skips off-screen pixels.
  auto [x, y, err, count] = Policy::start_loop(line, image.bounds());

  for (; count > 0; --count) {
    image[{x, y}] = color;
    const int64_t e2 = 2 * err;
    // x steps if e2 > -dy, and y steps if e2 < dx.
    const auto [step_x, step_y] = Policy::choose_step(e2, dx, dy, tie);
    WATCH(probe, dx, dy, sx, sy, x, y, err, count, e2, step_x, step_y);
    if (probe(PixelPlotted{{x, y}, err, step_x, step_y})) return;
    if (step_x) {
      x += sx;
      err -= dy;
    }
    if (step_y) {
      y += sy;
      err += dx;
    }
  }
}

}  // namespace pixelstep
