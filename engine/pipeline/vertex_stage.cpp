#include "pipeline/vertex_stage.hpp"

namespace pixelstep {

VertexStage::VertexStage(const Uniforms& uniforms, const PipelineState& state, int width,
                         int height)
    : half_size_{to_float(width) / 2, to_float(height) / 2},
      guard_band_ndc_{guard_band / half_size_.x, guard_band / half_size_.y},
      near_distance_(static_cast<float>(state.view_setup.camera.get_near_distance())),
      is_perspective_(uniforms.is_perspective),
      truncates_to_pixels_(state.view_setup.camera.projection == Projection::direct),
      y_up_(state.conventions.y_up),
      clipping_enabled_(state.clipping),
      perspective_correction_(state.perspective_correction) {
  for (const auto [column, row] : Rect2i{0, 0, 4, 4}) {
    mesh_to_clip_.rows[row][column] = static_cast<float>(uniforms.mesh_to_clip.rows[row][column]);
  }
  // The direct projection already has depth 0 at z = 0.
  if (state.depth_from_target && !truncates_to_pixels_) {
    const Camera& camera = state.view_setup.camera;
    const auto distance = static_cast<float>(length(camera.target - camera.eye));
    depth_offset_ = is_perspective_ ? 1 / distance : -distance;
  }
}

[[gnu::always_inline]] inline Vec4x4 VertexStage::to_screen(const Vec4x4& clip) const {
  // The perspective divide gives normalized device coordinates (NDC) in [-1, 1].
  const Float4 inverse_w = 1 / clip.w;
  const auto apply_viewport = [&](Float4 ndc, float half_extent) {
    const Float4 coordinate = min(max(Float4(half_extent - guard_band), (ndc + 1) * half_extent),
                                  half_extent + guard_band);
    return truncates_to_pixels_ ? round_down(coordinate) : coordinate;
  };
  const auto snap_coordinate = [](Float4 coordinate) {
    return std::bit_cast<Float4>(round_to_int(coordinate * subpixel_scale));
  };
  const Float4 x = apply_viewport(clip.x * inverse_w, half_size_.x);
  const Float4 y = apply_viewport(clip.y * inverse_w, half_size_.y);
  return {snap_coordinate(x), snap_coordinate(y_up_ ? y : 2 * half_size_.y - y),
          (is_perspective_ ? -inverse_w : clip.z) + depth_offset_,
          perspective_correction_ ? inverse_w : 1};
}

ScreenVertex VertexStage::to_screen(Vec4 clip) const {
  return std::bit_cast<ScreenVertex>(
      transpose(to_screen(Vec4x4{clip.x, clip.y, clip.z, clip.w})).x);
}

void VertexStage::project_vertices(std::span<const Vertex> vertices,
                                   ScreenVertex* screen_vertices) const {
  const VertexStage local_copy =
      *this;  // the stores below cannot alias a local copy, so it stays in registers
  for (size_t first = 0; first < vertices.size(); first += lane_count) {
    Vec4x4 position = gather([&](int lane) {
      return vertices[std::min(first + lane, vertices.size() - 1)].load_position_and_u();
    });
    position.w = 1;
    const Vec4x4 clip = local_copy.mesh_to_clip_ * position;
    Vec4x4 screen = local_copy.to_screen(clip);
    if (local_copy.clipping_enabled_) {
      const Mask too_near = clip.z < local_copy.near_distance_;
      const Mask needs_clip = too_near |
                              (max(clip.x, -clip.x) > clip.w * local_copy.guard_band_ndc_.x) |
                              (max(clip.y, -clip.y) > clip.w * local_copy.guard_band_ndc_.y);
      screen.x =
          select(needs_clip, std::bit_cast<Float4>(Int4(ScreenVertex::out_of_range)), screen.x);
      screen.y = select(needs_clip, std::bit_cast<Float4>(too_near), screen.y);
    }
    const Vec4x4 output_vertices = transpose(screen);
    std::memcpy(static_cast<void*>(&screen_vertices[first]), &output_vertices,
                sizeof output_vertices);
  }
}

}  // namespace pixelstep
