#include <doctest/doctest.h>

#include "core/text.hpp"
#include "formats/model_loader.hpp"
#include "lessons/common/keys_3d.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/model/model_lesson.hpp"
#include "mistakes/model_mistakes.hpp"
#include "player/session.hpp"
#include "random.hpp"

using namespace pixelstep;

namespace {

void apply_query(Session& session, std::string_view query) {
  REQUIRE(session.apply_parameters(parse_query(query)).empty());
  session.finish_jobs();
}

void open_lesson(Session& session, std::string_view query) {
  REQUIRE(session.load_parameters(parse_query("lesson=model&grid=96x72&detail=500")).empty());
  apply_query(session, query);
}

std::vector<Color> get_pixels(Session& session) {
  const auto pixels = session.get_framebuffer().get_pixels();
  return {pixels.begin(), pixels.end()};
}

int count_differences(std::span<const Color> a, std::span<const Color> b) {
  int count = 0;
  for (size_t i = 0; i < a.size(); ++i) count += a[i] != b[i] ? 1 : 0;
  return count;
}

std::string get_variable_text(const Explanation& explanation, std::string_view name) {
  const Variable* variable = explanation.find_variable(name);
  return variable ? variable->text : "";
}

std::vector<Explanation> get_history(Session& session, Pixel pixel) {
  return session.get_lesson().get_pixel_history(pixel).value_or(std::vector<Explanation>{});
}

/// Returns the color of the visible entry in the history of `pixel`, or black if there is none.
std::string get_visible_color(Session& session, Pixel pixel) {
  for (const Explanation& entry : get_history(session, pixel)) {
    if (get_variable_text(entry, "verdict") == "visible") return get_variable_text(entry, "color");
  }
  return format_hex_color(black);
}

LoadedFiles load_obj_files(std::string_view obj) {
  ModelLoader loader({{"mixed.obj", static_cast<double>(obj.size())}});
  while (!loader.is_done()) {
    const ChunkRequest chunk = loader.get_chunk_request();
    loader.advance({reinterpret_cast<const uint8_t*>(obj.data()) + chunk.offset, chunk.size});
  }
  return {.model = std::make_shared<Model>(loader.take_result().value())};
}

constexpr std::string_view mixed_obj =
    "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv 0 0 3\nv 0.5 0.2 -2\nv 0.2 0.4 0.5\n"
    "f 1 2 3\nf 1 2 4\nl 4 5 1\np 6\n";

constexpr std::array<std::string_view, 14> pipeline_queries = {
    "shader=phong",
    "cull=none&shader=gouraud",
    "cull=front&filter=nearest",
    "depth-test=off&shader=faces",
    "correction=off&fov=90",
    "distance=0.2&fov=100&cull=none",
    "distance=0.2&fov=100&cull=none&clipping=off",
    "projection=orthographic&shader=wireframe",
    "projection=direct&sample=corner&edges=inclusive&origin=bottom-left",
    "model=cube&distance=0.2&fov=90&cull=none&edges=exclusive",
    "mistake=depth-test-reversed",
    "mistake=depth-cleared-to-min",
    "model=file&cull=none",
    "model=file&cull=none&distance=0.15&fov=100",
};

}  // namespace

TEST_CASE("model: stepping through every pixel produces the fast path's image") {
  Session session;
  session.open_files(load_obj_files(mixed_obj));
  for (const std::string_view query : pipeline_queries) {
    for (const std::string_view view : {"color", "depth", "overdraw"}) {
      CAPTURE(query);
      CAPTURE(view);
      open_lesson(session, format_text("{}&view={}", query, view));
      const std::vector<Color> fast_path_pixels = get_pixels(session);
      CHECK(std::ranges::count(fast_path_pixels, black) < std::ssize(fast_path_pixels) - 100);

      // Seeking a pixel outside the image forces every step to run.
      Image stepped_image(96, 72);
      StepController controller({.seek_after = 0, .seek_pixel = Pixel{-1, -1}});
      Lesson& lesson = session.get_lesson();
      lesson.run(
          lesson.is_y_up() ? stepped_image.get_view().flip_vertically() : stepped_image.get_view(),
          controller);
      CHECK(controller.get_step_count() == session.get_step_count());
      CHECK(count_differences(stepped_image.get_pixels(), fast_path_pixels) == 0);

      for (const std::string_view method_query : {"unit=triangle", "timing=on", "method=scan"}) {
        apply_query(session, method_query);
        CHECK(count_differences(get_pixels(session), fast_path_pixels) == 0);
      }
    }
  }
}

TEST_CASE("model: at any step, a history's visible entry is the framebuffer's pixel") {
  Session session;
  session.open_files(load_obj_files(mixed_obj));
  Random random(5);
  for (const std::string_view query : pipeline_queries) {
    CAPTURE(query);
    open_lesson(session, query);
    for (int iteration = 0; iteration < 12; ++iteration) {
      if (iteration == 9) apply_query(session, "unit=triangle");
      apply_query(session, format_text("step={}", random.next_int(1, session.get_step_count())));
      CAPTURE(session.get_step());
      const ImageView displayed_image = session.get_framebuffer().get_view();
      const ImageView image =
          session.get_lesson().is_y_up() ? displayed_image.flip_vertically() : displayed_image;
      // The current step's pixel has been processed, and the next pixel has not.
      const Pixel step_pixel = session.get_current_explanation().pixel.value_or(Pixel{48, 36});
      for (const Pixel pixel : {step_pixel,
                                {std::min(step_pixel.x + 1, 95), step_pixel.y},
                                {random.next_int(20, 75), random.next_int(10, 60)}}) {
        CHECK(get_visible_color(session, pixel) == format_hex_color(image[pixel]));
      }
    }
  }
}

