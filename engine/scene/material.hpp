#pragma once

#include <memory>
#include <string>

#include "scene/sampler.hpp"

namespace pixelstep {

/// Blinn-Phong reflectance parameters. Color components are in [0, 1].
struct Material {
  std::string name;
  Vec3 diffuse = {1, 1, 1};  ///< multiplies the texture color and the vertex colors
  Vec3 specular = {0.25f, 0.25f, 0.25f};
  int shininess = 32;  ///< the Blinn-Phong exponent, at least 1
  std::shared_ptr<const Texture> texture;
  Vec2 uv_scale = {1, 1};
  Vec2 uv_offset;
  WrapMode wrap = WrapMode::repeat;
  float opacity = 1;  ///< in [0, 1]; below 1, the surface is blended over what is behind it
  /// If true, the alpha channel of `texture` multiplies `opacity`. Otherwise it is ignored, because
  /// many textures carry an unused alpha channel.
  bool has_alpha_map = false;
};

/// The diffuse color of a mesh with no material or vertex colors: visible on white and black
/// backgrounds.
inline constexpr Vec3 default_diffuse_color = {0.8f, 0.8f, 0.8f};

}  // namespace pixelstep
