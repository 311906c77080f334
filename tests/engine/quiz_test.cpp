#include <doctest/doctest.h>

#include "lesson_run.hpp"

namespace pixelstep {
namespace {

using Choices = std::vector<std::string>;

TEST_CASE("quiz: the line lesson asks for the next pixel without revealing it") {
  // y = 3x / 8 is 0.375 at x = 1, 0.75 at x = 2 and 1.125 at x = 3.
  for (const std::string method : {"bresenham", "integer", "float", "slope", "columns"}) {
    CAPTURE(method);
    LessonRun run("lesson=line&from=0,0&to=8,3&quiz=on&method=" + method);
    Session& session = run.session;
    CHECK(session.get_step() == 1);
    REQUIRE(session.get_quiz().question);
    CHECK(session.get_quiz().question->choices == Choices{"(1, 0)", "(1, 1)"});
    CHECK(!run.get_narration().contains("stays"));
    for (const WatchedVariable& variable : session.get_current_explanation().watched)
      CHECK(variable.name != "step_y");

    CHECK(session.click_pixel({1, 0}));
    session.refresh();
    CHECK(session.get_step() == 2);
    CHECK(run.get_narration().starts_with("Right."));

    session.click_pixel({2, 0});
    session.refresh();
    CHECK(run.get_narration().starts_with("No: (2, 1), not (2, 0)."));
    CHECK((run.get_narration().contains("y advances") ||
           run.get_narration().contains("rounds to 1")));
    CHECK(session.get_quiz().answer_count == 2);
    CHECK(session.get_quiz().correct_count == 1);

    CHECK(!run.seek_to_step(INFINITY).session.get_quiz().question);
    session.restart_quiz();
    session.refresh();
    CHECK(session.get_quiz().answer_count == 0);
    CHECK(session.get_quiz().question->answer == "(1, 0)");
  }
}

TEST_CASE("quiz: the triangle lesson asks whether the next sample is inside") {
  // The hypotenuse is y = x / 2, so the sample (1.5, 0.5) is outside and (0.5, 1.5) inside.
  const std::string query = "lesson=triangle&a=0,0&b=0,4&c=8,4&quiz=on";
  LessonRun run(query);
  CHECK(run.session.get_quiz().question->subject == Pixel{1, 0});
  run.session.answer_quiz("Inside");
  run.session.refresh();
  CHECK(run.get_narration().starts_with(
      "No: outside, not inside. The sample (1.5, 0.5) is outside edge ca"));
  CHECK(run.seek_to_step(8).session.get_quiz().question->answer == "Inside");

  LessonRun scanline(query + "&method=scanline");
  CHECK(scanline.session.get_quiz().question->choices == Choices{"(1, 0)", "(0, 1)"});
  CHECK(scanline.session.get_quiz().question->answer == "(0, 1)");
}

}  // namespace
}  // namespace pixelstep
