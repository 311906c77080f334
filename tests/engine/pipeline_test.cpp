#include <doctest/doctest.h>

#include "mistakes/model_mistakes.hpp"
#include "pipeline/debug_views.hpp"
#include "pipeline/reference_rasterizer.hpp"
#include "pipeline/step_index.hpp"
#include "random.hpp"
#include "render_comparison.hpp"
#include "scene/shapes.hpp"

using namespace pixelstep;

namespace {

/// A cleared framebuffer for `binned_draw`.
struct TestFramebuffer : Framebuffer {
  explicit TestFramebuffer(const BinnedDraw& binned_draw)
      : Framebuffer(binned_draw.bounds().width(), binned_draw.bounds().height(),
                    binned_draw.get_state().conventions.sample_count) {
    clear(black, binned_draw.get_state().hooks.get_clear_depth());
  }
};

/// Returns triangles of varied size with two or four materials, on a lattice so that ties are
/// common, followed by lines and points.
Mesh make_triangle_soup(Random& random) {
  MeshArrays arrays;
  for (int triangle = 0; triangle < 60; ++triangle) {
    const int extent = triangle % 4 == 0 ? 24 : 3;
    const Triple center = {random.next_int(-16, 16), random.next_int(-16, 16),
                           random.next_int(-4, 4)};
    for (int i = 0; i < 9; ++i) {
      arrays.positions.push_back((center[i % 3] + random.next_int(-extent, extent)) / 16.0);
      arrays.colors.push_back(to_float(random.next_int(0, 100)) / 100);
      if (i < 6) arrays.uvs.push_back(to_float(random.next_int(-100, 200)) / 100);
    }
  }
  Mesh mesh = *make_mesh(arrays);
  static const Material textured_material = make_tiled_cube().materials[0];
  mesh.materials.push_back(textured_material);
  if (random.next_int(0, 1) == 0) {
    std::vector<Color> texels(size_t{7} * 5);
    for (Color& texel : texels) {
      const int alpha = std::clamp(random.next_int(-600, 900), 0, 255);
      texel = replace_alpha(random.next_int(0, 0xFFFFFF), alpha);
    }
    mesh.materials.push_back(
        {.shininess = 5,
         .texture = std::make_shared<Texture>(7, 5, texels, AlphaMode::premultiply),
         .has_alpha_map = true});
    mesh.materials.push_back({.opacity = 0.4f});
  }
  mesh.segment_count = 8;
  for (uint32_t i = 0; i < 16; ++i) {
    const uint32_t end_vertex = i < 8 ? i + 40 : i;
    mesh.primitives.push_back({i, end_vertex, end_vertex});
  }
  for (uint32_t i = 0; i < mesh.get_primitive_count(); ++i)
    mesh.material_indices.push_back(i % mesh.materials.size());
  return mesh;
}

/// Returns a state with a random camera (often inside the mesh), flags, conventions and mistake.
PipelineState make_random_state(Random& random) {
  const auto pick_index = [&](int count) { return random.next_int(0, count - 1); };
  const auto pick_coordinate = [&] { return random.next_int(-100, 100) / 40.0; };
  PipelineState state = {
      .view_setup = {.camera = {.eye = {pick_coordinate(), pick_coordinate(),
                                        pick_coordinate() + 0.01},
                                .fov_y = 30.0 + pick_index(90),
                                .projection =
                                    static_cast<Projection>(std::max(0, pick_index(5) - 2))},
                     .filter = static_cast<TextureFilter>(pick_index(3))},
      .shader = &get_shaders()[pick_index(9)],
      .cull = static_cast<CullMode>(pick_index(3)),
      .depth_test = pick_index(4) > 0,
      .clipping = pick_index(4) > 0,
      .perspective_correction = pick_index(4) > 0,
      .conventions = {static_cast<SamplePosition>(pick_index(2)),
                      static_cast<FillRule>(pick_index(3)), pick_index(2) > 0},
  };
  if (pick_index(2) > 0) state.conventions.sample_count = 2 << pick_index(4);
  if (pick_index(6) == 0) state.view_setup.opacity = 0.6f;
  if (pick_index(4) == 0) {
    state.view_setup.transform = Transform::make_rotation(1, pick_coordinate()) *
                                 Transform::make_scale({pick_coordinate(), 1, 0.5});
  }
  if (pick_index(2) > 0) state.view_setup.camera.near = 0.8 * length(state.view_setup.camera.eye);
  if (pick_index(2) > 0) apply_mistake(static_cast<ModelMistake>(pick_index(8)), state);
  return state;
}

void for_each_random_draw(int count, auto check_draw) {
  const Mesh knot = make_knot(2000);
  for (int seed = 1; seed <= count; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Mesh mesh = seed % 4 == 0 ? knot : make_triangle_soup(random);
    BinnedDraw binned_draw;
    binned_draw.prepare(mesh, make_random_state(random), random.next_int(1, 230),
                        random.next_int(1, 150));
    check_draw(binned_draw, random);
  }
}

/// Builds triangles from `positions`, whose x and y are pixel coordinates in an 8×8 viewport; z is
/// unchanged.
Mesh make_screen_space_mesh(std::vector<double> positions) {
  for (size_t i = 0; i < positions.size(); i += 3) {
    positions[i] = positions[i] / 4 - 1;
    positions[i + 1] = 1 - positions[i + 1] / 4;
  }
  return *make_mesh({.positions = positions});
}

}  // namespace

