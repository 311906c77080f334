// Tests of the pixels, line and triangle lessons through the player's session interface.
#include <doctest/doctest.h>

#include "core/text.hpp"
#include "lessons/pixels/byte_list.hpp"
#include "lessons/pixels/keys.hpp"
#include "player/session.hpp"

namespace pixelstep {
namespace {

struct LessonFixture : Session {
  explicit LessonFixture(std::string_view query) {
    REQUIRE(load_parameters(parse_query(query)).empty());
    finish_jobs();
  }

  std::string operator[](std::string_view name) const {
    const Variable* variable = get_current_explanation().find_variable(name);
    return variable ? variable->text : "";
  }
  bool narration_contains(std::string_view substring) const {
    return strip_color_codes(get_current_explanation().narration).contains(substring);
  }
  uint32_t get_hex_color(Pixel pixel) { return to_hex(get_framebuffer().get_view()[pixel]); }

  /// Formats the primitive and result of each history entry, as in "0 overwritten, 1 visible".
  std::string format_history(Pixel pixel) {
    std::string text;
    for (const Explanation& entry :
         get_lesson().get_pixel_history(pixel).value_or(std::vector<Explanation>{})) {
      text +=
          format_text("{}{} {}", text.empty() ? "" : ", ", entry.find_variable("primitive")->text,
                      entry.find_variable("verdict")->text);
    }
    return text;
  }
};

TEST_CASE("pixels lesson: a step reports the index, byte offset, bytes and packed color") {
  LessonFixture fixture("lesson=pixels&grid=10x5&corner=8,2&size=3,2&color=1,2,171&step=2");
  CHECK(fixture.get_step_count() == 6);
  CHECK(fixture["index"] == "29");
  CHECK(fixture["offset"] == "116");
  CHECK(fixture["bytes"] == "01 02 AB FF");
  CHECK(fixture["word"] == "0x000102AB");
  CHECK(fixture.get_hex_color({9, 2}) == 0x0102AB);
  CHECK(fixture.get_hex_color({8, 3}) == 0x263242);

  fixture.apply_parameters(parse_query("step=3"));
  CHECK(fixture["allowed"] == "false");
  CHECK(fixture.narration_contains("wrapped around to (0, 3)"));
  CHECK(fixture.get_hex_color({0, 3}) == 0x263242);
  fixture.apply_parameters(parse_query("mistake=no-bounds-check"));
  CHECK(fixture["index"] == "30");
  CHECK(fixture.get_hex_color({0, 3}) == 0x0102AB);
  CHECK(fixture.format_history({0, 3}) == "0 visible");
}

TEST_CASE(
    "pixels lesson: a very large rectangle has steps only near the grid, but is fully drawn") {
  LessonFixture fixture(
      "lesson=pixels&grid=4x3&corner=-500000000,-500000000&size=1000000000,1000000000");
  CHECK(fixture.get_step_count() == 20 * 19);
  CHECK(fixture.get_hex_color({3, 2}) == 0x2BC4B2);
  // Index -2 * 4 + 17 is 9.
  fixture.apply_parameters(parse_query("corner=17,-2&size=1,1&mistake=no-bounds-check"));
  CHECK(fixture.get_hex_color({1, 2}) == 0x2BC4B2);
}

TEST_CASE("pixels lesson: painted pixels are drawn last, and a second click erases them") {
  LessonFixture fixture(
      "lesson=pixels&corner=0,0&size=3,3&line=on&from=0,0&to=2,2&tool=paint&brush=0,1,2");
  fixture.get_lesson().on_click({1, 1}, fixture.get_state());
  fixture.get_lesson().on_drag({4.5, 0.5}, {6.5, 0.5}, false, fixture.get_state());
  fixture.refresh();
  CHECK(fixture.get_state().get_text(pixels_keys::paint) == "1,1,258;4,0,258;5,0,258;6,0,258");
  CHECK(fixture.get_hex_color({1, 1}) == 0x000102);
  CHECK(fixture.format_history({1, 1}) == "0 overwritten, 1 overwritten, 2 visible");
  fixture.get_lesson().on_click({1, 1}, fixture.get_state());
  fixture.refresh();
  CHECK(fixture.get_hex_color({1, 1}) == 0xFFFFFF);
}

TEST_CASE("pixels lesson: the BMP byte list contains every byte of the file once, in order") {
  LessonFixture fixture("lesson=pixels&grid=3x2&corner=1,0&size=1,2");
  for (const int pixel_size : {3, 4}) {
    const BmpLayout layout = {3, 2, pixel_size};
    const ByteList list(fixture.get_framebuffer().get_pixels(), {0, 0, 3, 2}, layout);
    std::vector<uint8_t> bytes;
    for (int i = 0; i < list.size(); ++i) {
      const ByteGroup group = list[i];
      CHECK(group.offset == std::ssize(bytes));
      for (int k = 0; k < group.size; ++k) {
        CHECK(list.get_group_index(group.offset + k) == i);
        bytes.push_back(group.bytes >> 8 * k);
      }
    }
    CHECK(bytes.size() == 54 + 24);
    CHECK(bytes == encode_bmp_range(fixture.get_framebuffer().get_pixels(), layout, 0, 54 + 24));
    CHECK(format_bytes(list[list.get_group_index(22)].bytes, 4) == "FE FF FF FF");
    CHECK(format_bytes(list[list.get_group_index(Pixel{1, 1})].bytes, 3) == "B2 C4 2B");
  }
}

TEST_CASE("line lesson: each method reports its variables") {
  const auto make_query = [](std::string_view method) {
    return format_text("lesson=line&from=0,0&to=8,3&step=4&method={}", method);
  };
  CHECK(LessonFixture(make_query("lerp"))["t"] == "0.06");
  CHECK(LessonFixture(make_query("lerp"))["writes"] == "4");
  CHECK(LessonFixture(make_query("columns"))["exact_y"] == "1.125");
  CHECK(LessonFixture(make_query("slope"))["slope"] == "0.375");
  CHECK(LessonFixture(make_query("float"))["error"] == "0.5");  // 4 * 3/8 - 1
  CHECK(LessonFixture(make_query("integer"))["error"] == "8");
  CHECK(LessonFixture(make_query("branchless")).narration_contains("step_y is 0"));
  CHECK(LessonFixture(make_query("bresenham"))["err"] == "4");  // 5 - 3 * 3 + 8
  CHECK(LessonFixture(make_query("lerp")).format_history({0, 0}) ==
        "0 overwritten, 0 overwritten, 0 overwritten, 0 visible");
}

TEST_CASE("line lesson: the narration reports missing pixels and their cause") {
  CHECK(LessonFixture("lesson=line&method=columns&from=9,1&to=1,3")
            .narration_contains("right to left"));
  CHECK(LessonFixture("lesson=line&method=swapped&from=0,0&to=2,8")
            .narration_contains("6 pixels missing, 0 extra"));
  CHECK(LessonFixture("lesson=line&mistake=x-always&from=0,0&to=2,8")
            .narration_contains("(2, 2), and the end is (2, 8)"));
  // Rounding errors in the sum of 10/28 flip both exact ties.
  CHECK(LessonFixture("lesson=line&method=float&from=2,4&to=30,14")
            .narration_contains("2 pixels missing"));
}

TEST_CASE("triangle lesson: the scanline method visits only covered pixels") {
  LessonFixture fixture("lesson=triangle&a=0,0&b=0,4&c=8,4&method=scanline&step=2");
  CHECK(fixture.get_step_count() == 1 + 3 + 5 + 7);
  CHECK(fixture.get_current_explanation().pixel == Pixel{0, 1});
  CHECK(fixture.narration_contains("edge ab has x = 0 and edge ca has x = 3, so pixels 0 to 2"));
}

TEST_CASE("triangle lesson: pixel history reports the fill rule's result on a shared edge") {
  LessonFixture fixture("lesson=triangle&a=0,0&b=0,4&c=4,0&d=4,4&pair=on");
  CHECK(fixture.format_history({1, 2}) == "0 lost-tie, 1 visible");
  CHECK(fixture.format_history({0, 0}) == "0 visible, 1 outside");
  CHECK(fixture.format_history({9, 9}).empty());
  fixture.apply_parameters(parse_query("mistake=cracks"));
  CHECK(fixture.format_history({1, 2}) == "0 lost-tie, 1 lost-tie");
  CHECK(fixture.narration_contains("4 left between the two"));
  fixture.apply_parameters(parse_query("mistake=double-edges"));
  CHECK(fixture.format_history({1, 2}) == "0 overwritten, 1 visible");
}

TEST_CASE(
    "2D lessons: every preset step has a narration, and the last step gives the complete image") {
  for (const std::string_view name : {"pixels", "line", "triangle"}) {
    LessonFixture fixture(format_text("lesson={}", name));
    for (const Preset& preset : fixture.get_lesson_info().presets) {
      CAPTURE(std::string(preset.name));
      fixture.apply_preset(preset);
      fixture.seek_to_step(1e9);
      fixture.refresh();
      const std::vector<Color> expected_pixels(std::from_range,
                                               fixture.get_framebuffer().get_pixels());
      int narrated_count = 0;
      const int first_step = std::max(1, fixture.get_step_count() - 500);
      fixture.explain_steps(first_step, fixture.get_step_count(), [&](int, Explanation&& step) {
        narrated_count += step.narration.ends_with('.') && !step.narration.contains("{}") ? 1 : 0;
      });
      CHECK(narrated_count == fixture.get_step_count() - first_step + 1);
      CHECK(std::ranges::equal(expected_pixels, fixture.get_framebuffer().get_pixels()));
    }
  }
}

}  // namespace
}  // namespace pixelstep
