#pragma once

#include <span>
#include <vector>

#include "scene/mesh.hpp"

namespace pixelstep {

/// Triangulates the counter-clockwise `polygon` in O(n log n) time, and appends its n - 2 triangles
/// to `triangles`. Returns false and appends nothing if they would not cover it exactly, which can
/// happen if it touches or intersects itself.
bool triangulate_by_sweep(std::span<const Point> polygon, std::vector<TriangleIndices>& triangles);

}  // namespace pixelstep
