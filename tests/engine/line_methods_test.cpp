#include <doctest/doctest.h>

#include <cmath>

#include "core/limits.hpp"
#include "mistakes/line_mistakes.hpp"
#include "random.hpp"

namespace pixelstep {
namespace {

constexpr Rect2i viewport = {0, 0, 24, 16};

std::vector<Pixel> trace_line(LineConfig config, Line line) {
  Image image(viewport.right, viewport.bottom);
  std::vector<Pixel> path;
  draw_line_with_config(config, image.get_view(), line, [&](const auto& event) {
    REQUIRE(viewport.contains(event.pixel));
    if (image.get_view()[event.pixel] == white) path.push_back(event.pixel);
    return false;
  });
  return path;
}

std::string format_rows(LineConfig config, Line line) {
  std::string rows;
  for (const Pixel pixel : trace_line(config, line)) rows += static_cast<char>('0' + pixel.y);
  return rows;
}

Line make_random_line(Random& random, int margin) {
  const auto make_endpoint = [&] {
    return Pixel{random.next_int(-margin, 23 + margin), random.next_int(-margin, 15 + margin)};
  };
  return {make_endpoint(), make_endpoint(), static_cast<TieBreak>(random.next_int(0, 1))};
}

/// Reference implementation of each `mistake`: an unclipped loop with a per-pixel bounds check.
std::vector<Pixel> trace_mistake_reference(LineMistake mistake, Line line) {
  std::vector<Pixel> path;
  auto [x, y] = line.from;
  const auto [x1, y1] = line.to;
  const auto plot_pixel = [&] {
    if (viewport.contains({x, y})) path.push_back({x, y});
  };
  const auto exceeds_threshold = [&](int a, int b) {
    return line.tie_break == TieBreak::strict ? a > b : a >= b;
  };
  const bool uses_step_signs = mistake != LineMistake::first_octant;
  const int sx = uses_step_signs && x1 < x ? -1 : 1;
  const int sy = uses_step_signs && y1 < y ? -1 : 1;
  const int dx = (x1 - x) * sx;
  const int dy = (y1 - y) * sy;
  if (mistake == LineMistake::first_octant || mistake == LineMistake::x_always) {
    for (int i = 0, decision = 2 * dy - dx; i <= dx; ++i, x += sx, decision += 2 * dy) {
      plot_pixel();
      if (!exceeds_threshold(decision, 0)) continue;
      y += sy;
      decision -= 2 * dx;
    }
    return path;
  }
  const bool recomputes_e2 = mistake == LineMistake::e2_twice;
  for (int i = recomputes_e2 ? 0 : 1, err = dx - dy; i <= std::max(dx, dy); ++i) {
    plot_pixel();
    const int e2 = 2 * err;
    if (exceeds_threshold(e2, -dy)) {
      err -= dy;
      x += sx;
    }
    if (exceeds_threshold(dx, recomputes_e2 ? 2 * err : e2)) {
      err += dx;
      y += sy;
    }
  }
  return path;
}

TEST_CASE("line methods: each has the defect that the next one fixes") {
  using enum LineMethod;
  CHECK(trace_line({lerp}, {{0, 0}, {10, 0}}).size() == 51);
  CHECK(trace_line({lerp, {.dt = 0.25}}, {{0, 0}, {20, 8}}) ==
        std::vector<Pixel>{{0, 0}, {5, 2}, {10, 4}, {15, 6}, {20, 8}});
  CHECK(format_rows({columns}, {{0, 0}, {5, 2}}) == "001122");
  CHECK(format_rows({columns}, {{5, 2}, {0, 0}}).empty());
  CHECK(format_rows({swapped}, {{5, 2}, {0, 0}}) == "001122");
  CHECK(format_rows({swapped}, {{0, 0}, {2, 8}}) == "048");
  CHECK(format_rows({transposed}, {{0, 0}, {2, 8}}) == "012345678");
}

TEST_CASE("line methods: ties round up, truncate down, and do not step with an error term") {
  using enum LineMethod;
  for (const LineMethod method : {columns, swapped, transposed, slope}) {
    CHECK(format_rows({method}, {{0, 0}, {4, 3}}) == "01223");
    CHECK(format_rows({method, {.rounding = Rounding::truncate}}, {{0, 0}, {4, 3}}) == "00123");
  }
  for (const LineMethod method : {floating, integer, branchless, bresenham}) {
    CHECK(format_rows({method}, {{0, 0}, {4, 3}}) == "01123");
  }
}

TEST_CASE("line methods: methods 4 and later draw one pixel per step, within half a pixel") {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Line line = make_random_line(random, 0);
    const double dx = line.to.x - line.from.x;
    const double dy = line.to.y - line.from.y;
    const double length = std::max(std::abs(dx), std::abs(dy));
    for (int method = 3; method < 9; ++method) {
      const auto path = trace_line({static_cast<LineMethod>(method)}, line);
      CHECK(path.size() == length + 1);
      CHECK(std::ranges::all_of(path, [&](Pixel p) {
        return std::abs((p.x - line.from.x) * dy - (p.y - line.from.y) * dx) <= length / 2;
      }));
    }
  }
}

TEST_CASE(
    "line methods: the integer methods match Bresenham from the lower endpoint at any distance") {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Line line = make_random_line(random, seed % 2 ? 30 : limits::max_coordinate - 60);
    if (seed % 2 == 0) line.to = {24 - line.from.x, random.next_int(0, 30) - line.from.y};
    const LineDeltas deltas = line.compute_deltas();
    const bool is_reversed = (deltas.dy > deltas.dx ? deltas.sy : deltas.sx) < 0;
    const auto expected =
        trace_line({}, is_reversed ? Line{line.to, line.from} : Line{line.from, line.to});
    CHECK(trace_line({LineMethod::integer}, line) == expected);
    CHECK(trace_line({LineMethod::branchless}, line) == expected);
  }
}

TEST_CASE("line mistakes: the clipped output matches the unclipped reference loop") {
  for (unsigned seed = 0; seed < 12000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Line line = make_random_line(random, std::array{0, 10, 80}[seed % 3]);
    const auto mistake = static_cast<LineMistake>(1 + seed % 4);
    CHECK(trace_line({.mistake = mistake}, line) == trace_mistake_reference(mistake, line));
  }
}

TEST_CASE("line methods and mistakes: a diagonal with endpoints at 1e9") {
  constexpr int max_coordinate = limits::max_coordinate;
  std::vector<Pixel> diagonal(16);
  for (int i = 0; i < 16; ++i) diagonal[i] = {i, i};
  const Line line = {{-max_coordinate, -max_coordinate}, {max_coordinate, max_coordinate}};
  CHECK(trace_line({LineMethod::lerp}, line) == std::vector<Pixel>{{0, 0}});
  for (int i = 1; i < 9; ++i) CHECK(trace_line({static_cast<LineMethod>(i)}, line) == diagonal);
  for (int i = 1; i < 5; ++i) {
    CHECK(trace_line({.mistake = static_cast<LineMistake>(i)}, line) == diagonal);
  }
}

}  // namespace
}  // namespace pixelstep
