// BMP decoder: every header version; indexed, run-length encoded, RGB and bit-field pixels.
// stb_image misreads several header sizes, and any file with a gap before its pixel data.
#include "core/text.hpp"
#include "formats/image/bmp.hpp"
#include "formats/image/fallback_decoders.hpp"

namespace pixelstep {
namespace {

using Bytes = std::span<const uint8_t>;
using Palette = std::array<Color, 256>;

constexpr uint32_t file_header_size = 14;
constexpr uint32_t core_header_size = 12;  ///< BITMAPCOREHEADER: 16-bit width and height

enum Compression : uint8_t { uncompressed, rle8, rle4, bit_fields, alpha_bit_fields = 6 };

/// Returns the little-endian integer of `size` bytes at `offset`, or 0 if it is out of bounds.
uint32_t read_integer(Bytes file, uint64_t offset, size_t size = 4) {
  uint32_t word = 0;
  if (offset + size <= file.size()) std::memcpy(&word, &file[offset], size);
  return word;
}

struct BmpHeader {
  uint32_t pixel_offset;
  uint32_t info_size;
  int64_t width;
  int64_t height;  ///< positive if the bottom row comes first
  uint32_t bit_count;
  uint32_t compression = uncompressed;

  explicit BmpHeader(Bytes file)
      : pixel_offset(read_integer(file, 10)), info_size(read_integer(file, file_header_size)) {
    const bool is_core = info_size == core_header_size;
    width = static_cast<int32_t>(is_core ? read_integer(file, 18, 2) : read_integer(file, 18));
    height = static_cast<int32_t>(is_core ? read_integer(file, 20, 2) : read_integer(file, 22));
    bit_count = read_integer(file, is_core ? 24 : 28, 2);
    if (info_size >= 20) compression = read_integer(file, 30);
  }

  bool is_run_length_encoded() const { return compression == rle8 || compression == rle4; }
  bool has_bit_fields() const {
    return compression == bit_fields || compression == alpha_bit_fields;
  }
  /// Returns the size of the pixel data without compression. The last row needs no padding.
  uint64_t get_data_size() const {
    return (std::abs(height) - 1) * get_row_stride() + get_unpadded_row_size();
  }
  int get_row_stride() const { return compute_bmp_row_size(get_unpadded_row_size(), 1); }
  int get_unpadded_row_size() const { return static_cast<int>((width * bit_count + 7) / 8); }
};

std::expected<void, std::string> validate_header(const BmpHeader& header, size_t file_size) {
  if (file_size < file_header_size + core_header_size) return std::unexpected(truncated_file_error);
  const auto make_field_error = [](std::string_view field, uint32_t value) {
    return std::unexpected(format_text("is a BMP image with an unsupported {}: {}", field, value));
  };
  if (!std::ranges::contains(std::array{12u, 16u, 40u, 52u, 56u, 64u, 108u, 124u},
                             header.info_size))
    return make_field_error("info header size", header.info_size);
  if (header.pixel_offset < file_header_size + header.info_size)
    return make_field_error("pixel offset", header.pixel_offset);
  if (header.pixel_offset > file_size) return std::unexpected(truncated_file_error);
  if (!std::ranges::contains(std::array{1u, 2u, 4u, 8u, 16u, 24u, 32u}, header.bit_count))
    return make_field_error("number of bits per pixel", header.bit_count);
  if (header.compression > rle4 && !(header.has_bit_fields() && header.bit_count >= 16))
    return make_field_error("compression", header.compression);
  if (auto size_check = check_image_size(header.width, std::abs(header.height)); !size_check)
    return size_check;
  if (!header.is_run_length_encoded() && header.pixel_offset + header.get_data_size() > file_size)
    return std::unexpected(truncated_file_error);
  return {};
}

/// Entries that the file lacks are black.
Palette read_palette(Bytes file, const BmpHeader& header) {
  const size_t entry_size = header.info_size == core_header_size ? 3 : 4;
  const Bytes entries =
      file.first(header.pixel_offset).subspan(file_header_size + header.info_size);
  Palette palette{};
  for (size_t i = 0; i < palette.size(); ++i)
    palette[i] = from_hex(read_integer(entries, i * entry_size, 3));
  return palette;
}

/// Returns the masks of red, green, blue and alpha.
std::array<uint32_t, 4> read_channel_masks(Bytes file, const BmpHeader& header) {
  if (!header.has_bit_fields()) {
    if (header.bit_count == 16) return {0x7C00, 0x03E0, 0x001F, 0};
    return {0xFF0000, 0x00FF00, 0x0000FF, header.bit_count == 32 ? opaque_alpha : 0};
  }
  // The masks have the same offset whether they are part of the info header or follow it.
  const bool has_alpha = header.info_size >= 56 || header.compression == alpha_bit_fields;
  return {read_integer(file, 54), read_integer(file, 58), read_integer(file, 62),
          has_alpha ? read_integer(file, 66) : 0};
}

/// Extracts one channel of a pixel, scaled to [0, 255].
class ChannelDecoder {
 public:
  explicit ChannelDecoder(uint32_t mask)
      : mask_(mask), shift_(mask ? std::max(std::countr_zero(mask), std::bit_width(mask) - 8) : 0) {
    const uint32_t max_value = std::max(mask >> shift_, 1u);
    for (uint32_t value = 0; value <= max_value; ++value)
      levels_[value] = (255 * value + max_value / 2) / max_value;
  }

