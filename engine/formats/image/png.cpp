// PNG encoder: filters the rows, and wraps libdeflate's zlib stream in chunks.
#include "formats/image/png.hpp"

#include <libdeflate.h>

namespace pixelstep {
namespace {

constexpr int compression_level = 6;

enum ColorType : uint8_t { rgb = 2, indexed = 3, rgba = 6 };
enum Filter : uint8_t { none, sub, up, average, paeth, filter_count };

using Byte16 = uint8_t __attribute__((ext_vector_type(16)));
using Short16 = int16_t __attribute__((ext_vector_type(16)));

Byte16 load_bytes(const uint8_t* source) {
  Byte16 bytes;
  std::memcpy(&bytes, source, sizeof bytes);
  return bytes;
}

Byte16 compute_distance(Byte16 a, Byte16 b) {
  return __builtin_elementwise_max(a, b) - __builtin_elementwise_min(a, b);
}

/// Returns the neighbor that is nearest to `left + above - diagonal` (Paeth, 1991).
Byte16 predict_paeth(Byte16 left, Byte16 above, Byte16 diagonal) {
  const Byte16 left_error = compute_distance(above, diagonal);
  const Byte16 above_error = compute_distance(left, diagonal);
  // The two differences add up if they have the same sign; the diagonal is then never nearest.
  const Byte16 diagonal_error = (left < diagonal) == (above < diagonal)
                                    ? Byte16(255)
                                    : compute_distance(left_error, above_error);
  const Byte16 min_error = __builtin_elementwise_min(above_error, diagonal_error);
  return left_error <= min_error ? left : (above_error <= diagonal_error ? above : diagonal);
}

/// Applies every filter to each row, and selects the one with the smallest sum of absolute
/// residuals, as the PNG specification recommends.
class RowFilter {
 public:
  RowFilter(size_t width, size_t pixel_size)
      : pixel_size_(pixel_size), row_size_(width * pixel_size), row_(row_size_ + 2 * padding) {
    previous_row_ = row_;
    residuals_.fill(row_);
  }

  /// Writes the filter type and the residuals of `pixels`. Returns the end of the output.
  uint8_t* filter_row(std::span<const Color> pixels, uint8_t* output) {
    std::swap(row_, previous_row_);
    for (uint8_t* bytes = &row_[padding]; const Color color : pixels) {
      std::memcpy(bytes, &color, sizeof color);
      bytes += pixel_size_;
    }
    row_[padding + row_size_] = 0;
    const std::array<int, filter_count> costs = compute_residuals();
    const auto filter = static_cast<uint8_t>(std::ranges::min_element(costs) - costs.begin());
    *output = filter;
    return std::copy_n(residuals_[filter].data(), row_size_, output + 1);
  }

 private:
  /// Zero bytes on both sides of a row: the first pixel's left neighbor, and the last SIMD load.
  static constexpr size_t padding = sizeof(Byte16);

  /// Returns the cost of each filter.
  std::array<int, filter_count> compute_residuals() {
    // The 16-bit sums of a block cannot overflow.
    constexpr size_t block_size = 15 * sizeof(Byte16);
    const uint8_t* const row = &row_[padding];
    const uint8_t* const previous_row = &previous_row_[padding];
    std::array<int, filter_count> costs{};
    for (size_t block = 0; block < row_size_; block += block_size) {
      std::array<Short16, filter_count> sums{};
      for (size_t i = block; i < std::min(block + block_size, row_size_); i += sizeof(Byte16)) {
        const Byte16 left = load_bytes(row + i - pixel_size_);
        const Byte16 above = load_bytes(previous_row + i);
        const std::array<Byte16, filter_count> predictions = {
            Byte16(0), left, above, (left & above) + ((left ^ above) >> 1),
            predict_paeth(left, above, load_bytes(previous_row + i - pixel_size_))};
        const Byte16 bytes = load_bytes(row + i);
        for (size_t filter = 0; filter < filter_count; ++filter) {
          const Byte16 residual = bytes - predictions[filter];
          std::memcpy(&residuals_[filter][i], &residual, sizeof residual);
          sums[filter] +=
              __builtin_convertvector(__builtin_elementwise_min(residual, -residual), Short16);
        }
      }
      for (size_t filter = 0; filter < filter_count; ++filter)
        costs[filter] += __builtin_reduce_add(sums[filter]);
    }
    return costs;
  }

  size_t pixel_size_;
  size_t row_size_;
  std::vector<uint8_t> row_;
  std::vector<uint8_t> previous_row_;
  std::array<std::vector<uint8_t>, filter_count> residuals_;
};

/// The distinct colors of an image that has at most 256 of them.
class Palette {
 public:
  /// Returns nothing if the opaque `image` has too many colors.
  static std::optional<Palette> create(const Image& image) {
    Palette palette;
    for (Color previous = 0; const Color color : image.get_pixels()) {
      if (std::exchange(previous, color) == color) continue;
      Slot& slot = palette.slots_[palette.find_slot(color)];
      if (slot.color == color) continue;
      if (palette.get_size() == max_size) return {};
      slot = {color, static_cast<uint8_t>(palette.get_size())};
      for (const int channel : {0, 1, 2}) palette.rgb_.push_back(get_channel(color, channel));
    }
    return palette;
  }

