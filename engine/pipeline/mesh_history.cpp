#include "pipeline/mesh_history.hpp"

#include <utility>

#include "pipeline/line_primitive.hpp"
#include "raster/triangle_coverage.hpp"
#include "shaders-none/lighting.hpp"

namespace pixelstep {
namespace {

Vec2 extract_first_lane(Vec2x4 vectors) { return {vectors.x.x, vectors.y.x}; }

FragmentLighting compute_lighting(const FragmentInput& input) {
  const Vec3x4 position = input.get_position();
  const Vec3x4 normal = input.get_normal();
  const auto [diffuse, specular] = shaders::evaluate_blinn_phong(input, position, normal);
  const Vec3 to_light = input.uniforms.to_light;
  const Vec3 to_eye = extract_lane(input.get_view_direction(position), 0);
  return {.normal = extract_lane(normal, 0),
          .to_light = to_light,
          .to_eye = to_eye,
          .half_vector = normalize(to_light + to_eye),
          .albedo = extract_lane(input.get_albedo(), 0),
          .ambient = shaders::ambient,
          .diffuse = diffuse.x - shaders::ambient,
          .specular = specular.x};
}

/// `affine_points` is the same fragment, interpolated without perspective correction.
Fragment compute_fragment(const BinnedDraw& binned_draw, const Interpolants& interpolants,
                          const SurfacePoint4& affine_points, float depth, Color color) {
  const Uniforms& uniforms = binned_draw.get_uniforms();
  const SurfacePoint4& points = interpolants.points;
  const Material& material = uniforms.mesh->get_material(points.primitive.x);
  const FragmentInput input{uniforms, material, points, binned_draw.get_state().hooks.v_flip,
                            &interpolants.derivatives};
  Fragment fragment = {
      .depth = depth,
      .distance = binned_draw.get_vertex_stage().depth_to_distance(depth),
      .barycentrics = extract_lane(points.barycentrics, 0),
      .position = transform_point(uniforms.shading_to_model,
                                  to_point3(extract_lane(input.get_position(), 0))),
      .normal = extract_lane(input.get_normal(), 0),
      .uv = extract_first_lane(input.get_uv()),
      .color = color,
      .affine_uv = extract_first_lane(FragmentInput{uniforms, material, affine_points}.get_uv()),
      .lighting = compute_lighting(input),
  };
  if (!uniforms.mesh->colors.empty())
    fragment.vertex_color = extract_lane(input.get_vertex_color(), 0);
  if (material.texture) {
    const auto [column, row] = material.texture->get_level(0).get_texel_coords(
        input.get_uv(), material.wrap, input.v_flip);
    const auto [per_x, per_y] = input.get_uv_derivatives();
    fragment.texel = {column.x, row.x};
    fragment.texture_lookup =
        inspect_texture_lookup(*material.texture, input.get_sampler(), fragment.uv,
                               extract_first_lane(per_x), extract_first_lane(per_y));
    fragment.texture_color = fragment.texture_lookup->color;
  }
  return fragment;
}

/// An entry that covers a sample is marked `visible`; the caller applies the depth test.
PixelHistoryEntry make_history_entry(const BinnedDraw& binned_draw, uint32_t draw_index,
                                     const ScreenTriangle& screen_triangle, Pixel pixel,
                                     int64_t steps_before) {
  const RasterConventions conventions = binned_draw.get_state().conventions;
  const RasterTriangle raster_triangle(screen_triangle, conventions);
  const TriangleSetup& triangle = raster_triangle.setup;
  const auto [a, b, c] = RasterPolicy::compute_barycentrics(triangle, pixel.x, pixel.y);
  const Rect2i box = triangle.bounds.intersect(binned_draw.bounds());
  PixelHistoryEntry entry{};
  entry.primitive = screen_triangle.primitive;
  entry.coverage = compute_coverage(triangle, pixel, conventions.sample_count);
  entry.draw_index = draw_index;
  entry.steps_before = steps_before + (pixel.y - box.top) * box.width() + pixel.x - box.left;
  entry.vertices = screen_triangle.get_positions();
  entry.clipped = screen_triangle.clip_barycentrics != nullptr;
  entry.edges = RasterPolicy::evaluate_edges(triangle, pixel);
  entry.screen_barycentrics = {a, b, c};
  if (entry.coverage == 0) {
    entry.result = classify_uncovered(entry.edges, conventions.sample_count);
  } else {
    ScreenTriangle affine_triangle = screen_triangle;
    auto& [vertex_a, vertex_b, vertex_c] = affine_triangle.vertices;
    vertex_a.inverse_w = vertex_b.inverse_w = vertex_c.inverse_w = 1;
    entry.color = binned_draw.shade_fragment(screen_triangle, pixel);
    entry.depth = raster_triangle.depth.evaluate(pixel.x, pixel.y);
    entry.sample_depths = raster_triangle.compute_sample_depths(pixel, conventions.sample_count);
    entry.fragment =
        compute_fragment(binned_draw, binned_draw.interpolate(screen_triangle, {pixel.x, pixel.y}),
                         binned_draw.interpolate(affine_triangle, {pixel.x, pixel.y}).points,
                         entry.depth, entry.color);
  }
  if (binned_draw.is_culled(triangle)) {
    entry.result = FragmentResult::culled;
    entry.steps_before = 0;
  }
  return entry;
}

/// An early rejection test that avoids the setup of most triangles.
bool overlaps_pixel_column(const ScreenTriangle& screen_triangle, Pixel pixel) {
  const auto [a, b, c] = screen_triangle.get_positions().map(
      [](FixedPoint2 position) { return position.x >> subpixel_bits; });
  // A multisample pattern reaches into the neighboring columns if it is centered on a corner.
  return pixel.x >= std::min({a, b, c}) - 1 && pixel.x <= std::max({a, b, c}) + 1;
}

/// Considers only the first `completed_steps` steps of triangle `index`.
void append_triangle_entries(const BinnedDraw& binned_draw, uint32_t index, Pixel pixel,
                             int64_t completed_steps, std::vector<PixelHistoryEntry>& history) {
  int64_t step_count = 0;
  binned_draw.for_each_screen_triangle(index, [&](const ScreenTriangle& screen_triangle) {
    if (!screen_triangle.clip_barycentrics && !overlaps_pixel_column(screen_triangle, pixel))
      return;
    const TriangleSetup triangle(screen_triangle.get_positions(),
                                 binned_draw.get_state().conventions);
    const int64_t first_step =
        std::exchange(step_count, step_count + binned_draw.get_raster_bounds(triangle).area());
    if (!triangle.bounds.contains(pixel)) return;
    const PixelHistoryEntry entry =
        make_history_entry(binned_draw, index, screen_triangle, pixel, first_step);
    if (entry.steps_before >= completed_steps) return;
    // The parts of a clipped triangle share one entry, unless several of them cover the sample.
    const bool is_same_primitive = !history.empty() && history.back().draw_index == index;
    if (is_same_primitive && history.back().result != FragmentResult::visible) {
      if (entry.result > history.back().result) history.back() = entry;
    } else if (!is_same_primitive || entry.result == FragmentResult::visible) {
      history.push_back(entry);
    }
  });
}

PixelHistoryEntry make_history_entry(const BinnedDraw& binned_draw,
                                     const LinePrimitive& line_primitive, Pixel pixel,
                                     int64_t steps_before) {
  const SurfacePoint4 points = line_primitive.compute_surface_points(pixel);
  PixelHistoryEntry entry{};
  entry.primitive = entry.draw_index = points.primitive.x;
  entry.coverage = get_full_sample_mask(binned_draw.get_state().conventions.sample_count);
  entry.color = binned_draw.shade_line_fragment(points);
  entry.depth = line_primitive.compute_depth(pixel);
  entry.steps_before = steps_before;
  entry.vertices = line_primitive.get_vertices();
  entry.sample_depths.fill(entry.depth);
  entry.fragment = compute_fragment(binned_draw, {points}, points, entry.depth, entry.color);
  return entry;
}

void append_line_entry(const BinnedDraw& binned_draw, uint32_t index, Pixel pixel,
                       int64_t completed_steps, std::vector<PixelHistoryEntry>& history) {
  const auto line_primitive = LinePrimitive::create(binned_draw, index);
  if (!line_primitive ||
      clip_line(line_primitive->get_line(), {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}).count ==
          0)
    return;
  int64_t step_count = -1;
  line_primitive->for_each_pixel(binned_draw.bounds(), [&](Pixel visited_pixel) {
    return ++step_count, visited_pixel == pixel;
  });
  if (step_count < completed_steps)
    history.push_back(make_history_entry(binned_draw, *line_primitive, pixel, step_count));
}

}  // namespace

PixelHistoryEntry compute_step_entry(const BinnedDraw& binned_draw, uint32_t primitive,
                                     int64_t steps_before, Pixel pixel) {
  PixelHistoryEntry entry{};
  if (primitive >= binned_draw.get_mesh().triangle_count) {
    const auto line_primitive = LinePrimitive::create(binned_draw, primitive);
    return line_primitive ? make_history_entry(binned_draw, *line_primitive, pixel, steps_before)
                          : entry;
  }
  int64_t step_count = 0;
  binned_draw.for_each_screen_triangle(primitive, [&](const ScreenTriangle& screen_triangle) {
    if (step_count > steps_before) return;
    const TriangleSetup triangle(screen_triangle.get_positions(),
                                 binned_draw.get_state().conventions);
    const int64_t first_step =
        std::exchange(step_count, step_count + binned_draw.get_raster_bounds(triangle).area());
    if (step_count > steps_before)
      entry = make_history_entry(binned_draw, primitive, screen_triangle, pixel, first_step);
  });
  return entry;
}

std::vector<PixelHistoryEntry> append_mesh_history(PixelHistory& history, uint32_t command,
                                                   const BinnedDraw& binned_draw, Pixel pixel,
                                                   DrawCursor cursor) {
  std::vector<PixelHistoryEntry> entries;
  if (!binned_draw.bounds().contains(pixel)) return entries;
  const Mesh& mesh = binned_draw.get_mesh();
  for (uint32_t index = 0; index < mesh.get_primitive_count() && index <= cursor.primitive_count;
       ++index) {
    const int64_t completed_steps = index < cursor.primitive_count ? INT64_MAX : cursor.step_count;
    if (index < mesh.triangle_count) {
      append_triangle_entries(binned_draw, index, pixel, completed_steps, entries);
    } else {
      append_line_entry(binned_draw, index, pixel, completed_steps, entries);
    }
  }
  const PipelineState& state = binned_draw.get_state();
  for (PixelHistoryEntry& entry : entries) {
    entry.command = command;
    history.add(entry, std::span(entry.sample_depths).first(state.conventions.sample_count),
                state.depth_test ? state.hooks.passes_depth_test : nullptr);
  }
  return entries;
}

void copy_results(const PixelHistory& history, std::span<PixelHistoryEntry> entries) {
  PIXELSTEP_ASSERT(entries.size() == history.get_entries().size());
  for (size_t i = 0; i < entries.size(); ++i)
    static_cast<HistoryEntry&>(entries[i]) = history.get_entries()[i];
}

std::vector<PixelHistoryEntry> compute_pixel_history(const BinnedDraw& binned_draw, Pixel pixel,
                                                     DrawCursor cursor) {
  const PipelineState& state = binned_draw.get_state();
  PixelHistory history(state.view_setup.background, state.conventions.sample_count,
                       state.hooks.get_clear_depth());
  std::vector<PixelHistoryEntry> entries =
      append_mesh_history(history, 0, binned_draw, pixel, cursor);
  copy_results(history, entries);
  return entries;
}

}  // namespace pixelstep
