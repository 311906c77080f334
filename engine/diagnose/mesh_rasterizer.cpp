#include "diagnose/mesh_rasterizer.hpp"

namespace pixelstep {
namespace {

/// In units of one sample test.
constexpr int64_t time_slice_work = 600'000;
constexpr int64_t triangle_setup_work = 20;

struct ClipVertex {
  Vector4<double> position;
  Vec3 barycentrics;
};

/// Returns the value that `rule` stores in the depth buffer; greater is nearer.
float quantize_nearness(float nearness, DepthRule rule) {
  if (rule == DepthRule::farthest) return -nearness;
  if (rule == DepthRule::truncated_to_integer) return std::trunc(nearness);
  if (rule != DepthRule::nearest_8_bit && rule != DepthRule::wrapped_8_bit) return nearness;
  const float level = std::floor((nearness + 1) * 127.5f);
  return rule == DepthRule::wrapped_8_bit ? level - 256 * std::floor(level / 256) : level;
}

bool passes_depth_rule(float nearness, const MeshFragment& stored, DepthRule rule) {
  if (rule == DepthRule::cleared_to_zero && nearness <= 0) return false;
  if (stored.triangle < 0 || rule == DepthRule::last_drawn) return true;
  return quantize_nearness(nearness, rule) > quantize_nearness(stored.nearness, rule);
}

/// Rasterizes one screen triangle into `fragments`. Returns the number of samples tested.
int64_t fill_triangle(const Triple<ProjectedVertex>& vertices, MeshFragment fragment,
                      const RendererModel& renderer, SampleGrid grid,
                      std::span<MeshFragment> fragments) {
  const MeshBehavior& behavior = renderer.mesh;
  const auto [a, b, c] = vertices.map([](const ProjectedVertex& v) { return v.position; });
  const Point low = {std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})};
  const Point high = {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})};
  Point first_sample = renderer.fills.sample == SamplePosition::center ? Point{0.5, 0.5} : Point{};
  if (behavior.starts_at_fraction) first_sample = low - Point{std::floor(low.x), std::floor(low.y)};
  first_sample = first_sample + Point{1.0 * grid.origin.x, 1.0 * grid.origin.y};
  const auto to_index = [&](double value, int count) {
    return static_cast<int>(std::clamp(value, 0.0, 1.0 * count));
  };
  const Point first = (low - first_sample) / grid.stride;
  const Point last = (high - first_sample) / grid.stride;
  const Rect2i bounds = {to_index(std::ceil(first.x), grid.column_count),
                         to_index(std::ceil(first.y), grid.row_count),
                         to_index(std::floor(last.x) + 1, grid.column_count),
                         to_index(std::floor(last.y) + 1, grid.row_count)};
  if (bounds.empty()) return 0;

  const double area = cross(b - a, c - a);
  const double sign = area < 0 ? -1 : 1;
  const Point3 inverse_lengths = {1 / length(c - b), 1 / length(a - c), 1 / length(b - a)};
  fragment.is_subpixel = std::abs(area) < 2;
  for (const auto [column, row] : bounds) {
    const Point sample = first_sample + Point{1.0 * column, 1.0 * row} * grid.stride;
    Point3 edges =
        Point3{cross(c - b, sample - b), cross(a - c, sample - c), cross(b - a, sample - a)} * sign;
    const double min_edge = std::min(edges.x, std::min(edges.y, edges.z));
    if (min_edge < 0 || (min_edge == 0 && renderer.fills.rule == FillRule::exclusive)) continue;
    fragment.nearness = static_cast<float>(
        dot(edges, {vertices.a.nearness, vertices.b.nearness, vertices.c.nearness}) * sign / area);
    MeshFragment& stored = fragments[row * grid.column_count + column];
    if (!passes_depth_rule(fragment.nearness, stored, behavior.depth_rule)) continue;
    fragment.edge_distance = static_cast<float>(std::min(
        {edges.x * inverse_lengths.x, edges.y * inverse_lengths.y, edges.z * inverse_lengths.z}));
    if (!behavior.is_affine)
      edges = {edges.x / vertices.a.w, edges.y / vertices.b.w, edges.z / vertices.c.w};
    const Vec3 weights = to_vec3(edges / (edges.x + edges.y + edges.z));
    fragment.barycentrics = vertices.a.barycentrics * weights.x +
                            vertices.b.barycentrics * weights.y +
                            vertices.c.barycentrics * weights.z;
    fragment.is_on_sliver = stored.is_on_sliver;
    stored = fragment;
  }
  return bounds.area();
}

