// The built-in models, centered on the origin, with y up.
#pragma once

#include "scene/mesh.hpp"

namespace pixelstep {

/// Returns the cube [-1, 1]³. Each face has its own color and spans the full uv range.
Mesh make_cube();

/// Returns the same cube with a texture instead of vertex colors.
Mesh make_tiled_cube();

/// Returns a unit sphere with about `triangle_count` triangles.
Mesh make_sphere(int triangle_count);

/// Returns a textured trefoil knot within radius 1, with about `triangle_count` triangles.
Mesh make_knot(int triangle_count);

/// Returns Martin Newell's teapot, within radius 1, with 992 triangles.
Mesh make_teapot();

}  // namespace pixelstep