  /// Returns the contents of the PLTE chunk.
  std::span<const uint8_t> get_rgb() const { return rgb_; }

  /// Returns the bits per index: 1, 2, 4 or 8.
  unsigned get_bit_depth() const {
    return std::bit_ceil(static_cast<unsigned>(std::bit_width(get_size() - 1)));
  }

  /// Writes a row of packed indices, which filters do not make more compressible. Returns the end
  /// of the output.
  uint8_t* pack_row(std::span<const Color> pixels, uint8_t* output) const {
    *output++ = Filter::none;
    const unsigned bit_depth = get_bit_depth();
    const size_t indices_per_byte = 8 / bit_depth;
    Slot slot;
    for (size_t first = 0; first < pixels.size(); first += indices_per_byte) {
      unsigned byte = 0;
      for (size_t x = first; x < first + indices_per_byte; ++x) {
        if (x < pixels.size() && pixels[x] != slot.color) slot = slots_[find_slot(pixels[x])];
        byte = byte << bit_depth | slot.index;
      }
      *output++ = byte;
    }
    return output;
  }

 private:
  static constexpr size_t max_size = 256;
  static constexpr int hash_bits = 10;

  struct Slot {
    Color color = 0;  ///< 0, which is not opaque, marks an empty slot
    uint8_t index = 0;
  };

  size_t get_size() const { return rgb_.size() / 3; }

  /// Returns the slot that holds `color`, or the empty one for it: Fibonacci hashing with linear
  /// probing.
  size_t find_slot(Color color) const {
    size_t i = color * 0x9E3779B1u >> (32 - hash_bits);
    while (slots_[i].color != color && slots_[i].color != 0) i = (i + 1) % slots_.size();
    return i;
  }

  std::array<Slot, 1 << hash_bits> slots_;
  std::vector<uint8_t> rgb_;
};

void append_big_endian(std::vector<uint8_t>& bytes, uint32_t value) {
  bytes.append_range(std::bit_cast<std::array<uint8_t, 4>>(std::byteswap(value)));
}

void append_chunk(std::vector<uint8_t>& file, std::string_view type,
                  std::span<const uint8_t> data) {
  append_big_endian(file, data.size());
  const size_t type_offset = file.size();
  file.append_range(type);
  file.append_range(data);
  append_big_endian(file, libdeflate_crc32(0, &file[type_offset], file.size() - type_offset));
}

/// Appends the IDAT chunk. `palette` is absent for an RGB or RGBA image.
void append_image_data(std::vector<uint8_t>& file, const Image& image, size_t bits_per_pixel,
                       const std::optional<Palette>& palette) {
  const size_t width = image.width();
  const size_t filtered_size = (1 + (width * bits_per_pixel + 7) / 8) * image.height();
  auto filtered = std::make_unique_for_overwrite<uint8_t[]>(filtered_size);
  RowFilter row_filter(width, bits_per_pixel / 8);
  uint8_t* output = filtered.get();
  for (int y = 0; y < image.height(); ++y) {
    const std::span<const Color> row = image.get_pixels().subspan(y * width, width);
    output = palette ? palette->pack_row(row, output) : row_filter.filter_row(row, output);
  }

  // A failed allocation does not return, and compression cannot fail with a buffer of this size.
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  const size_t capacity = libdeflate_zlib_compress_bound(compressor.get(), filtered_size);
  const auto compressed = std::make_unique_for_overwrite<uint8_t[]>(capacity);
  const size_t size = libdeflate_zlib_compress(compressor.get(), filtered.get(), filtered_size,
                                               compressed.get(), capacity);
  filtered.reset();
  constexpr size_t chunk_overhead = 12;
  file.reserve(file.size() + size + 2 * chunk_overhead);  // for IDAT and IEND
  append_chunk(file, "IDAT", {compressed.get(), size});
}

}  // namespace

std::vector<uint8_t> encode_png(const Image& image) {
  const bool is_opaque =
      std::ranges::fold_left(image.get_pixels(), opaque_alpha, std::bit_and()) == opaque_alpha;
  const std::optional<Palette> palette = is_opaque ? Palette::create(image) : std::nullopt;
  const uint8_t bit_depth = palette ? palette->get_bit_depth() : 8;
  const ColorType direct_type = is_opaque ? ColorType::rgb : ColorType::rgba;
  const uint8_t color_type = palette ? ColorType::indexed : direct_type;
  std::vector<uint8_t> header;
  append_big_endian(header, image.width());
  append_big_endian(header, image.height());
  header.insert(header.end(), {bit_depth, color_type, 0, 0, 0});

  std::vector<uint8_t> file = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  append_chunk(file, "IHDR", header);
  if (palette) append_chunk(file, "PLTE", palette->get_rgb());
  const size_t direct_bits = is_opaque ? 24 : 32;
  append_image_data(file, image, palette ? bit_depth : direct_bits, palette);
  append_chunk(file, "IEND", {});
  return file;
}

}  // namespace pixelstep
