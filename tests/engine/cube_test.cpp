#include "core/text.hpp"
#include "lesson_run.hpp"
#include "lessons/cube/cube_lesson.hpp"
#include "random.hpp"

namespace pixelstep {
namespace {

using doctest::Approx;

/// The cube is axis-aligned unless `query` rotates it. Vertex 7, at (20, 20, 20), starts at step 8.
LessonRun run_cube_lesson(std::string_view query) {
  return LessonRun(format_text("lesson=cube&grid=200x100&rx=0&ry=0&{}", query));
}

void check_position(LessonRun& run, std::string_view space,
                    std::initializer_list<double> expected) {
  CAPTURE(space);
  for (const char* axis = "xyzw"; const double expected_value : expected) {
    CHECK(run[format_text("{}_{}", space, std::string(1, *axis++))] == Approx(expected_value));
  }
}

void check_world_position(std::string_view query, std::initializer_list<double> expected) {
  CAPTURE(query);
  check_position(run_cube_lesson(query).seek_to_step(9), "world", expected);
}

TEST_CASE("cube: a vertex has the expected coordinates in every space") {
  for (const auto& [handedness, depth] : {std::pair{"right", 40.0}, {"left", 80.0}}) {
    LessonRun run = run_cube_lesson(
        format_text("projection=perspective&fov=90&distance=60&near=10&far=110&tx=10&handedness={}",
                    handedness));
    const double z = 1.2 * depth - 22;
    check_position(run.seek_to_step(8), "model", {20, 20, 20, 1});
    check_position(run.seek_to_step(9), "world", {30, 20, 20, 1});
    check_position(run.seek_to_step(10), "view", {30, 20, depth == 40 ? -40.0 : 80.0, 1});
    check_position(run.seek_to_step(11), "clip", {15, 20, z, depth});
    check_position(run.seek_to_step(12), "normalized", {15 / depth, 20 / depth, z / depth});
    check_position(run.seek_to_step(13), "screen", {100 + 1500 / depth, 50 - 1000 / depth});
  }
  check_position(run_cube_lesson("focal=100").seek_to_step(11), "screen", {125, 25});
  check_position(run_cube_lesson("focal=100").seek_to_step(1), "screen",
                 {100 - 2000 / 120.0, 50 + 2000 / 120.0});
  check_position(run_cube_lesson("projection=orthographic").seek_to_step(13), "screen", {120, 30});
}

TEST_CASE("cube: rotations, transform order and homogeneous w") {
  check_world_position("rx=90", {20, -20, 20});
  check_world_position("ry=90", {20, 20, -20});
  check_world_position("rz=90", {-20, 20, 20});
  check_world_position("rx=90&ry=90&rz=90&follow=7", {-20, 20, 20});
  for (const auto& [order, x, y] : {std::tuple{"trs", -15, 40},
                                    {"tsr", -35, 20},
                                    {"rts", -20, 45},
                                    {"rst", -20, 50},
                                    {"str", -30, 20},
                                    {"srt", -40, 25}}) {
    check_world_position(format_text("tx=5&rz=90&sx=2&order={}", order), {1.0 * x, 1.0 * y, 20});
  }
  check_world_position("tx=5&sx=2&w=0", {40, 20, 20, 0});
  CHECK(run_cube_lesson("tx=30&w=0").get_drawn_pixels() ==
        run_cube_lesson("tx=0").get_drawn_pixels());
}

TEST_CASE("cube: an axis-aligned orthographic view is the outline of a square") {
  std::vector<Pixel> expected_outline;
  for (const Pixel p : Rect2i{80, 30, 121, 71}) {
    if (p.x == 80 || p.x == 120 || p.y == 30 || p.y == 70) expected_outline.push_back(p);
  }
  for (const char* rotation : {"rz=0", "rz=90", "ry=-180&rx=270"}) {
    LessonRun run = run_cube_lesson(format_text("projection=orthographic&{}", rotation));
    CHECK(run.get_drawn_pixels() == expected_outline);
    CHECK(run.session.get_step_count() == 13 + 12 + 8 * 41 + 4 + 1);
  }
}

TEST_CASE("cube: steps advance by vertex, then by edge and pixel") {
  LessonRun run = run_cube_lesson("projection=orthographic");
  CHECK(run.seek_to_step(7)["vertex"] == 6);
  CHECK(run.seek_to_step(14).get_drawn_pixels().empty());
  CHECK(run["edge"] == 0);
  CHECK(run.seek_to_step(16).get_drawn_pixels() == std::vector<Pixel>{{80, 70}, {81, 70}});
  LessonRun edge_run = run_cube_lesson("projection=orthographic&unit=edge");
  CHECK(edge_run.session.get_step_count() == 13 + 12 + 1);
  CHECK(edge_run.seek_to_step(14).get_drawn_pixels().size() == 41);
}

TEST_CASE("cube: an edge that extends behind the eye is clipped at the near plane") {
  // Edges are clipped at depth 25, where 20 units project to 40 pixels. At the far face's depth of
  // 40, they project to 25.
  for (const char* camera : {"projection=perspective&fov=90&distance=15&tz=-5", "focal=50&tz=30"}) {
    LessonRun run = run_cube_lesson(format_text("{}&near=25", camera));
    CHECK(run["cut"] == 4);
    CHECK(run["dropped"] == 4);
    CHECK(run.get_drawn_pixels().front() == Pixel{60, 10});
    CHECK(run.get_drawn_pixels().back() == Pixel{140, 90});
    CHECK(run.get_drawn_pixels().size() == 4 * 50 + 4 * 15);
  }
  CHECK(run_cube_lesson("projection=perspective&far=120")["dropped"] == 4);
}

TEST_CASE("cube: degenerate parameters give the expected pixel count and explanation") {
  struct DegenerateCase {
    std::string_view query;
    std::string_view expected_text;
    size_t expected_pixel_count;
  };
  for (const auto& [query, expected_text, expected_pixel_count] : {
           DegenerateCase{"focal=0", "focal length of 0", 1},
           {"sx=0&sy=0&sz=0", "to a point", 1},
           {"sy=0&sz=0", "into a line", 41},
           {"sz=0", "into a sheet", 160},
           {"focal=40&tx=-20&ty=-20&tz=20", "Vertex 7 is at the eye", 4 * 40 + 60 + 9 + 9},
           {"tz=200", "nothing is left", 0},
           {"tx=200", "misses the grid", 0},
           {"projection=perspective&near=200&far=200", "Far must lie beyond near", 0},
       }) {
    CAPTURE(query);
    LessonRun run = run_cube_lesson(query);
    CHECK(run.get_narration().contains(expected_text));
    CHECK(run.get_drawn_pixels().size() == expected_pixel_count);
    run.check_all_steps();
  }
}

TEST_CASE("cube: every step runs for random combinations of parameter limits") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random(seed);
    std::string query =
        format_text("grid=24x16&mistake={}", seed % 2 == 0 ? "none" : "no-near-clip");
    for (const Parameter& parameter : cube_info.parameters) {
      const auto choices = split_text(parameter.choices, "|");
      if (parameter.kind == ParameterKind::choice) {
        query +=
            format_text("&{}={}", parameter.name, choices[random.next_int(0, choices.size() - 1)]);
      } else if (parameter.kind == ParameterKind::numbers && random.next_int(0, 1) == 0) {
        const std::array extreme_values = {parameter.min, parameter.max,
                                           std::max(0.0, parameter.min)};
        query += format_text("&{}=", parameter.name);
        for (int i = 0; i < parameter.count; ++i)
          query += format_text(i > 0 ? ",{}" : "{}", extreme_values[random.next_int(0, 2)]);
      }
    }
    CAPTURE(query);
    run_cube_lesson(query).check_all_steps();
  }
}

