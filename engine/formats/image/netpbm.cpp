// Netpbm decoder. P1, P2 and P3 are ASCII bitmap, grayscale and RGB images; P4, P5 and P6 are their
// binary forms.
#include <optional>

#include "core/text.hpp"
#include "formats/image/fallback_decoders.hpp"
#include "formats/obj/statement_tokenizer.hpp"

namespace pixelstep {
namespace {

constexpr std::string_view whitespace = " \t\r\n\v\f";

/// Skips any byte-order mark and whitespace that a text editor inserted before the "P" signature.
std::string_view skip_to_signature(std::string_view file) {
  file = strip_byte_order_mark(file);
  return file.substr(std::min(file.find_first_not_of(whitespace), file.size()));
}

class SampleReader {
 public:
  explicit SampleReader(std::string_view bytes) : remaining_(bytes) {}

  size_t get_remaining_size() const { return remaining_.size(); }
  std::string_view peek_token() const {
    return remaining_.substr(0, remaining_.find_first_of(whitespace));
  }

  /// Reads an unsigned ASCII integer. `single_digit` is for bitmaps, whose digits need no
  /// separators.
  std::optional<int64_t> read_decimal(bool single_digit = false) {
    for (bool in_comment = false; !remaining_.empty(); remaining_.remove_prefix(1)) {
      in_comment =
          remaining_[0] == '#' || (in_comment && remaining_[0] != '\n' && remaining_[0] != '\r');
      if (!in_comment && !is_whitespace(remaining_[0])) break;
    }
    const char* const begin = remaining_.data();
    const char* const end =
        begin + std::min(remaining_.size(), single_digit ? 1 : remaining_.size());
    uint32_t value = 0;
    const auto [next, error] = fast_float::from_chars(begin, end, value);
    if (error != std::errc{} || (next != end && !is_whitespace(*next) && *next != '#')) return {};
    remaining_.remove_prefix(next - begin);
    return value;
  }

  /// Reads a big-endian integer of `size` bytes.
  std::optional<int64_t> read_big_endian(size_t size) {
    if (remaining_.size() < size) return {};
    int64_t value = 0;
    for (const char byte : remaining_.substr(0, size))
      value = value << 8 | static_cast<uint8_t>(byte);
    remaining_.remove_prefix(size);
    return value;
  }

  /// Skips the whitespace character after the header, or the rest of that line if `size` bytes
  /// still follow. Returns false if Windows text mode has converted LF to CRLF in those bytes.
  bool begin_binary_data(size_t size) {
    const size_t end = remaining_.find_first_not_of(" \t\r");
    const bool skips_line =
        end < remaining_.size() && remaining_[end] == '\n' && remaining_.size() > end + size;
    const bool is_crlf = skips_line && end > 0 && remaining_[end - 1] == '\r';
    remaining_.remove_prefix(skips_line ? end + 1 : std::min<size_t>(1, remaining_.size()));
    return !is_crlf || remaining_.size() == size ||
           !remaining_.substr(0, size + 1).contains("\r\n");
  }

 private:
  std::string_view remaining_;
};

}  // namespace

bool is_netpbm(std::string_view file) {
  file = skip_to_signature(file);
  return file.size() >= 2 && file[0] == 'P' && file[1] >= '1' && file[1] <= '6';
}

DecodeResult decode_netpbm(std::string_view file) {
  file = skip_to_signature(file);
  const bool is_ascii = file[1] <= '3';
  const bool is_bitmap = file[1] == '1' || file[1] == '4';
  const int channel_count = file[1] == '3' || file[1] == '6' ? 3 : 1;
  SampleReader reader(file.substr(2));
  const auto make_parse_error = [&] {
    return std::unexpected(reader.get_remaining_size() == 0
                               ? truncated_file_error
                               : format_text("has {} where a non-negative integer is expected",
                                             quote_text(reader.peek_token())));
  };

  const auto width = reader.read_decimal();
  const auto height = reader.read_decimal();
  const auto max_value = is_bitmap ? 1 : reader.read_decimal();
  if (!width || !height || !max_value) return make_parse_error();
  if (auto size_check = check_image_size(*width, *height); !size_check)
    return std::unexpected(size_check.error());
  if (*max_value < 1 || *max_value > 65535) {
    return std::unexpected(
        format_text("has a maxval of {}, which must be from 1 to 65535", *max_value));
  }
  const int sample_size = *max_value > 255 ? 2 : 1;
  const size_t data_size =
      *height * (is_bitmap ? (*width + 7) / 8 : *width * channel_count * sample_size);
  if (!is_ascii && !reader.begin_binary_data(data_size)) {
    return std::unexpected(
        "was written in text mode, which added bytes to its pixels: write it in binary mode");
  }
  if (reader.get_remaining_size() < data_size) return std::unexpected(truncated_file_error);

  std::optional<int64_t> bits;
  const auto read_sample = [&](int x) -> std::optional<int64_t> {
    if (is_ascii) return reader.read_decimal(is_bitmap);
    if (!is_bitmap) return reader.read_big_endian(sample_size);
    if (x % 8 == 0) bits = reader.read_big_endian(1);
    return bits.transform([&](int64_t packed_bits) { return packed_bits >> (7 - x % 8) & 1; });
  };

  Image decoded_image(*width, *height);
  const ImageView image = decoded_image.get_view();
  for (const Pixel pixel : image.bounds()) {
    Color color = 0;
    for (int index = 0; index < channel_count; ++index) {
      const std::optional<int64_t> value = read_sample(pixel.x);
      if (!value) return make_parse_error();
      if (*value > *max_value) {
        return std::unexpected(
            format_text("has the value {} at pixel ({}, {}), but its maxval is {}", *value, pixel.x,
                        pixel.y, *max_value));
      }
      // In a bitmap, 1 is black.
      const int64_t level =
          is_bitmap ? 255 - 255 * *value : (255 * *value + *max_value / 2) / *max_value;
      color |= static_cast<Color>(level) << 8 * index;
    }
    image[pixel] = (channel_count == 1 ? color * 0x010101 : color) | opaque_alpha;
  }
  return decoded_image;
}

}  // namespace pixelstep
