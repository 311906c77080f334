// Tests of material libraries and asset resolution.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "seeds.hpp"

namespace pixelstep {
namespace {

using Strings = std::vector<std::string>;

constexpr const char* red_pixel_ppm = "P3 1 1 1 1 0 0";

TestFile make_obj_file(std::string_view header = "mtllib m.mtl\nusemtl wall",
                       std::string_view name = "m.obj") {
  return {std::string(name),
          format_text("{}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n", header)};
}

TestFile make_mtl_file(std::string_view lines) {
  return {"m.mtl", format_text("newmtl wall\n{}\n", lines)};
}

Model load_valid_model(const std::vector<TestFile>& files) {
  auto model = load_model(files);
  REQUIRE(model.error_or("") == "");
  return std::move(*model);
}

TEST_CASE("MTL: each face gets its material's colors, texture and options") {
  const Model model = load_valid_model({{"m.obj", load_seeds("obj")[0].bytes},
                                        {"Model.MTL", load_seeds("mtl")[0].bytes},
                                        {"tiles é.ppm", red_pixel_ppm}});
  const Material& wall = model.mesh.get_material(0);
  CHECK(wall.diffuse == Vec3{0.5, 0.25, 1});
  CHECK(wall.specular == Vec3{0.5, 0.5, 0.5});
  CHECK(wall.shininess == 96);
  CHECK(wall.uv_scale == Vec2{2, 2});
  CHECK(wall.uv_offset == Vec2{0.5, 0});
  CHECK(wall.wrap == WrapMode::clamp);
  REQUIRE(wall.texture);
  CHECK((*wall.texture)[{0, 0}] == from_hex(0xFF0000));
  CHECK(model.mesh.get_material(3).diffuse == Vec3{255, 128, 0} / 255);
  CHECK(model.warnings ==
        Strings{"The texture \"gone away.png\", referenced by Model.MTL, is missing."});
}

TEST_CASE("MTL: texture paths resolve regardless of quoting, directory, case and encoding") {
  using Pair = std::pair<std::string, std::string>;
  for (const auto& [referenced_path, supplied_path] : {
           Pair{"old wall.ppm", "old wall.ppm"},
           {"old\\ wall.ppm", "old wall.ppm"},
           {"\"old wall.ppm\"", "old wall.ppm"},
           {"C:\\Art\\WALL.PPM", "x/wall.ppm"},
           {"/home/a/wall.ppm # old", "wall.ppm"},
           {"-mm 0 1 2 walls.ppm", "2 walls.ppm"},
           {"-s 1 1 1 -blendu off 7.ppm", "7.ppm"},
           {"wall#1.ppm", "wall#1.ppm"},
           {"ÉTÉ.ppm", "été.ppm"},
           {"СТЕНА.ppm", "стена.ppm"},
           {"\xE9t\xE9.ppm", "été.ppm"},
           {"e\u0301te\u0301.ppm", "été.ppm"},
           {"壁.ppm", "壁.ppm"},
           {"b/other.ppm", "b/other.ppm"},
       }) {
    CAPTURE(referenced_path);
    const Model model = load_valid_model({{"a/other.ppm", red_pixel_ppm},
                                          {"石.ppm", red_pixel_ppm},
                                          {supplied_path, red_pixel_ppm},
                                          make_obj_file(),
                                          make_mtl_file("map_Kd " + referenced_path)});
    CHECK(model.texture_files == Strings{supplied_path});
    CHECK(model.warnings.empty());
  }
}

TEST_CASE("MTL: a missing or invalid asset yields a warning that names it") {
  const auto get_only_warning = [](const std::vector<TestFile>& files) {
    const Model model = load_valid_model(files);
    CHECK(model.mesh.triangle_count == 1);
    CHECK(model.mesh.get_material(0).diffuse == default_diffuse_color);
    REQUIRE(model.warnings.size() == 1);
    return model.warnings[0];
  };
  CHECK(get_only_warning({make_obj_file()}) == "The material library \"m.mtl\" is missing.");
  CHECK(get_only_warning({make_obj_file(), {"new.mtl", "newmtl wall"}})
            .ends_with("so new.mtl is used instead."));
  CHECK(get_only_warning({make_obj_file(), {"m.mtl", "newmtl roof"}}) ==
        "The material \"wall\" is not defined in any material library.");
  CHECK(get_only_warning({make_obj_file(), {"m.mtl", ""}}) == "m.mtl defines no material.");
  CHECK(get_only_warning({make_obj_file(), {"m.mtl", "\xFF\xFEn"}}).starts_with("m.mtl is UTF-16"));
  CHECK(
      get_only_warning({make_obj_file(), make_mtl_file("map_Kd 木.ppm"), {"石.ppm", red_pixel_ppm}})
          .contains("\"木.ppm\""));
  CHECK(get_only_warning({make_obj_file(), make_mtl_file("map_Kd a.png"), {"a.png", ""}}) ==
        "The texture a.png is empty.");
  CHECK(get_only_warning({make_obj_file(), make_mtl_file("Kd red")})
            .starts_with("m.mtl, line 2: \"Kd red\" is skipped"));
  for (const char* line : {"Kd 0,5 0,5 0,5", "Ns 96,07", "map_Kd -s 2,0 2,0 a.png"}) {
    CHECK(get_only_warning({make_obj_file(), make_mtl_file(line)}).contains("decimal commas"));
  }
  CHECK(get_only_warning({make_obj_file(""), {"a.ppm", red_pixel_ppm}, {"b.ppm", red_pixel_ppm}})
            .contains("any of the 2 images"));
  CHECK(get_only_warning(
            {make_obj_file(""), make_obj_file("", "n.obj"), make_mtl_file("Kd 1 0 0")}) ==
        "There are 2 OBJ files. Only m.obj is shown.");
}

TEST_CASE("MTL: a single texture is applied to a model without a library") {
  const Model model =
      load_valid_model({{"._a.ppm", "junk"}, {"a.ppm", red_pixel_ppm}, make_obj_file("")});
  CHECK(model.texture_files == Strings{"a.ppm"});
  CHECK(model.mesh.get_material(0).diffuse == Vec3{1, 1, 1});
}

TEST_CASE("MTL: without an OBJ file, the error states the file's type") {
  CHECK(load_model({make_mtl_file("")})
            .error_or("")
            .starts_with("m.mtl is an MTL material library, not a model"));
  CHECK(load_model({{"a.png", "x"}}).error_or("").starts_with("a.png is an image, not a model"));
  CHECK(load_model({{"a.glb", "glTF"}}).error_or("").starts_with("a.glb is a glTF model"));
  CHECK(load_valid_model({make_obj_file("", "download.txt")}).mesh.triangle_count == 1);
}

TEST_CASE("MTL: the loader requests each missing asset once, by its path relative to the model") {
  std::vector<TestFile> files = {make_obj_file(
      "mtllib .\\looks\\m.mtl gone.mtl\nusemtl a\np 1\nusemtl b\np 1\nusemtl c\np 1\nusemtl wall")};
  const std::vector<TestFile> remote_files = {
      {"looks/m.mtl",
       "newmtl wall\nmap_Kd maps\\w.ppm\nnewmtl a\nmap_Kd D:\\art\\a b.ppm\nnewmtl b\nmap_Kd "
       "maps/w.ppm\nnewmtl c\nnewmtl unused\nmap_Kd u.ppm"},
      {"looks/maps/w.ppm", red_pixel_ppm}};
  ModelLoader loader({{"m.obj", static_cast<double>(files[0].bytes.size())}});
  Strings requested_paths;
  for (; !loader.is_done(); advance_loader(loader, files)) {
    if (loader.get_missing_path().empty()) continue;
    requested_paths.push_back(loader.get_missing_path());
    const auto match = std::ranges::find(remote_files, requested_paths.back(), &TestFile::name);
    if (match == remote_files.end()) continue;
    files.push_back(*match);
    loader.add_file({match->name, static_cast<double>(match->bytes.size())});
  }
  CHECK(requested_paths == Strings{"gone.mtl", "looks/m.mtl", "looks/a b.ppm", "looks/maps/w.ppm"});
  CHECK(loader.take_result()->texture_files == Strings{"looks/maps/w.ppm"});
}

TEST_CASE("MTL: 500 MB of files are accepted, and one more byte is rejected before reading") {
  CHECK(!ModelLoader({{"m.obj", limits::max_model_bytes}, {"unused.zip", 1e10}}).is_done());
  ModelLoader oversized_loader({{"m.obj", limits::max_model_bytes + 1}});
  REQUIRE(oversized_loader.is_done());
  CHECK(oversized_loader.take_result().error_or("") ==
        "With m.obj, the model's files total 500.000001 MB, and the limit is 500 MB.");
}

}  // namespace
}  // namespace pixelstep
