// The fragment stage: converts surface points to packed colors.
#pragma once

#include "render/fragment_input.hpp"

namespace pixelstep {

/// Converts `intensity` in [0, 1] to a byte in [0, 255].
inline Uint4 quantize_channel(Float4 intensity) {
  // A specular highlight can exceed 1; it is clamped to 255.
  return round_to_byte(intensity * 255);
}

/// Returns the material index of each lane's primitive.
inline Uint4 gather_material_indices(const Mesh& mesh, Int4 primitive) {
  const auto& indices = mesh.material_indices;
  if (indices.empty()) return 0;
  return {indices[primitive.x], indices[primitive.y],
          indices[primitive.z], indices[primitive.w]};
}

/// The three functions that map a surface point to a color.
struct FragmentStage {
  Vec3x4 (*shader)(const FragmentInput& input);
  Texture::VFlipFunction v_flip = flip_v;
  Uint4 (*quantize)(Float4 intensity) = quantize_channel;

  /// If the function pointers are constants, all three are inlined.
  [[gnu::always_inline]] Color4 shade_fragment(
      const FragmentInput& input) const {
    const auto [red, green, blue] = shader(input);
    const Color4 alpha = input.uniforms.has_transparency
                             ? quantize_channel(input.get_alpha()) << 24
                             : opaque_alpha;
    return quantize(red) | quantize(green) << 8 | quantize(blue) << 16 |
           alpha;
  }

  /// Shades `points` with one pass per distinct material.
  Color4 operator()(
      const Uniforms& uniforms, const SurfacePoint4& points,
      const BarycentricDerivatives* derivatives = nullptr) const;
};

}  // namespace pixelstep
