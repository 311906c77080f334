// Clicks, colors and labels in the 2D lessons.
#include <doctest/doctest.h>

#include "core/text.hpp"
#include "lesson_run.hpp"
#include "lessons/line/keys.hpp"

namespace pixelstep {
namespace {

uint32_t get_hex_color(LessonRun& run, Pixel pixel) {
  return to_hex(run.session.get_framebuffer().get_view()[pixel]);
}

TEST_CASE("pixels: with 512 painted pixels, only a new one displaces the oldest") {
  std::string query =
      "lesson=pixels&grid=32x17&size=0,0&tool=paint&brush=0,0,9&background=0,0,1&paint=";
  for (const Pixel pixel : Rect2i{0, 0, 32, 16}) query += format_text("{},{},9;", pixel.x, pixel.y);
  for (const auto& [clicked, expected_clicked, expected_oldest] :
       {std::tuple{Pixel{5, 5}, 1u, 9u}, {Pixel{0, 0}, 1u, 1u}, {Pixel{0, 16}, 9u, 1u}}) {
    LessonRun run(query);
    run.session.click_pixel(clicked);
    run.session.refresh();
    CHECK(get_hex_color(run, clicked) == expected_clicked);
    CHECK(get_hex_color(run, {0, 0}) == expected_oldest);
    CHECK(get_hex_color(run, {1, 0}) == 9);
  }
}

TEST_CASE("a click on a pixel that no step visits is explained") {
  const std::string triangle = "lesson=triangle&a=0,0&b=0,16&c=24,16&step=3";
  for (const auto& [query, pixel, expected] :
       {std::tuple{triangle, Pixel{30, 2},
                   "outside the bounding box, x from 0 to 23 and y from 0 to 15"},
        {triangle + "&method=tiles", Pixel{20, 2}, "tile is skipped"},
        {triangle + "&method=scanline", Pixel{20, 2}, "outside its row's span"},
        {"lesson=line&from=0,2&to=9,2&step=3", Pixel{4, 5}, "from the ideal line is 3."}}) {
    LessonRun run(query);
    CHECK(!run.session.click_pixel(pixel));
    run.session.refresh();
    CHECK(run.session.get_step() == 3);
    CHECK(run.get_narration().contains(expected));
    CHECK(!run.seek_to_step(4).get_narration().contains("No step"));
  }
}

TEST_CASE("line and triangle take the author's colors and labels") {
  LessonRun line("lesson=line&from=0,0&to=4,0&color=#F80&labels=Start");
  CHECK(get_hex_color(line, {2, 0}) == 0xFF8800);
  CHECK(line.session.get_state().get_text(line_keys::color) == "255,136,0");
  CHECK(line.session.get_lesson().get_handles()[0].label == "Start");
  CHECK(line.session.get_lesson().get_handles()[1].label == "to");

  // The barycentric coordinates of (0.5, 0.5) are 7/8, 1/16 and 1/16.
  const std::string query = "lesson=triangle&a=0,0&b=0,4&c=8,4&labels=P,Q,R&";
  LessonRun triangle(query + "colors=#800000;0,160,0;#0000f0&step=1");
  CHECK(get_hex_color(triangle, {0, 0}) == 0x700A0F);
  CHECK(triangle.get_narration().contains("0.88 #800000 + 0.06 #00A000 + 0.06 #0000F0 = #700A0F"));
  CHECK(triangle["weight_a"] == 0.875);
  CHECK(triangle.seek_to_step(2).get_narration().contains("outside edge RP"));
  LessonRun flat(query + "colors=10,20,30");
  CHECK(get_hex_color(flat, {3, 3}) == 0x0A141E);

  CHECK(Session().load_parameters(parse_query("lesson=line&color=#12345")).size() == 1);
}

}  // namespace
}  // namespace pixelstep
