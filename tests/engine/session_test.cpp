// Invariants that hold for every lesson, and for the player's rendering.
#include <doctest/doctest.h>

#include "core/text.hpp"
#include "lesson_run.hpp"
#include "player/player.hpp"
#include "random.hpp"

namespace pixelstep {
namespace {

std::vector<Color> render_pixels(Session& session) {
  session.finish_jobs();
  return {std::from_range, session.get_framebuffer().get_pixels()};
}

TEST_CASE("every preset is valid, and its query string reproduces its image") {
  for (const LessonInfo* lesson : get_all_lessons()) {
    for (const Preset& preset : lesson->presets) {
      CAPTURE(format_text("{}: {}", lesson->name, preset.name));
      Session session;
      CHECK(
          session
              .load_parameters(parse_query(format_text("lesson={}&{}", lesson->name, preset.query)))
              .empty());
      session.apply_preset(preset);
      const std::vector<Color> expected_pixels = render_pixels(session);
      CHECK(session.get_preset_index().has_value());
      CHECK(!session.get_current_explanation().narration.empty());

      LessonRun restored(session.get_state().to_query_string());
      CHECK((render_pixels(restored.session) == expected_pixels));
      CHECK(restored.session.get_state().to_query_string() ==
            session.get_state().to_query_string());
    }
  }
}

TEST_CASE(
    "every mistake's example differs from the reference, and the first difference can be found") {
  for (const LessonInfo* lesson : get_all_lessons()) {
    for (const Mistake& mistake : lesson->mistakes) {
      CAPTURE(format_text("{}: {}", lesson->name, mistake.name));
      LessonRun run(format_text("lesson={}&{}&mistake={}&step=end", lesson->name,
                                mistake.example_query, mistake.name));
      const std::vector<Color> faulty_pixels = render_pixels(run.session);
      CHECK(run.session.get_mismatch_count() > 0);

      run.session.apply_parameters(parse_query("show=right"));
      const std::vector<Color> reference_pixels = render_pixels(run.session);
      CHECK((reference_pixels != faulty_pixels));
      run.session.apply_parameters(parse_query("mistake=none"));
      CHECK((render_pixels(run.session) == reference_pixels));

      run.session.apply_parameters(parse_query(format_text("mistake={}", mistake.name)));
      CHECK(run.session.seek_to_first_difference());
      CHECK(run.session.get_step() > 0);
    }
  }
}

TEST_CASE("a step's image does not depend on the previously displayed steps") {
  for (const LessonInfo* lesson : get_all_lessons()) {
    CAPTURE(std::string(lesson->name));
    LessonRun seeking_run(format_text("lesson={}", lesson->name));
    seeking_run.session.finish_jobs();
    Random random(7);
    for (int seek_index = 0; seek_index < 6; ++seek_index) {
      const int step = random.next_int(0, seeking_run.session.get_step_count());
      LessonRun fresh_run(format_text("lesson={}&step={}", lesson->name, step));
      CHECK((render_pixels(seeking_run.seek_to_step(step).session) ==
             render_pixels(fresh_run.session)));
      CHECK(seeking_run.get_narration() == fresh_run.get_narration());
    }
  }
}

TEST_CASE("the speed is derived from the step count until it is set explicitly") {
  LessonRun run("lesson=line&grid=4000x10&from=0,0&to=20,0");
  const auto apply_and_get_speed = [&](std::string_view query) {
    run.session.apply_parameters(parse_query(query));
    return run.session.get_state().get_number(keys::speed);
  };
  CHECK(apply_and_get_speed("") == 3);
  CHECK(apply_and_get_speed("to=3999,0") == 100);
  CHECK(apply_and_get_speed("to=20,0") == 3);
  CHECK(apply_and_get_speed("speed=3&to=3999,0") == 3);
  CHECK(apply_and_get_speed("to=3000,0") == 3);
  CHECK(apply_and_get_speed("lesson=rays") == 10000);
}

TEST_CASE("an incremental redraw equals a full redraw") {
  for (const LessonInfo* lesson : get_all_lessons()) {
    CAPTURE(std::string(lesson->name));
    Player player;
    player.session.load_parameters(parse_query(format_text("lesson={}", lesson->name)));
    const auto render_screen = [&](int width) {
      player.environment = {{width, 900, 1.5}, PlayerMode::playground};
      player.session.finish_jobs();
      player.update();
      player.ui.render();
      return std::vector<Color>(std::from_range, player.ui.get_framebuffer().get_pixels());
    };
    render_screen(1500);
    for (const std::string_view key : {"ArrowLeft", "+", "ArrowRight", "Home", "0", "End"}) {
      CAPTURE(std::string(key));
      player.handle_key(key, false);
      const std::vector<Color> incremental_pixels = render_screen(1500);
      // Resizing the screen forces a full redraw.
      render_screen(1501);
      CHECK((incremental_pixels == render_screen(1500)));
    }
  }
}

}  // namespace
}  // namespace pixelstep
