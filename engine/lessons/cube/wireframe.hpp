// Transforms, clips and rasterizes a wireframe cube.
#pragma once

#include "lessons/common/axes.hpp"
#include "lessons/cube/cube_transforms.hpp"
#include "probe/probe.hpp"
#include "raster/line.hpp"

namespace pixelstep::cube {

enum class Space : uint8_t { model, world, view, clip, ndc, screen };

/// Event: a vertex was transformed into `space`.
struct VertexTransformed {
  Space space;
  Point4 position;
};

/// Event: an edge was clipped. `edge` is empty if rejected.
struct EdgeClipped {
  std::optional<ViewEdge> edge;
  Line line;
};

/// Event: the last edge was drawn.
struct WireframeFinished {};

/// The simplest perspective projection. The eye is `focal` in front of
/// the screen, and `point` is z behind it.
Point project_simple(Point3 point, double focal, Point half_size,
                     auto&& probe) {
  const auto [x, y, z] = point;
  // By similar triangles, size is inverse to distance.
  const double right = focal * x / (focal + z);
  const double up = focal * y / (focal + z);
  // The screen's origin is its top left corner.
  const Point screen = {half_size.x + right, half_size.y - up};
  WATCH(probe, focal, x, y, z, right, up, screen);
  probe(VertexTransformed{Space::screen, {screen.x, screen.y}});
  return screen;
}

/// Projects as a GPU does: projection matrix, perspective divide by w,
/// then viewport transform.
Point project_by_matrix(Point3 point, Transform projection,
                        Point half_size, auto&& probe) {
  // In clip space, visible x, y and z are in [-w, w].
  const Point4 clip = projection * Point4{point.x, point.y, point.z, 1};
  WATCH(probe, point, clip);
  if (probe(VertexTransformed{Space::clip, clip})) return {};
  // In perspective, w is the depth, so distant objects shrink.
  const auto [x, y, z] = clip.xyz() / clip.w;
  WATCH(probe, clip, x, y, z);
  if (probe(VertexTransformed{Space::ndc, {x, y, z}})) return {};
  // From NDC in [-1, 1] to pixels, with y pointing down.
  const Point screen = {half_size.x * (1 + x), half_size.y * (1 - y)};
  WATCH(probe, clip, x, y, z, screen);
  probe(VertexTransformed{Space::screen, {screen.x, screen.y}});
  return screen;
}

Point project_point(Point3 point, const CubeProjection& projection,
                    auto&& probe) {
  return projection.method == ProjectionMethod::simple
             ? project_simple(point, projection.focal,
                              projection.half_size, probe)
             : project_by_matrix(point, projection.matrix,
                                 projection.half_size, probe);
}

/// Transforms `vertex` from model space to view space.
Point3 transform_vertex(Point3 vertex, const CubeTransforms& transforms,
                        auto&& probe) {
  // w multiplies a matrix's last column, its translation.
  const Point4 model = {vertex.x, vertex.y, vertex.z, transforms.w};
  WATCH(probe, model);
  if (probe(VertexTransformed{Space::model, model})) return {};
  // The model matrix scales, rotates and translates.
  Point4 world = transforms.model * model;
  WATCH(probe, model, world);
  if (probe(VertexTransformed{Space::world, world})) return {};
  // The view transform treats it as a point for any input w.
  world.w = 1;
  const Point4 view = transforms.view * world;
  WATCH(probe, model, world, view);
  if (probe(VertexTransformed{Space::view, view})) return {};
  project_point(view.xyz(), transforms.projection, probe);
  return view.xyz();
}

/// Draws the cube's twelve edges as lines.
void draw_wireframe(ImageView image, const CubeTransforms& transforms,
                    auto&& probe) {
  std::array<Point3, 8> view;
  for (int i = 0; i < 8; ++i) {
    view[i] = transform_vertex(get_cube_vertex(i), transforms, probe);
  }
  const auto project_to_pixel = [&](Point3 end) {
    return to_clamped_pixel(
        project_point(end, transforms.projection, NoProbe{}));
  };
  for (const EdgeIndices indices : cube_edges) {
    // Clip first: points behind the eye cannot be projected.
    const ViewEdge unclipped = {view[indices.from], view[indices.to]};
    auto edge =
        transforms.policy.clip_near(unclipped, transforms.near_plane);
    if (edge) edge = clip_edge(*edge, transforms.far_plane);
    if (!edge) {
      WATCH(probe, unclipped.from, unclipped.to);
      if (probe(EdgeClipped{})) return;
      continue;
    }
    // Clipping creates new endpoints, so project them here.
    const Line line = {project_to_pixel(edge->from),
                       project_to_pixel(edge->to)};
    WATCH(probe, line.from, line.to);
    if (probe(EdgeClipped{edge, line})) return;
    draw_line(image, line, axis_colors[indices.get_axis()], probe);
  }
  probe(WireframeFinished{});
}

}  // namespace pixelstep::cube
