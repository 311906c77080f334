// Steps carry the algorithm's own variables.
#include <doctest/doctest.h>

#include "lesson_run.hpp"

namespace pixelstep {
namespace {

TEST_CASE("watch: a step has the variables of its source, by name") {
  struct TestCase {
    std::string_view query;
    std::string_view name;
    std::string_view expected;
  };
  for (const auto& [query, name, expected] : std::vector<TestCase>{
           {"lesson=pixels&grid=10x5&corner=8,2&step=2", "index", "29"},
           {"lesson=line&from=0,0&to=8,3&step=2", "e2", "4"},  // 2 * (8 - 3 - 3)
           {"lesson=line&from=0,0&to=8,3&step=2", "step_y", "true"},
           {"lesson=line&from=-4,0&to=4,4&method=slope&step=1", "y", "2"},
           {"lesson=line&from=0,-4&to=8,4&method=slope&step=1", "x", "4"},
           // The areas at (0.5, 0.5) are 14, 1 and 1, and an edge function is 512 times its area.
           {"lesson=triangle&a=0,0&b=0,4&c=8,4&step=1", "edges", "(7168, 512, 512)"},
           {"lesson=triangle&a=0,0&b=0,4&c=8,4&step=1", "alpha", "0.875"},
           {"lesson=vectors&a=3,4&b=6,8&step=2", "norms", "50"},
           {"lesson=cube&rx=0&ry=0&focal=100&step=end", "right", "25"},  // 100 * 20 / (100 - 20)
       }) {
    CAPTURE(query);
    const LessonRun run(query);
    const auto& watched = run.session.get_current_explanation().watched;
    REQUIRE(std::ranges::count(watched, name, &WatchedVariable::name) == 1);
    CHECK(format_watched_value(std::ranges::find(watched, name, &WatchedVariable::name)->value) ==
          expected);
  }
}

TEST_CASE("watch: a rejected sample has no variables of the previous step") {
  const LessonRun run("lesson=triangle&a=0,0&b=0,4&c=8,4&step=2");
  CHECK(!std::ranges::contains(run.session.get_current_explanation().watched, "alpha",
                               &WatchedVariable::name));
}

}  // namespace
}  // namespace pixelstep
