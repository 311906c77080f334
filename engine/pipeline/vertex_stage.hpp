// The vertex stage: transforms vertices from mesh space through clip space to screen space.
#pragma once

#include <limits>

#include "render/pipeline_state.hpp"

namespace pixelstep {

/// A screen-space vertex, scalar or one per SIMD lane.
template <class Int, class Float>
struct ScreenVertexT {
  Vector2<Int> position;  ///< 28.4 fixed point
  /// Linear in screen space, and smaller is nearer: -1 / distance for a perspective projection,
  /// otherwise the distance.
  Float depth;
  Float inverse_w;  ///< 1 without perspective correction

  /// Sentinel in `position.x` for a vertex outside the near plane or the guard band. `position.y`
  /// is then nonzero for the near plane.
  static constexpr int32_t out_of_range = std::numeric_limits<int32_t>::min();

  bool needs_clipping() const { return position.x == out_of_range; }
  bool is_near_clipped() const { return needs_clipping() && position.y != 0; }
};

using ScreenVertex = ScreenVertexT<int32_t, float>;
using ScreenVertex4 = ScreenVertexT<Int4, Float4>;

inline ScreenVertex4 broadcast(const ScreenVertex& vertex) {
  return {{vertex.position.x, vertex.position.y}, vertex.depth, vertex.inverse_w};
}

inline Triple<ScreenVertex4> broadcast(const Triple<ScreenVertex>& vertices) {
  return {broadcast(vertices.a), broadcast(vertices.b), broadcast(vertices.c)};
}

class VertexStage {
 public:
  /// Triangles are clipped at this distance, in pixels, from the viewport center. Clipping is
  /// therefore rare, and vertices stay within `limits::max_vertex_coordinate`.
  static constexpr float guard_band = 12000;

  VertexStage() = default;
  VertexStage(const Uniforms& uniforms, const PipelineState& state, int width, int height);

  Vec4 to_clip(Vec3 position) const {
    return mesh_to_clip_ * Vec4{position.x, position.y, position.z, 1};
  }

  /// Converts `clip`, which must be inside the clip volume, to screen space.
  ScreenVertex to_screen(Vec4 clip) const;

  /// Projects `vertices` and marks those that need clipping. Writes `screen_vertices` in groups of
  /// four, so it must be padded.
  void project_vertices(std::span<const Vertex> vertices, ScreenVertex* screen_vertices) const;

  /// The clip volume: z >= the near distance, and |x| and |y| <= w times the guard band in NDC.
  float get_near_distance() const { return near_distance_; }
  Vec2 get_guard_band_ndc() const { return guard_band_ndc_; }

  /// Converts `depth` to a distance from the camera plane, in world units.
  float depth_to_distance(float depth) const {
    return is_perspective_ ? -1 / (depth - depth_offset_) : depth - depth_offset_;
  }

  /// Returns the offset added to every depth.
  float get_depth_offset() const { return depth_offset_; }

 private:
  /// Each lane holds the members of a `ScreenVertex`.
  Vec4x4 to_screen(const Vec4x4& clip) const;

  Matrix4<float> mesh_to_clip_;
  Vec2 half_size_;
  Vec2 guard_band_ndc_;
  float near_distance_ = 0;
  float depth_offset_ = 0;
  bool is_perspective_ = true;
  bool truncates_to_pixels_ = false;
  bool y_up_ = false;
  bool clipping_enabled_ = true;
  bool perspective_correction_ = true;
};

}  // namespace pixelstep
