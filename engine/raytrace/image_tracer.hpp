// Renders a mesh with one primary ray per sample: the ray-traced equivalent of rasterizing it.
#pragma once

#include "bvh/bvh4.hpp"
#include "raytrace/ray_generator.hpp"
#include "render/render_target.hpp"

namespace pixelstep::rays {

/// Traces a mesh from one camera. Tracing does not modify this object, so tiles can be traced in
/// any order and concurrently. The mesh and its BVH must outlive it.
class ImageTracer {
 public:
  ImageTracer(const Mesh& mesh, const Bvh4& bvh, const PipelineState& pipeline_state, int width,
              int height);

  /// Returns the range of tile coordinates that the mesh may cover.
  Rect2i get_covered_tiles() const;

  void trace_tile(RenderTarget target, Pixel tile_coord) const;

 private:
  /// One sample of each pixel.
  struct SamplePass {
    RayGenerator ray_generator;
    int sample;
  };

  void trace_opaque_block(RenderTarget target, const SamplePass& pass, Rect2i block) const;
  void trace_layers(RenderTarget target, const SamplePass& pass, Pixel pixel) const;
  Color shade_hit(const Ray& ray, const Hit& hit) const;

  const Bvh4& bvh_;
  PipelineState pipeline_state_;
  Rect2i bounds_;
  Uniforms uniforms_;
  RayGenerator ray_generator_;
  Rect2i covered_bounds_;  ///< contains the projection of the mesh
};

/// Traces every tile into `target`, without clearing it.
void trace_image(RenderTarget target, const ImageTracer& tracer);

}  // namespace pixelstep::rays
