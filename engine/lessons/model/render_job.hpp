#pragma once

#include "core/job.hpp"
#include "core/stopwatch.hpp"
#include "pipeline/step_index.hpp"

namespace pixelstep {

/// The time of each stage of a frame, in milliseconds.
struct FrameTimes {
  double vertex_ms = 0;
  double binning_ms = 0;
  double coverage_ms =
      0;  ///< includes shading for the reference rasterizer, which has no separate pass
  double shading_ms = 0;

  double get_total_ms() const { return vertex_ms + binning_ms + coverage_ms + shading_ms; }
};

/// Prepares and renders a frame in time slices, and can restore its state at any step.
class RenderJob final : public Job {
 public:
  struct RenderRequest {
    std::shared_ptr<const Mesh> mesh;
    PipelineState pipeline_state;
    Pixel size;
    bool uses_reference_rasterizer = false;
    int thread_count = 1;
    /// If false, rendering stops before the last two steps, which the lesson runs to explain them.
    bool is_timed = false;
  };

  void start(RenderRequest request);
  bool is_done() const override { return phase_ == Phase::done; }
  /// Runs one stage, or one batch of tiles or primitives.
  void advance() override;
  double get_progress() const override;
  const FrameTimes& times() const { return times_; }

  // These functions require `is_done()`.
  const BinnedDraw& binned_draw() const { return binned_draw_; }
  const StepIndex& step_index() const { return step_index_; }
  /// Renders the first `primitive_count` primitives to `target`. If the count has increased since
  /// the last call, only the additional primitives are drawn.
  void restore_target(RenderTarget target, uint32_t primitive_count);
  /// Renders all primitives to `target` without changing the cached image.
  void render_complete_image(RenderTarget target);
  /// Returns the number of pixels in which the complete images of two jobs of one size differ.
  int64_t count_different_pixels(RenderJob& other);

 private:
  enum class Phase : uint8_t { vertices, binning, step_indexing, tiles, reference_raster, done };

  void clear();
  void draw_tiles();
  void rasterize_reference_batch();

  RenderRequest request_;
  Phase phase_ = Phase::done;
  BinnedDraw binned_draw_;
  StepIndex step_index_;
  FrameTimes times_;
  uint32_t next_index_ = 0;  ///< the next tile or primitive, depending on `phase_`

  /// Contains the first `drawn_count_` primitives when the job is done.
  Framebuffer cache_;
  uint32_t drawn_count_ = 0;
};

/// Copies `source` to `destination`, which has the same size. Their row orders may differ.
void copy_rows(ImageView source, ImageView destination);

}  // namespace pixelstep
