#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/bounds.hpp"

namespace pixelstep::rays {

/// Returns the indices of `rays` (origin, direction), sorted by the Morton code of the origin
/// within `bounds`. Rays with nearby origins traverse mostly the same nodes, which improves cache
/// locality. The sort is stable within a grid cell.
std::vector<uint32_t> sort_rays_by_morton_code(std::span<const std::array<Point3, 2>> rays,
                                               const Bounds& bounds);

}  // namespace pixelstep::rays
