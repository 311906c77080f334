// Texture filtering: from uv coordinates and a pixel's footprint to a color.
#pragma once

#include "scene/texture.hpp"

namespace pixelstep {

enum class TextureFilter : uint8_t { bilinear, nearest, trilinear };

struct Sampler {
  TextureFilter filter = TextureFilter::trilinear;
  WrapMode wrap = WrapMode::repeat;
  Texture::VFlipFunction v_flip = flip_v;
};

/// The change of uv from a pixel to its right neighbor, and to the next row.
struct UvDerivatives {
  Vec2x4 per_x;
  Vec2x4 per_y;
};

/// Returns log2(`value`) within 0.008, for a positive `value`. Unlike std::log2, it has a SIMD
/// form.
inline Float4 approximate_log2(Float4 value) {
  // The bits of a float are a piecewise linear logarithm; a parabola corrects each piece.
  const Float4 linear = to_float(std::bit_cast<Int4>(value)) * 0x1p-23f - 127;
  const Float4 fraction = linear - round_down(linear);
  return linear + 0.3466f * fraction * (1 - fraction);
}

/// Returns the squared length, in texels of level 0, of the longer side of the pixel's footprint.
inline Float4 compute_squared_footprint(const Texture& texture, const UvDerivatives& derivatives) {
  const auto compute_squared_length = [&](Vec2x4 side) {
    const Vec2x4 texels = {side.x * to_float(texture.width()), side.y * to_float(texture.height())};
    return dot(texels, texels);
  };
  return max(compute_squared_length(derivatives.per_x), compute_squared_length(derivatives.per_y));
}

/// Returns the fractional mip level in which a texel is as wide as the pixel's footprint.
inline Float4 compute_mip_level(const Texture& texture, const UvDerivatives& derivatives) {
  // Each level doubles the width of a texel. Halving the logarithm takes the square root.
  const Float4 squared_footprint = compute_squared_footprint(texture, derivatives);
  const Float4 level = 0.5f * approximate_log2(max(Float4(1), squared_footprint));
  return min(level, to_float(texture.get_level_count() - 1));
}

/// Converts `mip_level` to 24.8 fixed point: the finer level, and the weight of the coarser one.
inline Int4 quantize_mip_level(Float4 mip_level) { return round_to_int(mip_level * 256); }

/// Interpolates between bilinear samples of the two levels around `mip_level`.
[[gnu::always_inline]] inline Color4 sample_trilinear(const Texture& texture, Sampler sampler,
                                                      Vec2x4 uv, Float4 mip_level) {
  const Int4 fixed_level = quantize_mip_level(mip_level);
  const auto sample_level = [&](int index) __attribute__((always_inline)) {
    return texture.get_level(index).sample_bilinear(uv, sampler.wrap, sampler.v_flip);
  };
  // Neighboring pixels nearly always have the same level, so this loop usually runs once.
  Color4 colors = 0;
  Mask remaining = -1;
  for (int index = fixed_level.x >> 8;; index = fixed_level[find_first_lane(remaining)] >> 8) {
    const Mask active = fixed_level >> 8 == index;
    const Int4 weight = fixed_level & 255 & active;
    ChannelPairs filtered = sample_level(index);
    if (any(weight))
      filtered = ChannelPairs::interpolate(filtered, sample_level(index + 1), weight);
    colors = select(active, filtered.pack(), colors);
    remaining &= ~active;
    if (!any(remaining)) return colors;
  }
}

/// Filters `texture` at `uv`. Only the trilinear filter reads `mip_level`.
[[gnu::always_inline]] inline Color4 sample_texture(const Texture& texture, Sampler sampler,
                                                    Vec2x4 uv, Float4 mip_level) {
  if (sampler.filter == TextureFilter::nearest)
    return texture.get_level(0).sample_nearest(uv, sampler.wrap, sampler.v_flip);
  if (sampler.filter == TextureFilter::bilinear)
    return texture.get_level(0).sample_bilinear(uv, sampler.wrap, sampler.v_flip).pack();
  return sample_trilinear(texture, sampler, uv, mip_level);
}

inline Color4 sample_texture(const Texture& texture, Sampler sampler, Vec2x4 uv,
                             const UvDerivatives& derivatives) {
  return sample_texture(texture, sampler, uv, compute_mip_level(texture, derivatives));
}

}  // namespace pixelstep
