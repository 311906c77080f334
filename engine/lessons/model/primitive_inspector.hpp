#pragma once

#include "lessons/common/triangle/triangle_stepper.hpp"
#include "pipeline/binned_draw.hpp"

namespace pixelstep {

/// Converts a fixed-point screen `position` to pixels.
inline Point to_pixel_coordinates(FixedPoint2 position) {
  return Point{1.0 * position.x, 1.0 * position.y} / subpixel_scale;
}

/// Returns the screen triangles of `primitive` after clipping. A line's endpoints are a and b.
std::vector<Triple<FixedPoint2>> get_clipped_outlines(const BinnedDraw& binned_draw,
                                                      uint32_t primitive);

/// Shows one triangle of a model with the overlay of a `TriangleStepper`, which it runs in sync.
class PrimitiveInspector {
 public:
  void clear() { written_spans_.clear(); }
  /// Records that the triangle wrote `pixel`.
  void record_written_pixel(Pixel pixel);
  /// Runs the stepper for `step_count` steps of `primitive`. `state` supplies the
  /// rasterization conventions.
  void seek_to_step(const BinnedDraw& binned_draw, uint32_t primitive, int step_count,
                    const ParameterState& state);

  void draw(const OverlayContext& overlay) const;
  std::vector<std::string> get_legend() const;

 private:
  void draw_dimming_mask(const OverlayContext& overlay) const;

  std::vector<Rect2i> written_spans_;       ///< horizontal spans, one row high
  std::optional<TriangleStepper> stepper_;  ///< empty for a line or a point
  Image scratch_image_;                     ///< the render target of `stepper_`
  int step_ = 0;                            ///< the current step of `stepper_`
};

}  // namespace pixelstep
