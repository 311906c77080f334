#include "scene/texture.hpp"

#include "raster/sample_pattern.hpp"

namespace pixelstep {
namespace {

Color premultiply_alpha(Color color) {
  return replace_alpha(blend_over<Color>(0, color), get_channel(color, 3));
}

/// Returns the weights of the source texels 2i, 2i + 1 and 2i + 2 in texel i = `index` of the next
/// level: the fractions of its area that they cover.
std::array<float, 3> compute_box_weights(int index, int source_size) {
  if (source_size == 1) return {1, 0, 0};
  if (source_size % 2 == 0) return {0.5f, 0.5f, 0};
  const int size = source_size / 2;
  const float scale = 1 / to_float(source_size);
  return {to_float(size - index) * scale, to_float(size) * scale, to_float(index + 1) * scale};
}

/// Box-filters `source`, of any size, to `texel` of the next level.
Color filter_texel(const MipLevel& source, Pixel texel) {
  const auto x_weights = compute_box_weights(texel.x, source.width());
  const auto y_weights = compute_box_weights(texel.y, source.height());
  Float4 sum = 0;
  for (const auto [x, y] : Rect2i{0, 0, 3, 3}) {
    const float weight = x_weights[x] * y_weights[y];
    if (weight == 0) continue;
    const Color& color = source[{2 * texel.x + x, 2 * texel.y + y}];
    sum += to_float(std::bit_cast<Int4>(load_bytes(reinterpret_cast<const uint8_t*>(&color)))) *
           weight;
  }
  const Uint4 bytes = round_to_byte(sum);
  return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

MipLevel downsample(const MipLevel& source) {
  const int width = std::max(source.width() / 2, 1);
  const bool has_even_size = source.width() % 2 == 0 && source.height() % 2 == 0;
  return {width, std::max(source.height() / 2, 1), [&](int y, Color* row) {
            if (!has_even_size) {
              for (int x = 0; x < width; ++x) row[x] = filter_texel(source, {x, y});
              return;
            }
            const Color* top = &source[{0, 2 * y}];
            const Color* bottom = &source[{0, 2 * y + 1}];
            for (int x = 0; x < width; ++x, top += 2, bottom += 2)
              row[x] = resolve_samples(std::array{top[0], top[1], bottom[0], bottom[1]});
          }};
}

}  // namespace

Texture::Texture(int width, int height, std::span<const Color> pixels, AlphaMode alpha_mode)
    : alpha_mode_(alpha_mode),
      level_count_(std::bit_width(static_cast<unsigned>(std::max(width, height)))) {
  PIXELSTEP_ASSERT(pixels.size() >= static_cast<size_t>(width) * height);
  levels_.reserve(level_count_);  // keeps references to a level valid
  levels_.emplace_back(width, height, [&](int y, Color* row) {
    const auto source_row = pixels.subspan(static_cast<size_t>(y) * width, width);
    if (is_premultiplied()) {
      std::ranges::transform(source_row, row, premultiply_alpha);
    } else {
      std::ranges::copy(source_row, row);
    }
  });
}

void Texture::build_mipmaps() const {
  while (std::ssize(levels_) < level_count_) levels_.push_back(downsample(levels_.back()));
}

}  // namespace pixelstep
