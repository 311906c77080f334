#include <numbers>
#include <set>

#include "player_run.hpp"
#include "ui/rounded_box.hpp"

namespace pixelstep {
namespace {

TEST_CASE("a slider reaches 0, 1 and 90 from whole pixel positions") {
  const std::vector<std::pair<SliderRange, std::vector<double>>> cases = {
      {{-180, 180, 0.1}, {-180, -90, 0, 45, 90, 180}},
      {{0.1, 4, 0.01}, {0.1, 1, 2, 4}},
      {{-5, 5, 0.001}, {-1, 0, 1}},
      {{10, 150, 1}, {60, 90}}};
  for (const auto& [range, expected_values] : cases) {
    for (const int length : {113, 187, 251}) {
      std::set<double> values;
      for (int position = 0; position <= length; ++position)
        values.insert(
            compute_slider_value(range, position + (position % length ? 0.3 : 0), length));
      for (const double value : expected_values)
        CHECK_MESSAGE(values.contains(value), value, " of ", length);
      CHECK(*values.begin() == range.min);
      CHECK(*values.rbegin() == range.max);
    }
  }
}

TEST_CASE("the numbers of sliders can be typed") {
  PlayerRun run("lesson=line&method=lerp&dt=0.1");
  run.send_value("textbox",
                 std::string(run.player.session.get_state().find_parameter("dt")->label) + " value",
                 "0.125");
  CHECK(run.get_text("dt") == "0.125");
  run.send_value("textbox", "Current step", "4");
  CHECK(run.player.session.get_step() == 4);
  run.send_value("textbox", "Current step", "four");
  CHECK(run.player.session.get_step() == 4);
  CHECK(run.player.error_message.contains("four"));
}

TEST_CASE("a vertical touch gesture on a slider does not move it; a horizontal one does") {
  PlayerRun run("lesson=line&step=3", 360, 760);
  const Rect slider = run.get_control("slider", "Step").rect;
  const Point start = slider.center();
  run.drag({start, start + Point{2, -10}, start + Point{8, -60}}, true);
  CHECK(run.player.session.get_step() == 3);
  run.drag({start, start + Point{10, 0}, {slider.right, start.y - 50}}, true);
  CHECK(run.get_text("step") == "end");
  run.drag({{slider.left + 1, start.y}}, true);
  CHECK(run.player.session.get_step() == 0);
}

TEST_CASE("an empty list is an empty field with a placeholder") {
  PlayerRun run("lesson=compare&controls=lines", 800, 600, PlayerMode::embed);
  run.apply_query("lines=none");
  const std::string_view label = run.player.session.get_state().find_parameter("lines")->label;
  CHECK(run.get_control("textbox", label).value == "");
  CHECK(run.get_control("textbox", label).options == "none");
}

TEST_CASE("the coverage of a rounded box sums to its area") {
  const auto measure_area = [](const RoundedBox& box) {
    Image image;
    image.resize(128, 128);
    const ImageView view = image.get_view();
    for (const Pixel pixel : view.bounds()) view[pixel] = black;
    box.draw(view, view.bounds(), white);
    double area = 0;
    for (const Pixel pixel : view.bounds()) area += get_channel(view[pixel], 0) / 255.0;
    return area;
  };
  using doctest::Approx;
  using std::numbers::pi;
  CHECK(measure_area({{64.3f, 63}, {0.6f, 0.8f}, {50, 1}}) == Approx(200).epsilon(0.01));
  CHECK(measure_area({{64, 64}, {1, 0}, {40, 40}, 40}) == Approx(pi * 1600).epsilon(0.001));
  CHECK(measure_area({{64, 64}, {1, 0}, {40, 40}, 40, 2}) ==
        Approx(pi * (1600 - 38 * 38)).epsilon(0.01));
  CHECK(measure_area({{64, 64}, {1, 0}, {50, 20}, 10}) ==
        Approx(4000 - (4 - pi) * 100).epsilon(0.001));
}

}  // namespace
}  // namespace pixelstep
