#include "pipeline/binned_draw.hpp"

namespace pixelstep {

void BinnedDraw::transform_vertices(const Mesh& mesh, const PipelineState& state, int width,
                                    int height, int thread_count) {
  PIXELSTEP_ASSERT(state.shader != nullptr && thread_count >= 1);
  PIXELSTEP_ASSERT(std::max(width, height) <= limits::max_image_size);
  state_ = state;
  thread_count_ = thread_count;
  bounds_ = {0, 0, width, height};
  uniforms_ = Uniforms(mesh, state.view_setup, width, height);
  vertex_stage_ = VertexStage(uniforms_, state, width, height);
  // The buffers never shrink, so that alternating meshes initialize nothing.
  const size_t padded_count = mesh.vertices.size() + lane_count;
  screen_vertices_.resize(std::max(screen_vertices_.size(), padded_count));
  if (state.shader->shade_vertices) {
    vertex_outputs_.resize(std::max(vertex_outputs_.size(), padded_count));
    uniforms_.vertex_outputs = vertex_outputs_.data();
  }
  constexpr size_t chunk_size = 4096;
  const auto chunk_count = static_cast<int>((mesh.vertices.size() + chunk_size - 1) / chunk_size);
  parallel_for(chunk_count, thread_count, [&](int index) {
    const size_t first = index * chunk_size;
    const auto chunk =
        std::span(mesh.vertices).subspan(first, std::min(chunk_size, mesh.vertices.size() - first));
    vertex_stage_.project_vertices(chunk, &screen_vertices_[first]);
    if (state_.shader->shade_vertices)
      state_.shader->shade_vertices(uniforms_, chunk, &vertex_outputs_[first]);
  });
  sort_triangles();
}

void BinnedDraw::sort_triangles() {
  const Mesh& mesh = get_mesh();
  draw_order_.clear();
  sorted_triangles_.clear();
  opaque_triangle_count_ = mesh.triangle_count;
  if (!uniforms_.has_transparency) return;

  // The high half of a key orders by decreasing centroid distance; the low half is the triangle.
  std::vector<uint64_t> sort_keys;
  for (uint32_t triangle = 0; triangle < mesh.triangle_count; ++triangle) {
    if (uniforms_.is_opaque(mesh.get_material(triangle))) {
      draw_order_.push_back(triangle);
      continue;
    }
    Vec3 position_sum;
    for (const uint32_t index : mesh.primitives[triangle])
      position_sum = position_sum + mesh.vertices[index].position;
    const uint32_t bits = to_bits(vertex_stage_.to_clip(position_sum / 3).z);
    // The bits of a float increase with its magnitude, and the top bit is its sign.
    const uint32_t rank = bits >> 31 != 0 ? bits : bits ^ 0x7FFFFFFFu;
    sort_keys.push_back(uint64_t{rank} << 32 | triangle);
  }
  opaque_triangle_count_ = draw_order_.size();
  std::ranges::sort(sort_keys);
  for (const uint64_t key : sort_keys) draw_order_.push_back(static_cast<uint32_t>(key));
  sorted_triangles_.reserve(draw_order_.size());
  for (const uint32_t triangle : draw_order_)
    sorted_triangles_.push_back(mesh.primitives[triangle]);
}

uint32_t BinnedDraw::get_draw_index(uint32_t primitive) const {
  if (primitive >= draw_order_.size()) return primitive;
  return std::ranges::find(draw_order_, primitive) - draw_order_.begin();
}

std::vector<ClippedVertex> BinnedDraw::clip_primitive(uint32_t primitive) const {
  const auto [a, b, c] = get_mesh().primitives[get_primitive(primitive)];
  const auto get_position = [&](uint32_t index) { return get_mesh().vertices[index].position; };
  return clip_triangle(vertex_stage_, Triple{a, b, c}.map(get_position));
}

[[gnu::flatten]] Interpolants BinnedDraw::interpolate(const ScreenTriangle& screen_triangle,
                                                      Vector2<Int4> pixel) const {
  Interpolants result;
  compute_planes(broadcast(screen_triangle.vertices))
      .evaluate(static_cast<int32_t>(screen_triangle.primitive), pixel, state_.hooks.divide_by_w,
                result.points, &result.derivatives);
  if (screen_triangle.clip_barycentrics)
    convert_to_unclipped(*screen_triangle.clip_barycentrics, result.points, &result.derivatives);
  return result;
}

void BinnedDraw::shade_points(std::span<const SurfacePoint4> points,
                              const BarycentricDerivatives* derivatives, Color4* colors) const {
  if (!uniforms_.needs_derivatives) derivatives = nullptr;
  const PipelineHooks& hooks = state_.hooks;
  if (hooks.v_flip == flip_v && hooks.quantize == quantize_channel)
    return state_.shader->run_batch(uniforms_, points, derivatives, colors);
  const FragmentStage stage = {state_.shader->function, hooks.v_flip, hooks.quantize};
  for (size_t i = 0; i < points.size(); ++i)
    colors[i] = stage(uniforms_, points[i], derivatives ? derivatives + i : nullptr);
}

Color BinnedDraw::shade_fragment(const ScreenTriangle& screen_triangle, Pixel pixel) const {
  const auto [points, derivatives] = interpolate(screen_triangle, {pixel.x, pixel.y});
  Color4 colors;
  shade_points({&points, 1}, &derivatives, &colors);
  return colors.x;
}

}  // namespace pixelstep
