// Debug visualizations of depth and overdraw.
#pragma once

#include "pipeline/tile_renderer.hpp"

namespace pixelstep {

/// Replaces each written pixel of `target` with its depth in grayscale; near is white.
void draw_depth_view(RenderTarget target, const BinnedDraw& binned_draw);

/// Returns, for each pixel in row-major order, how many of the first `primitive_count` primitives
/// cover it and are not culled.
std::vector<int32_t> count_overdraw(const BinnedDraw& binned_draw,
                                    uint32_t primitive_count = all_primitives);

/// Returns the heat map color for `count` >= 1: dark blue at 1, yellow at 8 and above.
Color get_overdraw_color(int count);

/// Writes the heat map color to each pixel of `image` whose entry in `counts` is nonzero.
void draw_overdraw_view(ImageView image, std::span<const int32_t> counts);

}  // namespace pixelstep
