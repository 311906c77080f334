// The three wireframe functions that a mistake can replace.
#pragma once

#include <optional>

#include "scene/camera.hpp"

namespace pixelstep::cube {

/// Rotates `p` counterclockwise about the origin by `angle` radians.
inline Point rotate_point(Point p, double angle) {
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  const double x = p.x * c - p.y * s;
  const double y = p.x * s + p.y * c;
  return {x, y};
}

/// Returns the matrix that applies `first`, then `second`, then
/// `third`.
inline Transform compose_transforms(Transform first, Transform second,
                                    Transform third) {
  // In M * v, the rightmost matrix is applied first.
  return third * second * first;
}

/// A line segment in view space.
struct ViewEdge {
  Point3 from;
  Point3 to;
};

/// A view-space plane perpendicular to the view direction.
struct ClipPlane {
  double sign;
  double offset;

  /// Returns the distance of `p` from the plane; positive is inside.
  double signed_distance(Point3 p) const { return sign * p.z + offset; }
};

/// Clips `edge` to `plane`. Returns nullopt if it is entirely outside.
inline std::optional<ViewEdge> clip_edge(ViewEdge edge,
                                         ClipPlane plane) {
  const double from_distance = plane.signed_distance(edge.from);
  const double to_distance = plane.signed_distance(edge.to);
  if (from_distance < 0 && to_distance < 0) return {};
  if (from_distance >= 0 && to_distance >= 0) return edge;
  // The intersection is where the signed distance is 0.
  const double t = from_distance / (from_distance - to_distance);
  const Point3 intersection = mix(edge.from, edge.to, t);
  (from_distance < 0 ? edge.from : edge.to) = intersection;
  return edge;
}

struct WireframePolicy {
  decltype(&rotate_point) rotate = rotate_point;
  decltype(&compose_transforms) compose = compose_transforms;
  decltype(&clip_edge) clip_near = clip_edge;
};

}  // namespace pixelstep::cube
