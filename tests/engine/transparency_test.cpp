#include <doctest/doctest.h>

#include "pipeline/mesh_history.hpp"
#include "random.hpp"

using namespace pixelstep;

namespace {

/// Returns a mesh of squares that fill the viewport, one for each of `materials`, at the given `z`.
Mesh make_layers(const std::vector<double>& z, std::vector<Material> materials) {
  MeshArrays arrays;
  for (const double layer_z : z) {
    for (const auto [x, y] : {Pixel{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
      arrays.positions.append_range(std::array{2.0 * x - 1, 2.0 * y - 1, layer_z});
      arrays.uvs.append_range(std::array{to_float(x), to_float(y)});
    }
  }
  Mesh mesh = *make_mesh(arrays);
  mesh.materials = std::move(materials);
  for (uint32_t i = 0; i < mesh.triangle_count; ++i) mesh.material_indices.push_back(i / 2);
  return mesh;
}

/// An unlit image of `mesh`, in which x and y from -1 to 1 fill `size` × `size` pixels.
struct UnlitImage {
  Framebuffer framebuffer;
  BinnedDraw draw;

  UnlitImage(const Mesh& mesh, int size, int sample_count = 1, float opacity = 1)
      : framebuffer(size, size, sample_count) {
    const Camera camera = {.eye = {0, 0, 10},
                           .fov_y = 2 * std::atan(0.1) / to_radians(1.0),
                           .projection = Projection::orthographic};
    draw.prepare(mesh,
                 {.view_setup = {.camera = camera, .opacity = opacity},
                  .shader = find_shader("unlit"),
                  .conventions = {.sample_count = sample_count}},
                 size, size);
    render_tiled(framebuffer.get_target(), draw);
  }

  int count_pixels(Color color) const {
    return static_cast<int>(std::ranges::count(framebuffer.image.get_pixels(), color));
  }
};

}  // namespace

TEST_CASE("transparency: translucent layers blend back to front, after the opaque ones") {
  const Mesh mesh = make_layers({0.5, 0.2, 0, -0.5}, {{.diffuse = {0, 0, 1}, .opacity = 0.2f},
                                                      {.diffuse = {0, 1, 0}, .opacity = 0.6f},
                                                      {.diffuse = {1, 0, 0}},
                                                      {.opacity = 0.5f}});
  const UnlitImage image(mesh, 20);
  // Green over red is (102, 153, 0), and blue over that is (81.6, 122.4, 51).
  CHECK(image.count_pixels(from_hex(0x527A33)) == 400);

  std::string results;
  for (const PixelHistoryEntry& entry : compute_pixel_history(image.draw, {15, 15})) {
    CHECK(image.draw.get_draw_index(entry.primitive) == entry.draw_index);
    if (entry.fragment)
      results +=
          std::to_string(entry.primitive) + ' ' + std::string(get_result_name(entry.result)) + ", ";
  }
  CHECK(results == "4 visible, 6 behind, 2 blended, 0 blended, ");
}

TEST_CASE("transparency: a mesh of translucent triangles has no seam") {
  // A 6 × 6 grid of cells whose inner vertices are displaced by multiples of half a pixel.
  Random random(1);
  MeshArrays arrays;
  for (const auto [x, y] : Rect2i{0, 0, 7, 7}) {
    const auto displace = [&](int i) {
      return i / 3.0 - 1 + (i % 6 == 0 ? 0 : random.next_int(-5, 5) / 72.0);
    };
    arrays.positions.append_range(std::array{displace(x), displace(y), 0.0});
    const uint32_t i = 7 * y + x;
    if (x < 6 && y < 6) arrays.indices.append_range(std::array{i, i + 1, i + 8, i, i + 8, i + 7});
  }
  const Mesh mesh = *make_mesh(arrays);
  for (const int sample_count : {1, 2, 4, 8, 16}) {
    CAPTURE(sample_count);
    // The default gray, 204, at an opacity of 0.6 over black.
    CHECK(UnlitImage(mesh, 72, sample_count, 0.6f).count_pixels(from_hex(0x7A7A7A)) == 72 * 72);
  }
}

TEST_CASE("multisampling: depth is tested at each sample, so an intersection is antialiased") {
  // A white square is in front of a black one where this function of the image position is
  // positive.
  const auto compute_z = [](double x, double y) { return (x + 0.4 * y - 5.81) / 100; };
  Mesh mesh = make_layers({0, 0}, {{.diffuse = {0, 0, 0}}, {}});
  for (Vertex& vertex : std::span(mesh.vertices).last(6)) {
    vertex.position.z =
        static_cast<float>(compute_z(4 + 4 * vertex.position.x, 4 - 4 * vertex.position.y));
  }
  UnlitImage image(mesh, 8, 4);
  for (const auto [x, y] : Rect2i{0, 0, 8, 8}) {
    int white_count = 0;
    for (const Point sample : {Point{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}})
      white_count += compute_z(x + sample.x, y + sample.y) > 0 ? 1 : 0;
    CHECK(get_channel(image.framebuffer.image.get_view()[{x, y}], 0) ==
          (255 * white_count + 2) / 4);
  }
}

TEST_CASE("transparency: a cutout has holes, and no dark fringe at any mip level") {
  // A green disc. The transparent texels are black, as most image editors save them.
  std::vector<Color> texels;
  for (const auto [x, y] : Rect2i{0, 0, 64, 64})
    texels.push_back(std::hypot(x - 31.5, y - 31.5) < 20 ? from_hex(0x00FF00) : 0);
  const Material leaf = {
      .texture = std::make_shared<Texture>(64, 64, texels, AlphaMode::premultiply),
      .has_alpha_map = true};
  const Mesh mesh = make_layers({0.5, 0}, {leaf, {.diffuse = {1, 0, 0}}});
  for (const int size : {11, 23, 150}) {
    CAPTURE(size);
    UnlitImage image(mesh, size);
    double green_sum = 0;
    int min_brightness = 255;
    for (const Color color : image.framebuffer.image.get_pixels()) {
      min_brightness = std::min(min_brightness, get_channel(color, 0) + get_channel(color, 1));
      green_sum += get_channel(color, 1) / 255.0;
    }
    CHECK(min_brightness >= 254);
    CHECK(green_sum / (size * size) ==
          doctest::Approx(std::numbers::pi * 400 / 4096).epsilon(0.01));
    CHECK(std::ranges::count(compute_pixel_history(image.draw, {0, 0}), FragmentResult::discarded,
                             &HistoryEntry::result) == 1);
    // The disc writes its depth, and the holes keep that of the wall.
    CHECK(image.framebuffer.depth_buffer.get_depth({size / 2, size / 2}) == doctest::Approx(9.5));
    CHECK(image.framebuffer.depth_buffer.get_depth({0, 0}) == doctest::Approx(10));
  }
}

TEST_CASE("transparency: a texture's alpha is ignored unless the material uses it") {
  const std::vector<Color> texels(4, replace_alpha(from_hex(0x123456), 0));
  const Mesh mesh = make_layers({0}, {{.texture = std::make_shared<Texture>(2, 2, texels)}});
  CHECK(UnlitImage(mesh, 1).count_pixels(from_hex(0x123456)) == 1);
}
