#include "pipeline/clipper.hpp"

namespace pixelstep {
namespace {

struct ClipSpaceVertex {
  Vector4<double> position;
  Point3 barycentrics;
};

constexpr int plane_count = 5;

/// Returns the signed distance of `position` from the near plane (`plane` 0) or from a side plane
/// (1 to 4) of a frustum with the NDC half-size `extent`. Positive is inside.
double compute_plane_distance(int plane, Vector4<double> position, double near, Vec2 extent) {
  switch (plane) {
    case 0: return position.z - near;
    case 1: return extent.x * position.w + position.x;
    case 2: return extent.x * position.w - position.x;
    case 3: return extent.y * position.w + position.y;
    default: return extent.y * position.w - position.y;
  }
}

void clip_polygon(const std::vector<ClipSpaceVertex>& polygon, auto get_distance,
                  std::vector<ClipSpaceVertex>& output) {
  output.clear();
  for (size_t i = 0; i < polygon.size(); ++i) {
    const ClipSpaceVertex& from = polygon[i];
    const ClipSpaceVertex& to = polygon[(i + 1) % polygon.size()];
    const bool from_inside = get_distance(from) >= 0;
    if (from_inside) output.push_back(from);
    if (from_inside == (get_distance(to) >= 0)) continue;
    // Always interpolate from inside to outside, so that adjacent triangles get the same
    // intersection on a shared edge.
    const ClipSpaceVertex& inside_vertex = from_inside ? from : to;
    const ClipSpaceVertex& outside_vertex = from_inside ? to : from;
    const double t =
        get_distance(inside_vertex) / (get_distance(inside_vertex) - get_distance(outside_vertex));
    output.push_back({mix(inside_vertex.position, outside_vertex.position, t),
                      mix(inside_vertex.barycentrics, outside_vertex.barycentrics, t)});
  }
}

}  // namespace

std::vector<ClippedVertex> clip_triangle(const VertexStage& vertex_stage, Triple<Vec3> positions) {
  const Triple<Vector4<double>> clip_positions = positions.map([&](Vec3 position) {
    const auto [x, y, z, w] = vertex_stage.to_clip(position);
    return Vector4<double>{x, y, z, w};
  });
  for (int plane = 0; plane < plane_count; ++plane) {
    const auto [a, b, c] = clip_positions.map([&](Vector4<double> vertex) {
      return compute_plane_distance(plane, vertex, vertex_stage.get_near_distance(), {1, 1}) < 0;
    });
    if (a && b && c) return {};
  }

  std::vector<ClipSpaceVertex> polygon = {
      {clip_positions.a, {1, 0, 0}}, {clip_positions.b, {0, 1, 0}}, {clip_positions.c, {0, 0, 1}}};
  std::vector<ClipSpaceVertex> output;
  output.reserve(3 + plane_count);
  for (int plane = 0; plane < plane_count; ++plane) {
    const auto get_distance = [&](const ClipSpaceVertex& vertex) {
      return compute_plane_distance(plane, vertex.position, vertex_stage.get_near_distance(),
                                    vertex_stage.get_guard_band_ndc());
    };
    clip_polygon(polygon, get_distance, output);
    polygon = output;
  }

  std::vector<ClippedVertex> vertices;
  vertices.reserve(polygon.size());
  for (const auto& [clip_position, barycentrics] : polygon) {
    const auto [x, y, z] = to_vec3(clip_position.xyz());
    vertices.push_back({vertex_stage.to_screen(Vec4{x, y, z, static_cast<float>(clip_position.w)}),
                        to_vec3(barycentrics)});
  }
  return vertices;
}

}  // namespace pixelstep