  Color decode_channel(uint32_t pixel) const { return levels_[(pixel & mask_) >> shift_]; }

 private:
  uint32_t mask_;
  int shift_;
  std::array<uint8_t, 256> levels_{};
};

void decode_indexed_pixels(Bytes data, const BmpHeader& header, const Palette& palette,
                           ImageView image) {
  for (const Pixel pixel : image.bounds()) {
    const uint32_t first_bit = pixel.x * header.bit_count;
    const int byte = data[pixel.y * header.get_row_stride() + first_bit / 8];
    const int index =
        byte >> (8 - header.bit_count - first_bit % 8) & ((1 << header.bit_count) - 1);
    image[pixel] = palette[index];
  }
}

void decode_direct_pixels(Bytes data, const BmpHeader& header, std::array<uint32_t, 4> masks,
                          ImageView image) {
  const ChannelDecoder red(masks[0]), green(masks[1]), blue(masks[2]), alpha(masks[3]);
  const size_t pixel_size = header.bit_count / 8;
  Color combined_bits = 0;
  for (int y = 0; y < image.height; ++y) {
    const uint8_t* bytes = &data[static_cast<size_t>(y) * header.get_row_stride()];
    for (Color& color : std::span(&image[{0, y}], image.width)) {
      uint32_t word = bytes[0] | bytes[1] << 8;
      if (pixel_size > 2) word |= bytes[2] << 16;
      if (pixel_size > 3) word |= uint32_t{bytes[3]} << 24;
      color = red.decode_channel(word) | green.decode_channel(word) << 8 |
              blue.decode_channel(word) << 16 | alpha.decode_channel(word) << 24;
      combined_bits |= color;
      bytes += pixel_size;
    }
  }
  // An alpha channel that is 0 everywhere is unused.
  if ((combined_bits & opaque_alpha) != 0) return;
  for (const Pixel pixel : image.bounds()) image[pixel] |= opaque_alpha;
}

/// Returns false if `remaining` ends before the image does.
bool decode_run_lengths(Bytes remaining, bool is_rle4, const Palette& palette, ImageView image) {
  for (const Pixel pixel : image.bounds()) image[pixel] = palette[0];  // for skipped pixels
  Pixel cursor;
  const auto write_pixel = [&](uint8_t byte, int run_index) {
    const int index = is_rle4 ? (run_index % 2 == 0 ? byte >> 4 : byte & 15) : byte;
    if (cursor.x < image.width) image[{cursor.x++, cursor.y}] = palette[index];
  };
  while (cursor.y < image.height) {
    if (remaining.size() < 2) return cursor == Pixel{image.width, image.height - 1};
    const int run_length = remaining[0];
    const int value = remaining[1];
    remaining = remaining.subspan(2);
    if (run_length > 0) {
      for (int i = 0; i < run_length; ++i) write_pixel(value, i);
    } else if (value == 0) {  // end of row
      cursor = {0, cursor.y + 1};
    } else if (value == 1) {  // end of image
      break;
    } else {  // a cursor delta, or `value` literal pixels; both are padded to an even size
      const size_t size = value == 2 ? 2 : ((is_rle4 ? (value + 1) / 2 : value) + 1) & ~1;
      if (remaining.size() < size) return false;
      if (value == 2) {
        cursor = {std::min(cursor.x + remaining[0], image.width), cursor.y + remaining[1]};
      } else {
        for (int i = 0; i < value; ++i) write_pixel(remaining[is_rle4 ? i / 2 : i], i);
      }
      remaining = remaining.subspan(size);
    }
  }
  return true;
}

}  // namespace

DecodeResult decode_bmp(Bytes file) {
  const BmpHeader header(file);
  if (auto validation = validate_header(header, file.size()); !validation)
    return std::unexpected(validation.error());
  Image decoded_image(static_cast<int>(header.width), static_cast<int>(std::abs(header.height)));
  const ImageView image =
      header.height > 0 ? decoded_image.get_view().flip_vertically() : decoded_image.get_view();
  const Bytes data = file.subspan(header.pixel_offset);
  if (header.is_run_length_encoded()) {
    if (!decode_run_lengths(data, header.compression == rle4, read_palette(file, header), image))
      return std::unexpected(truncated_file_error);
  } else if (header.bit_count <= 8) {
    if (header.pixel_offset == file_header_size + header.info_size) {
      return std::unexpected(
          format_text("is a BMP image with {} bits per pixel and no palette", header.bit_count));
    }
    decode_indexed_pixels(data, header, read_palette(file, header), image);
  } else {
    const std::array<uint32_t, 4> masks = read_channel_masks(file, header);
    if (masks[0] == masks[1] || masks[1] == masks[2])
      return std::unexpected("is a BMP image with invalid channel masks");
    decode_direct_pixels(data, header, masks, image);
  }
  return decoded_image;
}

}  // namespace pixelstep
