#pragma once

#include <optional>

#include "pipeline/binned_draw.hpp"
#include "raster/line_pixels.hpp"

namespace pixelstep {

/// A line segment or point of a mesh in screen space, one pixel wide.
class LinePrimitive {
 public:
  /// Returns nullopt if `primitive` is entirely clipped.
  static std::optional<LinePrimitive> create(const BinnedDraw& binned_draw, uint32_t primitive);

  const Line& get_line() const { return line_; }
  /// Returns a degenerate triangle between the centers of the endpoint pixels.
  Triple<FixedPoint2> get_vertices() const;
  float compute_depth(Pixel pixel) const;
  SurfacePoint4 compute_surface_points(Pixel pixel) const;

  /// Calls `visit` with each pixel inside `box` until it returns true. Returns true if `visit`
  /// stopped the traversal.
  bool for_each_pixel(Rect2i box, auto visit) const {
    return for_each_line_pixel(line_, box, visit);
  }

 private:
  LinePrimitive(const BinnedDraw& binned_draw, uint32_t primitive, const ClippedVertex& from,
                const ClippedVertex& to);

  /// Returns the interpolation parameter of `pixel`: 0 at the first pixel and 1 at the last.
  float compute_parameter(Pixel pixel) const;

  uint32_t primitive_;
  float depth_offset_;  ///< included in all depths
  ClippedVertex from_;
  ClippedVertex to_;
  Line line_;
};

}  // namespace pixelstep
