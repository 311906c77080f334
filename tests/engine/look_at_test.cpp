// The cube lesson's look-at camera.
#include <doctest/doctest.h>

#include "lesson_run.hpp"

namespace pixelstep {
namespace {

using doctest::Approx;

const std::string camera_query = "lesson=cube&projection=perspective&camera=look-at&";

TEST_CASE("look-at: the first four steps compute the axes and the translation") {
  LessonRun run(camera_query + "eye=0,60,80&look-at=0,0,0");
  run.seek_to_step(1);
  CHECK(run["camera_z_y"] == Approx(0.6));
  CHECK(run["camera_z_z"] == Approx(0.8));
  CHECK(std::isnan(run["camera_x_x"]));
  CHECK(run.seek_to_step(2)["camera_x_x"] == Approx(1));
  CHECK(run.seek_to_step(3)["camera_y_y"] == Approx(0.8));
  CHECK(run["camera_y_z"] == Approx(-0.6));
  CHECK(run.seek_to_step(4)["camera_t_z"] == Approx(-100));
  CHECK(run["camera_t_y"] == Approx(0));
}

TEST_CASE("look-at: an eye on the z axis gives the image of the fixed camera") {
  for (const auto& [handedness, eye] : {std::pair{"right", "0,0,120"}, {"left", "0,0,-120"}}) {
    const std::string handedness_query = std::string("handedness=") + handedness;
    LessonRun fixed("lesson=cube&projection=perspective&" + handedness_query);
    LessonRun look_at(camera_query + handedness_query + "&eye=" + eye);
    CHECK((look_at.get_drawn_pixels() == fixed.get_drawn_pixels()));
    CHECK(look_at.session.get_step_count() == fixed.session.get_step_count() + 4);
  }
}

TEST_CASE("look-at: a degenerate camera is replaced and explained") {
  for (const auto& [query, expected] :
       {std::pair{"eye=0,100,0", "z axis is taken as view-up"},
        {"view-up=0,0,0", "y axis is taken as view-up"},
        {"eye=0,0,90&look-at=0,0,90", "The target is at the eye"}}) {
    LessonRun run(camera_query + query);
    CHECK(run.get_narration().contains(expected));
    CHECK(!run.get_drawn_pixels().empty());
    run.check_all_steps();
  }
}

}  // namespace
}  // namespace pixelstep
