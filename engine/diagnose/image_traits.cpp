#include "diagnose/image_traits.hpp"

#include <cmath>

#include "diagnose/color_range.hpp"
#include "diagnose/input_image.hpp"

namespace pixelstep {
namespace {

bool has_many_hues(std::span<const Color> colors) {
  const auto get_chroma = [](Color color) {
    const Vec3 rgb = to_rgb(color);
    return rgb - Vec3{1, 1, 1} * ((rgb.x + rgb.y + rgb.z) / 3);
  };
  Vec3 chroma_sum;
  for (const Color color : colors) chroma_sum = chroma_sum + get_chroma(color);
  const Vec3 hue = normalize(chroma_sum);
  const auto outlier_count = std::ranges::count_if(colors, [&](Color color) {
    const Vec3 chroma = get_chroma(color);
    return length(chroma - hue * std::max(dot(chroma, hue), 0.0f)) > 12;
  });
  return outlier_count * 20 > std::ssize(colors);
}

/// `coverages` has the blend factor of each edge pixel. Returns 0 if they are not multiples of 1/n.
int estimate_sample_count(std::span<const float> coverages) {
  for (const int count : {2, 4, 8, 9, 16}) {
    const auto match_count = std::ranges::count_if(coverages, [&](float coverage) {
      return std::abs(std::remainder(coverage, 1 / to_float(count))) < 0.012f;
    });
    if (match_count * 10 >= std::ssize(coverages) * 9) return count;
  }
  return 0;
}

}  // namespace

ImageTraits measure_image_traits(ImageView image, Color background) {
  ImageTraits traits;
  const std::span<const Color> pixels = {image.origin, static_cast<size_t>(image.bounds().area())};
  traits.is_blank = std::ranges::all_of(pixels, [&](Color color) { return color == background; });
  const auto read = [&](int x, int y) {
    return image.bounds().contains({x, y}) ? image[{x, y}] : background;
  };
  std::vector<Color> colors;
  std::vector<float> coverages;
  int boundary_count = 0;
  const int row_step = static_cast<int>(image.bounds().area() / 150'000) | 1;
  for (int y = 0; y < image.height; y += row_step) {
    for (int x = 0; x < image.width; ++x) {
      const Color color = image[{x, y}];
      if (color == background) continue;
      colors.push_back(color);
      traits.flat_fraction += color == read(x + 1, y) || color == read(x, y + 1) ? 1 : 0;
      bool is_thin = false;
      for (const auto [dx, dy] : {Pixel{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        if (read(x - dx, y - dy) != background) continue;
        is_thin |= read(x + dx, y + dy) == background;
        // At an antialiased edge, a blended pixel lies between the background and a flat interior.
        const Color interior = read(x + 2 * dx, y + 2 * dy);
        if (interior == background || read(x + dx, y + dy) == background ||
            interior != read(x + 3 * dx, y + 3 * dy))
          continue;
        ++boundary_count;
        const Vec3 full = to_rgb(interior) - to_rgb(background);
        const Vec3 partial = to_rgb(color) - to_rgb(background);
        const float coverage = dot(partial, full) / dot(full, full);
        if (coverage > 0.02f && coverage < 0.95f && length(partial - full * coverage) < 3)
          coverages.push_back(coverage);
      }
      traits.thin_fraction += is_thin ? 1 : 0;
    }
  }
  if (colors.empty()) return traits;
  traits.thin_fraction /= static_cast<double>(colors.size());
  traits.flat_fraction /= static_cast<double>(colors.size());
  traits.has_many_hues = has_many_hues(colors);
  int64_t dominant_count = 0;
  for (const Color color : find_dominant_colors(colors)) {
    const bool is_first = dominant_count == 0;
    dominant_count += std::ranges::count(colors, color);
    traits.has_few_colors = dominant_count * 100 >= std::ssize(colors) * 97;
    if (is_first) traits.has_one_color = traits.has_few_colors;
  }
  if (coverages.size() >= 6 && std::ssize(coverages) * 4 > boundary_count)
    traits.sample_count = estimate_sample_count(coverages);
  return traits;
}

}  // namespace pixelstep
