// The intermediate values of one texture lookup, for display.
#pragma once

#include "scene/sampler.hpp"

namespace pixelstep {

struct TexelWeight {
  Pixel texel;  ///< (0, 0) is the top left of its level
  float weight;
  Color color;
};

/// The part of a lookup that reads one mip level.
struct LevelLookup {
  int index;
  float weight;
  Vec2 position;  ///< in texels of this level, from its top-left corner
  /// One for the nearest filter. Otherwise top left, top right, bottom left and bottom right.
  std::vector<TexelWeight> texels;
  Color color;
};

/// Its colors are as the texture stores them, so they may be premultiplied.
struct TextureLookup {
  Vec2 uv;
  Vec2 wrapped_uv;  ///< in [0, 1]
  Vec2 uv_per_x;
  Vec2 uv_per_y;
  float footprint;  ///< the longer side of the pixel's footprint, in texels of level 0
  float mip_level;  ///< the level that the footprint selects; only the trilinear filter uses it
  std::vector<LevelLookup> levels;  ///< one, or two with the finer first
  Color color;
};

/// Runs `sample_texture` for one pixel, and returns its intermediate values.
TextureLookup inspect_texture_lookup(const Texture& texture, Sampler sampler, Vec2 uv,
                                     Vec2 uv_per_x = {}, Vec2 uv_per_y = {});

}  // namespace pixelstep
