// The fixed-function rules that 3D adds to a rasterizer: culling, depth
// testing and perspective correction.
#pragma once

#include <limits>

#include "core/gather.hpp"
#include "raster/triangle.hpp"

namespace pixelstep {

/// Which triangles are culled: back-facing, front-facing or none.
enum class CullMode : uint8_t { back, front, none };

/// A front face is counterclockwise on the screen, so its `area` is
/// positive.
inline bool is_culled(int64_t area, CullMode cull) {
  if (cull == CullMode::back) return area < 0;
  return cull == CullMode::front && area > 0;
}

/// Returns the clear value of the depth buffer.
inline float get_clear_depth() {
  return std::numeric_limits<float>::infinity();
}

/// The comparison is strict: at equal depths, the fragment drawn first
/// is kept.
template <class Float>
auto passes_depth_test(Float depth, Float stored_depth) {
  return depth < stored_depth;
}

/// Perspective correction: dividing each area by its vertex's w
/// compensates for foreshortening.
inline Vec3x4 divide_by_w(Triple<Float4> areas,
                          Triple<Float4> inverse_w) {
  const auto [a, b, c] = inverse_w;
  return {areas.a * a, areas.b * b, areas.c * c};
}

}  // namespace pixelstep
