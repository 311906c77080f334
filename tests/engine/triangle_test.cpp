#include <doctest/doctest.h>

#include "core/limits.hpp"
#include "mistakes/triangle_mistakes.hpp"
#include "probe/probe.hpp"
#include "random.hpp"
#include "raster/color_shaders.hpp"
#include "raster/flat_primitives.hpp"
#include "raster/rectangle.hpp"
#include "raster/triangle_bounding_box.hpp"
#include "raster/triangle_tiles.hpp"

namespace pixelstep {
namespace {

constexpr int width = 61;
constexpr int height = 43;
constexpr VertexColorShader rgb_shader = {
    {from_hex(0xFF0000), from_hex(0x00FF00), from_hex(0x0000FF)}};

TriangleSetup make_triangle(Point a, Point b, Point c, RasterConventions conventions = {}) {
  return TriangleSetup({snap_to_subpixel(a), snap_to_subpixel(b), snap_to_subpixel(c)},
                       conventions);
}

std::string render_ascii(const TriangleSetup& triangle, TriangleMistake mistake = {}) {
  Image image(4, 4);
  rasterize_with_config({FillMethod::bounding_box, mistake}, image.get_view(), triangle,
                        FlatColorShader{white}, NoProbe{});
  std::string text;
  for (const Pixel pixel : image.get_view().bounds()) {
    if (pixel.x == 0 && pixel.y > 0) text += ' ';
    text += image.get_view()[pixel] == white ? '#' : '.';
  }
  return text;
}

TEST_CASE("samples on an edge follow the fill rule") {
  const auto render_with_conventions = [](RasterConventions conventions) {
    return render_ascii(make_triangle({0.5, 0.5}, {3.5, 0.5}, {0.5, 3.5}, conventions));
  };
  CHECK(render_with_conventions({}) == "###. ##.. #... ....");
  CHECK(render_with_conventions({.fill_rule = FillRule::inclusive}) == "#### ###. ##.. #...");
  CHECK(render_with_conventions({.fill_rule = FillRule::exclusive}) == ".... .#.. .... ....");
  CHECK(render_with_conventions({.y_up = true}) == ".... ##.. #... ....");
  CHECK(render_with_conventions({.sample = SamplePosition::corner}) == ".... .##. .#.. ....");
}

TEST_CASE("the signed area is positive for counterclockwise screen winding") {
  CHECK(make_triangle({0, 0}, {0, 3}, {4, 0}).doubled_area == 12 * 256);
  CHECK(make_triangle({0, 0}, {4, 0}, {0, 3}).doubled_area == -12 * 256);
  CHECK(make_triangle({0, 0}, {4, 0}, {0, 3}, {.y_up = true}).doubled_area == 12 * 256);
}

TEST_CASE("a degenerate triangle covers no pixel under any fill rule") {
  for (const FillRule rule : {FillRule::top_left, FillRule::inclusive, FillRule::exclusive}) {
    CHECK(render_ascii(make_triangle({0.5, 0.5}, {1.5, 1.5}, {3.5, 3.5}, {.fill_rule = rule})) ==
          ".... .... .... ....");
  }
}

TEST_CASE("each barycentric coordinate corresponds to its vertex") {
  const auto barycentrics =
      RasterPolicy::compute_barycentrics(make_triangle({0.5, 0.5}, {8.5, 0.5}, {0.5, 8.5}), 4, 1);
  CHECK(barycentrics.a == 0.375f);
  CHECK(barycentrics.b == 0.5f);
  CHECK(barycentrics.c == 0.125f);
}

TEST_CASE("triangle mistakes: pixel coverage") {
  using enum TriangleMistake;
  const TriangleSetup right_triangle = make_triangle({0.5, 0.5}, {3.5, 0.5}, {0.5, 3.5});
  CHECK(render_ascii(right_triangle, cracks) == ".... .#.. .... ....");
  CHECK(render_ascii(right_triangle, double_edges) == "#### ###. ##.. #...");
  CHECK(render_ascii(make_triangle({4, 0}, {0, 4}, {4, 4}), short_box) == ".... ..#. .##. ....");
  // Edge bc's function is 256 * 2898 * (2897 - x - y), which is 2^31 or more up to x + y = 2.
  const TriangleSetup large = make_triangle({0, 0}, {2898, 0}, {0, 2898});
  CHECK(render_ascii(large) == "#### #### #### ####");
  CHECK(render_ascii(large, overflow) == "...# ..## .### ####");
}

TEST_CASE("triangle mistakes: colors interpolated with incorrect barycentrics") {
  const auto render_sample_color = [](TriangleMistake mistake) {
    Image image(8, 8);
    rasterize_with_config({.mistake = mistake}, image.get_view(),
                          make_triangle({0.5, 0.5}, {8.5, 0.5}, {0.5, 8.5}), rgb_shader, NoProbe{});
    return image.get_view()[{4, 1}];
  };
  CHECK(render_sample_color(TriangleMistake::none) == from_hex(0x608020));  // 3/8, 4/8 and 1/8
  CHECK(render_sample_color(TriangleMistake::wrong_vertices) == from_hex(0x206080));
  CHECK(render_sample_color(TriangleMistake::integer_weights) == black);
}

TEST_CASE("a mesh of random triangles covers each pixel exactly once") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const RasterConventions conventions = {
        .sample = seed % 2 ? SamplePosition::center : SamplePosition::corner, .y_up = seed % 4 > 1};
    // Splitting a triangle at an interior point keeps the mesh watertight. Half-pixel positions put
    // many samples exactly on edges.
    const int grid_step = seed % 3 ? 8 : 1;
    const int extent = subpixel_scale * (seed % 5 ? 80 : limits::max_vertex_coordinate);
    std::vector<Triple<FixedPoint2>> mesh = {
        {{-extent, -extent}, {extent, -extent}, {extent, extent}},
        {{-extent, -extent}, {extent, extent}, {-extent, extent}}};
    for (int i = 0; i < 40; ++i) {
      const FixedPoint2 p = {random.next_int(0, width * 16 / grid_step) * grid_step,
                             random.next_int(0, height * 16 / grid_step) * grid_step};
      const auto is_left_of_edge = [&](FixedPoint2 u, FixedPoint2 v) {
        return int64_t{v.x - u.x} * (p.y - u.y) > int64_t{v.y - u.y} * (p.x - u.x);
      };
      const auto containing_triangle = std::ranges::find_if(mesh, [&](auto t) {
        return is_left_of_edge(t.a, t.b) && is_left_of_edge(t.b, t.c) && is_left_of_edge(t.c, t.a);
      });
      if (containing_triangle == mesh.end()) continue;
      const auto [a, b, c] = *containing_triangle;
      *containing_triangle = {a, b, p};
      mesh.insert(mesh.end(), {{b, c, p}, {c, a, p}});
    }

