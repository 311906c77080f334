// A floating-point rasterizer with the structure of a learner's program. Unlike the pipeline, it
// takes every convention and mistake of `MeshBehavior`, and can sample a subset of the pixels.
#pragma once

#include "diagnose/renderer_model.hpp"
#include "diagnose/task.hpp"

namespace pixelstep {

/// Every `stride`th pixel of every `stride`th row, starting at `origin`.
struct SampleGrid {
  Pixel origin;
  int stride = 1;
  int column_count = 0;
  int row_count = 0;

  int get_sample_count() const { return column_count * row_count; }
  Pixel get_pixel(int index) const {
    return {origin.x + index % column_count * stride, origin.y + index / column_count * stride};
  }
};

/// The visible fragment of one sample.
struct MeshFragment {
  int32_t triangle = -1;  ///< negative if no triangle covers the sample
  float nearness = 0;     ///< the negated depth; 0 at the camera's target
  Vec3 barycentrics;
  float edge_distance = 0;  ///< to the nearest edge of the triangle, in pixels
  bool is_back_face = false;
  bool is_subpixel = false;  ///< the triangle's area is under one pixel
  /// A sliver passes through the sample. Whether it is drawn depends on how a program rounds.
  bool is_on_sliver = false;
};

/// A vertex after the viewport transform, before rounding.
struct ProjectedVertex {
  Point position;
  double w = 1;
  double nearness = 0;
  Vec3 barycentrics;  ///< in the unclipped triangle
};

/// A triangle after near clipping: 0, 3 or 4 vertices.
struct ProjectedPolygon {
  std::array<ProjectedVertex, 4> vertices;
  int vertex_count = 0;
  bool is_clipped = false;
};

class MeshRasterizer {
 public:
  /// `scene` must have a mesh and outlive this object.
  explicit MeshRasterizer(const SceneDescription& scene);

  ProjectedPolygon project_triangle(uint32_t triangle, const MeshBehavior& behavior);

  /// Sets `fragments` to the visible fragment of each sample of `grid`.
  Task rasterize(RendererModel renderer, SampleGrid grid, std::vector<MeshFragment>& fragments);

  const Uniforms& get_uniforms() const { return uniforms_; }

 private:
  const SceneDescription& scene_;
  Uniforms uniforms_;
  double target_distance_;
  /// -1 if the projection mirrors the model, which reverses the winding of its front faces.
  double winding_sign_;
  std::optional<Mesh> misindexed_mesh_;
};

/// Returns the error of a projected coordinate in `grid` that single precision can cause.
inline double get_projection_epsilon(Rect2i grid) {
  return 5e-7 * std::max(grid.width(), grid.height());
}

/// Returns whether `triangle` continues the triangle fan of the previous one, as the second half of
/// a quad does.
bool continues_triangle_fan(const Mesh& mesh, uint32_t triangle);

}  // namespace pixelstep
