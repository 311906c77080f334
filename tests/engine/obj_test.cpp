#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/obj/obj_reader.hpp"
#include "seeds.hpp"

namespace pixelstep {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

/// Returns the vertices of a right triangle of area 6 and a fourth vertex, followed by `statements`
/// from line 5.
std::string prepend_vertices(std::string_view statements) {
  return format_text("v 0 0 0\nv 4 0 0\nv 0 3 0\nv 0 0 5\n{}", statements);
}

Model load_valid_model(const std::string& text) {
  CAPTURE(text);
  auto model = load_model({{"m.obj", text}});
  REQUIRE(model.error_or("") == "");
  return std::move(*model);
}

std::string get_load_error(const std::string& text) {
  return load_model({{"m.obj", text}}).error_or("");
}

std::string replace_all(std::string text, std::string_view pattern, std::string_view replacement) {
  for (size_t position = 0; (position = text.find(pattern, position)) != std::string::npos;
       position += replacement.size())
    text.replace(position, pattern.size(), replacement);
  return text;
}

TEST_CASE("OBJ: every index syntax resolves its position, texture coordinate and normal") {
  const std::string attributes = prepend_vertices("vt 0 0\nvt .25 .5\nvn 1 0 0\nvn 0 2 0\n");
  struct FaceCase {
    std::string_view face;
    float u;
    Vec3 normal;
  };
  for (const auto& [face, u, normal] : {FaceCase{"f 1 2 3", 0, {0, 0, 1}},
                                        {"f 1/2 2/1 3/1", 0.25, {0, 0, 1}},
                                        {"f 1//2 2//1 3//1", 0, {0, 1, 0}},
                                        {"f 1/2/1 2/1/1 3/1/1", 0.25, {1, 0, 0}},
                                        {"f -4/-1/-2 -3/-2/-1 -2", 0.25, {1, 0, 0}},
                                        {"f 1/ 2// +3/0/0", 0, {0, 0, 1}},
                                        {"F 1 2 3#", 0, {0, 0, 1}}}) {
    CAPTURE(face);
    const Model model = load_valid_model(attributes + std::string(face));
    CHECK(model.warnings.empty());
    CHECK(model.mesh.area == 6);
    const Vertex& first_vertex = model.mesh.vertices[model.mesh.primitives[0][0]];
    CHECK(first_vertex.u == u);
    CHECK(first_vertex.normal == normal);
  }
  CHECK(load_valid_model("f 1 2 3\n" + prepend_vertices("")).mesh.area == 6);
}

TEST_CASE("OBJ: every number syntax is parsed") {
  for (const char* literal : {"4", "+4", "4.", "04.00", ".4e1", "40E-1", "4e+000", "0.4D1",
                              "4.00000000000000000000000001"}) {
    CHECK(load_valid_model(format_text("v -0 0 1e-999\nv {} 0 0\nv 0 3 0\nf 1 2 3", literal))
              .mesh.area == 6);
  }
  const Model model =
      load_valid_model(prepend_vertices("vn -nan(ind) -1.#IND00 1.#QNAN\nf 1//1 2//1 3//1"));
  CHECK(model.mesh.vertices[0].normal == Vec3{0, 0, 1});
}

TEST_CASE("OBJ: lines, points and vertex colors are loaded") {
  const Mesh mixed_mesh = load_valid_model(prepend_vertices("p 4 1\nl 1 2 4\nf 1 2 3")).mesh;
  CHECK(mixed_mesh.triangle_count == 1);
  CHECK(mixed_mesh.segment_count == 2);
  CHECK(mixed_mesh.get_point_count() == 2);
  CHECK(mixed_mesh.bounds.max == Point3{4, 3, 5});
  const Model point_cloud = load_valid_model(prepend_vertices(""));
  CHECK(point_cloud.mesh.get_point_count() == 4);
  CHECK(point_cloud.warnings ==
        std::vector<std::string>{"m.obj has no faces, so its vertices are shown as points."});
  for (const char* color : {"1 0.2 0", "255 51 0", "1 0.2 0 1"}) {
    const Mesh mesh =
        load_valid_model(format_text("v 0 0 0 1\nv 4 0 0 {}\nv 0 3 0\nf 1 2 3", color)).mesh;
    CHECK(mesh.colors[1].y == doctest::Approx(0.2));
    CHECK(mesh.colors[0].y == 1);
    CHECK(mesh.colors[2].y == 1);
  }
}

TEST_CASE("OBJ: generated normals are smooth below the crease angle, unless smoothing is off") {
  const auto compute_ridge_normal = [](double depth, std::string_view smoothing) {
    const std::string obj_text = format_text(
        "v 0 0 0\nv 0 1 0\nv -1 0 {}\nv 1 0 {}\n{}\nf 1 2 3\nf 1 4 2", -depth, -depth, smoothing);
    return load_valid_model(obj_text).mesh.vertices[0].normal;
  };
  CHECK(compute_ridge_normal(0.25, "").z == doctest::Approx(1));
  CHECK(compute_ridge_normal(0.25, "s off").z == doctest::Approx(4 / std::sqrt(17)));
  CHECK(compute_ridge_normal(1, "s 1").z == doctest::Approx(std::sqrt(0.5)));
}

TEST_CASE("OBJ: a model keeps its shape at any scale and offset") {
  for (const char* vertices :
       {"v 1e12 0 0\nv 1000000000004 0 0\nv 1e12 3 0", "v 0 0 0\nv 4e-25 0 0\nv 0 3e-25 0",
        "v 0 0 0\nv 1e30 0 0\nv 0 7.5e29 0"}) {
    const auto mesh_vertices = load_valid_model(format_text("{}\nf 1 2 3", vertices)).mesh.vertices;
    CHECK(length(mesh_vertices[1].position - mesh_vertices[2].position) /
              length(mesh_vertices[1].position - mesh_vertices[0].position) ==
          doctest::Approx(1.25));
    CHECK(mesh_vertices[0].normal == Vec3{0, 0, 1});
  }
}

TEST_CASE("OBJ: line endings, whitespace and chunk size do not affect the result") {
  const std::string text = load_seeds("obj")[0].bytes;
  const Model reference = load_valid_model(text);
  CHECK(reference.mesh.area == 12);
  for (const auto& [pattern, replacement] : {Pair{"\n", "\n"},
                                             {"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"\n", " \t\n"},
                                             {" ", "\t"},
                                             {" ", "   "},
                                             {"\nv", "\n\n  v"},
                                             {"\nv", "\nV"},
                                             {"# One", "\xEF\xBB\xBF# One"},
                                             {"\nv 4", "\n\xEF\xBB\xBFv 4"},
                                             {"\nl", " # é C:\\\nl"},
                                             {"0 0 2\n", "0 0 2"}}) {
    for (const uint32_t chunk_size : {1, 2, 3, 17, 4096}) {
      CAPTURE(replacement);
      const auto model =
          load_model({{"m.obj", replace_all(text, pattern, replacement)}}, chunk_size);
      REQUIRE(model.error_or("") == "");
      CHECK(model->mesh.primitives == reference.mesh.primitives);
      CHECK(model->mesh.area == reference.mesh.area);
      CHECK(model->warnings == reference.warnings);
    }
  }
}

TEST_CASE("OBJ: a parse error states the file name, the line and the cause") {
  for (const auto& [line, expected_error] : {
           Pair{"f 1 2 9", "there is no vertex 9: the file has 4."},
           {"f 0 1 2", "OBJ indices start at 1"},
           {"f 1 2 -5", "there is no vertex -5"},
           {"f 1 2 4294967297", "there is no vertex 4294967297"},
           {"f 1/2 2/1 3/1\nvt 0 0", "there is no texture coordinate 2"},
           {"f 1", "at least 3 vertices"},
           {"f 1 2 3.5", "\"3.5\" is not a vertex reference"},
           {"f 1 \\\n2 x", "\"x\" is not a vertex reference"},
           {"l 1", "at least 2 vertices"},
           {"v 1 2", "needs 3 numbers"},
           {"v 1 2 three", "\"three\" is not a number"},
           {"v 1 2 nan\nf 1 2 5", "non-finite vertex"},
           {"v 1 2 1.#INF\nf 1 2 5", "non-finite vertex"},
           {"v 1 2 1.1e30", "within ±1e30"},
           {"v 1,5 2,5 0", "decimal commas"},
           {"vt 0,5 0,5", "decimal commas"},
           {"v 1\u00A02 3", "no-break space"},
           {"v\u00A01 2 3", "no-break space"},
           {"v −1 2 3", "a dash"},
           {"v-1 2 3", "needs a space"},
           {"vn 0 1", "needs 3 numbers"},
       }) {
    for (const char* line_ending : {"\n", "\r\n", "\r"}) {
      const std::string error =
          get_load_error(replace_all(prepend_vertices(line), "\n", line_ending));
      CAPTURE(error);
      CHECK(error.starts_with("m.obj, line 5: "));
      CHECK(error.contains(expected_error));
    }
  }
}

TEST_CASE("OBJ: unsupported statements are skipped with one warning") {
  const Model model = load_valid_model(prepend_vertices("g a\ncstype bezier\ndeg 3\nf 1 2 3"));
  REQUIRE(model.warnings.size() == 1);
  CHECK(model.warnings[0].starts_with("m.obj, line 6: \"cstype\" is skipped"));
}

TEST_CASE("OBJ: the error for a non-OBJ file states its type") {
  using namespace std::string_view_literals;
  for (const auto& [bytes, expected_type] : {
           Pair{"", "is empty"},
           {"\xFF\xFEv\0 \0"sv, "UTF-16"},
           {"v\0 \0"
            "1\0 \0"sv,
            "UTF-16"},
           {"\x89PNG\r\n", "a PNG image"},
           {"PK\3\4", "a ZIP archive"},
           {"\xEF\xBB\xBF\n<!doctype html>", "an HTML or XML document"},
           {"solid cube\n", "an STL model"},
           {"ply\nformat ascii 1.0\n", "a PLY model"},
           {"\x64\x86\3\0\0\0\0"sv, "a binary file"},
           {"Dear reader,\n", "is not an OBJ model"},
       }) {
    const std::string error = get_load_error(std::string(bytes));
    CAPTURE(error);
    CHECK(error.starts_with("m.obj "));
    CHECK(error.contains(expected_type));
  }
}

TEST_CASE("OBJ: five million triangles are accepted, and one more is rejected") {
  std::string thousand_triangle_face = "f";
  for (int i = 0; i < 1002; ++i) thousand_triangle_face += " 1";
  thousand_triangle_face += '\n';
  ObjReader reader("m.obj");
  bool all_succeeded = reader.feed_chunk("v 0 0 0\n").has_value();
  for (int i = 0; i < limits::max_primitive_count / 1000; ++i)
    all_succeeded &= reader.feed_chunk(thousand_triangle_face).has_value();
  CHECK(all_succeeded);
  CHECK(reader.feed_chunk("f 1 1 1\n").error_or("") ==
        "m.obj, line 5002: the primitive count reaches 5000001, and the limit is 5000000.");
}

}  // namespace
}  // namespace pixelstep
