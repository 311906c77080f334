#include "formats/image/bmp.hpp"

#include <cstring>

namespace pixelstep {

std::array<BmpField, 15> make_bmp_header(BmpLayout layout) {
  return {{
      {"signature", 2, 'B' | 'M' << 8},
      {"file size", 4, layout.get_file_size()},
      {"reserved", 4, 0},
      {"pixel offset", 4, bmp_header_size},
      {"info header size", 4, 40},
      {"width", 4, layout.width},
      {"height", 4, -layout.height},  // negative: the top row comes first
      {"planes", 2, 1},
      {"bits per pixel", 2, 8 * layout.pixel_size},
      {"compression", 4, 0},
      {"image size", 4, 0},  // may be 0 without compression
      {"x resolution", 4, 0},
      {"y resolution", 4, 0},
      {"palette size", 4, 0},
      {"important colors", 4, 0},
  }};
}

std::vector<uint8_t> encode_bmp_range(std::span<const Color> pixels, BmpLayout layout,
                                      int first_byte, int byte_count) {
  std::vector<uint8_t> bytes(byte_count);
  const auto write_integer = [&](int offset, uint32_t value, int size) {
    offset -= first_byte;
    if (offset >= 0 && offset + 4 <= byte_count && size == 4) {
      std::memcpy(&bytes[offset], &value, 4);  // WebAssembly is little-endian too
      return;
    }
    for (int i = std::max(0, -offset); i < size && offset + i < byte_count; ++i) {
      bytes[offset + i] = static_cast<uint8_t>(value >> 8 * i);
    }
  };
  int offset = 0;
  for (const BmpField& field : make_bmp_header(layout)) {
    write_integer(offset, field.value, field.size);
    offset += field.size;
  }
  for (int y = std::max(0, first_byte - bmp_header_size) / layout.row_size;
       y < layout.height && layout.get_pixel_offset({0, y}) < first_byte + byte_count; ++y) {
    for (int x = 0; x < layout.width; ++x) {
      write_integer(layout.get_pixel_offset({x, y}), to_hex(pixels[y * layout.width + x]),
                    layout.pixel_size);
    }
  }
  return bytes;
}

std::vector<uint8_t> encode_bmp(const Image& image) {
  const BmpLayout layout = {image.width(), image.height()};
  return encode_bmp_range(image.get_pixels(), layout, 0, layout.get_file_size());
}

}  // namespace pixelstep
