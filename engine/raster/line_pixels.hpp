#pragma once

#include "raster/line.hpp"

namespace pixelstep {

/// Calls `visit` with each pixel of `line` inside `box`, until it returns true. Returns true if
/// `visit` stopped the traversal.
bool for_each_line_pixel(Line line, Rect2i box, auto visit) {
  bool is_stopped = false;
  draw_line(NullImage{box}, line, black,
            [&](const PixelPlotted& event) { return is_stopped = visit(event.pixel); });
  return is_stopped;
}

}  // namespace pixelstep
