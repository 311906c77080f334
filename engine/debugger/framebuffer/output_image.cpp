#include "debugger/framebuffer/output_image.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cstring>

#include "core/text.hpp"
#include "formats/image/image_reader.hpp"

namespace pixelstep::debugger {
namespace {

std::string_view view_as_text(std::span<const uint8_t> file) {
  return {reinterpret_cast<const char*>(file.data()), file.size()};
}

bool is_space(char character) { return std::isspace(static_cast<unsigned char>(character)) != 0; }

/// The offset of a PPM or PGM header at the start of one of the first lines.
size_t find_netpbm_header(std::string_view text) {
  constexpr size_t max_preamble_size = 4096;
  for (size_t offset = 0; offset < max_preamble_size && offset + 3 <= text.size();) {
    if (text[offset] == 'P' && std::string_view("2356").contains(text[offset + 1]) &&
        is_space(text[offset + 2])) {
      return offset;
    }
    const size_t end = text.find_first_of({"\n\0", 2}, offset);
    if (end == text.npos || text[end] == 0) break;
    offset = end + 1;
  }
  return text.npos;
}

/// Reads Netpbm as a program with a bug writes it, and notes where each pixel starts.
class NetpbmReader {
 public:
  NetpbmReader(std::string_view text, size_t header_offset)
      : text_(text), begin_(header_offset), offset_(header_offset + 2) {}

