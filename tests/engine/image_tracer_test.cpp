// The ray tracer's images, against the rasterizer's, which has its own independent tests.
#include "raytrace/image_tracer.hpp"

#include <doctest/doctest.h>

#include "pipeline/tile_renderer.hpp"
#include "scene/shapes.hpp"

namespace pixelstep {
namespace {

constexpr int width = 160;
constexpr int height = 120;

/// Returns the fraction of the pixels in which the traced and the rasterized image differ by more
/// than `tolerance` levels.
double compute_mismatch_fraction(const Mesh& mesh, const PipelineState& state, int tolerance) {
  Framebuffer rasterized(width, height, state.conventions.sample_count);
  Framebuffer traced(width, height, state.conventions.sample_count);
  BinnedDraw draw;
  draw.prepare(mesh, state, width, height);
  render_tiled(rasterized.get_target(), draw);
  rays::BvhPair bvhs({&mesh}, {});
  rays::trace_image(traced.get_target(),
                    rays::ImageTracer(mesh, bvhs.finish_build(), state, width, height));

  int covered_count = 0;
  int mismatch_count = 0;
  for (const Pixel pixel : draw.bounds()) {
    const Color expected = rasterized.image.get_view()[pixel];
    const Color actual = traced.image.get_view()[pixel];
    int difference = 0;
    for (int i = 0; i < 3; ++i)
      difference =
          std::max(difference, std::abs(get_channel(expected, i) - get_channel(actual, i)));
    covered_count += expected != black ? 1 : 0;
    mismatch_count += difference > tolerance ? 1 : 0;
  }
  REQUIRE(covered_count > 1000);
  return 1.0 * mismatch_count / covered_count;
}

PipelineState make_cube_state() {
  return {.view_setup = {.camera = {.eye = {3, 2.5, 4}}},
          .shader = find_shader("unlit"),
          .cull = CullMode::none};
}

TEST_CASE("rays select the rasterizer's mip levels") {
  Mesh cube = make_tiled_cube();
  cube.materials[0].uv_scale = {3, 3};
  PipelineState state = make_cube_state();
  CHECK(compute_mismatch_fraction(cube, state, 8) < 0.01);
  state.view_setup.camera.projection = Projection::orthographic;
  CHECK(compute_mismatch_fraction(cube, state, 8) < 0.01);
}

TEST_CASE("rays use the rasterizer's sample positions") {
  PipelineState state = make_cube_state();
  for (const int sample_count : {2, 4, 16}) {
    state.conventions.sample_count = sample_count;
    CHECK(compute_mismatch_fraction(make_cube(), state, 1 + 255 / sample_count / 4) < 0.015);
  }
}

TEST_CASE("rays blend translucent surfaces and pass through cutouts") {
  PipelineState state = make_cube_state();
  Mesh sphere = make_sphere(500);
  state.view_setup.opacity = 0.5;
  state.shader = find_shader("normals");
  CHECK(compute_mismatch_fraction(sphere, state, 4) < 0.03);

  Mesh cube = make_cube();
  const std::array<Color, 4> texels = {white, 0, 0, white};
  cube.materials[0].texture = std::make_shared<Texture>(2, 2, texels);
  cube.materials[0].has_alpha_map = true;
  state = make_cube_state();
  state.view_setup.filter = TextureFilter::nearest;
  CHECK(compute_mismatch_fraction(cube, state, 1) < 0.01);
}

TEST_CASE("rays follow the camera's up vector and a mirroring, non-uniform transform") {
  PipelineState state = {.view_setup = {.camera = {.eye = {1, 2, 4}, .up = {1, 1, 0}},
                                        .transform = Transform::make_translation({0.3, 0, 0}) *
                                                     Transform::make_scale({-1.5, 0.6, 1})}};
  CHECK(compute_mismatch_fraction(make_sphere(500), state, 3) < 0.02);
}

}  // namespace
}  // namespace pixelstep
