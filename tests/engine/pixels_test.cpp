#include <doctest/doctest.h>

#include "core/limits.hpp"
#include "mistakes/pixels_mistakes.hpp"
#include "probe/probe.hpp"
#include "random.hpp"

namespace pixelstep {
namespace {

std::string render_ascii(Rect2i box, PixelsMistake mistake) {
  Image image(4, 3);
  draw_rectangle(image.get_view(), box, white, mistake);
  std::string text;
  for (const Pixel pixel : image.get_view().bounds()) {
    if (pixel.x == 0 && pixel.y > 0) text += ' ';
    text += image.get_view()[pixel] == white ? '#' : '.';
  }
  return text;
}

TEST_CASE("pixels mistakes: the pixels written for a rectangle") {
  using enum PixelsMistake;
  constexpr int max_coordinate = limits::max_coordinate;
  CHECK(render_ascii({2, 0, 5, 2}, none) == "..## ..## ....");
  CHECK(render_ascii({2, 0, 5, 2}, swapped_size) == "..## .##. ....");
  CHECK(render_ascii({2, 0, 5, 2}, no_bounds_check) == "..## #.## #...");
  CHECK(render_ascii({2, 0, 5, 2}, upside_down) == ".... ..## ..##");
  CHECK(render_ascii({-max_coordinate, -max_coordinate, max_coordinate, max_coordinate},
                     no_bounds_check) == "#### #### ####");
  CHECK(render_ascii({max_coordinate - 3, -max_coordinate, max_coordinate - 2, max_coordinate},
                     no_bounds_check) == ".#.. .#.. .#..");
}

TEST_CASE("pixels mistakes: the red and blue channels are swapped") {
  Image image(1, 1);
  draw_rectangle(image.get_view(), {0, 0, 1, 1}, from_hex(0x112233), PixelsMistake::red_blue);
  CHECK(to_hex(image.get_pixels()[0]) == 0x332211);
}

TEST_CASE("pixels mistakes: without row padding, each decoded row shifts by one more byte") {
  Image image(1, 3);
  for (int y = 0; y < 3; ++y) image.get_view()[{0, y}] = from_hex(0x030201 + 0x030303 * y);
  simulate_unpadded_bmp(image.get_view());  // bytes 1 to 9, decoded with a row stride of 4
  CHECK(to_hex(image.get_pixels()[0]) == 0x030201);
  CHECK(to_hex(image.get_pixels()[1]) == 0x070605);
  CHECK(to_hex(image.get_pixels()[2]) == 0x000009);
}

TEST_CASE("pixels: the per-pixel and fast rectangle fills match under every mistake") {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Image per_pixel_image(random.next_int(1, 12), random.next_int(1, 12));
    Image fast_path_image = per_pixel_image;
    const Pixel origin = {random.next_int(-30, 20), random.next_int(-8, 12)};
    const Rect2i box = {origin.x, origin.y, origin.x + random.next_int(0, 20),
                        origin.y + random.next_int(0, 12)};
    const auto mistake = static_cast<PixelsMistake>(seed % 5);
    visit_layout(mistake, fast_path_image.get_view().bounds(), [&](auto layout) {
      fill_rect_per_pixel(PixelArray(per_pixel_image.get_view()), layout, box, from_hex(0x123456),
                          NoProbe{});
    });
    draw_rectangle(fast_path_image.get_view(), box, from_hex(0x123456), mistake);
    CHECK(std::ranges::equal(per_pixel_image.get_pixels(), fast_path_image.get_pixels()));
  }
}

TEST_CASE("pixels: a 24-bit BMP pads its rows, and any byte range can be encoded separately") {
  const std::array pixels = {from_hex(0x010203), from_hex(0x040506)};
  const BmpLayout layout = {1, 2, 3};
  const std::vector<uint8_t> file = encode_bmp_range(pixels, layout, 0, layout.get_file_size());
  CHECK(std::vector(file.begin() + 54, file.end()) == std::vector<uint8_t>{3, 2, 1, 0, 6, 5, 4, 0});
  CHECK(file[2] == 62);
  CHECK(file[28] == 24);
  for (int offset = 0; offset + 5 <= 62; ++offset) {
    CHECK(std::ranges::equal(encode_bmp_range(pixels, layout, offset, 5),
                             std::span(file).subspan(offset, 5)));
  }
}

}  // namespace
}  // namespace pixelstep
