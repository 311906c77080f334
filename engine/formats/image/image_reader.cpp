#include "formats/image/image_reader.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/file_kind.hpp"
#include "formats/image/fallback_decoders.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#include <stb_image.h>

namespace pixelstep {
namespace {

/// Input callbacks for stb_image. Detects reads past the end of the file, for which stb_image would
/// silently substitute data.
struct InputStream {
  std::span<const uint8_t> remaining;
  const char* read_ahead_buffer =
      nullptr;  ///< stb_image's internal buffer; a partial read into it is not an overrun
  bool overrun = false;

  static int read_bytes(void* self, char* destination, int requested_size) {
    InputStream& stream = *static_cast<InputStream*>(self);
    if (!stream.read_ahead_buffer) stream.read_ahead_buffer = destination;
    const int size = std::min<size_t>(requested_size, stream.remaining.size());
    stream.overrun |=
        size < requested_size && (size == 0 || destination != stream.read_ahead_buffer);
    std::copy_n(stream.remaining.begin(), size, destination);
    skip_bytes(self, size);
    return size;
  }

  static void skip_bytes(void* self, int size) {
    auto& remaining = static_cast<InputStream*>(self)->remaining;
    remaining = remaining.subspan(std::min<size_t>(size, remaining.size()));
  }

  static int is_at_end(void* self) {
    return static_cast<InputStream*>(self)->remaining.empty() ? 1 : 0;
  }
};

constexpr stbi_io_callbacks callbacks = {InputStream::read_bytes, InputStream::skip_bytes,
                                         InputStream::is_at_end};

std::string format_decode_error(std::string_view file_type) {
  if (file_type.empty()) return "is not a PNG, JPEG, BMP, TGA, GIF or PPM image";
  for (const char* supported_format : {"PNG", "JPEG", "BMP", "GIF"}) {
    if (file_type.contains(supported_format))
      return format_text("is {} that is corrupt or of an unsupported variant", file_type);
  }
  return format_text("is {}, not a PNG, JPEG, BMP, TGA, GIF or PPM image", file_type);
}

/// Checks the size in the IHDR chunk, because stb_image does not report the size of a PNG that
/// exceeds its own limit.
std::expected<void, std::string> check_png_size(std::string_view file) {
  constexpr size_t size_offset = 16;
  std::array<uint32_t, 2> size{};
  if (file.size() < size_offset + sizeof size || !file.substr(size_offset - 4).starts_with("IHDR"))
    return {};
  std::memcpy(size.data(), &file[size_offset], sizeof size);
  return check_image_size(std::byteswap(size[0]), std::byteswap(size[1]));
}

}  // namespace

std::expected<void, std::string> check_image_size(int64_t width, int64_t height) {
  if (std::min(width, height) >= 1 && std::max(width, height) <= limits::max_image_size) return {};
  return std::unexpected(format_text("is {} × {} pixels, but width and height must be from 1 to {}",
                                     width, height, limits::max_image_size));
}

DecodeResult decode_image(std::span<const uint8_t> file) {
  if (file.empty()) return std::unexpected("is empty");
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  if (is_netpbm(text)) return decode_netpbm(text);
  if (text.starts_with("BM")) return decode_bmp(file);

  const std::string_view file_type = detect_file_type(text);
  int width = 0;
  int height = 0;
  if (!stbi_info_from_memory(file.data(), file.size(), &width, &height, nullptr)) {
    return std::unexpected(check_png_size(text).error_or(format_decode_error(file_type)));
  }
  if (auto size_check = check_image_size(width, std::abs(int64_t{height})); !size_check)
    return std::unexpected(size_check.error());

  InputStream stream{file};
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
      stbi_load_from_callbacks(&callbacks, &stream, &width, &height, nullptr, 4), stbi_image_free);
  if (stream.overrun) return std::unexpected(truncated_file_error);
  if (!bytes)
    return std::unexpected(
        format_text("{} ({})", format_decode_error(file_type), stbi_failure_reason()));

  Image decoded_image(width, height);
  const ImageView image = decoded_image.get_view();
  std::memcpy(image.origin, bytes.get(), decoded_image.get_pixels().size_bytes());

  // Only TGA has 0 or 1 as its second byte. stb_image ignores the TGA descriptor's right-to-left
  // bit.
  constexpr size_t tga_descriptor_offset = 17;
  if (file.size() > tga_descriptor_offset && file[1] <= 1 &&
      (file[tga_descriptor_offset] & 0x10) != 0) {
    for (int y = 0; y < height; ++y) std::ranges::reverse(std::span(&image[{0, y}], width));
  }
  return decoded_image;
}

}  // namespace pixelstep