TEST_CASE("pipeline: the reference and tiled renderers produce identical colors and depths") {
  uint32_t clipped_count = 0;
  for_each_random_draw(300, [&](const BinnedDraw& binned_draw, Random& random) {
    TestFramebuffer reference(binned_draw);
    TestFramebuffer tiled(binned_draw);
    TestFramebuffer incremental(binned_draw);
    render_reference(reference.get_target(), binned_draw);
    render_tiled(tiled.get_target(), binned_draw);
    const uint32_t split_index =
        random.next_int(0, static_cast<int>(binned_draw.get_mesh().get_primitive_count()));
    render_tiled(incremental.get_target(), binned_draw, split_index);
    render_tiled(incremental.get_target(), binned_draw, all_primitives, split_index);
    REQUIRE(count_mismatches(reference, tiled) == 0);
    REQUIRE(count_mismatches(reference, incremental) == 0);
    clipped_count += binned_draw.get_statistics().clipped_count;
  });
  CHECK(clipped_count > 500);
}

TEST_CASE("pipeline: the step index, statistics and overdraw match the reference rasterizer") {
  for_each_random_draw(60, [](const BinnedDraw& binned_draw, Random&) {
    TestFramebuffer framebuffer(binned_draw);
    const StepIndex step_index(binned_draw);
    std::vector<int32_t> expected_overdraw(binned_draw.bounds().area());
    int64_t step_count = 0;
    uint32_t drawn_count = 0;
    int mismatch_count = 0;
    for (uint32_t i = 0; i < binned_draw.get_mesh().get_primitive_count(); ++i) {
      mismatch_count += step_index.get_first_step(i) != step_count ? 1 : 0;
      rasterize_primitive(framebuffer.get_target(), binned_draw, i, [&](const auto& event) {
        if constexpr (requires { event.pixel.x; }) ++step_count;
        if constexpr (requires { event.depth; })
          ++expected_overdraw[event.pixel.y * binned_draw.bounds().width() + event.pixel.x];
        return false;
      });
      if (i < binned_draw.get_mesh().triangle_count && step_count > step_index.get_first_step(i))
        ++drawn_count;
    }
    CHECK(mismatch_count == 0);
    CHECK(step_index.get_step_count() == step_count);
    CHECK(binned_draw.get_statistics().drawn_count == drawn_count);
    CHECK(count_overdraw(binned_draw) == expected_overdraw);
  });
}

TEST_CASE("pipeline: the pixel history matches the framebuffer") {
  int total_visible_count = 0;
  for_each_random_draw(120, [&](const BinnedDraw& binned_draw, Random& random) {
    TestFramebuffer framebuffer(binned_draw);
    render_tiled(framebuffer.get_target(), binned_draw);
    for (int i = 0; i < 60; ++i) {
      const Pixel pixel = {random.next_int(0, binned_draw.bounds().right - 1),
                           random.next_int(0, binned_draw.bounds().bottom - 1)};
      Color color = black;
      SampleMask visible_samples = 0;
      for (const PixelHistoryEntry& entry : compute_pixel_history(binned_draw, pixel)) {
        REQUIRE(entry.color_before == color);
        color = entry.color_after;
        if (entry.result != FragmentResult::visible) continue;
        REQUIRE((visible_samples & entry.visible_samples) == 0);
        visible_samples |= entry.visible_samples;
        ++total_visible_count;
      }
      REQUIRE(color == framebuffer.image.get_view()[pixel]);
    }
  });
  CHECK(total_visible_count > 1000);
}

