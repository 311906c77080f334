// The depth test of a draw call, for four pixels.
#pragma once

#include "pipeline/binned_draw.hpp"

namespace pixelstep {

/// Valid only if `has_default_depth_test`.
struct DefaultDepthTest {
  Mask disabled_mask;

  explicit DefaultDepthTest(const BinnedDraw& binned_draw)
      : disabled_mask(binned_draw.get_state().depth_test ? 0 : -1) {}
  Mask operator()(Float4 depth, Float4 stored_depth) const {
    return passes_depth_test(depth, stored_depth) | disabled_mask;
  }
};

/// Calls the draw's hook for each lane.
struct HookedDepthTest {
  const BinnedDraw& binned_draw;

  Mask operator()(Float4 depth, Float4 stored_depth) const {
    Mask passed;
    for (int i = 0; i < lane_count; ++i)
      passed[i] = binned_draw.passes_depth_test(depth[i], stored_depth[i]) ? -1 : 0;
    return passed;
  }
};

inline bool has_default_depth_test(const BinnedDraw& binned_draw) {
  return binned_draw.get_state().hooks.passes_depth_test == passes_depth_test<float>;
}

}  // namespace pixelstep
