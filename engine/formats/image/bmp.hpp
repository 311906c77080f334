// BMP encoder: a 54-byte header, then B, G, R, 0 for each pixel, top
// row first. All integers in the file are little-endian.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/image.hpp"

namespace pixelstep {

inline constexpr int bmp_header_size = 54;

struct BmpField {
  std::string_view name;
  int size;  ///< in bytes
  int32_t value;
};

/// Returns the row stride of a BMP file in bytes.
constexpr int compute_bmp_row_size(int width, int pixel_size) {
  const int unpadded_size = width * pixel_size;
  return (unpadded_size + 3) / 4 * 4;  // padded to a multiple of 4
}

/// The memory layout of the pixel data in a BMP file.
struct BmpLayout {
  int width;
  int height;
  int pixel_size =
      4;  ///< in bytes; with 3, there is no 0 after B, G, R
  int row_size = compute_bmp_row_size(width, pixel_size);

  int get_pixel_offset(Pixel pixel) const {
    return bmp_header_size + pixel.y * row_size + pixel.x * pixel_size;
  }
  int get_file_size() const { return get_pixel_offset({0, height}); }
};

/// Returns the header fields in file order.
std::array<BmpField, 15> make_bmp_header(BmpLayout layout);

/// Returns bytes [first_byte, first_byte + byte_count) of the BMP
/// encoding of `pixels`, which are ordered top row first.
std::vector<uint8_t> encode_bmp_range(std::span<const Color> pixels,
                                      BmpLayout layout, int first_byte,
                                      int byte_count);

std::vector<uint8_t> encode_bmp(const Image& image);

}  // namespace pixelstep
