#pragma once

#include "bindings/engine/draw_options.hpp"
#include "pipeline/binned_draw.hpp"

namespace pixelstep {

/// The render target of the 2D and 3D calls of `pixelstep/engine`.
struct Canvas {
  Canvas(int width, int height, int sample_count) : framebuffer(width, height, sample_count) {}

  Framebuffer framebuffer;
  Color background = black;    ///< the most recent clear color
  DrawOptions draw_options{};  ///< JavaScript writes them before each mesh call
  BinnedDraw binned_draw;      ///< retained to reuse its allocations
};

}  // namespace pixelstep
