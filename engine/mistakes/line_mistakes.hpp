// Mistakes in Bresenham's loop.
#pragma once

#include "mistakes/mistake.hpp"
#include "raster/line_methods.hpp"

namespace pixelstep {

/// `clip_line` for a loop that advances x at every step and y at most
/// once per step, so it ends even if it misses `line.to`. With
/// `steps_y_early`, y advances one step before it should.
ClippedLine clip_x_major_loop(Line line, LineDeltas deltas,
                              bool steps_y_early, Rect2i bounds);

struct AlwaysStepX : BresenhamPolicy {
  static constexpr Mistake mistake = {
      .name = "x-always",
      .title = "x advances at every step",
      .symptoms = "too short|wrong direction",
      .cause =
          "With one step for each x, y can move by only dx in total, "
          "so a steep line runs at 45° and misses its endpoint. "
          "Advance x only when the error term requires it.",
      .faulty_listing = listing("AlwaysStepX::choose_step"),
      .correct_listing = listing("BresenhamPolicy::choose_step"),
      .example_query = "method=bresenham&from=12,1&to=19,16"};

  /// Compares the doubled error with each delta.
  static LineStepChoice choose_step(int64_t e2, int64_t dx, int64_t,
                                    int tie) {
    const bool step_x = true;  // for x = from.x to to.x
    const bool step_y = e2 - tie < dx;
    return {step_x, step_y};
  }

  static ClippedLine start_loop(Line line, Rect2i bounds) {
    return clip_x_major_loop(line, line.compute_deltas(), false,
                             bounds);
  }
};

struct FirstOctant : AlwaysStepX {
  static constexpr Mistake mistake = {
      .name = "first-octant",
      .title = "First octant only",
      .symptoms = "wrong direction|missing parts|too short",
      .cause =
          "The loop assumes that x and y both increase, and x faster. "
          "Leftward lines vanish, lines with decreasing y stay "
          "horizontal, and steep lines run at 45°. Use absolute "
          "deltas, step signs, and a test for each axis.",
      .faulty_listing = listing("FirstOctant::compute_deltas"),
      .correct_listing = listing("Line::compute_deltas"),
      .example_query = "method=bresenham&from=4,14&to=27,4"};

  /// Returns the distance and the direction along each axis.
  static LineDeltas compute_deltas(Line line) {
    const auto [from, to, tie_break] = line;
    const int64_t dx = int64_t{to.x} - from.x;
    const int64_t dy = int64_t{to.y} - from.y;
    return {dx, dy, 1, 1};  // and x steps at every pixel
  }

  static ClippedLine start_loop(Line line, Rect2i bounds) {
    return clip_x_major_loop(line, compute_deltas(line), false, bounds);
  }
};

struct RecomputedE2 : BresenhamPolicy {
  static constexpr Mistake mistake = {
      .name = "e2-twice",
      .title = "e2 recomputed between the tests",
      .symptoms = "distorted",
      .cause =
          "The second test reads the error after x has advanced, so y "
          "advances one step early. The line can miss its endpoint, "
          "and a loop that waits for the endpoint then never ends. "
          "Compute e2 once per step.",
      .faulty_listing = listing("RecomputedE2::choose_step"),
      .correct_listing = listing("BresenhamPolicy::choose_step"),
      .example_query = "method=bresenham&from=5,2&to=25,15"};

  /// Compares the doubled error with each delta.
  static LineStepChoice choose_step(int64_t e2, int64_t dx, int64_t dy,
                                    int tie) {
    const bool step_x = e2 + tie > -dy;
    if (step_x) e2 -= 2 * dy;  // e2 = 2 * err, after err -= dy
    const bool step_y = e2 - tie < dx;
    return {step_x, step_y};
  }

  static ClippedLine start_loop(Line line, Rect2i bounds) {
    const LineDeltas deltas = line.compute_deltas();
    // A steep line advances y at every step with or without the
    // mistake.
    if (deltas.dy >= deltas.dx) return clip_line(line, bounds);
    return clip_x_major_loop(line, deltas, true, bounds);
  }
};

struct NoLastPixel : BresenhamPolicy {
  static constexpr Mistake mistake = {
      .name = "no-last-pixel",
      .title = "The last pixel left out",
      .symptoms = "too short|holes",
      .cause =
          "The loop stops when it reaches the endpoint, before drawing "
          "it. Draw first, then test.",
      .faulty_listing = listing("NoLastPixel::start_loop"),
      .correct_listing = listing("BresenhamPolicy::start_loop"),
      .example_query = "method=bresenham&grid=16x9&from=2,2&to=13,6"};

  /// Returns the loop's first state and its pixel count.
  static ClippedLine start_loop(Line line, Rect2i bounds) {
    ClippedLine start = clip_line(line, bounds);
    if (bounds.contains(line.to)) --start.count;  // stops before `to`
    return start;
  }
};

using LineMistakes =
    MistakeList<BresenhamPolicy, FirstOctant, AlwaysStepX, RecomputedE2,
                NoLastPixel>;
inline constexpr const auto& line_mistakes = LineMistakes::table;

/// In the order of `LineMistakes`.
enum class LineMistake : uint8_t {
  none,
  first_octant,
  x_always,
  e2_twice,
  no_last_pixel,
};

/// Selects a line algorithm, its options and an optional mistake.
struct LineConfig {
  LineMethod method = LineMethod::bresenham;
  LineOptions options;
  /// Any value but `none` selects Bresenham's loop and overrides
  /// `method`.
  LineMistake mistake = LineMistake::none;
};

void draw_line_with_config(const LineConfig& config, auto image,
                           Line line, auto&& probe) {
  if (config.mistake == LineMistake::none) {
    return draw_line_with_method(config.method, image, line,
                                 config.options, probe);
  }
  LineMistakes::visit(config.mistake, [&]<class Policy>(Policy) {
    draw_line<Policy>(image, line, config.options.color, probe);
  });
}

}  // namespace pixelstep
