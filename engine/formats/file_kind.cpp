#include "formats/file_kind.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/text.hpp"

namespace pixelstep {
namespace {

struct Signature {
  std::string_view magic_bytes;
  std::string_view description;
};

constexpr std::string_view utf16_description = "UTF-16 text (save it as UTF-8)";

constexpr auto signatures = std::to_array<Signature>({
    {"\xFF\xFE", utf16_description},
    {"\xFE\xFF", utf16_description},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"GIF8", "a GIF image"},
    {"BM", "a BMP image"},
    {"P3", "a PPM image"},
    {"P6", "a PPM image"},
    {"II*", "a TIFF image"},
    {"DDS ", "a DDS image"},
    {"8BPS", "a Photoshop image"},
    {"\x76\x2F\x31\x01", "an OpenEXR image"},
    {"RIFF", "a WebP image or another RIFF file"},
    {"%PDF", "a PDF document"},
    {"PK\3\4", "a ZIP archive (extract it first)"},
    {"\x1F\x8B", "a gzip archive (extract it first)"},
    {"Rar!", "a RAR archive (extract it first)"},
    {"7z\xBC\xAF", "a 7-Zip archive (extract it first)"},
    {"glTF", "a glTF model"},
    {"Kaydara FBX", "an FBX model"},
    {"; FBX", "an FBX model"},
    {"BLENDER", "a Blender model"},
    {"ply", "a PLY model"},
    {"solid", "an STL model"},
    {"version https://git-lfs", "a Git LFS pointer (fetch the real file)"},
    {"<", "an HTML or XML document"},
    {"{", "a JSON or glTF document"},
});

constexpr auto model_formats = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".stl", "an STL model"},
    {".ply", "a PLY model"},
    {".gltf", "a glTF model"},
    {".glb", "a glTF model"},
    {".fbx", "an FBX model"},
    {".dae", "a COLLADA model"},
    {".3ds", "a 3DS model"},
    {".3mf", "a 3MF model"},
    {".usdz", "a USD model"},
    {".blend", "a Blender model"},
});

}  // namespace

std::string_view detect_file_type(std::string_view prefix) {
  prefix = trim_whitespace(strip_byte_order_mark(prefix.substr(0, 256)));
  for (const Signature& signature : signatures) {
    if (prefix.starts_with(signature.magic_bytes)) return signature.description;
  }
  return {};
}

std::string_view detect_non_text_type(std::string_view prefix) {
  if (const std::string_view file_type = detect_file_type(prefix); !file_type.empty())
    return file_type;
  // A C program may write a NUL terminator at the end of its text.
  prefix = prefix.substr(0, std::min<size_t>(prefix.size() - 1, 512));
  if (!prefix.contains('\0')) return {};
  // UTF-16 without a byte-order mark is recognized by its alternating zero bytes.
  for (size_t i = 1; i < std::min<size_t>(prefix.size(), 16); ++i) {
    if ((prefix[i] == '\0') == (prefix[i - 1] == '\0')) return "a binary file";
  }
  return utf16_description;
}

std::string_view detect_model_format(std::string_view file_name) {
  const std::string lowercase_name = to_lowercase(file_name);
  for (const auto& [extension, description] : model_formats) {
    if (lowercase_name.ends_with(extension)) return description;
  }
  return {};
}

bool is_binary_stl(std::string_view prefix, double file_size) {
  constexpr size_t comment_size = 80;
  constexpr double triangle_size = 50;
  uint32_t triangle_count = 0;
  if (prefix.size() < comment_size + sizeof triangle_count) return false;
  std::memcpy(&triangle_count, &prefix[comment_size], sizeof triangle_count);
  return file_size == comment_size + sizeof triangle_count + triangle_size * triangle_count;
}

std::string format_unsupported_model_error(std::string_view file_name, std::string_view file_type) {
  return format_text("{} is {}, not an OBJ model.{}", file_name, file_type,
                     file_type.ends_with(" model")
                         ? " Convert it to OBJ: in Blender, open or import it and choose File > "
                           "Export > Wavefront (.obj); or run \"assimp export FILE model.obj\"."
                         : "");
}

}  // namespace pixelstep
