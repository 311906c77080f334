// The screens around the figure: navigation, tour, terms, dialogs and gallery.
#include "core/text.hpp"
#include "player_run.hpp"

namespace pixelstep {
namespace {

TEST_CASE("the menu reaches every lesson, on a laptop and on a phone") {
  for (const int width : {1280, 360}) {
    PlayerRun run("lesson=line", width, 720);
    for (const LessonInfo* lesson : get_all_lessons()) {
      if (run.find_control("tab", lesson->title)) {
        run.send_value("tab", lesson->title);
      } else {
        const auto select =
            std::ranges::find_if(run.player.ui.get_controls(), [&](const Control& control) {
              return control.role == "select" && control.rect.top < 50 && control.group.empty() &&
                     std::ranges::contains(split_text(control.options, "\n"), lesson->title);
            });
        REQUIRE(select != run.player.ui.get_controls().end());
        run.send_value("select", std::string(select->name), lesson->title);
      }
      CHECK(run.get_text("lesson") == lesson->name);
    }
  }
}

TEST_CASE("a lesson keeps its state while the user visits another") {
  PlayerRun run("lesson=line&to=9,7");
  run.send_value("tab", "Triangle");
  run.send_value("tab", "Line");
  CHECK(run.get_text("to") == "9,7");
}

TEST_CASE("the tour shows each stop's text in order, and ends at the next lesson") {
  PlayerRun run("lesson=line");
  const LessonInfo& lesson = run.player.session.get_lesson_info();
  const auto is_showing = [&](std::string_view text) {
    return std::ranges::contains(run.player.ui.get_controls(), strip_color_codes(text),
                                 &Control::value);
  };
  int stop_count = 0;
  for (const Preset& preset : lesson.presets) {
    if (preset.tour_text.empty()) continue;
    if (stop_count++ == 0) {
      run.send_value("select", "Preset", preset.name);
    } else {
      run.send_value("button", "Next example");
    }
    CHECK(is_showing(preset.tour_text));
    CHECK(run.get_control("select", "Preset").value == preset.name);
  }
  CHECK(stop_count >= 3);
  run.send_value("button", "Next lesson: Triangle");
  CHECK(run.get_text("lesson") == "triangle");
}

TEST_CASE("a term shows its definition after a click or with focus") {
  PlayerRun run("lesson=line");
  const auto glossary = run.player.session.get_lesson_info().glossary;
  const auto entry = std::ranges::find(glossary, "err", &GlossaryEntry::term);
  REQUIRE(entry != glossary.end());
  CHECK(!run.find_control("log"));
  run.send_value("term", "Define err");
  CHECK(run.get_control("log").value.contains(entry->definition));
  CHECK(run.player.handle_key("Escape", false));
  run.update();
  CHECK(!run.find_control("log"));
  run.player.ui.set_focus(run.get_control("term", "Define err").id);
  run.update();
  CHECK(run.get_control("log").value.contains(entry->definition));
}

TEST_CASE("an advanced parameter is folded only while it has its default value") {
  PlayerRun run("lesson=line");
  REQUIRE(run.player.session.get_state().find_parameter("origin")->is_advanced);
  CHECK(!run.find_control("radiogroup", "Origin"));
  run.apply_query("origin=bottom-left");
  CHECK(run.find_control("radiogroup", "Origin"));
  run.apply_query("origin=top-left");
  run.send_value("button", "More parameters");
  CHECK(run.find_control("radiogroup", "Origin"));
}

TEST_CASE("step buttons name their unit, and keep the name that test tools use") {
  PlayerRun run("lesson=rays&view=build");
  CHECK(run.find_control("button", "Next split (Next pixel)"));
}

TEST_CASE("Share previews its options, and drops a snippet of an earlier state") {
  PlayerRun run("lesson=line&from=0,0&to=6,3&step=1");
  run.send_value("button", "Share");
  run.send_value("textbox", "Caption", "err is {err}");
  CHECK(run.get_control("status").value == "err is 3");
  run.send_value("checkbox", "transport");
  CHECK(run.get_text("hide") == "transport");
  CHECK(!run.find_control("button", "Play"));
  run.send_value("checkbox", "method");
  CHECK(run.find_control("select", "Method"));
  run.send_value("color", "Background color", "#fff8e7");
  CHECK(run.get_text("palette") == "#fff8e7,auto,auto,auto");
  CHECK(std::ranges::count(run.render_screen(), from_hex(0xFFF8E7)) > 10000);

  run.player.notice = {"Copied.", "link", -1, run.player.session.get_state().to_query_string()};
  run.update();
  CHECK(run.find_control("textbox", "Text to copy"));
  run.apply_query("step=2");
  CHECK(!run.find_control("textbox", "Text to copy"));

  // The playground itself ignores the options.
  run.send_value("button", "Close");
  CHECK(run.find_control("button", "Play"));
  CHECK(!run.get_control("status").value.contains("err is"));
}

TEST_CASE("Help links to the lesson's page of the manual") {
  PlayerRun run("lesson=triangle");
  CHECK(run.player.handle_key("?", true));
  run.update();
  CHECK(run.get_control("link", "About this lesson").value == "manual/lessons/triangle.html");
}

}  // namespace
}  // namespace pixelstep
