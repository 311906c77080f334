// Vector operations, computed one scalar at a time.
#pragma once

#include <algorithm>
#include <string_view>

#include "core/matrix.hpp"
#include "probe/watch.hpp"
#include "scene/bounds.hpp"

namespace pixelstep::vectors {

/// Probe event: the scalar `name` has been computed.
struct Computed {
  std::string_view name;
  double value;
};

/// Returns a + b, the component-wise sum.
Point add_vectors(Point a, Point b, auto&& probe) {
  const double x = a.x + b.x;
  WATCH(probe, a, b, x);
  if (probe(Computed{"x", x})) return {};
  const double y = a.y + b.y;
  WATCH(probe, a, b, x, y);
  if (probe(Computed{"y", y})) return {};
  return {x, y};
}

/// Returns a - b, the vector from the tip of b to that of a.
Point subtract_vectors(Point a, Point b, auto&& probe) {
  const double x = a.x - b.x;
  WATCH(probe, a, b, x);
  if (probe(Computed{"x", x})) return {};
  const double y = a.y - b.y;
  WATCH(probe, a, b, x, y);
  if (probe(Computed{"y", y})) return {};
  return {x, y};
}

/// Returns k a: parallel to a, and |k| times as long.
Point scale_vector(Point a, double k, auto&& probe) {
  const double x = k * a.x;
  WATCH(probe, a, k, x);
  if (probe(Computed{"x", x})) return {};
  const double y = k * a.y;
  WATCH(probe, a, k, x, y);
  if (probe(Computed{"y", y})) return {};
  return {x, y};
}

/// Returns |a|, by the Pythagorean theorem.
double compute_length(Point a, auto&& probe) {
  const double squared = a.x * a.x + a.y * a.y;
  WATCH(probe, a, squared);
  if (probe(Computed{"squared", squared})) return {};
  const double norm = std::sqrt(squared);
  WATCH(probe, a, squared, norm);
  if (probe(Computed{"length", norm})) return {};
  return norm;
}

/// Returns the unit vector in the direction of a.
Point normalize_vector(Point a, auto&& probe) {
  const double norm = length(a);
  WATCH(probe, a, norm);
  if (probe(Computed{"length", norm})) return {};
  // The zero vector has no direction; 0 / 0 would be NaN.
  if (norm == 0) return a;
  const double x = a.x / norm;
  WATCH(probe, a, norm, x);
  if (probe(Computed{"x", x})) return {};
  const double y = a.y / norm;
  WATCH(probe, a, norm, x, y);
  if (probe(Computed{"y", y})) return {};
  return {x, y};
}

/// Computes a·b and the angle, and projects b onto a.
Point dot_and_project(Point a, Point b, auto&& probe) {
  const double product = a.x * b.x + a.y * b.y;
  WATCH(probe, a, b, product);
  if (probe(Computed{"dot", product})) return {};
  // a·b also equals |a| |b| cos θ, which gives the angle.
  const double norms = length(a) * length(b);
  if (norms == 0) return {};
  // Rounding error can put the quotient outside [-1, 1].
  const double cosine = std::clamp(product / norms, -1.0, 1.0);
  WATCH(probe, a, b, product, norms, cosine);
  if (probe(Computed{"cosine", cosine})) return {};
  const double degrees = std::acos(cosine) / to_radians(1.0);
  WATCH(probe, a, b, product, norms, cosine, degrees);
  if (probe(Computed{"angle", degrees})) return {};
  // The projection of b onto a is t times a.
  const double t = product / dot(a, a);
  WATCH(probe, a, b, product, norms, cosine, degrees, t);
  if (probe(Computed{"t", t})) return {};
  return a * t;
}

/// The 2D cross product: the parallelogram's signed area,
/// positive if b is counterclockwise from a.
double cross_2d(Point a, Point b, auto&& probe) {
  const double area = a.x * b.y - a.y * b.x;
  WATCH(probe, a, b, area);
  if (probe(Computed{"cross", area})) return {};
  // A rasterizer's edge function is twice this.
  const double triangle = area / 2;
  WATCH(probe, a, b, area, triangle);
  if (probe(Computed{"triangle", triangle})) return {};
  return area;
}

/// The 3D cross product. The formula is independent of
/// handedness, which only sets the direction of the z axis.
Point3 cross_3d(Point3 a, Point3 b, auto&& probe) {
  // Each component is the signed area seen along its axis.
  const double x = a.y * b.z - a.z * b.y;
  WATCH(probe, a, b, x);
  if (probe(Computed{"x", x})) return {};
  const double y = a.z * b.x - a.x * b.z;
  WATCH(probe, a, b, x, y);
  if (probe(Computed{"y", y})) return {};
  const double z = a.x * b.y - a.y * b.x;
  WATCH(probe, a, b, x, y, z);
  if (probe(Computed{"z", z})) return {};
  const Point3 c = {x, y, z};
  // c is perpendicular to a and b, and |c| is the area.
  const double dot_a = dot(c, a);
  WATCH(probe, a, b, x, y, z, c, dot_a);
  if (probe(Computed{"dot_a", dot_a})) return {};
  const double dot_b = dot(c, b);
  WATCH(probe, a, b, x, y, z, c, dot_a, dot_b);
  if (probe(Computed{"dot_b", dot_b})) return {};
  const double area = length(c);
  WATCH(probe, a, b, x, y, z, c, dot_a, dot_b, area);
  if (probe(Computed{"area", area})) return {};
  return c;
}

}  // namespace pixelstep::vectors