/// Marks the longest edge of a triangle that is thinner than about a pixel. A scanline fill draws a
/// pixel in each of its rows, where an edge test may draw none.
void mark_sliver(std::span<const ProjectedVertex, 3> vertices, SampleGrid grid,
                 std::span<MeshFragment> fragments) {
  Point from;
  Point delta;
  for (int i = 0; i < 3; ++i) {
    const Point edge = vertices[(i + 1) % 3].position - vertices[i].position;
    if (dot(edge, edge) < dot(delta, delta)) continue;
    from = vertices[i].position;
    delta = edge;
  }
  const double area = cross(vertices[1].position - vertices[0].position,
                            vertices[2].position - vertices[0].position);
  const double step_count = std::max({std::abs(delta.x), std::abs(delta.y), 1.0});
  if (!(std::abs(area) <= length(delta) && step_count < grid.column_count)) return;
  for (int step = 0; step <= step_count; ++step) {
    const Point position = from + delta * (step / step_count);
    const double column = std::round(position.x) - grid.origin.x;
    const double row = std::round(position.y) - grid.origin.y;
    if (column >= 0 && column < grid.column_count && row >= 0 && row < grid.row_count)
      fragments[static_cast<int>(row) * grid.column_count + static_cast<int>(column)].is_on_sliver =
          true;
  }
}

}  // namespace

bool continues_triangle_fan(const Mesh& mesh, uint32_t triangle) {
  if (triangle == 0) return false;
  const TriangleIndices previous = mesh.primitives[triangle - 1];
  return mesh.primitives[triangle][0] == previous[0] && mesh.primitives[triangle][1] == previous[2];
}

MeshRasterizer::MeshRasterizer(const SceneDescription& scene)
    : scene_(scene),
      uniforms_(*scene.mesh, scene.get_view_setup(), scene.grid.width(), scene.grid.height()) {
  const Camera& camera = scene.pipeline_state.view_setup.camera;
  target_distance_ = scene.has_direct_projection() ? 0 : length(camera.target - camera.eye);
  winding_sign_ = compute_determinant(uniforms_.mesh_to_clip) < 0 ? 1 : -1;
}

