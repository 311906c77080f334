#include "diagnose/input_image.hpp"

namespace pixelstep {
namespace {

/// Reinterprets bytes that a viewer decoded as padded rows as unpadded rows. Row 0 is the file's
/// first row. The bytes that the viewer skipped as padding are lost.
Color read_unpadded_pixel(ImageView image, Pixel pixel) {
  const int padded_row_size = compute_bmp_row_size(image.width, 3);
  Color color = opaque_alpha;
  for (int i = 0; i < 3; ++i) {
    const int offset = 3 * (pixel.y * image.width + pixel.x) + i;
    const int row_offset = offset % padded_row_size;
    if (row_offset >= 3 * image.width) return lost_color;
    // The file's byte order is B, G, R.
    color |= get_channel(image[{row_offset / 3, offset / padded_row_size}], 2 - row_offset % 3)
             << 8 * (2 - i);
  }
  return color;
}

int count_colors(std::span<const Color> pixels, size_t max_count) {
  std::vector<Color> seen;
  Color previous = lost_color;
  for (const Color color : pixels) {
    if (color == previous || color == lost_color) continue;
    previous = color;
    if (!std::ranges::contains(seen, color)) seen.push_back(color);
    if (seen.size() > max_count) break;
  }
  return static_cast<int>(seen.size());
}

}  // namespace

Color read_restored_pixel(ImageView image, OutputTransform transform, bool y_up, Pixel pixel) {
  if (transform.transposed) std::swap(pixel.x, pixel.y);
  if (transform.mirrored) pixel.x = image.width - 1 - pixel.x;
  if (transform.flipped) pixel.y = image.height - 1 - pixel.y;
  if (transform.unpadded == UnpaddedRowOrder::none) return image[pixel];
  if ((transform.unpadded == UnpaddedRowOrder::bottom_first) == y_up)
    return read_unpadded_pixel(image, pixel);
  return read_unpadded_pixel(image.flip_vertically(), {pixel.x, image.height - 1 - pixel.y});
}

Color find_border_color(ImageView image) {
  std::vector<Color> border;
  for (int x = 0; x < image.width; ++x)
    border.insert(border.end(), {image[{x, 0}], image[{x, image.height - 1}]});
  for (int y = 0; y < image.height; ++y)
    border.insert(border.end(), {image[{0, y}], image[{image.width - 1, y}]});
  return find_dominant_colors(border)[0];
}

std::vector<Color> find_dominant_colors(std::span<const Color> pixels, const BitMask* excluded) {
  const int count = static_cast<int>(pixels.size());
  const int step = (count - (excluded ? excluded->count() : 0)) / 4096 | 1;
  std::vector<Color> sample;
  for (int i = 0; i < count; i += step) {
    if (pixels[i] != lost_color && !(excluded && (*excluded)[i])) sample.push_back(pixels[i]);
  }
  std::ranges::sort(sample);
  std::vector<Color> colors;
  for (size_t max_frequency = 0; colors.size() < 3 && !sample.empty();) {
    std::span<Color> longest_run;
    for (auto run_start = sample.begin(); run_start != sample.end();) {
      const std::span<Color> equal_run = {run_start,
                                          std::upper_bound(run_start, sample.end(), *run_start)};
      if (equal_run.size() > longest_run.size()) longest_run = equal_run;
      run_start += std::ssize(equal_run);
    }
    max_frequency = std::max(max_frequency, longest_run.size());
    if (longest_run.size() * 50 < max_frequency) break;
    colors.push_back(longest_run[0]);
    std::erase(sample, colors.back());
  }
  return colors;
}

BitMask compute_coverage(std::span<const Color> pixels, Color background) {
  BitMask coverage;
  coverage.reset(std::ssize(pixels));
  for (size_t first = 0; uint64_t& word : coverage.words) {
    uint64_t word_bits = 0;
    for (size_t i = std::min(first + 64, pixels.size()); i-- > first;) {
      word_bits = word_bits << 1 | static_cast<uint64_t>(pixels[i] != background);
    }
    word = word_bits;
    first += 64;
  }
  return coverage;
}

int detect_upscale_factor(const Image& source, Rect2i grid) {
  const int factor = source.width() / grid.width();
  if (source.width() != factor * grid.width() || source.height() != factor * grid.height())
    return 1;
  const auto get_pixel = [&](int x, int y) { return source.get_pixels()[y * source.width() + x]; };
  for (const auto [x, y] : Rect2i{0, 0, factor > 1 ? source.width() : 0, source.height()}) {
    if (get_pixel(x, y) != get_pixel(x - x % factor, y - y % factor)) return 1;
  }
  return factor;
}

Image fit_image_to_grid(const Image& source, Rect2i grid, bool y_up) {
  const int factor = detect_upscale_factor(source, grid);
  const std::span<const Color> pixels = source.get_pixels();
  // Black shapes must remain distinguishable from a transparent background.
  const Color background = std::ranges::contains(pixels, black) ? white : black;
  const Rect2i crop_rect =
      grid.intersect({0, 0, source.width() / factor, source.height() / factor});
  Image result(grid.width(), grid.height());
  const ImageView image = result.get_view();
  for (const auto [x, y] : crop_rect) {
    const int row = y_up ? source.height() - 1 - y * factor : y * factor;
    const Color color = pixels[row * source.width() + x * factor];
    image[{x, y}] = color == 0 ? background : color | opaque_alpha;
  }
  return result;
}

std::span<const Color> InputImage::get_pixels(OutputTransform transform) {
  if (transform == OutputTransform{}) return actual_.get_pixels();
  if (std::exchange(restored_transform_, transform) == transform) return restored_.get_pixels();
  restored_.resize(actual_.width(), actual_.height());
  const ImageView image = restored_.get_view();
  for (const Pixel pixel : image.bounds())
    image[pixel] =
        read_restored_pixel(actual_.get_view(), transform, scene_.conventions.y_up, pixel);
  work_units += scene_.grid.area() / 4;
  return restored_.get_pixels();
}

const NormalizedImage& InputImage::get_normalized(OutputTransform transform) {
  const auto cached = std::ranges::find(normalized_cache_, transform, &NormalizedImage::transform);
  if (cached != normalized_cache_.end()) return *cached;
  const std::span<const Color> colors = get_pixels(transform);
  NormalizedImage& normalized = normalized_cache_.emplace_back(transform);
  normalized.lost.reset(std::ssize(colors));
  for (int i = 0; transform.unpadded != UnpaddedRowOrder::none && i < std::ssize(colors); ++i) {
    if (colors[i] == lost_color) normalized.lost.set(i);
  }
  normalized.color_count = count_colors(colors, 3 * scene_.get_shape_count() + 1);

  // The most likely background is the most frequent color outside the expected coverage.
  std::vector<Color> backgrounds = find_dominant_colors(colors, &expected_coverage);
  backgrounds.resize(1, scene_.background.value_or(black));
  for (const Color color : find_dominant_colors(colors)) {
    if (!std::ranges::contains(backgrounds, color)) backgrounds.push_back(color);
  }
  for (const Color background : backgrounds) {
    normalized.segmentations.emplace_back(background, compute_coverage(colors, background));
  }
  work_units += scene_.grid.area() / 2;
  return normalized;
}

}  // namespace pixelstep
