// Each expected value is worked out by hand from the shader's definition.
#include <doctest/doctest.h>

#include "pipeline/tile_renderer.hpp"

using namespace pixelstep;

namespace {

/// Renders the square [-1, 1]² to 8 × 8 pixels, as seen along -z from far away. The center of pixel
/// (x, y) is at ((x + 0.5) / 4 - 1, 1 - (y + 0.5) / 4).
struct ShaderScene {
  PipelineState state;

  explicit ShaderScene(std::string_view shader, Point3 light = {0, 0, 1})
      : state{.view_setup = {.camera = {.eye = {0, 0, 10},
                                        .fov_y = 2 * std::atan(0.1) / to_radians(1.0),
                                        .projection = Projection::orthographic},
                             .light_direction = light},
              .shader = find_shader(shader)} {}

  Color render_pixel(const Mesh& mesh, Pixel pixel) const {
    Framebuffer framebuffer(8, 8);
    BinnedDraw draw;
    draw.prepare(mesh, state, 8, 8);
    render_tiled(framebuffer.get_target(), draw);
    return framebuffer.image.get_view()[pixel];
  }
};

/// The triangle that covers the lower-left half of the image. Pixel (1, 6) has the barycentric
/// coordinates (0.625, 0.1875, 0.1875), and pixel (4, 6) has (0.25, 0.5625, 0.1875).
MeshArrays make_corner_triangle() { return {.positions = {-1, -1, 0, 1, -1, 0, -1, 1, 0}}; }

}  // namespace

TEST_CASE("shaders: flat uses the face normal, not the vertex normals") {
  // The plane z = -0.75 x has the normal (0.6, 0, 0.8).
  const Mesh mesh = *make_mesh({.positions = {-1, -1, 0.75, 1, -1, -0.75, -1, 1, 0.75},
                                .normals = {0, 1, 0, 0, 1, 0, 0, 1, 0}});
  // 0.8 * (0.2 + 0.8 * cosine) * 255, for the cosines 0.8, 0.6 and below 0.
  CHECK(ShaderScene("flat").render_pixel(mesh, {1, 6}) == from_hex(0xABABAB));             // 171.36
  CHECK(ShaderScene("flat", {1, 0, 0}).render_pixel(mesh, {4, 6}) == from_hex(0x8B8B8B));  // 138.72
  CHECK(ShaderScene("flat", {-1, 0, 0}).render_pixel(mesh, {1, 6}) == from_hex(0x292929));  // 40.8
}

TEST_CASE("shaders: gouraud interpolates the lighting of the vertices") {
  MeshArrays arrays = make_corner_triangle();
  arrays.normals = {0, 0, 1, 1, 0, 0, 0, 0.6f, 0.8f};
  Mesh mesh = *make_mesh(arrays);
  // With the light at the eye, the vertex intensities are 0.8 + 0.25 = 1.05, 0.8 * 0.2 = 0.16, and
  // 0.8 * 0.84 + 0.25 * 0.8^32 = 0.6722.
  ShaderScene scene("gouraud");
  CHECK(scene.render_pixel(mesh, {1, 6}) == from_hex(0xCFCFCF));  // 0.81229 * 255 = 207.1
  CHECK(scene.render_pixel(mesh, {4, 6}) == from_hex(0x7A7A7A));  // 0.47854 * 255 = 122.0

  SUBCASE("with materials of different shininess") {
    mesh.materials.push_back({.diffuse = default_diffuse_color, .shininess = 2});
    mesh.material_indices = {1};
    // The third intensity becomes 0.672 + 0.25 * 0.64 = 0.832.
    CHECK(scene.render_pixel(mesh, {4, 6}) == from_hex(0x828282));  // 0.5085 * 255 = 129.7
  }
  SUBCASE("on a back face, whose normals are negated") {
    arrays.indices = {0, 2, 1};
    for (float& component : arrays.normals) component = -component;
    scene.state.cull = CullMode::none;
    CHECK(scene.render_pixel(*make_mesh(arrays), {4, 6}) == from_hex(0x7A7A7A));
  }
}

TEST_CASE("shaders: depth runs from white at the nearest point to 10% at the farthest") {
  const Mesh mesh = *make_mesh({.positions = {-1, -1, 1, 1, -1, -1, -1, 1, 1}});
  // The fraction of the depth range is the second barycentric coordinate.
  CHECK(ShaderScene("depth").render_pixel(mesh, {1, 6}) == from_hex(0xD4D4D4));  // 0.83125: 212.0
  CHECK(ShaderScene("depth").render_pixel(mesh, {4, 6}) == from_hex(0x7E7E7E));  // 0.49375: 125.9
}

TEST_CASE("shaders: uv shows the fractional parts of u and v as red and green") {
  MeshArrays arrays = make_corner_triangle();
  arrays.uvs = {0, 0, 2, 0, 0, -1};
  const Mesh mesh = *make_mesh(arrays);
  CHECK(ShaderScene("uv").render_pixel(mesh, {1, 6}) == from_hex(0x60CF00));  // 0.375, -0.1875
  CHECK(ShaderScene("uv").render_pixel(mesh, {4, 6}) == from_hex(0x20CF00));  // 1.125, -0.1875
}

TEST_CASE("shaders: a non-uniform scale transforms normals by its inverse transpose") {
  // Stretching z by 0.75 turns the plane z = -x, with the normal (1, 0, 1), into z = -0.75 x.
  const Mesh mesh = *make_mesh({.positions = {-1, -1, 1, 1, -1, -1, -1, 1, 1}});
  for (const std::string_view shader : {"flat", "gouraud", "phong"}) {
    CAPTURE(shader);
    ShaderScene scene(shader, {1, 0, 0});
    scene.state.view_setup.transform = Transform::make_scale({1, 1, 0.75});
    // n · l is 0.6. n · h is 1.4 / √2, so the specular term adds 0.25 * 0.98^16 * 255 = 46.1.
    const Color expected = from_hex(shader == "flat" ? 0x8B8B8B : 0xB9B9B9);
    CHECK(scene.render_pixel(mesh, {1, 6}) == expected);

    // A mirror image is still a front face, and is lit from the mirrored side.
    scene.state.view_setup.transform = Transform::make_scale({-1, 1, 0.75});
    scene.state.view_setup.light_direction = Point3{-1, 0, 0};
    CHECK(scene.render_pixel(mesh, {6, 6}) == expected);
  }
}
