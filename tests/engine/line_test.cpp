#include "raster/line.hpp"

#include <doctest/doctest.h>

#include "core/limits.hpp"
#include "random.hpp"
#include "raster/flat_primitives.hpp"

namespace pixelstep {
namespace {

struct PlottedPixel {
  Pixel pixel;
  int64_t err;
  friend bool operator==(PlottedPixel, PlottedPixel) = default;
};

/// Runs the unclipped textbook Bresenham loop and returns the pixels inside `box`.
std::vector<PlottedPixel> trace_reference_line(Line line, Rect2i box) {
  std::vector<PlottedPixel> samples;
  auto [x, y] = line.from;
  const int64_t dx = std::abs(line.to.x - x);
  const int64_t dy = std::abs(line.to.y - y);
  const bool is_strict = line.tie_break == TieBreak::strict;
  for (int64_t err = dx - dy;;) {
    if (box.contains({x, y})) samples.push_back({{x, y}, err});
    if (Pixel{x, y} == line.to) return samples;
    const int64_t e2 = 2 * err;
    if (is_strict ? e2 > -dy : e2 >= -dy) {
      err -= dy;
      x += line.from.x < line.to.x ? 1 : -1;
    }
    if (is_strict ? e2 < dx : e2 <= dx) {
      err += dx;
      y += line.from.y < line.to.y ? 1 : -1;
    }
  }
}

std::vector<PlottedPixel> trace_drawn_line(Line line, int width, int height) {
  Image image(width, height);
  std::vector<PlottedPixel> samples;
  draw_line(image.get_view(), line, white, [&](PixelPlotted event) {
    if (image.get_view()[event.pixel] == white) samples.push_back({event.pixel, event.err});
    return false;
  });
  return samples;
}

TEST_CASE("the line from (0,0) to (6,3) has y = 0 0 1 1 2 2 3") {
  std::vector<int> rows;
  for (const PlottedPixel& sample : trace_drawn_line({{0, 0}, {6, 3}}, 8, 8))
    rows.push_back(sample.pixel.y);
  CHECK(rows == std::vector{0, 0, 1, 1, 2, 2, 3});
}

TEST_CASE("all lines near a small image match the reference pixels and error terms") {
  const Rect2i endpoint_range = {-4, -4, 9, 8};
  int mismatch_count = 0;
  for (const TieBreak ties : {TieBreak::strict, TieBreak::inclusive}) {
    for (const Pixel from : endpoint_range) {
      for (const Pixel to : endpoint_range) {
        if (trace_drawn_line({from, to, ties}, 5, 4) !=
            trace_reference_line({from, to, ties}, {0, 0, 5, 4}))
          ++mismatch_count;
      }
    }
  }
  CHECK(mismatch_count == 0);
}

TEST_CASE("random clipped and unclipped lines match the reference") {
  for (unsigned seed = 0; seed < 6000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int margin = std::array{0, 60, 3000}[seed % 3];
    const auto make_endpoint = [&] {
      return Pixel{random.next_int(-margin, 63 + margin), random.next_int(-margin, 47 + margin)};
    };
    Line line = {make_endpoint(), make_endpoint(),
                 seed % 2 ? TieBreak::strict : TieBreak::inclusive};
    if (margin > 100) line.to = {random.next_int(0, 126) - line.from.x, 47 - line.from.y};
    CHECK(trace_drawn_line(line, 64, 48) == trace_reference_line(line, {0, 0, 64, 48}));
  }
}

TEST_CASE("the fixed-point line matches the reference below and above its maximum length") {
  for (unsigned seed = 0; seed < 12000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int margin = std::array{0, 0, 0, 20, 20, 17000}[seed % 6];
    const auto make_endpoint = [&] {
      return Pixel{random.next_int(-margin, 23 + margin), random.next_int(-margin, 17 + margin)};
    };
    Line line = {make_endpoint(), make_endpoint()};
    // Long lines either end inside the image, where the accumulated slope error is largest, or
    // cross it.
    if (margin > 100) {
      line.from = {2 * line.from.x, line.from.y};
      line.to = {random.next_int(0, 23), random.next_int(0, 17)};
      if (seed % 4 == 1) line.to = {line.to.x - line.from.x / 9, line.to.y - line.from.y / 9};
    }
    Image expected(24, 18);
    Image actual(24, 18);
    for (const PlottedPixel& sample : trace_reference_line(line, {0, 0, 24, 18}))
      expected.get_view()[sample.pixel] = white;
    draw_flat_line(actual.get_view(), line.from, line.to, white);
    CHECK(std::ranges::equal(actual.get_pixels(), expected.get_pixels()));
  }
}

TEST_CASE("a line with endpoints at 1e9 draws exactly the nearest pixels") {
  constexpr int max_coordinate = limits::max_coordinate;
  for (unsigned seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int y_offset = random.next_int(-max_coordinate + 40, max_coordinate - 40);
    const int sign = seed % 2 ? 1 : -1;
    const Line line = {{-max_coordinate * sign, -y_offset},
                       {max_coordinate * sign, y_offset + random.next_int(0, 40)}};
    const int64_t dx = 2 * int64_t{max_coordinate};
    const int64_t dy = int64_t{line.to.y} - line.from.y;
    std::vector<Pixel> expected;
    for (int i = 0; i < 32; ++i) {
      const int x = sign > 0 ? i : 31 - i;
      for (int y = 0; y < 32; ++y) {
        // The signed distance from the ideal line in the direction of the y step, scaled by 2 dx.
        const __int128 signed_error =
            2 * (__int128{y - line.from.y} * dx - __int128{std::abs(x - line.from.x)} * dy) *
            (dy < 0 ? -1 : 1);
        if (signed_error >= -dx && signed_error < dx) expected.push_back({x, y});
      }
    }
    std::vector<Pixel> actual;
    for (const PlottedPixel& sample : trace_drawn_line(line, 32, 32))
      actual.push_back(sample.pixel);
    CHECK(!expected.empty());
    CHECK(actual == expected);
  }
}

}  // namespace
}  // namespace pixelstep
