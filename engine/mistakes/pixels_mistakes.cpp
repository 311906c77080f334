#include "mistakes/pixels_mistakes.hpp"

#include <cstring>

#include "core/limits.hpp"
#include "raster/rectangle.hpp"

namespace pixelstep {
namespace {

/// Fills the indices in [first, end) that are within the pixel array.
void fill_index_range(ImageView image, int64_t first, int64_t end, Color color) {
  first = std::max<int64_t>(first, 0);
  end = std::min(end, image.bounds().area());
  while (first < end) {
    const auto [x, y] = PixelArray(image).index_to_pixel(first);
    const int count = static_cast<int>(std::min<int64_t>(end - first, image.width - x));
    fill_rect(image, {x, y, x + count, y + 1}, color);
    first += count;
  }
}

void fill_unchecked(ImageView image, UncheckedLayout layout, Rect2i rect, Color color) {
  const int64_t first = layout.compute_index(rect.left, rect.top);
  const int64_t end = layout.compute_index(rect.right, rect.bottom - 1);
  const int64_t length = int64_t{rect.right} - rect.left;
  // Rows at least as wide as the image form one contiguous range.
  if (length >= layout.width) return fill_index_range(image, first, end, color);
  const int64_t skipped_rows = std::max<int64_t>(0, -first / layout.width);
  for (int64_t start = first + skipped_rows * layout.width;
       start < std::min(end, image.bounds().area()); start += layout.width) {
    fill_index_range(image, start, start + length, color);
  }
}

}  // namespace

void draw_rectangle(ImageView image, Rect2i rect, Color color, PixelsMistake mistake) {
  if (rect.empty()) return;
  visit_layout(mistake, image.bounds(), [&]<class LayoutType>(LayoutType layout) {
    const auto [r, g, b] = unpack_rgb(color);
    const Color packed_color = layout.pack_color(r, g, b);
    if constexpr (std::is_same_v<LayoutType, UncheckedLayout>) {
      fill_unchecked(image, layout, rect, packed_color);
    } else {
      const Rect2i clipped = rect.intersect(image.bounds());
      for (int y = clipped.top; y < clipped.bottom; ++y) {
        fill_index_range(image, layout.compute_index(clipped.left, y),
                         layout.compute_index(clipped.right, y), packed_color);
      }
    }
  });
}

std::vector<uint8_t> extend_unpadded_bmp(std::vector<uint8_t> file) {
  if (file.size() < bmp_header_size || file[0] != 'B' || file[1] != 'M' || file[28] != 24)
    return file;
  const auto read_header_field = [&](int offset) {
    int32_t value = 0;
    std::memcpy(&value, &file[offset], sizeof value);
    return std::abs(int64_t{value});
  };
  const int64_t pixel_data_offset = read_header_field(10);
  const int64_t width = read_header_field(18);
  const int64_t height = read_header_field(22);
  if (std::max(width, height) > limits::max_image_size) return file;
  if (std::ssize(file) ==
      pixel_data_offset + height * UnpaddedLayout::compute_bmp_row_size(static_cast<int>(width), 3))
    file.resize(pixel_data_offset + height * compute_bmp_row_size(static_cast<int>(width), 3));
  return file;
}

void simulate_unpadded_bmp(ImageView image) {
  const BmpLayout unpadded = make_unpadded_layout(image.width, image.height);
  const BmpLayout padded = {image.width, image.height, 3};
  if (unpadded.row_size == padded.row_size) return;
  std::vector<Color> pixels;
  pixels.reserve(image.bounds().area());
  for (const Pixel pixel : image.bounds()) pixels.push_back(image[pixel]);
  // The file is truncated, and a lenient viewer reads the missing bytes as zeros.
  const std::vector<uint8_t> file = encode_bmp_range(pixels, unpadded, 0, padded.get_file_size());
  for (const Pixel pixel : image.bounds()) {
    const uint8_t* bytes = &file[padded.get_pixel_offset(pixel)];
    image[pixel] = PixelLayout::pack_color(bytes[2], bytes[1], bytes[0]);
  }
}

}  // namespace pixelstep
