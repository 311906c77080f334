// State that must survive a change of lesson, a preset or an opened file.
#include <doctest/doctest.h>

#include "core/text.hpp"
#include "formats/model_loader.hpp"
#include "lesson_run.hpp"
#include "scene/shapes.hpp"

namespace pixelstep {
namespace {

void switch_to_lesson(Session& session, std::string_view name) {
  const auto lesson = std::ranges::find(get_all_lessons(), name, &LessonInfo::name);
  session.switch_lesson(static_cast<int>(lesson - get_all_lessons().begin()));
  session.finish_jobs();
}

void open_sphere_model(Session& session) {
  session.open_files(
      {.model = std::make_shared<Model>(Model{.name = "ball.obj", .mesh = make_sphere(200)})});
  session.finish_jobs();
}

/// Checks that the state of `session` has each assignment of `query`.
void check_state(Session& session, std::string_view query) {
  for (const auto& [name, expected] : parse_query(query)) {
    CAPTURE(name);
    CHECK(session.get_state().get_text(name) == *expected);
  }
}

TEST_CASE("navigation: a lesson keeps its state while another is visited") {
  for (const std::string_view query :
       {"lesson=pixels&size=0,0&tool=paint&paint=1,1,255;2,2,65280",
        "lesson=line&from=2,3&to=20,9&method=slope&step=5&zoom=2&pan=1,-1&speed=7",
        "lesson=model&model=cube&orbit=40,10&grid=64x48&step=100",
        "lesson=compare&lines=1,2,9,4&triangles=0,0,5,0,0,5&picture=file"}) {
    CAPTURE(query);
    LessonRun run(query);
    run.session.finish_jobs();
    const std::string expected = run.session.get_state().to_query_string();
    const std::string_view name = run.session.get_lesson_info().name;
    switch_to_lesson(run.session, "triangle");
    switch_to_lesson(run.session, "vectors");
    switch_to_lesson(run.session, name);
    CHECK(run.session.get_state().to_query_string() == expected);
  }
}

TEST_CASE("navigation: a link is independent of the lesson's saved state") {
  LessonRun run("lesson=line&from=2,3&method=slope");
  run.session.load_parameters(parse_query("lesson=triangle"));
  switch_to_lesson(run.session, "line");
  check_state(run.session, "from=2,3&method=slope");
  run.session.load_parameters(parse_query("lesson=line"));
  check_state(run.session, "from=3,3&method=bresenham&step=11");
}

TEST_CASE("navigation: a first visit opens the first preset of the tour") {
  for (const std::string_view name : {"line", "triangle", "vectors", "cube"}) {
    CAPTURE(name);
    LessonRun run("lesson=pixels");
    switch_to_lesson(run.session, name);
    CHECK(run.session.get_preset_index() == 0);
  }
}

TEST_CASE("navigation: Model and Rays share the open model, and their presets keep it") {
  LessonRun run("lesson=model&grid=64x48");
  open_sphere_model(run.session);
  run.session.apply_parameters(parse_query("up=z"));
  for (const std::string_view name : {"rays", "model"}) {
    switch_to_lesson(run.session, name);
    check_state(run.session, "model=file&up=z");
    for (const Preset& preset : run.session.get_lesson_info().presets) {
      CAPTURE(preset.name);
      run.session.apply_preset(preset);
      check_state(run.session, "model=file&up=z");
    }
    run.session.apply_preset({});
  }
}

TEST_CASE("navigation: a newly opened model starts framed and fully drawn") {
  const std::string view_query = "step=3&zoom=4&pan=5,5&distance=0.2&target=1,1,1&triangle=2";
  LessonRun run("lesson=model&model=cube&grid=64x48&" + view_query);
  open_sphere_model(run.session);
  check_state(run.session,
              "model=file&step=end&zoom=1&pan=0,0&distance=1&target=0,0,0&triangle=none");
  // The sphere nearly spans the 48 rows: π × 23² is 1662.
  const ImageView image = run.session.get_framebuffer().get_view();
  int covered_count = 0;
  for (const Pixel pixel : image.bounds()) covered_count += image[pixel] != image[{0, 0}] ? 1 : 0;
  CHECK(covered_count == doctest::Approx(1662).epsilon(0.1));

  LessonRun link_run("lesson=model&model=file&grid=64x48&distance=0.5&step=30");
  open_sphere_model(link_run.session);
  check_state(link_run.session, "distance=0.5");
}

TEST_CASE("first difference: a lesson that steps one ray compares the steps, not the image") {
  LessonRun boxes("lesson=rays&view=walk&model=cube&leaf=2&mistake=flat-boxes&grid=96x96");
  LessonRun acne("lesson=rays&view=scene&mistake=acne&grid=96x96");
  for (LessonRun* run : {&boxes, &acne}) {
    REQUIRE(run->session.seek_to_first_difference());
    const int step = run->session.get_step();
    CHECK(step > 1);
    LessonRun reference(run->session.get_state().to_query_string() + "&mistake=none");
    reference.session.finish_jobs();
    CHECK(run->get_narration() != reference.get_narration());
    CHECK(run->seek_to_step(step - 1).get_narration() ==
          reference.seek_to_step(step - 1).get_narration());
  }
  LessonRun example("lesson=rays&view=walk&model=cube&leaf=2&mistake=flat-boxes");
  REQUIRE(example.session.seek_to_first_difference());
  CHECK(example.session.get_step() == 8);
}

}  // namespace
}  // namespace pixelstep
