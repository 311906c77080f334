#include "render/fragment_stage.hpp"

namespace pixelstep {

Color4 FragmentStage::operator()(const Uniforms& uniforms, const SurfacePoint4& points,
                                 const BarycentricDerivatives* derivatives) const {
  const Uint4 material_indices = gather_material_indices(*uniforms.mesh, points.primitive);
  Color4 colors = 0;
  for (Mask remaining = -1; any(remaining);) {
    const uint32_t index = material_indices[find_first_lane(remaining)];
    const Material& material = uniforms.mesh->materials[index];
    colors = select(remaining, shade_fragment({uniforms, material, points, v_flip, derivatives}),
                    colors);
    remaining &= material_indices != index;
  }
  return colors;
}

}  // namespace pixelstep
