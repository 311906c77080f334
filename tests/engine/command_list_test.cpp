#include <doctest/doctest.h>

#include "pipeline/command_renderer.hpp"
#include "probe/probe.hpp"
#include "random.hpp"
#include "render_comparison.hpp"

using namespace pixelstep;

namespace {

constexpr Color red = from_hex(0xFF0000);
constexpr Color blue = from_hex(0x0000FF);

Triple<FixedPoint2> snap_triangle(Point a, Point b, Point c) {
  return Triple{a, b, c}.map(snap_to_subpixel<double>);
}

Command make_random_command(Random& random, int sample_count) {
  const auto pick_pixel = [&] {
    return Pixel{random.next_int(-20, 110), random.next_int(-20, 90)};
  };
  const auto pick_vertex = [&] {
    return FixedPoint2{random.next_int(-300, 1800), random.next_int(-300, 1400)};
  };
  const auto pick_color = [&] { return from_hex(random.next_int(0, 0xFFFFFF)); };
  Command command = {.shape = Triple{pick_vertex(), pick_vertex(), pick_vertex()},
                     .colors = make_flat(pick_color())};
  const int kind = random.next_int(0, 3);
  const auto [x, y] = pick_pixel();
  if (kind == 0)
    command.shape = Rect2i{x, y, x + random.next_int(-2, 70), y + random.next_int(-2, 40)};
  if (kind == 1)
    command.shape = Line{{x, y}, pick_pixel(), static_cast<TieBreak>(random.next_int(0, 1))};
  if (kind == 2) command.colors = {pick_color(), pick_color(), pick_color()};
  command.state.conventions = {static_cast<SamplePosition>(random.next_int(0, 1)),
                               static_cast<FillRule>(random.next_int(0, 2)), false, sample_count};
  command.state.opacity = std::min(to_float(random.next_int(0, 10)) / 5, 1.0f);
  if (random.next_int(0, 3) == 0) command.state.depth = to_float(random.next_int(0, 3));
  return command;
}

std::string join_result_names(const auto& history) {
  std::string names;
  for (const HistoryEntry& entry : history) (names += get_result_name(entry.result)) += ' ';
  return names;
}

}  // namespace

TEST_CASE("command list: the fast path, the stepped path and the history agree") {
  for (int seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int sample_count = 1 << seed % 5;
    CommandList commands(12);
    for (Command& command : commands) command = make_random_command(random, sample_count);
    const Rect2i bounds = {0, 0, random.next_int(1, 90), random.next_int(1, 70)};
    Framebuffer fast(bounds.right, bounds.bottom, sample_count);
    Framebuffer stepped = fast;
    draw_commands(fast.get_target(), commands);
    const int64_t step_count = count_steps(commands, bounds);
    const int64_t skipped_count = seed % 2 == 0 ? 0 : step_count / 2;
    int64_t event_count = 0;
    step_commands(stepped.get_target(), commands, skipped_count, [&](const ShapePixelVisited&) {
      ++event_count;
      return false;
    });
    CHECK(event_count == step_count - skipped_count);
    REQUIRE(count_mismatches(fast, stepped) == 0);
    for (int i = 0; i < 50; ++i) {
      const Pixel pixel = {random.next_int(0, bounds.right - 1),
                           random.next_int(0, bounds.bottom - 1)};
      const std::vector<HistoryEntry> history = compute_pixel_history(commands, pixel);
      REQUIRE((history.empty() ? black : history.back().color_after) ==
              fast.image.get_view()[pixel]);
    }
  }
}

TEST_CASE("command list: an image with 16 samples sums to the triangle's area") {
  Random random(3);
  for (int i = 0; i < 30; ++i) {
    const auto pick_point = [&] {
      return Point{random.next_int(0, 1000) / 16.0, random.next_int(0, 1000) / 16.0};
    };
    const Point a = pick_point();
    const Point b = pick_point();
    const Point c = pick_point();
    Framebuffer framebuffer(64, 64, 16);
    draw_shape(framebuffer.get_target(),
               {.shape = snap_triangle(a, b, c), .state = {.conventions = {.sample_count = 16}}});
    double sum = 0;
    for (const Color color : framebuffer.image.get_pixels()) sum += get_channel(color, 0) / 255.0;
    // Samples are 1/16 pixel apart along each axis. The tolerance moves each edge by a quarter of
    // that.
    const double perimeter = length(b - a) + length(c - b) + length(a - c);
    CHECK(std::abs(sum - std::abs(cross(b - a, c - a)) / 2) < perimeter / 64);
  }
}

TEST_CASE("command list: no two samples of a pattern share a row or a column") {
  for (const int sample_count : {2, 4, 8, 16}) {
    for (int k = 0; k <= sample_count; ++k) {
      // An axis-aligned edge that cuts off k / sample_count of the pixel covers k samples.
      const double edge = 1.0 * k / sample_count;
      const RasterConventions conventions = {.sample_count = sample_count};
      for (const auto& vertices : {snap_triangle({edge, -9}, {edge, 9}, {-9, 0}),
                                   snap_triangle({-9, edge}, {9, edge}, {0, -9})}) {
        const Command command = {.shape = vertices, .state = {conventions}};
        CHECK(std::popcount(ShapeRasterizer(command).compute_fragment({0, 0}).coverage) == k);
      }
    }
  }
}

TEST_CASE("command list: the history shows samples, depth tests and each blend") {
  const RasterConventions conventions = {.sample_count = 4};
  const Rect2i rect = {0, 0, 2, 2};
  const CommandList commands = {
      {rect, make_flat(white), {conventions}},
      {rect, make_flat(red), {conventions, 1, 5}},
      {rect, make_flat(white), {conventions, 1, 6}},
      {rect, make_flat(white), {conventions, 0}},
      // It covers the left half of pixel (0, 0), which has samples 0 and 2.
      {snap_triangle({0.5, -9}, {0.5, 9}, {-9, 0}), make_flat(blue), {conventions, 0.2f}},
      {Line{{0, 1}, {5, 1}}, make_flat(white), {conventions}},
  };
  const std::vector<HistoryEntry> history = compute_pixel_history(commands, {0, 0});
  REQUIRE(join_result_names(history) == "overwritten visible behind discarded blended ");
  CHECK(history[2].stored_depth == 5);
  CHECK(history[4].coverage == 0b0101);
  CHECK(history[4].color_before == red);
  // Two samples are (204, 0, 51), and two are (255, 0, 0).
  CHECK(history[4].color_after == from_hex(0xE6001A));
}

TEST_CASE("command list: shapes and meshes share one history") {
  const auto mesh = std::make_shared<Mesh>(*make_mesh(
      {.positions = {-1, -1, 0, 3, -1, 0, -1, 3, 0}, .colors = {0, 0, 1, 0, 0, 1, 0, 0, 1}}));
  const auto state = std::make_shared<PipelineState>(
      PipelineState{.view_setup = {.camera = {.projection = Projection::direct}, .opacity = 0.2f},
                    .shader = find_shader("unlit")});
  const CommandList commands = {{Rect2i{0, 0, 4, 4}, make_flat(red)}, {MeshDraw{mesh, state}}};
  Framebuffer framebuffer(8, 8);
  draw_commands(framebuffer.get_target(), commands);
  CHECK(framebuffer.image.get_view()[{1, 1}] == from_hex(0xCC0033));
  const std::vector<PixelHistoryEntry> history = compute_scene_history(commands, {8, 8}, {1, 1});
  REQUIRE(join_result_names(history) == "visible blended ");
  CHECK(history[1].command == 1);
  CHECK(history[1].color_after == from_hex(0xCC0033));
}
