// Fits a single line or triangle to the coverage of an image.
#pragma once

#include <optional>

#include "diagnose/bit_mask.hpp"
#include "raster/triangle.hpp"

namespace pixelstep {

struct FittedShape {
  std::vector<Point> points;      ///< a line's two endpoints, or a triangle's three vertices
  RasterConventions conventions;  ///< under which the triangle fits best
};

/// Returns nullopt if `covered` is neither a line nor a triangle. Among conventions that fit
/// equally well, selects `preferred`.
std::optional<FittedShape> fit_shape(const BitMask& covered, Rect2i grid,
                                     RasterConventions preferred);

}  // namespace pixelstep
