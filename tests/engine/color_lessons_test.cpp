// The lessons `sampling`, `texture` and `lighting`, and the links to them from `model`.
#include "core/text.hpp"
#include "lesson_run.hpp"
#include "lessons/common/history_format.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/common/return_link.hpp"
#include "lessons/model/lesson_links.hpp"

namespace pixelstep {
namespace {

Color get_pixel_color(LessonRun& run, Pixel pixel) {
  run.session.finish_jobs();
  return run.session.get_framebuffer().get_view()[pixel];
}

double sum_gray_levels(LessonRun& run) {
  double sum = 0;
  for (const Color color : run.session.get_framebuffer().get_pixels()) sum += get_channel(color, 0);
  return sum / 255;
}

Color get_color_variable(const LessonRun& run, std::string_view name) {
  const Variable* variable = run.session.get_current_explanation().find_variable(name);
  REQUIRE(variable);
  return *variable->swatch;
}

int get_max_channel_difference(Color a, Color b) {
  int difference = 0;
  for (int i = 0; i < 3; ++i)
    difference = std::max(difference, std::abs(get_channel(a, i) - get_channel(b, i)));
  return difference;
}

TEST_CASE("an image with 16 samples sums to the triangle's area") {
  // The base is 20 pixels and the height 11.
  LessonRun run("lesson=sampling&grid=24x16&a=2,13.5&b=22,13.5&c=9.3125,2.5&samples=16");
  CHECK(sum_gray_levels(run) == doctest::Approx(110).epsilon(0.005));
}

TEST_CASE("a half-covered pixel is 128 in sRGB bytes and 188 in linear light") {
  constexpr std::string_view query = "lesson=sampling&a=3.5,-50&b=3.5,50&c=90,0&samples=4";
  LessonRun bytes(query);
  LessonRun light(format_text("{}&average=linear", query));
  CHECK(to_hex(get_pixel_color(bytes, {3, 4})) == 0x808080);
  CHECK(to_hex(get_pixel_color(light, {3, 4})) == 0xBCBCBC);
}

TEST_CASE("a sliver misses one sample per pixel, but not sixteen") {
  constexpr std::string_view query = "lesson=sampling&a=1,4.5625&b=13,4.9375&c=13,5.0625";
  CHECK(LessonRun(format_text("{}&samples=1", query)).get_drawn_pixels().empty());
  CHECK(!LessonRun(format_text("{}&samples=16", query)).get_drawn_pixels().empty());
}

TEST_CASE("supersampling differs from multisampling only where the shader varies") {
  const auto render = [](std::string_view query) {
    LessonRun run(format_text("lesson=sampling&step=end&{}", query));
    const auto pixels = run.session.get_framebuffer().get_pixels();
    return std::vector(pixels.begin(), pixels.end());
  };
  CHECK((render("method=multisample") == render("method=supersample")));
  CHECK((render("fill=stripes&method=multisample") != render("fill=stripes&method=supersample")));
}

TEST_CASE("Wu's line divides each column by distance, in every octant") {
  LessonRun horizontal("lesson=sampling&shape=line&from=2,4.25&to=9,4.25");
  CHECK(get_channel(get_pixel_color(horizontal, {5, 4}), 0) == 191);
  CHECK(get_channel(get_pixel_color(horizontal, {5, 3}), 0) == 64);
  for (const std::string_view to : {"12,7", "2,7", "12,3", "2,3"}) {
    LessonRun shallow(format_text("lesson=sampling&shape=line&from=7,5&to={}", to));
    CHECK(sum_gray_levels(shallow) == doctest::Approx(5).epsilon(0.005));
  }
  LessonRun steep("lesson=sampling&shape=line&from=7,8.5&to=5,1");
  CHECK(sum_gray_levels(steep) == doctest::Approx(7.5).epsilon(0.005));
}

TEST_CASE("uv is perspective-correct, and the footprint selects the mip level") {
  // The pixel center is halfway from a to b on the screen. With w 3 and 1, that is 3/4 of the way
  // in space.
  LessonRun run(
      "lesson=texture&a=0.5,10.5&b=40.5,10.5&c=20,60&w=3,1,1&uv-a=0,0&uv-b=1,0&uv-c=0,1&pixel=20,"
      "10");
  CHECK(run["u"] == doctest::Approx(0.75));
  CHECK(run["other_u"] == doctest::Approx(0.5));

  // The 64 texels of the checkerboard span 16 pixels.
  LessonRun minified(
      "lesson=texture&a=0,0&b=16,0&c=0,16&w=1,1,1&uv-a=0,0&uv-b=1,0&uv-c=0,1&pixel=3,3");
  CHECK(minified["footprint"] == doctest::Approx(4));
  CHECK(minified["mip_level"] == doctest::Approx(2).epsilon(0.005));
  CHECK(get_color_variable(minified, "color") == get_pixel_color(minified, {3, 3}));
}

TEST_CASE("an opened image becomes the texture of the lesson `texture`") {
  LessonRun run("lesson=texture");
  auto image = std::make_shared<Image>(3, 5);
  for (const Pixel pixel : image->get_view().bounds())
    image->get_view()[pixel] = from_hex(0x123456);
  run.session.open_files({.image = image, .image_name = "mine.png"});
  CHECK(run.session.get_lesson_info().name == "texture");
  CHECK(to_hex(get_pixel_color(run, {48, 50})) == 0x123456);
}

TEST_CASE("each step of the lesson `lighting` adds one Blinn-Phong term") {
  // N·L = cos 60° and N·H = cos 30°.
  LessonRun run(
      "lesson=lighting&normal=0,0,1&light=60,0&albedo=200,100,0&specular=0,0,200&shininess=4");
  CHECK(to_hex(get_color_variable(run.seek_to_step(1), "color")) == 0x281400);
  CHECK(to_hex(get_color_variable(run.seek_to_step(2), "color")) == 0x783C00);
  CHECK(run.seek_to_step(3)["intensity"] == doctest::Approx(9.0 / 16));
  CHECK(get_max_channel_difference(get_pixel_color(run, {160, 160}), from_hex(0x783C70)) <= 2);
}

TEST_CASE("a model's fragment has the same values in the lessons `texture` and `lighting`") {
  for (const std::string_view query : {"model=knot", "model=cube&distance=0.2&fov=90&cull=none"}) {
    LessonRun model(format_text("lesson=model&grid=160x120&{}", query));
    const ParameterState& state = model.session.get_state();
    ModelSelection selection;
    selection.configure(state);
    BinnedDraw draw;
    draw.prepare(selection.get_mesh(),
                 {.view_setup = make_orbit_view(state, selection), .cull = state.get(keys::cull)},
                 160, 120);
    int checked_count = 0;
    for (Pixel pixel = {40, 30}; pixel.y < 100; pixel = {pixel.x + 8, pixel.y + 7}) {
      const auto history = compute_pixel_history(draw, pixel);
      const PixelHistoryEntry* entry = find_deciding_entry(history);
      if (!entry || entry->result != FragmentResult::visible) continue;
      CAPTURE(pixel.x);
      ++checked_count;
      LessonRun texture(make_texture_query(draw, *entry, pixel, state));
      CHECK(texture["u"] == doctest::Approx(entry->fragment->uv.x).epsilon(1e-3));
      CHECK(get_max_channel_difference(get_color_variable(texture, "color"),
                                       entry->fragment->texture_color) <= 2);
      const LessonRun lighting(make_lighting_query(draw, *entry, state));
      CHECK(get_max_channel_difference(get_color_variable(lighting, "color"),
                                       get_pixel_color(model, pixel)) <= 1);
      CHECK(texture.session.get_state().get_text(keys::back) == state.to_query_string());
    }
    CHECK(checked_count >= 3);
  }
}

TEST_CASE("every step of the color lessons has a finite explanation") {
  for (const std::string_view query :
       {"lesson=sampling", "lesson=sampling&shape=line",
        "lesson=sampling&shape=line&from=3,3&to=3,3", "lesson=texture&grid=32x24",
        "lesson=texture&a=1,1&b=2,2&c=3,3", "lesson=lighting&light=180,0&normal=0,0,0"}) {
    CAPTURE(query);
    LessonRun(query).check_all_steps();
  }
}

}  // namespace
}  // namespace pixelstep
