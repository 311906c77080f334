#include "core/text.hpp"
#include "lesson_run.hpp"
#include "lessons/vectors/keys.hpp"
#include "lessons/vectors/vectors_lesson.hpp"
#include "random.hpp"

namespace pixelstep {
namespace {

using doctest::Approx;

LessonRun run_vectors_lesson(std::string_view query) {
  return LessonRun(format_text("lesson=vectors&{}", query));
}

TEST_CASE("vectors: each operation matches manually computed values") {
  struct TestCase {
    std::string_view query;
    std::vector<std::pair<std::string_view, double>> expected_values;
  };
  for (const auto& [query, expected_values] : std::vector<TestCase>{
           {"operation=sum&a=3,4&b=-5,1.5", {{"x", -2}, {"y", 5.5}}},
           {"operation=difference&a=3,4&b=-5,1.5", {{"x", 8}, {"y", 2.5}}},
           {"operation=scale&a=3,4&factor=-1.5", {{"x", -4.5}, {"y", -6}}},
           {"operation=length&a=-5,12", {{"squared", 169}, {"length", 13}}},
           {"operation=normalize&a=3,-4", {{"x", 0.6}, {"y", -0.8}}},
           {"operation=dot&a=4,0&b=-3,3", {{"dot", -12}, {"angle", 135}, {"t", -0.75}}},
           {"operation=dot&a=0.1,0.7&b=0.3,2.1", {{"angle", 0}, {"t", 3}}},
           {"operation=cross&a=1,3&b=5,1", {{"cross", -14}, {"triangle", -7}}},
           {"operation=cross3d&a=1,2&az=3&b=4,5&bz=6",
            {{"x", -3}, {"y", 6}, {"z", -3}, {"dot_a", 0}, {"dot_b", 0}, {"area", 7.348469}}},
       }) {
    CAPTURE(query);
    const LessonRun run = run_vectors_lesson(query);
    for (const auto& [name, expected] : expected_values) CHECK(run[name] == Approx(expected));
  }
}

TEST_CASE("vectors: formulas contain the substituted values") {
  CHECK(run_vectors_lesson("a=-3,4&b=2,-1").seek_to_step(1).get_narration() ==
        "a·b = a.x×b.x + a.y×b.y = -3×2 + 4×(-1) = -10. It is negative, so a and b make more than "
        "a right angle.");
  CHECK(run_vectors_lesson("operation=length&a=-3,4")
            .seek_to_step(1)
            .get_narration()
            .starts_with("|a|² = a.x² + a.y² = (-3)² + 4² = 25."));
  CHECK(run_vectors_lesson("a=4,0&b=3,3").get_narration().contains("t a = (3, 0)"));
}

TEST_CASE("vectors: a rounded value never contradicts its description") {
  struct TestCase {
    std::string_view query;
    int step;
    std::string_view expected;
  };
  for (const auto& [query, step, expected] : std::vector<TestCase>{
           {"a=0.01,0.02&b=0.02,0.01", 1, "= 0.0004. It is positive"},
           {"a=0.001,0&b=-0.001,5", 1, "= -0.000001. It is negative"},
           {"a=0.1,0.3&b=0.9,-0.3", 1, "= 0. It is zero"},
           {"a=1000,0&b=0.01,1000", 3, "= 89.999°"},
           {"a=1000,0&b=1000,10", 2, "= 0.99995."},
           {"a=0.1,0.7&b=0.3,2.1", 3, "= 0°"},
           {"a=1000,0.001&b=0,0.001", 4, "less than a right angle"},
           {"operation=cross&a=0.01,0&b=0,0.01", 2, "= 0.0001. The triangle"},
           {"operation=length&a=0.01,0", 2, "√(0.0001) = 0.01"},
       }) {
    const std::string narration = run_vectors_lesson(query).seek_to_step(step).get_narration();
    CAPTURE(narration);
    CHECK(narration.contains(expected));
  }
}

TEST_CASE("vectors: the narration explains degenerate cases of zero and parallel vectors") {
  CHECK(run_vectors_lesson("operation=normalize&a=0,0")
            .get_narration()
            .contains("Zero has no direction"));
  CHECK(run_vectors_lesson("operation=dot&b=0,0").get_narration().contains("no angle"));
  CHECK(run_vectors_lesson("operation=cross&a=0.1,0.7&b=0.3,2.1")
            .get_narration()
            .contains("on one line"));
  CHECK(run_vectors_lesson("operation=cross3d&a=1,2&b=-2,-4")
            .get_narration()
            .contains("no one direction"));
  for (const std::string_view operation : split_text(vectors_info.parameters[0].choices, "|")) {
    for (const char* operands :
         {"a=0,0&b=0,0", "a=0,0", "b=0,0", "a=1000,-1000&b=-1000,1000&grid=1x1"}) {
      run_vectors_lesson(format_text("operation={}&{}", operation, operands)).check_all_steps();
    }
  }
}

TEST_CASE(
    "vectors: changing handedness preserves the components and reverses the drawn cross product") {
  // At a 30° azimuth, z = 4 projects to a horizontal offset of 2 units, at 10 pixels per unit.
  for (const auto& [handedness, tip_x] : {std::pair{"right", 60}, {"left", 100}}) {
    LessonRun run = run_vectors_lesson(format_text(
        "operation=cross3d&a=1,0&b=0,4&orbit=30,0&grid=160x110&handedness={}", handedness));
    CHECK(run["z"] == 4);
    CHECK(std::ranges::contains(run.get_drawn_pixels(), Pixel{tip_x, 55}));
    CHECK(!std::ranges::contains(run.get_drawn_pixels(), Pixel{160 - tip_x, 55}));
    CHECK(!std::ranges::contains(run.seek_to_step(2).get_drawn_pixels(), Pixel{tip_x, 55}));
  }
}

TEST_CASE("vectors: a dragged handle moves to the pointer position at any orbit angle") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::string view_query = format_text("operation=cross3d&az=2&orbit={},{}",
                                               random.next_int(-75, 75), random.next_int(-75, 75));
    LessonRun run = run_vectors_lesson(view_query);
    const Point target_position =
        run_vectors_lesson(view_query + "&a=-3,1.5").session.get_lesson().get_handles()[0].position;
    run.session.get_lesson().move_handle(run.session.get_lesson().get_handles()[0], target_position,
                                         run.session.get_state());
    CHECK(run.session.get_state().get_text(vectors_keys::a) == "-3,1.5");
  }
}

}  // namespace
}  // namespace pixelstep
