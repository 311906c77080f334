#pragma once

#include "shaders-none/shading_language.hpp"

namespace pixelstep::shaders {

/// Returns the distance, as seen by the camera, from the surface point
/// to the nearest edge of its triangle.
inline Float compute_edge_distance(const FragmentInput& input) {
  const Vec3 position = input.get_position();
  const Vec3 to_eye = input.get_view_direction(position);
  Float distance = std::numeric_limits<float>::infinity();
  for (int i = 0; i < 3; ++i) {
    const Vec3 from = input.get_vertex_position(i);
    const Vec3 to = input.get_vertex_position((i + 1) % 3);
    // Perpendicular to the edge and to the view direction: the edge's
    // normal in screen space.
    const Vec3 edge_normal = normalize(cross(to - from, to_eye));
    distance = min(distance, abs(dot(position - from, edge_normal)));
  }
  return distance;
}

/// Draws triangle edges, and fills the interior with the background
/// color for hidden-line removal.
inline Vec3 wireframe(const FragmentInput& input) {
  const Vec3 fill = input.unpack_color(input.uniforms.background);
  // Lines are white on a dark background, and black on a light one.
  const Float luminance = dot(fill, Vec3{0.3f, 0.6f, 0.1f});
  const Vec3 line = select(luminance < 0.5f, Vec3{1, 1, 1}, Vec3{});

  const Float half_width = 0.6f * input.get_pixel_size();
  const Float distance = compute_edge_distance(input);
  return select(distance < half_width, line, fill);
}

}  // namespace pixelstep::shaders
