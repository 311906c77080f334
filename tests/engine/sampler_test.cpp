#include <doctest/doctest.h>

#include "pipeline/mesh_history.hpp"
#include "random.hpp"

using namespace pixelstep;

namespace {

std::shared_ptr<const Texture> make_checkerboard(int size) {
  std::vector<Color> texels;
  for (const auto [x, y] : Rect2i{0, 0, size, size}) texels.push_back((x + y) % 2 ? white : black);
  return std::make_shared<Texture>(size, size, texels);
}

double compute_mean_red(const MipLevel& level) {
  double sum = 0;
  for (const Pixel texel : Rect2i{0, 0, level.width(), level.height()})
    sum += get_channel(level[texel], 0);
  return sum / (level.width() * level.height());
}

}  // namespace

TEST_CASE("sampler: mipmaps of any size halve down to one texel and keep the mean color") {
  Random random(1);
  for (const auto [width, height] : {Pixel{64, 64}, {37, 5}, {1, 9}, {100, 1}, {6, 10}, {1, 1}}) {
    CAPTURE(width);
    std::vector<Color> texels(static_cast<size_t>(width) * height);
    for (Color& texel : texels) texel = opaque_alpha | random.next_int(0, 255);
    const Texture texture(width, height, texels);
    CHECK(texture.get_level_count() == 1 + std::floor(std::log2(std::max(width, height))));
    for (int i = 1; i < texture.get_level_count(); ++i) {
      const MipLevel& level = texture.get_level(i);
      CHECK(level.width() == std::max(width >> i, 1));
      CHECK(level.height() == std::max(height >> i, 1));
      // Each level rounds to the nearest byte.
      CHECK(std::abs(compute_mean_red(level) - compute_mean_red(texture.get_level(i - 1))) <= 0.5);
    }
  }
}

TEST_CASE("sampler: the mip level is log2 of the longer side of the footprint") {
  const auto texture = make_checkerboard(256);
  for (const float footprint : {0.1f, 1.0f, 1.5f, 2.0f, 5.0f, 77.0f, 1e9f}) {
    const Vec2 side = Vec2{0.6f, 0.8f} * (footprint / 256);
    const TextureLookup lookup = inspect_texture_lookup(*texture, {}, {0.3f, 0.4f}, side / 3, side);
    CHECK(lookup.footprint == doctest::Approx(footprint));
    CHECK(std::abs(lookup.mip_level - std::clamp(std::log2(footprint), 0.0f, 8.0f)) < 0.005);
  }
}

TEST_CASE("sampler: a lookup is the weighted sum of its texels") {
  Random random(2);
  std::vector<Color> texels(size_t{13} * 6);
  for (Color& texel : texels) texel = opaque_alpha | random.next_int(0, 255);
  const Texture texture(13, 6, texels);
  const auto pick = [&](double limit) {
    return static_cast<float>(random.next_double(-limit, limit));
  };
  for (int i = 0; i < 600; ++i) {
    const Sampler sampler = {static_cast<TextureFilter>(i % 3), static_cast<WrapMode>(i % 2)};
    const TextureLookup lookup =
        inspect_texture_lookup(texture, sampler, {pick(2), pick(2)}, {pick(0.7), pick(0.7)});
    double red = 0;
    for (const LevelLookup& level : lookup.levels) {
      for (const TexelWeight& texel : level.texels)
        red += static_cast<double>(level.weight) * texel.weight * get_channel(texel.color, 0);
    }
    // Each of three interpolations rounds to a byte.
    REQUIRE(std::abs(red - get_channel(lookup.color, 0)) <= 1.5);
  }
}

TEST_CASE("sampler: trilinear filtering removes the moire of a receding checkerboard") {
  // A floor at y = -1 that passes under the camera, with 64 texels per unit.
  const Mesh mesh = *make_mesh({.positions = {-50, -1, 20, 50, -1, 20, 0, -1, -80},
                                .uvs = {-50, 20, 50, 20, 0, -80},
                                .texture = make_checkerboard(64)});
  PipelineState state = {.view_setup = {.camera = {{0, 0, 0}, {0, 0, -1}, 90}},
                         .shader = find_shader("unlit")};
  BinnedDraw draw;
  const auto compute_max_deviation = [&] {
    Framebuffer framebuffer(100, 100);
    draw.prepare(mesh, state, 100, 100);
    render_tiled(framebuffer.get_target(), draw);
    int deviation = 0;
    for (const Pixel pixel : Rect2i{0, 56, 100, 80})
      deviation =
          std::max(deviation, std::abs(get_channel(framebuffer.image.get_view()[pixel], 0) - 128));
    return deviation;
  };
  CHECK(compute_max_deviation() <= 1);

  // Row y sees the distance d = 50 / (y - 49.5), so v changes by d² / 50 per row.
  const auto history = compute_pixel_history(draw, {50, 60});
  REQUIRE(history.size() == 1);
  const auto lookup =
      history[0].fragment.value_or(Fragment{}).texture_lookup.value_or(TextureLookup{});
  const double distance = 50 / 10.5;
  CHECK(lookup.uv_per_y.y == doctest::Approx(distance * distance / 50).epsilon(0.01));
  CHECK(lookup.uv_per_x.x == doctest::Approx(distance / 50).epsilon(0.01));

  state.view_setup.filter = TextureFilter::bilinear;
  CHECK(compute_max_deviation() > 60);
}