TEST_CASE("pipeline: pixel history reports every fragment result") {
  // The sample of pixel (2, 2) is at (2.5, 2.5).
  const Mesh mesh = make_screen_space_mesh({
      0, 0, 0,  8, 0, 0,  0, 8, 0,   // clockwise
      0, 0, 0,  0, 4, 0,  4, 0, 0,   // ends at x + y = 4
      0, 0, 0,  0, 5, 0,  5, 0, 0,   // the sample is on its bottom-right edge
      0, 0, 0,  0, 8, 0,  8, 0, 0,   //
      0, 0, -1, 0, 8, -1, 8, 0, -1,  // farther
      0, 0, 1,  0, 8, 1,  8, 0, 1,   // nearer
      0, 0, 1,  0, 8, 1,  8, 0, 1,   // equal depth
      5, 5, 2,  5, 8, 2,  8, 5, 2,   // bounding box excludes the pixel
  });
  BinnedDraw binned_draw;
  binned_draw.prepare(mesh, {.view_setup = {.camera = {.projection = Projection::direct}}}, 8, 8);
  const std::vector<PixelHistoryEntry> history = compute_pixel_history(binned_draw, {2, 2});
  std::string result_names;
  for (const PixelHistoryEntry& entry : history)
    (result_names += get_result_name(entry.result)) += ' ';
  REQUIRE(result_names == "culled outside lost-tie overwritten behind visible behind ");
  const Vec3 barycentrics = history[5].fragment.value_or(Fragment{}).barycentrics;
  CHECK(barycentrics.x == doctest::Approx(3 / 8.0));
  CHECK(barycentrics.y == doctest::Approx(2.5 / 8));
  CHECK(binned_draw.get_statistics().culled_count == 1);
  CHECK(binned_draw.get_statistics().drawn_count == 7);
  // The bounding box of triangle 3 is 8 pixels wide, so pixel (2, 2) is its 19th step.
  CHECK(compute_pixel_history(binned_draw, {2, 2}, {3, 18}).size() == 3);
  CHECK(compute_pixel_history(binned_draw, {2, 2}, {3, 19}).back().result ==
        FragmentResult::visible);
}

TEST_CASE("pipeline: fragments of a near-clipped floor match the analytic ray intersection") {
  const Mesh floor_mesh = *make_mesh({.positions = {-50, -1, 20, 50, -1, 20, 0, -1, -80}});
  BinnedDraw binned_draw;
  binned_draw.prepare(floor_mesh, {.view_setup = {.camera = {{0, 0, 0}, {0, 0, -1}, 90}}}, 100,
                      100);
  CHECK(binned_draw.get_statistics().clipped_count == 1);
  for (const Pixel pixel : {Pixel{50, 60}, {10, 75}, {95, 99}}) {
    const std::vector<PixelHistoryEntry> history = compute_pixel_history(binned_draw, pixel);
    REQUIRE(history.size() == 1);
    const Fragment fragment = history[0].fragment.value_or(Fragment{});
    const double distance = 50 / (pixel.y + 0.5 - 50);
    CHECK(fragment.distance == doctest::Approx(distance).epsilon(0.01));
    CHECK(fragment.position.z == doctest::Approx(-distance).epsilon(0.01));
    CHECK(fragment.position.x ==
          doctest::Approx((pixel.x + 0.5 - 50) / 50 * distance).epsilon(0.01));
  }
}

TEST_CASE("pipeline: from inside a closed mesh, every pixel is covered exactly once") {
  for (const Mesh& mesh : {make_cube(), make_sphere(200), make_sphere(20000)}) {
    BinnedDraw binned_draw;
    binned_draw.prepare(
        mesh,
        {.view_setup = {.camera = {{0.3, -0.2, 0.9}, {1, 0.1, 0}, 110}}, .cull = CullMode::front},
        300, 200);
    CHECK(std::ranges::count(count_overdraw(binned_draw), 1) == 300 * 200);
  }
}

TEST_CASE("pipeline: shader_choices lists the registered shader names") {
  std::string names;
  for (const Shader& shader : get_shaders()) (names += '|') += shader.name;
  CHECK(names.substr(1) == shader_choices);
}
