#pragma once

#include "render/pipeline_state.hpp"

namespace pixelstep {

/// The validated options of `drawMesh` and `traceMesh`, in the layout that
/// web/engine/draw-options.ts writes. An enumeration is its index, and an omitted value is NaN.
struct DrawOptions {
  double shader;
  double cull;
  double filter;
  double depth_test;
  double clipping;
  double perspective_correction;
  double opacity;
  double projection;
  double fov_y;
  double near;
  Point3 eye;
  Point3 target;
  Point3 up;
  Point3 light;
  std::array<double, 16> transform;  ///< column-major

  /// Omitted camera fields default to those of the camera fitted to the transformed `mesh`.
  /// `aspect` is width / height.
  PipelineState to_pipeline_state(const Mesh& mesh, double aspect) const;
};

}  // namespace pixelstep
