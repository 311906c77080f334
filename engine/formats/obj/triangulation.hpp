#pragma once

#include <span>
#include <vector>

#include "scene/mesh.hpp"

namespace pixelstep {

/// Appends the n - 2 triangles of an n-vertex `polygon` to `triangles`, as vertex indices with the
/// polygon's winding order. They cover it exactly if it is planar and not self-intersecting; it may
/// touch itself, as a polygon with a bridged hole does.
void triangulate(std::span<const Point3> polygon, std::vector<TriangleIndices>& triangles);

}  // namespace pixelstep
