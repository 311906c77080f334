#include <doctest/doctest.h>

#include "core/text.hpp"
#include "lessons/rays/rays_lesson.hpp"
#include "player/session.hpp"

namespace pixelstep {
namespace {

/// A session of the rays lesson, opened with `query` and with all jobs completed.
struct RaysSession : Session {
  explicit RaysSession(std::string_view query) {
    REQUIRE(load_parameters(parse_query(format_text("lesson=rays&grid=64x64&{}", query))).empty());
    finish_jobs();
  }

  void apply_query(std::string_view query) {
    REQUIRE(apply_parameters(parse_query(query)).empty());
    finish_jobs();
  }

  const Variable& get_variable(std::string_view name) const {
    CAPTURE(std::string(name));
    REQUIRE(get_current_explanation().find_variable(name) != nullptr);
    return *get_current_explanation().find_variable(name);
  }
  double get_value(std::string_view name) const { return get_variable(name).value; }
  const std::string& get_text(std::string_view name) const { return get_variable(name).text; }

  std::vector<Color> get_pixels() {
    return {get_framebuffer().get_pixels().begin(), get_framebuffer().get_pixels().end()};
  }
  int count_pixels(Color color) {
    return static_cast<int>(std::ranges::count(get_pixels(), color));
  }

  void select_preset_by_name(std::string_view name) {
    apply_preset(*std::ranges::find(rays_info.presets, name, &Preset::name));
    finish_jobs();
  }
};

TEST_CASE("one sphere renders as a gray disk with the analytic area") {
  // For a unit sphere at distance 2.6, the tangent of the angular radius is 1 / 2.4.
  RaysSession session("grid=200x200&step=end");
  const double radius = 100 / std::tan(to_radians(30.0)) / 2.4;
  CHECK(session.get_step_count() == 40'000);
  CHECK(40'000 - session.count_pixels(black) ==
        doctest::Approx(std::numbers::pi * radius * radius).epsilon(0.003));

  session.apply_query("grid=5x5&center=0,3,-10&radius=5&step=13");
  CHECK(std::array{session.get_value("a"), session.get_value("b"), session.get_value("c"),
                   session.get_value("discriminant"), session.get_value("t0"),
                   session.get_value("t1")} == std::array<double, 6>{1, -20, 84, 64, 6, 14});
}

TEST_CASE("each sphere preset produces the case that it names") {
  RaysSession session("");
  session.select_preset_by_name("A miss");
  CHECK(session.get_value("discriminant") < 0);
  session.select_preset_by_name("A grazing ray");
  CHECK(session.get_value("discriminant") == 0);
  CHECK(session.get_current_explanation().narration.contains("grazes"));
  session.select_preset_by_name("The eye inside the sphere");
  CHECK((session.get_value("t0") < 0 && session.get_value("t1") > 0 &&
         session.get_text("verdict") == "hit"));
  session.select_preset_by_name("The sphere behind the eye");
  CHECK((session.get_value("t1") < 0 && session.get_text("verdict") == "behind"));
  session.apply_query("step=end");
  CHECK(session.count_pixels(black) == 24 * 24);
}

TEST_CASE("a pixel's ray tree yields the pixel's color, with and without SIMD") {
  for (const char* model :
       {"balls", "teapot", "knot&projection=orthographic", "cube&distance=0.2"}) {
    CAPTURE(std::string(model));
    RaysSession session(format_text("view=scene&model={}", model));
    CHECK(session.get_pixels() ==
          RaysSession(format_text("view=scene&method=plain&split=median&leaf=7&model={}", model))
              .get_pixels());
    int max_step_count = 0;
    for (int y = 24; y < 60; ++y) {
      session.apply_query(format_text("pixel=27,{}&step=end", y));
      max_step_count = std::max(max_step_count, session.get_step_count());
      if (session.get_step_count() > 1)
        CHECK(session.get_text("color") ==
              format_hex_color(session.get_framebuffer().get_view()[{27, y}]));
    }
    CHECK(max_step_count >= 4);
  }
}

TEST_CASE("every BVH split partitions its node, and more bins give a lower SAH cost") {
  RaysSession session("view=build&count=1000&leaf=1");
  CHECK(session.get_step_count() == 999);
  session.explain_steps(1, 999, [](int, Explanation&& step) {
    REQUIRE(step.find_variable("lower")->value + step.find_variable("upper")->value ==
            step.find_variable("count")->value);
    REQUIRE(step.find_variable("lower")->value * step.find_variable("upper")->value > 0);
  });
  session.apply_query("step=1");
  const std::vector<Color> first_step_pixels = session.get_pixels();
  session.apply_query("step=700");
  session.apply_query("step=1");
  CHECK(session.get_pixels() == first_step_pixels);
  session.apply_query("split=median");
  CHECK(session.get_value("lower") == 500);
  // The candidate planes for 4 bins are a subset of those for 64 bins.
  session.apply_query("model=teapot&split=sah&bins=4");
  const double four_bin_cost = session.get_value("cost");
  session.apply_query("bins=64");
  CHECK(session.get_value("cost") < four_bin_cost);
}

TEST_CASE("traversal step count matches the heat map, and its hit matches the rasterizer") {
  RaysSession comparison("view=both&model=sphere&grid=128x128&pixel=30,30");
  CHECK(comparison.get_value("ray_triangle") > 0);
  CHECK(comparison.get_value("ray_triangle") == comparison.get_value("raster_triangle"));

  RaysSession session("view=heat&model=sphere&pixel=30,30");
  CHECK(session.get_text("nearest") ==
        format_text("triangle {}", comparison.get_value("ray_triangle")));
  CHECK(session.get_value("boxes") + session.get_value("primitives") == session.get_step_count());
  // For 5,000 triangles the heat map's maximum is 100 tests.
  CHECK(session.get_framebuffer().get_view()[{30, 30}] ==
        rays::get_heat_map_color(session.get_step_count() / 100.0));
  session.apply_query("pixel=0,0");
  CHECK(session.get_text("nearest") == "none yet");
}

TEST_CASE("each rays mistake changes the image and diverges from the reference at some step") {
  for (const Mistake& mistake : rays_info.mistakes) {
    CAPTURE(std::string(mistake.name));
    RaysSession faulty_session(format_text("mistake={}&{}", mistake.name, mistake.example_query));
    CHECK(faulty_session.get_pixels() != RaysSession(mistake.example_query).get_pixels());
    CHECK(faulty_session.seek_to_first_difference());
  }
  CHECK(RaysSession("view=scene&mistake=acne").get_pixels() ==
        RaysSession("view=scene&offset=0").get_pixels());
  CHECK(RaysSession("center=0,0,3&mistake=behind-eye").get_pixels() ==
        RaysSession("center=0,0,-3").get_pixels());
}

TEST_CASE("every rays view handles minimal and extreme parameters") {
  for (const char* view : {"sphere", "scene", "build", "walk", "heat", "both"}) {
    for (const char* edge_case : {"grid=1x1&count=1", "grid=3x70&model=cube&leaf=32&pixel=900,900",
                                  "bins=2&distance=0.01&fov=150"}) {
      RaysSession session(format_text("view={}&{}", view, edge_case));
      CHECK(!session.get_current_explanation().narration.empty());
    }
  }
}

}  // namespace
}  // namespace pixelstep
