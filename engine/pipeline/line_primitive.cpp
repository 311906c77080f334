#include "pipeline/line_primitive.hpp"

namespace pixelstep {
namespace {

Pixel get_vertex_pixel(const ClippedVertex& vertex) {
  return {vertex.screen_vertex.position.x >> subpixel_bits,
          vertex.screen_vertex.position.y >> subpixel_bits};
}

}  // namespace

LinePrimitive::LinePrimitive(const BinnedDraw& binned_draw, uint32_t primitive,
                             const ClippedVertex& from, const ClippedVertex& to)
    : primitive_(primitive),
      depth_offset_(binned_draw.get_vertex_stage().get_depth_offset()),
      from_(from),
      to_(to),
      line_{get_vertex_pixel(from), get_vertex_pixel(to)} {}

std::optional<LinePrimitive> LinePrimitive::create(const BinnedDraw& binned_draw,
                                                   uint32_t primitive) {
  const TriangleIndices& indices = binned_draw.get_mesh().primitives[primitive];
  const ScreenVertex& from = binned_draw.get_screen_vertex(indices[0]);
  const ScreenVertex& to = binned_draw.get_screen_vertex(indices[1]);
  if (!from.needs_clipping() && !to.needs_clipping()) {
    return LinePrimitive(binned_draw, primitive, {from, {1, 0, 0}}, {to, {0, 1, 0}});
  }
  // Clip the segment as a degenerate triangle; the two extreme vertices are the new endpoints.
  const std::vector<ClippedVertex> clipped_vertices = binned_draw.clip_primitive(primitive);
  if (clipped_vertices.empty()) return {};
  const auto [last, first] = std::ranges::minmax(
      clipped_vertices, {}, [](const ClippedVertex& vertex) { return vertex.barycentrics.x; });
  return LinePrimitive(binned_draw, primitive, first, last);
}

Triple<FixedPoint2> LinePrimitive::get_vertices() const {
  return Triple{line_.from, line_.to, line_.to}.map(
      [](Pixel endpoint) { return snap_to_subpixel(Point{endpoint.x + 0.5, endpoint.y + 0.5}); });
}

float LinePrimitive::compute_parameter(Pixel pixel) const {
  const auto [dx, dy, sx, sy] = line_.compute_deltas();
  const int major_offset = dx > dy ? (pixel.x - line_.from.x) * sx : (pixel.y - line_.from.y) * sy;
  return to_float(major_offset) / static_cast<float>(std::max<int64_t>({dx, dy, 1}));
}

float LinePrimitive::compute_depth(Pixel pixel) const {
  const float depth =
      mix(from_.screen_vertex.depth, to_.screen_vertex.depth, compute_parameter(pixel));
  // Depth bias toward the camera, so that a line coplanar with a face is visible.
  return depth - std::abs(depth - depth_offset_) / 256;
}

SurfacePoint4 LinePrimitive::compute_surface_points(Pixel pixel) const {
  const float t = compute_parameter(pixel);
  const Vec3 weighted_barycentrics =
      from_.barycentrics * ((1 - t) * from_.screen_vertex.inverse_w) +
      to_.barycentrics * (t * to_.screen_vertex.inverse_w);
  return {static_cast<int32_t>(primitive_),
          normalize_barycentrics(broadcast(weighted_barycentrics)), 0};
}

}  // namespace pixelstep
