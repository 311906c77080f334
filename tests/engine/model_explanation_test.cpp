// What the lessons `model` and `rays` say about a pixel, a stage and a scene.
#include "core/text.hpp"
#include "lesson_run.hpp"
#include "load_model.hpp"

namespace pixelstep {
namespace {

std::shared_ptr<const Model> make_model(const std::vector<TestFile>& files) {
  return std::make_shared<Model>(load_model(files).value());
}

std::vector<Color> finish_image(LessonRun& run) {
  run.session.finish_jobs();
  const auto pixels = run.session.get_framebuffer().get_pixels();
  return {pixels.begin(), pixels.end()};
}

TEST_CASE("the variables and the code describe the selected pixel of a model") {
  LessonRun run("lesson=model&model=cube&grid=80x60&pixel=40,30");
  const std::vector<Color> pixels = finish_image(run);
  const Explanation& explanation = run.session.get_current_explanation();
  CHECK(explanation.pixel == Pixel{40, 30});
  CHECK(run["x"] == 40);
  CHECK(explanation.find_variable("color")->swatch == pixels[30 * 80 + 40]);
  CHECK(explanation.source.file == "engine/pipeline/reference_rasterizer.hpp");
  const auto depth = std::ranges::find(explanation.watched, "depth", &WatchedVariable::name);
  REQUIRE(depth != explanation.watched.end());
  CHECK(depth->value.get_number() == run["z"]);
  CHECK(run["z"] == doctest::Approx(-1 / run["depth"]));
}

TEST_CASE("a disabled stage reports its purpose and the pixels that it changes") {
  LessonRun enabled("lesson=model&grid=80x60&detail=500");
  LessonRun disabled("lesson=model&grid=80x60&detail=500&depth-test=off");
  const std::vector<Color> expected = finish_image(enabled);
  const std::vector<Color> actual = finish_image(disabled);
  int changed_count = 0;
  for (size_t i = 0; i < expected.size(); ++i) changed_count += expected[i] != actual[i] ? 1 : 0;
  CHECK(changed_count > 1);
  CHECK(disabled.get_narration().contains("The depth test is off"));
  CHECK(disabled.get_narration().contains(format_text("changes {} pixels", changed_count)));

  LessonRun unchanged("lesson=model&grid=80x60&detail=500&clipping=off");
  unchanged.session.finish_jobs();
  const std::string_view preset_name = "Inside the cube, with no clipping";
  CHECK(unchanged.get_narration().contains(preset_name));
  CHECK(std::ranges::contains(unchanged.session.get_lesson_info().presets, preset_name,
                              &Preset::name));
}

TEST_CASE("each elevation gives a horizontal model a different image") {
  const auto floor =
      make_model({{"floor.obj", "v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nf 1 2 3 4\n"}});
  std::vector<std::vector<Color>> images;
  for (const int elevation : {0, 10, 20, 40}) {
    LessonRun run("lesson=model&grid=80x60");
    run.session.open_files({.model = floor});
    run.session.apply_parameters(parse_query(format_text("orbit=0,{}", elevation)));
    CHECK(!std::ranges::contains(images, finish_image(run)));
    images.push_back(finish_image(run));
    CHECK(images.back()[30 * 80 + 40] != black);
  }
}

TEST_CASE("the lesson `rays` blends a translucent surface, and casts no shadow through a hole") {
  const auto render_center = [](std::string_view opacity) {
    const auto model = make_model(
        {{"pane.obj",
          "mtllib pane.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv -1 -1 0.5\nv 1 -1 0.5\nv 1 1 "
          "0.5\nv -1 1 0.5\n"
          "usemtl wall\nf 1 2 3 4\nusemtl pane\nf 5 6 7 8\nusemtl wall\n"},
         {"pane.mtl",
          format_text("newmtl wall\nKd 1 0 0\nKs 0 0 0\nnewmtl pane\nKd 0 0 1\nKs 0 0 0\nd {}\n",
                      opacity)}});
    LessonRun run("lesson=rays&view=scene&grid=33x33");
    run.session.open_files({.model = model});
    run.session.apply_parameters(parse_query("orbit=0,0&light=0,0&mirror=0&floor=off"));
    return to_hex(finish_image(run)[16 * 33 + 16]);
  };
  CHECK(render_center("1") == 0x0000FF);
  // The wall behind the pane is lit, because a shadow ray passes an opacity under 0.5.
  CHECK(render_center("0.2") == 0xCC0033);
}

TEST_CASE("samples antialias the edges of a model and of a traced scene") {
  const auto count_colors = [](std::string_view query) {
    LessonRun run(query);
    std::vector<Color> colors = finish_image(run);
    std::ranges::sort(colors);
    return std::unique(colors.begin(), colors.end()) - colors.begin();
  };
  CHECK(count_colors("lesson=model&model=teapot&shader=unlit&grid=60x60") == 2);
  CHECK(count_colors("lesson=model&model=teapot&shader=unlit&grid=60x60&samples=4") == 5);
  CHECK(count_colors("lesson=rays&view=scene&grid=40x40&samples=4") >
        count_colors("lesson=rays&view=scene&grid=40x40"));
}

}  // namespace
}  // namespace pixelstep