ProjectedPolygon MeshRasterizer::project_triangle(uint32_t triangle, const MeshBehavior& behavior) {
  if (behavior.zero_based_indices && !misindexed_mesh_)
    misindexed_mesh_ = apply_index_mistake(ModelMistake::index_from_zero, *scene_.mesh);
  const Mesh& mesh = behavior.zero_based_indices ? *misindexed_mesh_ : *scene_.mesh;
  ProjectedPolygon polygon;
  if (behavior.skips_fourth_vertex && continues_triangle_fan(mesh, triangle)) return polygon;

  const Point size = scene_.get_image_size();
  const Point origin = scene_.viewport.origin;
  const Point viewport_size = scene_.viewport.size;
  const ScreenTransform shrink = {{1 - 1 / viewport_size.x, 1 - 1 / viewport_size.y},
                                  {origin.x / viewport_size.x, origin.y / viewport_size.y}};
  const auto add_vertex = [&](const ClipVertex& vertex) {
    const auto [x, y, distance, clip_w] = vertex.position;
    const double w = behavior.divide == PerspectiveDivide::correct ? clip_w
                     : behavior.divide == PerspectiveDivide::omitted
                         ? target_distance_
                         : 2 * target_distance_ - clip_w;
    Point position = {(x / w + 1) * size.x / 2,
                      ((scene_.conventions.y_up ? y : -y) / w + 1) * size.y / 2};
    if (behavior.uses_size_minus_one) position = shrink.apply(position);
    polygon.vertices[polygon.vertex_count++] = {
        behavior.screen_transform.apply(position) + behavior.vertex_offset, w,
        (target_distance_ - distance) * (uniforms_.is_perspective ? target_distance_ / w : 1),
        vertex.barycentrics};
  };

  std::array<ClipVertex, 3> vertices = {{{{}, {1, 0, 0}}, {{}, {0, 1, 0}}, {{}, {0, 0, 1}}}};
  for (int i = 0; i < 3; ++i) {
    const auto [x, y, z] = mesh.vertices[mesh.primitives[triangle][i]].position;
    vertices[i].position = uniforms_.mesh_to_clip * Vector4<double>{x, y, z, 1};
  }
  const bool clips = uniforms_.is_perspective && behavior.near_plane != NearPlaneRule::ignored;
  const auto get_plane_distance = [&](const ClipVertex& vertex) {
    return clips ? vertex.position.z - target_distance_ * behavior.near_fraction : 1;
  };
  for (int i = 0; i < 3; ++i) {
    const ClipVertex& from = vertices[i];
    const ClipVertex& to = vertices[(i + 1) % 3];
    const double from_distance = get_plane_distance(from);
    const double to_distance = get_plane_distance(to);
    if (from_distance >= 0) add_vertex(from);
    if ((from_distance >= 0) == (to_distance >= 0)) continue;
    if (behavior.near_plane == NearPlaneRule::dropped) return {};
    const double t = from_distance / (from_distance - to_distance);
    add_vertex({mix(from.position, to.position, t),
                mix(from.barycentrics, to.barycentrics, static_cast<float>(t))});
    polygon.is_clipped = true;
  }
  return polygon;
}

Task MeshRasterizer::rasterize(RendererModel renderer, SampleGrid grid,
                               std::vector<MeshFragment>& fragments) {
  fragments.assign(grid.get_sample_count(), {});
  const MeshBehavior& behavior = renderer.mesh;
  const double bias = get_projection_epsilon(scene_.grid) +
                      (behavior.vertex_rounding == VertexRounding::rounded ? 0.5 : 0);
  const double front_sign = scene_.conventions.y_up ? winding_sign_ : -winding_sign_;
  int64_t work = 0;
  for (uint32_t triangle = 0; triangle < scene_.mesh->triangle_count; ++triangle) {
    ProjectedPolygon polygon = project_triangle(triangle, behavior);
    auto& vertices = polygon.vertices;
    const double exact_area = front_sign * cross(vertices[1].position - vertices[0].position,
                                                 vertices[2].position - vertices[0].position);
    const bool is_rounded = behavior.vertex_rounding != VertexRounding::exact;
    for (ProjectedVertex& vertex : vertices) {
      if (!is_rounded) break;
      vertex.position = {std::floor(vertex.position.x + bias),
                         std::floor(vertex.position.y + bias)};
    }
    if (is_rounded && grid.stride == 1 && polygon.vertex_count == 3 && exact_area > 0)
      mark_sliver(std::span(vertices).first<3>(), grid, fragments);
    for (int i = 2; i < polygon.vertex_count; ++i) {
      const double area = front_sign * cross(vertices[i - 1].position - vertices[0].position,
                                             vertices[i].position - vertices[0].position);
      if (area == 0 || !std::isfinite(area) || is_culled(area > 0 ? 1 : -1, behavior.cull))
        continue;
      work += fill_triangle({vertices[0], vertices[i - 1], vertices[i]},
                            {.triangle = static_cast<int32_t>(triangle), .is_back_face = area < 0},
                            renderer, grid, fragments);
    }
    work += triangle_setup_work;
    if (work < time_slice_work) continue;
    work = 0;
    co_await end_time_slice;
  }
}

}  // namespace pixelstep
