// Tests of the forms in which exporters write models and materials.
#include "core/text.hpp"
#include "formats/background.hpp"
#include "seeds.hpp"

namespace pixelstep {
namespace {

using Strings = std::vector<std::string>;

Model require_model(const std::vector<TestFile>& files) {
  auto model = load_model(files);
  REQUIRE(model.error_or("") == "");
  return std::move(*model);
}

/// Loads `stem`.obj from tests/models/materials, with its library and `disc.png` if it has them.
Model load_sample(const std::string& stem) {
  std::vector<TestFile> files = read_directory("tests/models/materials");
  std::erase_if(files, [&](const TestFile& file) {
    return !file.name.starts_with(stem + ".") && !(stem == "cutout" && file.name == "disc.png");
  });
  return require_model(files);
}

/// Returns a model with one triangle for each of `materials`, which are MTL statements.
std::vector<TestFile> make_model_files(const Strings& materials,
                                       std::vector<TestFile> other_files = {}) {
  TestFile obj = {"m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"};
  TestFile mtl = {"m.mtl", ""};
  for (size_t i = 0; i < materials.size(); ++i) {
    obj.bytes += format_text("usemtl m{}\nf 1/1 2/1 3/1\n", i);
    mtl.bytes += format_text("newmtl m{}\n{}\n", i, materials[i]);
  }
  other_files.insert(other_files.begin(), {obj, mtl});
  return other_files;
}

Material load_material(const std::string& statements, std::vector<TestFile> images = {}) {
  return require_model(make_model_files({statements}, std::move(images))).mesh.get_material(0);
}

/// Returns an uncompressed 32-bit TGA file of one row. `colors` are in 0xAARRGGBB notation.
TestFile make_image(const std::string& name, const std::vector<uint32_t>& colors,
                    int batch_index = 0) {
  std::string bytes = {0, 0, 2, 0,  0, 0, 0, 0, 0, 0, 0, 0, static_cast<char>(colors.size()),
                       0, 1, 0, 32, 8};
  bytes.append(reinterpret_cast<const char*>(colors.data()), 4 * colors.size());
  return {name, bytes, batch_index};
}

std::vector<int> get_alpha_row(const Material& material) {
  std::vector<int> row;
  for (int x = 0; material.has_alpha_map && x < material.texture->width(); ++x)
    row.push_back(get_channel((*material.texture)[{x, 0}], 3));
  return row;
}

TEST_CASE("exporters: a matte material has no specular term") {
  for (const char* stem : {"exponent_zero", "illum_one"}) {
    const Material material = load_sample(stem).mesh.get_material(0);
    CHECK(material.diffuse == Vec3{0.5f, 0.3f, 0.15f});
    CHECK(material.specular == Vec3{});
    CHECK(material.opacity == 1);
  }
  CHECK(load_material("illum 0\nKs 1 1 1\nNs 90").specular == Vec3{});
  CHECK(load_material("Ks 1 1 1\nNs 1").specular.x < 0.1);
  CHECK(load_material("illum 4\nKs 0.5 0.5 0.5\nNs 18").specular == Vec3{0.5, 0.5, 0.5});
}

TEST_CASE("exporters: black is the default gray if its texture is unavailable") {
  const Model model = load_sample("missing_texture");
  CHECK(model.mesh.get_material(0).diffuse == Vec3{0.8f, 0.8f, 0.8f});
  CHECK(model.warnings ==
        Strings{"The texture \"absent.tif\", referenced by missing_texture.mtl, is missing."});
  CHECK(load_material("Kd 0 0 0\nmap_Kd a.tif", {{"a.tif", "II*"}}).diffuse.x == 0.8f);
  CHECK(load_material("Kd 0 0 0").diffuse == Vec3{});
}

TEST_CASE("exporters: d and Tr give the opacity, and never hide a whole model") {
  using Opacities = std::vector<float>;
  for (const auto& [materials, expected] : std::vector<std::pair<Strings, Opacities>>{
           {{"d 0.25", "d 1", ""}, {0.25, 1, 1}},
           {{"d -halo 0.5"}, {0.5}},
           {{"d 0.25\nTr 0.75", "Tr 0.25\nd 0.25", "d 1\nTr 1"}, {0.25, 0.25, 1}},
           {{"Tr 0.25", "Tr 0"}, {0.75, 1}},
           {{"Tr 25"}, {0.75}},
           {{"Tr 0.25", "Tr 1"}, {0.25, 1}},
           {{"Tr 0", "Tr 1"}, {1, 1}},
           {{"d 0", "d 0.5"}, {1, 0.5}},
           {{"d 0", "d 0\nmap_d a.png", "d 1"}, {0, 1, 1}},
       }) {
    CAPTURE(materials[0]);
    const Model model = require_model(make_model_files(materials));
    for (size_t i = 0; i < expected.size(); ++i)
      CHECK(model.mesh.get_material(i).opacity == expected[i]);
  }
  CHECK(load_sample("dissolve").mesh.get_material(0).opacity == 0.5);
}

TEST_CASE("exporters: map_d becomes the texture's alpha, and unused alpha is ignored") {
  using Row = std::vector<int>;
  const std::vector<TestFile> images = {make_image("rgba.tga", {0xFF00FF00, 0x40000000}),
                                        make_image("gray.tga", {0xFF202020, 0xFFFFFFFF}),
                                        make_image("unused_alpha.tga", {0x00FF0000, 0x00000080}),
                                        make_image("black.tga", {0xFF000000}),
                                        make_image("red.tga", {0xFFFF0000})};
  for (const auto& [statements, expected] : std::vector<std::pair<std::string, Row>>{
           {"map_Kd rgba.tga", {}},
           {"map_Kd rgba.tga\nmap_d rgba.tga", {255, 64}},
           {"map_Kd gray.tga\nmap_d gray.tga", {}},
           {"map_Kd unused_alpha.tga\nmap_d unused_alpha.tga", {}},
           {"map_Kd rgba.tga\nmap_d gray.tga", {32, 255}},
           {"map_Kd red.tga\nmap_d rgba.tga", {255, 64}},
           {"map_d -imfchan b unused_alpha.tga", {0, 128}},
           {"map_Kd red.tga\nmap_d black.tga", {}},
           {"map_Kd red.tga\nmap_d absent.tga", {}},
       }) {
    CAPTURE(statements);
    CHECK(get_alpha_row(load_material(statements, images)) == expected);
  }
  CHECK((*load_material("map_Kd red.tga\nmap_d gray.tga", images).texture)[{1, 0}] ==
        from_hex(0xFF0000));
  const Material mask_only = load_material("Kd 0 0 0\nmap_d gray.tga", images);
  CHECK((*mask_only.texture)[{1, 0}] == white);
  CHECK(mask_only.diffuse == Vec3{});
  const Row disc = get_alpha_row(load_sample("cutout").mesh.get_material(0));
  CHECK(disc.at(0) == 0);
}

TEST_CASE("exporters: a face of two vertices is a line segment") {
  const Mesh mesh = load_sample("two_vertex_face").mesh;
  CHECK(mesh.triangle_count == 1);
  CHECK(mesh.segment_count == 1);
}

TEST_CASE("exporters: a non-finite vertex removes only the primitives that reference it") {
  const Model unused = load_sample("unused_nan_vertex");
  CHECK(unused.mesh.triangle_count == 1);
  CHECK(unused.mesh.bounds.min == Point3{0, 0, 0});
  CHECK(unused.mesh.bounds.max == Point3{1, 1, 0});
  CHECK(unused.warnings.empty());
  const std::string vertices = "v 0 0 0\nv 4 0 0 nan nan nan\nv -inf 0 0\nv 0 3 0\n";
  const Model used = require_model({{"m.obj", vertices + "f 1 2 3 4\nf 1 2 4\np 3 4"}});
  CHECK(used.mesh.area == 6);
  CHECK(used.mesh.get_point_count() == 1);
  CHECK(used.mesh.colors.empty());
  CHECK(used.warnings ==
        Strings{"m.obj, line 3: skipped 3 primitives with a non-finite vertex, such as this one."});
  CHECK(require_model({{"m.obj", vertices}}).mesh.get_point_count() == 3);
}

TEST_CASE("exporters: a block of #MRGB comments colors the vertices before it") {
  const auto get_color = [](const Mesh& mesh, size_t vertex) {
    const Float4 color = mesh.colors.at(vertex);
    return Vec3{color.x, color.y, color.z};
  };
  const Mesh red_mesh = load_sample("mrgb_colors").mesh;
  for (const size_t vertex : {0, 1, 2}) CHECK(get_color(red_mesh, vertex) == Vec3{1, 0, 0});
  CHECK(red_mesh.get_material(0).diffuse == Vec3{1, 1, 1});
  const Mesh mesh = require_model({{"m.obj",
                                    "v 0 0 0\nv 1 0 0\n#MRGB ff00ff00\n#MRGB 000000FF\n"
                                    "v 0 1 0\n#MRGB ffff00ff\nf 1 2 3"}})
                        .mesh;
  CHECK(get_color(mesh, 0) == Vec3{0, 1, 0});
  CHECK(get_color(mesh, 1) == Vec3{0, 0, 1});
  CHECK(get_color(mesh, 2) == Vec3{1, 0, 1});
}

TEST_CASE("exporters: the error for another model format says how to convert it") {
  const std::string binary_stl = std::string(80, ' ') + '\1' + std::string(53, '\0');
  for (const auto& [files, expected] : std::vector<std::pair<std::vector<TestFile>, std::string>>{
           {{{"a.STL", binary_stl}}, "a.STL is an STL model"},
           {{{"a.obj", binary_stl}}, "a.obj is an STL model"},
           {{{"a.obj", "ply\n"}}, "a.obj is a PLY model"},
           {{{"a.bin", "x"}, {"a.png", "x"}, {"a.gltf", "{}"}}, "a.gltf is a glTF model"},
       }) {
    const std::string error = load_model(files).error_or("");
    CAPTURE(error);
    CHECK(error.starts_with(expected));
    CHECK(error.contains("Export > Wavefront (.obj)"));
  }
}

TEST_CASE("textures: an image added to an open model replaces its texture, or is rejected") {
  const auto make_texture = [](const char* name, int batch_index = 0) {
    return make_image(name, {0xFF123456}, batch_index);
  };
  const TestFile bare_obj = {"m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"};
  const TestFile a = make_texture("a.tga");
  const TestFile b = make_texture("b.tga");
  const TestFile added = make_texture("new.tga", 1);
  const Strings two_maps = {"map_Kd a.tga", "map_Kd b.tif"};
  for (const auto& [files, expected] : std::vector<std::pair<std::vector<TestFile>, Strings>>{
           {{bare_obj, a, added}, {"new.tga"}},
           {{bare_obj, a, added, make_texture("c.tga", 2)}, {"c.tga"}},
           {make_model_files({"map_Kd a.tga", ""}, {a, added}), {"new.tga"}},
           {make_model_files({"Kd 1 1 1"}, {added}), {"new.tga"}},
           {make_model_files({"Kd 1 1 1"}, {a}), {}},
           {make_model_files({"bump new.tga\nmap_Kd a.tga"}, {a, added}), {"a.tga"}},
           {make_model_files({"map_Kd a.tga"}, {make_texture("a.tga", 1), added}), {"a.tga"}},
           {make_model_files(two_maps, {a, make_texture("b.tga", 1)}), {"a.tga", "b.tga"}},
       }) {
    CAPTURE(files.back().name);
    const Model model = require_model(files);
    CHECK(model.texture_files == expected);
    CHECK(model.warnings.empty());
  }
  for (const auto& [files, expected] : std::vector<std::pair<std::vector<TestFile>, std::string>>{
           {make_model_files(two_maps, {a, b, added}),
            "new.tga is not applied, because m.obj has 2 textures."},
           {{{"m.obj", "v 0 0 0\np 1"}, added},
            "new.tga is not applied, because m.obj has no texture coordinates."},
           {{bare_obj, a, {"bad.png", "", 1}}, "The texture bad.png is empty."},
           {{bare_obj, a, added, make_texture("c.tga", 1)},
            "No material references any of the 2 images, such as new.tga."},
       })
    CHECK(load_model(files).error_or("").substr(0, expected.size()) == expected);
}

TEST_CASE("background: it is light behind a dark model, and otherwise black") {
  const auto get_background = [](const Strings& materials) {
    return choose_background(
        require_model(make_model_files(materials, {make_image("dark.tga", {0xFF201810})})).mesh);
  };
  CHECK(get_background({""}) == black);
  CHECK(get_background({"Kd 0 0 1"}) == black);
  CHECK(get_background({"Kd 0 0 0", "", "", ""}) == black);
  CHECK(get_background({"Kd 0.1 0.1 0.1", ""}) == light_background);
  CHECK(get_background({"Kd 1 1 1\nmap_Kd dark.tga"}) == light_background);
}

}  // namespace
}  // namespace pixelstep
