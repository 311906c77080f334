// A figure's layout, and the parameters that fit it to a page.
#include <cmath>

#include "core/text.hpp"
#include "player_run.hpp"

namespace pixelstep {
namespace {

/// The contrast ratio of WCAG 2.
double compute_contrast(Color a, Color b) {
  const auto compute_luminance = [](Color color) {
    const auto linearize = [&](int channel) {
      const double value = get_channel(color, channel) / 255.0;
      return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linearize(0) + 0.7152 * linearize(1) + 0.0722 * linearize(2) + 0.05;
  };
  const double ratio = compute_luminance(a) / compute_luminance(b);
  return std::max(ratio, 1 / ratio);
}

TEST_CASE("a figure's pixels do not depend on its earlier sizes and states") {
  for (const std::string_view lesson : {"line", "triangle", "cube"}) {
    for (const std::string_view panels : {"code", "all"}) {
      const std::string query = format_text("lesson={}&panels={}&step=9", lesson, panels);
      CAPTURE(query);
      PlayerRun run(query, 1280, 500, PlayerMode::embed);
      const std::vector<Color> expected = run.render_screen();
      run.resize(400, 700);
      run.apply_query("step=end");
      run.resize(1280, 500);
      run.apply_query("step=9");
      CHECK((run.render_screen() == expected));
    }
  }
}

TEST_CASE("the user's scrolling lasts until the marked line leaves the view") {
  PlayerRun run("lesson=triangle&method=scan&panels=code", 900, 300, PlayerMode::embed);
  CHECK(run.get_control("region", "Code").value != "0");
  run.send_value("region", "Code", "3");
  run.resize(902, 300);
  CHECK(run.get_control("region", "Code").value == "3");
  run.apply_query("step=1");
  CHECK(run.get_control("region", "Code").value != "3");
}

TEST_CASE("at any size the image is the largest part, and the controls are on screen") {
  for (const std::string_view query : {"lesson=line", "lesson=triangle&panels=code", "lesson=cube",
                                       "lesson=line&controls=method,ties"}) {
    PlayerRun run(query, 345, 260, PlayerMode::embed);
    for (const auto [width, height] :
         {Pixel{345, 260}, {240, 200}, {360, 400}, {720, 300}, {600, 450}}) {
      INFO(std::string(query), " at ", width, "x", height);
      run.resize(width, height);
      const Rect stage = run.get_control("stage").rect;
      CHECK(stage.height() >= (query.contains('&') ? 0.33 : 0.4) * height);
      CHECK(stage.height() > run.get_control("status").rect.height());
      CHECK(run.find_control("button", "Play"));
      CHECK(run.find_control("slider", "Step"));
      for (const Control& control : run.player.ui.get_controls()) {
        if (control.group.empty() && control.role == "button")
          CHECK((control.rect.right <= width && control.rect.bottom <= height));
      }
    }
  }
}

TEST_CASE("hide=all leaves the image and its handles") {
  PlayerRun run("lesson=line&hide=all&step=end&theme=light", 400, 300, PlayerMode::embed);
  std::vector<std::string> roles;
  for (const Control& control : run.player.ui.get_controls()) roles.push_back(control.role);
  CHECK((roles == std::vector<std::string>{"stage", "handle", "handle", "status"}));
  CHECK(run.get_control("stage").rect.height() > 280);
  CHECK(run.get_control("status").rect.empty());

  // Each part changes the screen on its own.
  run.resize(800, 600);
  for (const std::string_view part : split_text(keys::hide.choices, "|")) {
    // The line lesson has no secondary view.
    run.apply_query(format_text("lesson={}&step=5&hide=none", part == "detail" ? "cube" : "line"));
    const std::vector<Color> complete = run.render_screen();
    run.apply_query(format_text("hide={}", part));
    CHECK_MESSAGE((run.render_screen() != complete), std::string(part));
  }
}

TEST_CASE("a caption replaces the narration and inserts variables") {
  PlayerRun run("lesson=line&from=0,0&to=6,3&step=1", 600, 400, PlayerMode::embed);
  REQUIRE(
      run.player.session.apply_parameters({{"caption", "A&B={err} {x, y} {} {nothing} {step} {"}})
          .empty());
  run.update();
  CHECK(run.get_control("status").value == "A&B=3 {x, y} {} – 1 {");
}

TEST_CASE("controls shows the named widgets, and invalid names and colors are errors") {
  PlayerRun run("lesson=line&controls=Method, ties", 700, 500, PlayerMode::embed);
  CHECK(!run.find_control("textbox", "From"));
  run.send_value("radio", "inclusive");
  CHECK(run.get_text("ties") == "inclusive");
  run.send_value("select", "Method", "lerp");
  CHECK(run.get_text("method") == "lerp");

  const auto errors =
      run.player.session.apply_parameters({{"controls", "shader"}, {"palette", "red"}});
  REQUIRE(errors.size() == 2);
  CHECK((errors[0].contains("method") && errors[0].contains("shader")));
  CHECK((errors[1].contains("palette") && errors[1].contains("red")));
  CHECK(run.get_text("controls") == "Method, ties");
}

TEST_CASE("text and overlay colors have a contrast of 4.5 on any background") {
  for (int index = 0; index < 216; ++index) {
    const Color background = from_hex(51 * (index % 6 | index / 6 % 6 << 8 | index / 36 << 16));
    // The page's text and accent colors are the worst possible.
    const Theme theme = make_theme(false, {background, background, background, {}});
    CHECK(theme[ColorRole::page] == background);
    for (size_t role = 0; role < static_cast<size_t>(ColorRole::page); ++role) {
      for (const ColorRole surface : {ColorRole::page, ColorRole::viewport, ColorRole::field})
        CHECK_MESSAGE(compute_contrast(theme.colors[role], theme[surface]) >= 4.5, index, " ",
                      role);
    }
  }
}

TEST_CASE("the palette overrides the page's colors, but not the playground's") {
  PlayerRun run("lesson=line&palette=#fff8e7", 600, 400, PlayerMode::embed);
  run.player.host_colors = {from_hex(0x102030), {}, from_hex(0xB00020), {}};
  run.update();
  const std::vector<Color> screen = run.render_screen();
  CHECK(screen.back() == from_hex(0xFFF8E7));
  CHECK(std::ranges::count(screen, from_hex(0xB00020)) > 500);  // the Play button
  CHECK(run.player.get_theme(PlayerMode::playground)[ColorRole::page] == from_hex(0x102030));
}

TEST_CASE("an export has no scroll bar, and its secondary view is complete") {
  PlayerRun run("lesson=cube", 840, 600, PlayerMode::figure);
  CHECK(!run.find_control("scrollbar"));
  // The last region is the one that was drawn; the others measured larger scales.
  std::string scroll_range;
  for (const Control& control : run.player.ui.get_controls()) {
    if (control.role == "region") scroll_range = control.options;
  }
  REQUIRE(!scroll_range.empty());
  CHECK(std::stod(scroll_range) <= 6);
}

TEST_CASE("on a phone, an error is next to the field that caused it") {
  PlayerRun run("lesson=line", 360, 760);
  run.send_value("textbox", "From", "x");
  CHECK(run.get_control("alert").rect.top > run.get_control("slider", "Step").rect.bottom);
  CHECK(run.get_control("alert").rect.bottom < 640);
}

TEST_CASE("dragging a divider resizes the panels") {
  PlayerRun run("lesson=line");
  const Point start = run.get_control("divider", "Resize the panels").rect.center();
  run.drag({start, {500, start.y}});
  CHECK(run.get_control("region", "Code").rect.left == 500);
  const double top = run.get_control("region", "Code").rect.top;
  run.send_value("divider", "Resize the code", "ArrowUp");
  CHECK(run.get_control("region", "Code").rect.top == top - 24);
}

}  // namespace
}  // namespace pixelstep
