// Tests of the BMP decoder's header variants, and of the PNG encoder.
#include "formats/image/image_reader.hpp"
#include "formats/image/png.hpp"
#include "random.hpp"
#include "seeds.hpp"

namespace pixelstep {
namespace {

using namespace std::string_literals;

TEST_CASE("BMP: a gap after the header, trailing bytes and a 56-byte header are decoded") {
  int file_count = 0;
  for (const TestFile& file : read_directory("tests/models/materials")) {
    if (!file.name.ends_with(".bmp")) continue;
    CAPTURE(file.name);
    ++file_count;
    DecodeResult image = decode_image(as_bytes(file.bytes));
    REQUIRE(image.error_or("") == "");
    REQUIRE(image->get_view().bounds() == Rect2i{0, 0, 4, 2});
    for (const auto [x, y] : Rect2i{0, 0, 4, 2})
      CHECK(image->get_view()[{x, y}] == from_hex(200 << 16 | (101 - y) << 8 | (10 + x)));
  }
  CHECK(file_count == 3);
}

/// Returns a BMP file of 2 × 1 pixels. `table` follows the 40 standard bytes of the info header, or
/// the 12 bytes of a core header, and `gap_size` zero bytes precede `pixels`.
std::string make_bmp(uint32_t info_size, uint32_t bit_count, uint32_t compression,
                     const std::string& table, size_t gap_size, const std::string& pixels) {
  const auto encode_words = [](std::initializer_list<uint32_t> words) {
    return std::string(reinterpret_cast<const char*>(words.begin()), 4 * words.size());
  };
  std::string headers =
      info_size == 12
          ? encode_words({info_size, 2 | 1 << 16, 1 | bit_count << 16})
          : encode_words({info_size, 2, 1, 1 | bit_count << 16, compression, 0, 0, 0, 0, 0});
  headers += table;
  headers.resize(std::max<size_t>(headers.size(), info_size) + gap_size);
  return "BM" + encode_words({0, 0, static_cast<uint32_t>(14 + headers.size())}) + headers + pixels;
}

TEST_CASE("BMP: every header size and pixel format is decoded, with any gap") {
  const std::string rgb565_masks = "\0\xF8\0\0\xE0\7\0\0\x1F\0\0\0"s;
  const std::string rgb10_masks = "\0\0\xF0\x3F\0\xFC\x0F\0\xFF\3\0\0"s;
  const std::string palette = "\xFF\0\0\0\0\0\xFF\0"s;
  for (const size_t gap : {0, 2, 5000}) {
    std::vector<std::string> files = {
        make_bmp(12, 1, 0, "\xFF\0\0\0\0\xFF"s, gap, "\x80"),
        make_bmp(12, 24, 0, "", gap, "\0\0\xFF\xFF\0\0"s),
        make_bmp(40, 2, 0, palette, gap, "\x40"),
        make_bmp(40, 4, 0, palette, gap, "\x10"),
        make_bmp(40, 8, 0, palette, gap, "\1\0"s),
        make_bmp(40, 16, 0, "", gap, "\0\x7C\x1F\0"s),
    };
    for (const uint32_t info_size : {40, 52, 56, 108, 124}) {
      files.push_back(make_bmp(info_size, 32, 0, "", gap, "\0\0\xFF\0\xFF\0\0\0"s));
      files.push_back(make_bmp(info_size, 16, 3, rgb565_masks, gap, "\0\xF8\x1F\0"s));
      files.push_back(make_bmp(info_size, 32, 3, rgb10_masks, gap, "\0\0\xF0\x3F\xFF\3\0\0"s));
    }
    for (int index = 0; const std::string& file : files) {
      CAPTURE(gap);
      CAPTURE(index);
      ++index;
      const DecodeResult image = decode_image(as_bytes(file));
      REQUIRE(image.error_or("") == "");
      CHECK(std::ranges::equal(image->get_pixels(),
                               std::array{from_hex(0xFF0000), from_hex(0x0000FF)}));
    }
  }
  CHECK(decode_image(as_bytes(make_bmp(40, 24, 4, "", 0, "123456"))).error_or("") ==
        "is a BMP image with an unsupported compression: 4");
}

TEST_CASE("PNG: stb_image decodes every encoded pixel, with and without alpha") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Image image(random.next_int(1, 120), random.next_int(1, 20));
    // Gradients with varying amounts of noise select different filters.
    const int noise = (1 << seed % 9) - 1;
    for (const auto [x, y] : image.get_view().bounds()) {
      Color color = seed % 2 == 0 ? opaque_alpha : 0;
      for (const int channel : {0, 1, 2, 3}) {
        const int level = x * y * channel / 4 + 9 * x + random.next_int(0, noise);
        color |= static_cast<Color>(level & 255) << 8 * channel;
      }
      image.get_view()[{x, y}] = color;
    }
    const DecodeResult decoded = decode_image(encode_png(image));
    REQUIRE(decoded.error_or("") == "");
    CHECK(std::ranges::equal(decoded->get_pixels(), image.get_pixels()));
  }
}

TEST_CASE("PNG: an image of up to 256 colors is indexed, with the fewest bits") {
  for (const auto& [color_count, bit_depth, color_type] : std::vector<std::array<int, 3>>{
           {1, 1, 3}, {2, 1, 3}, {3, 2, 3}, {16, 4, 3}, {17, 8, 3}, {256, 8, 3}, {257, 8, 2}}) {
    CAPTURE(color_count);
    Image image(37, 9);
    for (int index = 0; const Pixel pixel : image.get_view().bounds())
      image.get_view()[pixel] = from_hex(index++ % color_count * 0x00FD03);
    const std::vector<uint8_t> file = encode_png(image);
    CHECK(file[24] == bit_depth);
    CHECK(file[25] == color_type);
    CHECK(std::ranges::equal(decode_image(file)->get_pixels(), image.get_pixels()));
  }
}

}  // namespace
}  // namespace pixelstep
