#include "formats/image/image_reader.hpp"

#include "core/text.hpp"
#include "formats/image/bmp.hpp"
#include "formats/image/png.hpp"
#include "seeds.hpp"

namespace pixelstep {
namespace {

using namespace std::string_view_literals;
using Pair = std::pair<std::string_view, std::string_view>;
using HexColors = std::vector<uint32_t>;

HexColors decode_hex_colors(std::string_view bytes) {
  const DecodeResult image = decode_image(as_bytes(bytes));
  REQUIRE(image.error_or("") == "");
  HexColors colors;
  for (const Color color : image->get_pixels()) colors.push_back(to_hex(color));
  return colors;
}

TEST_CASE(
    "images: every format decodes to the same four tiles, and truncation never yields different "
    "pixels") {
  constexpr std::array<uint32_t, 4> tile_colors = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF};
  for (const TestFile& file : load_seeds("image")) {
    CAPTURE(file.name);
    const HexColors full_image = decode_hex_colors(file.bytes);
    REQUIRE(full_image.size() == 24);
    int max_error = 0;
    for (const auto [x, y] : Rect2i{0, 0, 6, 4}) {
      for (const int i : {0, 1, 2}) {
        max_error = std::max(max_error, std::abs(get_channel(full_image[y * 6 + x], i) -
                                                 get_channel(tile_colors[x / 3 + y / 2 * 2], i)));
      }
    }
    CHECK(max_error <= (file.name.ends_with(".jpg") ? 4 : 0));
    for (size_t size = 0; size < file.bytes.size(); ++size) {
      CAPTURE(size);
      const std::string_view prefix = std::string_view(file.bytes).substr(0, size);
      if (decode_image(as_bytes(prefix))) CHECK(decode_hex_colors(prefix) == full_image);
    }
  }
}

TEST_CASE("images: Netpbm variants decode with any line endings, whitespace and comments") {
  for (const std::string_view bytes :
       {"P1 2 1 10"sv, "P2 2 1 9 0 9"sv, "P4 2 1\n\x80"sv, "P5 2 1 15\n\0\17"sv,
        "P3\r2 1\r255\r0 0 0\r255 255 255"sv,
        "\xEF\xBB\xBF\r\nP3 # é\r\n2\t1 \r\n\r\n255\r\n0 0 0 # one\r\n255 255 255 \r\n\r\n"sv,
        "P6\r\n2 1\r\n255\r\n\0\0\0\xFF\xFF\xFF"sv, "P6 2 1 255 \n\0\0\0\xFF\xFF\xFF\n"sv}) {
    CAPTURE(bytes);
    CHECK(decode_hex_colors(bytes) == HexColors{0, 0xFFFFFF});
  }
  CHECK(decode_hex_colors("P6 1 1 255\r\n\n\n") == HexColors{0x0A0A0A});
  CHECK(decode_hex_colors("P6 1 1 255\n \r\n") == HexColors{0x200D0A});
}

TEST_CASE("images: an invalid file yields an error that states the cause") {
  for (const auto& [bytes, expected_error] : {
           Pair{"", "is empty"},
           {"Dear reader", "is not a PNG, JPEG, BMP, TGA, GIF or PPM image"},
           {"II*\0"sv, "is a TIFF image"},
           {"\xFF\xFEP\0"sv, "is UTF-16 text"},
           {"\x89PNG\r\n", "is a PNG image that is corrupt"},
           {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\1\0\0\x08\6\0\0\0"sv,
            "is 65536 × 65536 pixels"},
           {"P3 1 1 255 0 0", "is truncated"},
           {"P3 1 1 255 0 256 0", "has the value 256 at pixel (0, 0)"},
           {"P3 1 1 255 0 -1 0", "has \"-1\" where"},
           {"P3 1 1 255 0 0 0.5", "has \"0.5\" where"},
           {"P3 0 1 255", "is 0 × 1 pixels"},
           {"P6\r\n1 1\r\n255\r\nA\r\nB", "text mode"},
       }) {
    const std::string error = decode_image(as_bytes(bytes)).error_or("");
    CAPTURE(error);
    CHECK(error.contains(expected_error));
  }
}

TEST_CASE("images: a width of 8192 pixels is accepted, and 8193 is rejected") {
  for (const int width : {8192, 8193}) {
    const std::string expected =
        width == 8192 ? "" : "is 8193 × 1 pixels, but width and height must be from 1 to 8192";
    const Image strip(width, 1);
    CHECK(decode_image(encode_png(strip)).error_or("") == expected);
    CHECK(decode_image(encode_bmp(strip)).error_or("") == expected);
    CHECK(decode_image(as_bytes(format_text("P5 {} 1 255\n{}", width, std::string(width, 'x'))))
              .error_or("") == expected);
  }
}

}  // namespace
}  // namespace pixelstep