TEST_CASE("model: the state at a step is independent of the previous step") {
  Session session;
  open_lesson(session, "step=3000");
  const std::vector<Color> expected_pixels = get_pixels(session);
  const std::string narration = session.get_current_explanation().narration;
  for (const std::string_view start_query : {"step=0", "step=2999", "step=3001", "step=end"}) {
    apply_query(session, start_query);
    apply_query(session, "step=3000");
    CHECK(count_differences(get_pixels(session), expected_pixels) == 0);
    CHECK(session.get_current_explanation().narration == narration);
  }
}

TEST_CASE("model: an inspected triangle is rasterized over the preceding primitives") {
  Session session;
  session.open_files(
      load_obj_files("v -1 -1 0\nv 1 -1 0\nv -1 1 0\nv 1 1 1\nf 1 2 3\nf 1 2 4\nf 1 3 2\n"));
  open_lesson(session, "model=file&grid=8x8&projection=direct&triangle=1&step=0");
  CHECK(session.get_step_count() == 64);
  // The fill rule excludes all 8 samples on the first triangle's diagonal edge.
  CHECK(std::ranges::count(get_pixels(session), black) == 64 - 28);
  apply_query(session, "step=62");
  CHECK(session.get_current_explanation().pixel == Pixel{5, 7});
  CHECK(get_variable_text(session.get_current_explanation(), "verdict") == "visible");
  CHECK(get_variable_text(session.get_current_explanation(), "depth") == "-0.063");
  CHECK(get_variable_text(session.get_current_explanation(), "stored") == "0");
  apply_query(session, "triangle=2");
  CHECK(session.get_step_count() == 0);
  CHECK(session.get_current_explanation().narration.contains("culled"));
  apply_query(session, "triangle=3");
  CHECK(session.get_current_explanation().narration.starts_with(
      "There is no triangle 3: the last is 2."));
}

TEST_CASE("model: model=file without an open file shows the teapot and a warning") {
  Session session;
  open_lesson(session, "model=teapot");
  const std::vector<Color> teapot_pixels = get_pixels(session);
  apply_query(session, "model=file");
  CHECK(count_differences(get_pixels(session), teapot_pixels) == 0);
  CHECK(session.get_current_explanation().narration.contains("do not travel with a link"));
}

TEST_CASE("model: each mistake changes its example image and matches the diagnosis renderer") {
  for (int index = 1; const Mistake& mistake : model_mistakes) {
    CAPTURE(mistake.name);
    Session session;
    open_lesson(session, format_text("{}&mistake={}", mistake.example_query, mistake.name));
    CHECK(session.get_mismatch_count() > 5);

    ModelSelection model;
    model.configure(session.get_state());
    Image expected_image(96, 72);
    const auto mistake_id = static_cast<ModelMistake>(index++);
    MeshRenderer().draw(expected_image.get_view(), model.get_mesh(),
                        {make_orbit_view(session.get_state(), model)}, {&mistake_id, 1});
    CHECK(count_differences(expected_image.get_pixels(), session.get_framebuffer().get_pixels()) ==
          0);
  }
}

TEST_CASE("model: treating OBJ indices as zero-based selects the next vertex") {
  const std::string vertices = "v 1 1 0\nv -1 -1 0\nv 1 -1 0\nv 0.5 1 0\nv -1 0.5 0\n";
  const std::string_view base_query = "model=file&projection=direct&shader=faces&cull=none";
  Session session;
  session.open_files(load_obj_files(vertices + "f 3 1 2\nf 4 2 3\nf 5 5 5\n"));
  open_lesson(session, format_text("{}&mistake=index-from-zero", base_query));
  const std::vector<Color> faulty_pixels = get_pixels(session);
  session.open_files(load_obj_files(vertices + "f 4 2 3\nf 5 3 4\n"));
  open_lesson(session, base_query);
  CHECK(count_differences(get_pixels(session), faulty_pixels) == 0);
}

TEST_CASE("model: dragging orbits and pans, and zooming reduces the camera distance") {
  Session session;
  open_lesson(session, "orbit=0,0&projection=orthographic");
  ParameterState& state = session.get_state();
  session.get_lesson().on_drag({0, 0}, {18, 0}, true, state);
  // The image is 2.08 bounding radii high, and the model moves with the pointer.
  CHECK(state.get_text(keys::target) == "-0.52,0,0");
  session.get_lesson().on_drag({0, 0}, {18, 6}, false, state);
  CHECK(state.get_text(keys::orbit) == "-45,15");
  CHECK(session.get_lesson().on_zoom(2, state));
  CHECK(state.get_text(keys::distance) == "0.5");
}

TEST_CASE("model: a million triangles are rendered in time slices") {
  Session session;
  session.load_parameters(
      parse_query("lesson=model&detail=1000000&method=scan&unit=triangle&step=500000"));
  CHECK(session.get_job_progress());
  session.finish_jobs();
  CHECK(session.get_step_count() == 1000000);
  CHECK(session.get_step() == 500000);
}
