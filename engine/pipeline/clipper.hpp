#pragma once

#include "pipeline/vertex_stage.hpp"

namespace pixelstep {

/// A vertex of a clipped primitive.
struct ClippedVertex {
  ScreenVertex screen_vertex;
  Vec3 barycentrics;  ///< relative to the unclipped primitive
};

/// Clips a triangle to the near plane and the guard band (Sutherland and Hodgman, 1974). Returns a
/// convex polygon, which is empty if the triangle is outside the frustum.
std::vector<ClippedVertex> clip_triangle(const VertexStage& vertex_stage, Triple<Vec3> positions);

}  // namespace pixelstep
