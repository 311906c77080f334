#include "scene/texture_lookup.hpp"

#include <cmath>

namespace pixelstep {
namespace {

LevelLookup inspect_level(const Texture& texture, Sampler sampler, Vec2 uv, Vec2 wrapped_uv,
                          int index, float weight) {
  const MipLevel& level = texture.get_level(index);
  const Vec2x4 uv_lanes = {uv.x, uv.y};
  LevelLookup lookup = {index, weight,
                        Vec2{wrapped_uv.x * to_float(level.width()),
                             sampler.v_flip(wrapped_uv.y).x * to_float(level.height())}};
  if (sampler.filter == TextureFilter::nearest) {
    const auto [x, y] = level.get_texel_coords(uv_lanes, sampler.wrap, sampler.v_flip);
    lookup.color = level[{x.x, y.x}];
    lookup.texels = {{{x.x, y.x}, 1, lookup.color}};
    return lookup;
  }
  const auto [x, y] = level.get_bilinear_coords(uv_lanes, sampler.wrap, sampler.v_flip);
  const auto get_index = [&](int coordinate, int offset, int size) {
    const int texel = (coordinate >> 8) + offset;
    return sampler.wrap == WrapMode::repeat ? texel % size : std::min(texel, size - 1);
  };
  const auto get_weight = [](int coordinate, int offset) {
    const float fraction = to_float(coordinate & 255) / 256;
    return offset == 0 ? 1 - fraction : fraction;
  };
  for (const auto [column, row] : Rect2i{0, 0, 2, 2}) {
    const Pixel texel = {get_index(x.x, column, level.width()),
                         get_index(y.x, row, level.height())};
    lookup.texels.push_back({texel, get_weight(x.x, column) * get_weight(y.x, row), level[texel]});
  }
  lookup.color = level.sample_bilinear(uv_lanes, sampler.wrap, sampler.v_flip).pack().x;
  return lookup;
}

}  // namespace

TextureLookup inspect_texture_lookup(const Texture& texture, Sampler sampler, Vec2 uv,
                                     Vec2 uv_per_x, Vec2 uv_per_y) {
  const UvDerivatives derivatives = {{uv_per_x.x, uv_per_x.y}, {uv_per_y.x, uv_per_y.y}};
  const auto wrap = [&](float coordinate) {
    return min(max(0, wrap_coordinate(coordinate, sampler.wrap).x), 1);
  };
  TextureLookup lookup = {
      .uv = uv,
      .wrapped_uv = {wrap(uv.x), wrap(uv.y)},
      .uv_per_x = uv_per_x,
      .uv_per_y = uv_per_y,
      .footprint = std::sqrt(compute_squared_footprint(texture, derivatives).x),
      .mip_level = compute_mip_level(texture, derivatives).x,
      .color = sample_texture(texture, sampler, {uv.x, uv.y}, derivatives).x,
  };
  const int fixed_level =
      sampler.filter == TextureFilter::trilinear ? quantize_mip_level(lookup.mip_level).x : 0;
  const float coarse_weight = to_float(fixed_level & 255) / 256;
  const auto append_level = [&](int index, float weight) {
    lookup.levels.push_back(inspect_level(texture, sampler, uv, lookup.wrapped_uv, index, weight));
  };
  append_level(fixed_level >> 8, 1 - coarse_weight);
  if (coarse_weight > 0) append_level((fixed_level >> 8) + 1, coarse_weight);
  return lookup;
}

}  // namespace pixelstep