    std::vector<int> coverage_counts(width * height);
    Image image(width, height);
    for (Triple<FixedPoint2> vertices : mesh) {
      if (random.next_int(0, 1)) std::swap(vertices.a, vertices.b);
      fill_rect(image.get_view(), image.get_view().bounds(), black);
      rasterize_tiles(image.get_view(), TriangleSetup(vertices, conventions),
                      FlatColorShader{white}, NoProbe{});
      for (size_t i = 0; i < coverage_counts.size(); ++i)
        coverage_counts[i] += image.get_pixels()[i] == white;
    }
    CHECK(std::ranges::count(coverage_counts, 1) == width * height);
  }
}

TEST_CASE("bounding-box, tiled and scanline traversal produce identical images") {
  int64_t filled_pixel_count = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const double margin = std::array{0, 10, 200, limits::max_vertex_coordinate - width}[seed % 4];
    const auto make_vertex = [&] {
      const Point p = {random.next_double(-margin, width + margin),
                       random.next_double(-margin, height + margin)};
      return seed % 5 ? p : Point{std::round(p.x), std::round(p.y)};
    };
    const Point a = make_vertex();
    const Point b = make_vertex();
    const Point c = seed % 7 ? make_vertex() : mix(a, b, 0.5) + Point{0.4, 0.3};
    const TriangleSetup triangle =
        make_triangle(a, b, c,
                      {static_cast<SamplePosition>(random.next_int(0, 1)),
                       static_cast<FillRule>(random.next_int(0, 2))});
    Image reference_image(width, height);
    Image tiled_image(width, height);
    rasterize_bounding_box(reference_image.get_view(), triangle, rgb_shader, NoProbe{});
    rasterize_tiles(tiled_image.get_view(), triangle, rgb_shader, NoProbe{});
    CHECK(std::ranges::equal(reference_image.get_pixels(), tiled_image.get_pixels()));
    Image scanline_image(width, height);
    rasterize_scanlines(scanline_image.get_view(), triangle, rgb_shader, NoProbe{});
    CHECK(std::ranges::equal(reference_image.get_pixels(), scanline_image.get_pixels()));
    rasterize_bounding_box(reference_image.get_view(), triangle, FlatColorShader{white}, NoProbe{});
    fill_flat_triangle(scanline_image.get_view(), triangle, white);
    CHECK(std::ranges::equal(reference_image.get_pixels(), scanline_image.get_pixels()));
    filled_pixel_count += width * height - std::ranges::count(tiled_image.get_pixels(), black);
  }
  CHECK(filled_pixel_count > 500'000);
}

TEST_CASE("a rectangle is clipped to the image and filled exactly") {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Pixel origin = {random.next_int(-10, width), random.next_int(-10, height)};
    const Rect2i box = {origin.x, origin.y, origin.x + random.next_int(-2, 40),
                        origin.y + random.next_int(-2, 12)};
    Image image(width, height);
    fill_rect(image.get_view(), box, white);
    int mismatch_count = 0;
    for (const Pixel pixel : image.get_view().bounds()) {
      mismatch_count += (image.get_view()[pixel] == white) != box.contains(pixel);
    }
    CHECK(mismatch_count == 0);
  }
}

TEST_CASE("scalar and SIMD blending round to nearest") {
  int mismatch_count = 0;
  for (uint32_t alpha = 0; alpha < 256; ++alpha) {
    for (uint32_t value = 0; value < 256; ++value) {
      const Color source = value * 0x010101;
      const Color scalar_result = blend<Color>(from_hex(0x4080FF), source, alpha);
      mismatch_count += get_channel(scalar_result, 1) !=
                        std::lround((value * alpha + 0x80 * (255 - alpha)) / 255.0);
      mismatch_count += blend<Color4>(from_hex(0x4080FF), source, alpha)[2] != scalar_result;
    }
  }
  CHECK(mismatch_count == 0);
}

}  // namespace
}  // namespace pixelstep
