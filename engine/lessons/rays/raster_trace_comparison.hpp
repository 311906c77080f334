#pragma once

#include "bvh/bvh4.hpp"
#include "core/job.hpp"
#include "pipeline/tile_renderer.hpp"
#include "raytrace/ray_generator.hpp"

namespace pixelstep::rays {

/// An incremental job that rasterizes and ray traces one mesh. Both are repeated with one color per
/// triangle, to find the pixels whose visible triangles differ.
class RasterTraceComparison final : public Job {
 public:
  /// `bvhs` must outlive the job. A nonzero `mistake` selects scalar traversal with that mistake.
  void start(const BvhPair& bvhs, const PipelineState& pipeline_state, Rect2i bounds, int mistake);
  void advance() override;
  bool is_done() const override { return task_index_ == get_task_count(); }
  double get_progress() const override { return 1.0 * task_index_ / get_task_count(); }

  /// Fills the four quadrants of `image` with the last completed results.
  void copy_image_to(ImageView image) const;

  // These accessors require `is_done()`.
  const BinnedDraw& binned_draw() const { return binned_draw_; }
  const RayGenerator& ray_generator() const { return ray_generator_; }
  Color get_traced_color(Pixel pixel) { return images_[1].get_view()[pixel] | opaque_alpha; }
  int get_coverage_mismatch_count() const { return coverage_mismatch_count_; }
  int get_triangle_mismatch_count() const { return triangle_mismatch_count_; }
  /// Returns the rasterization time and the ray tracing time, in milliseconds.
  const std::array<double, 2>& get_times_ms() const { return times_ms_; }

 private:
  Rect2i get_tile_grid() const { return compute_tile_grid(bounds_, bin_size); }
  /// Each of the four images has one setup task and one task per tile.
  int get_task_count() const { return 4 * (1 + static_cast<int>(get_tile_grid().area())); }
  void run_next_task();
  void trace_tile_scalar(ImageView image, const PipelineState& pipeline_state,
                         Pixel tile_coord) const;
  void compare_images();

  const BvhPair* bvhs_ = nullptr;
  PipelineState pipeline_state_;
  Rect2i bounds_;
  int mistake_ = 0;
  int task_index_ = 0;
  BinnedDraw binned_draw_;
  Uniforms uniforms_;
  RayGenerator ray_generator_;
  DepthBuffer depth_buffer_;
  /// Rasterized, traced, and then both again with one color per triangle.
  std::array<Image, 4> images_;
  Image quadrant_image_;
  int coverage_mismatch_count_ = 0;
  int triangle_mismatch_count_ = 0;
  std::array<double, 2> times_ms_{};
};

}  // namespace pixelstep::rays