  std::expected<OutputImage, std::string> read() {
    const char kind = text_[begin_ + 1];
    const int64_t width = read_number().value_or(0);
    const int64_t height = read_number().value_or(0);
    max_level_ = read_number().value_or(0);
    if (width < 1 || height < 1 || max_level_ < 1 || max_level_ > 65535) {
      return std::unexpected("has no valid width, height and maximum level in its header");
    }
    if (width > max_image_size || height > max_image_size) {
      return std::unexpected(format_text("is {}×{} pixels; the limit is {} on each side", width,
                                         height, max_image_size));
    }
    is_binary_ = kind >= '5';
    offset_ += is_binary_;
    OutputImage image = {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
    image.pixels.resize(width * height, black);
    image.pixel_offsets.resize(width * height, no_index);
    for (size_t index = 0; index < image.pixels.size(); ++index) {
      if (!is_binary_) skip_space();
      const size_t pixel_offset = offset_;
      const std::optional<uint32_t> red = read_level();
      const bool is_gray = kind == '2' || kind == '5';
      const std::optional<uint32_t> green = is_gray ? red : read_level();
      const std::optional<uint32_t> blue = is_gray ? red : read_level();
      if (!red || !green || !blue) break;
      image.pixels[index] = opaque_alpha | *red | *green << 8 | *blue << 16;
      image.pixel_offsets[index] = pixel_offset;
    }
    if (!is_binary_) skip_space();
    const size_t end = std::min(offset_, text_.size());
    image.extent = {static_cast<uint32_t>(begin_), static_cast<uint32_t>(end - begin_)};
    return image;
  }

 private:
  void skip_space() {
    while (offset_ < text_.size() && (is_space(text_[offset_]) || text_[offset_] == '#')) {
      offset_ =
          text_[offset_] == '#' ? std::min(text_.find('\n', offset_), text_.size()) : offset_ + 1;
    }
  }

  /// Ignores a fraction, and reads "nan" and "inf" as 0.
  std::optional<int64_t> read_number() {
    skip_space();
    const std::string_view rest = text_.substr(offset_);
    const std::string_view token(rest.begin(), std::ranges::find_if(rest, is_space));
    int64_t value = 0;
    if (std::from_chars(token.data(), token.data() + token.size(), value).ptr == token.data() &&
        !token.ends_with("nan") && !token.ends_with("inf")) {
      return std::nullopt;
    }
    offset_ += token.size();
    return value;
  }

  std::optional<uint32_t> read_level() {
    std::optional<int64_t> value = 0;
    if (!is_binary_) value = read_number();
    for (int64_t range = max_level_; is_binary_ && range > 0; range >>= 8) {
      if (offset_ >= text_.size()) return std::nullopt;
      value = *value << 8 | static_cast<uint8_t>(text_[offset_++]);
    }
    if (!value) return std::nullopt;
    return (std::clamp<int64_t>(*value, 0, max_level_) * 255 + max_level_ / 2) / max_level_;
  }

  std::string_view text_;
  size_t begin_;
  size_t offset_;
  int64_t max_level_ = 0;
  bool is_binary_ = false;
};

uint32_t read_little_endian(std::span<const uint8_t> file, size_t offset, size_t size) {
  uint32_t value = 0;
  if (offset + size <= file.size()) std::memcpy(&value, &file[offset], size);
  return value;
}

/// Sets the row order of a BMP or TGA file, and its pixels' offsets if it is uncompressed.
void locate_pixels(std::span<const uint8_t> file, OutputImage& image) {
  const bool is_bmp = view_as_text(file).starts_with("BM");
  if (file.size() < 18 || (!is_bmp && file[1] > 1)) return;
  const uint32_t pixel_size = read_little_endian(file, is_bmp ? 28 : 16, 1) / 8;
  const uint32_t first_offset = is_bmp ? read_little_endian(file, 10, 4) : 18 + file[0];
  const uint32_t row_size = image.width * pixel_size;
  const uint32_t pitch = is_bmp ? (row_size + 3) / 4 * 4 : row_size;
  image.is_bottom_up = is_bmp ? read_little_endian(file, 22, 4) < 1u << 31 : (file[17] & 0x20) == 0;
  const bool is_uncompressed =
      is_bmp ? read_little_endian(file, 30, 4) % 3 == 0 : file[2] == 2 || file[2] == 3;
  if (!is_uncompressed || pixel_size == 0) return;
  for (uint32_t y = 0; y < image.height; ++y) {
    const uint32_t row = image.is_bottom_up ? image.height - 1 - y : y;
    for (uint32_t x = 0; x < image.width; ++x) {
      image.pixel_offsets.push_back(first_offset + row * pitch + x * pixel_size);
    }
  }
}

}  // namespace

bool is_image_file(std::string_view name, std::span<const uint8_t> file) {
  constexpr std::array<std::string_view, 8> extensions = {"bmp", "tga", "png", "ppm",
                                                          "pgm", "pnm", "jpg", "jpeg"};
  const std::string_view text = view_as_text(file);
  const bool has_tga_header = file.size() > 18 && file[1] == 0 && (file[2] & ~9) == 2 &&
                              (file[16] == 8 || file[16] == 24 || file[16] == 32);
  const bool has_bmp_header = text.starts_with("BM") && text.substr(0, 14).contains('\0');
  return std::ranges::contains(extensions, to_lowercase(name.substr(name.rfind('.') + 1))) ||
         has_bmp_header || has_tga_header || text.starts_with("\x89PNG") ||
         find_netpbm_header(text) != text.npos;
}

std::expected<OutputImage, std::string> decode_output(std::span<const uint8_t> file) {
  const std::string_view text = view_as_text(file);
  if (const size_t header = find_netpbm_header(text); header != text.npos) {
    return NetpbmReader(text, header).read();
  }
  const DecodeResult decoded = decode_image(file);
  if (!decoded) return std::unexpected(decoded.error());
  OutputImage image = {.width = static_cast<uint32_t>(decoded->width()),
                       .height = static_cast<uint32_t>(decoded->height()),
                       .extent = {0, static_cast<uint32_t>(file.size())},
                       .is_lossy = text.starts_with("\xFF\xD8")};
  for (const Color color : decoded->get_pixels()) image.pixels.push_back(color | opaque_alpha);
  locate_pixels(file, image);
  return image;
}

OutputImage read_presented_image(Process& process, const GuestImage& source) {
  if (source.width - 1 >= max_image_size || source.height - 1 >= max_image_size ||
      source.pixel_size - 1 >= 4) {
    return {};
  }
  OutputImage image = {source.width, source.height};
  image.pixels.reserve(source.width * source.height);
  Bytes row(source.width * source.pixel_size);
  for (uint32_t y = 0; y < source.height; ++y) {
    process.read(source.address + y * source.pitch, row);
    for (uint32_t x = 0; x < source.width; ++x) {
      const uint32_t bits = read_little_endian(row, x * source.pixel_size, source.pixel_size);
      uint32_t color = opaque_alpha;
      for (int channel = 0; channel < 3; ++channel) {
        const uint32_t mask = source.masks[channel];
        if (mask == 0) continue;
        const int shift = std::countr_zero(mask);
        const uint32_t value = (bits & mask) >> shift;
        color |= (mask >> shift == 255 ? value : value * 255 / (mask >> shift)) << 8 * channel;
      }
      image.pixels.push_back(color);
    }
  }
  return image;
}

}  // namespace pixelstep::debugger
