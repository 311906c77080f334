#pragma once

#include "core/matrix.hpp"

namespace pixelstep {

/// Converts an azimuth (from +z toward +x) and an elevation, in degrees, to a unit vector.
inline Point3 angles_to_direction(Point degrees) {
  const double azimuth = to_radians(degrees.x);
  const double elevation = to_radians(degrees.y);
  return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
          std::cos(azimuth) * std::cos(elevation)};
}

}  // namespace pixelstep