TEST_CASE("cube: each mistake produces its expected incorrect result") {
  // A 90 degree rotation about z should map (20, 20) to (-20, 20).
  check_world_position("rz=90&mistake=no-minus", {20, 20, 20});
  check_world_position("rz=90&mistake=overwritten-input", {-20, -20, 20});
  check_world_position("tx=5&rz=90&sx=2&mistake=wrong-order", {-40, 25, 20});
  // At depth -25, vertex 7 is reflected through the screen center, and an edge is drawn to that
  // position.
  LessonRun unclipped = run_cube_lesson("focal=50&tz=55&tx=10&mistake=no-near-clip");
  CHECK(std::ranges::contains(unclipped.get_drawn_pixels(), Pixel{40, 90}));
  CHECK(unclipped.get_narration().contains("nothing is clipped"));
  for (const Mistake& mistake : cube_info.mistakes) {
    LessonRun run(format_text("lesson=cube&mistake={}&{}", mistake.name, mistake.example_query));
    CHECK(run.session.get_mismatch_count() > 50);
  }
}

TEST_CASE("cube: the front face follows a drag for both handedness values") {
  for (const auto& [handedness, near_vertex] : {std::pair{"right", 5}, {"left", 1}}) {
    LessonRun run =
        run_cube_lesson(format_text("projection=orthographic&handedness={}", handedness));
    run.session.get_lesson().on_drag({50, 50}, {55, 55}, false, run.session.get_state());
    CHECK(run.seek_to_step(near_vertex + 1)["screen_x"] > 120);
    CHECK(run["screen_y"] > 70);
  }
}

}  // namespace
}  // namespace pixelstep
