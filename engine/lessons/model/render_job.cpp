#include "lessons/model/render_job.hpp"

#include <numeric>

#include "lessons/common/time_slice.hpp"

namespace pixelstep {

void copy_rows(ImageView source, ImageView destination) {
  for (int y = 0; y < destination.height; ++y)
    std::copy_n(&source[{0, y}], destination.width, &destination[{0, y}]);
}

void RenderJob::start(RenderRequest request) {
  request_ = std::move(request);
  phase_ = Phase::vertices;
  times_ = {};
}

void RenderJob::clear() {
  cache_.clear(request_.pipeline_state.view_setup.background,
               request_.pipeline_state.hooks.get_clear_depth());
  drawn_count_ = 0;
}

void RenderJob::draw_tiles() {
  const int column_count = binned_draw_.get_tile_grid().width();
  const auto tile_count = static_cast<int>(binned_draw_.get_tile_grid().area());
  const TimeSlice time_slice = run_time_slice(
      static_cast<int>(next_index_), tile_count, request_.thread_count, [&](int tile_index) {
        TileRenderer tile_renderer(cache_.get_target(), binned_draw_);
        const Stopwatch stopwatch;
        const bool has_coverage = tile_renderer.resolve_visibility(
            {tile_index % column_count, tile_index / column_count}, drawn_count_);
        const double coverage_ms = stopwatch.get_elapsed_ms();
        if (has_coverage) tile_renderer.shade_tile();
        return coverage_ms;
      });
  next_index_ = time_slice.next_index;
  times_.coverage_ms += time_slice.first_stage_ms;
  times_.shading_ms += time_slice.second_stage_ms;
  if (next_index_ < binned_draw_.get_tile_grid().area()) return;
  next_index_ = request_.mesh->triangle_count;
  phase_ = Phase::reference_raster;
}

void RenderJob::rasterize_reference_batch() {
  // The batch size grows with the primitive count, because larger meshes have smaller primitives.
  const uint32_t end = std::min(next_index_ + 1 + drawn_count_ / 500, drawn_count_);
  const Stopwatch stopwatch;
  render_reference(cache_.get_target(), binned_draw_, end, next_index_);
  times_.coverage_ms += stopwatch.get_elapsed_ms();
  next_index_ = end;
  if (end == drawn_count_) phase_ = Phase::done;
}

void RenderJob::advance() {
  const auto [width, height] = request_.size;
  const Stopwatch stopwatch;
  switch (phase_) {
    case Phase::vertices:
      if (request_.is_timed && request_.thread_count > 1 && !start_threads()) break;
      binned_draw_.transform_vertices(*request_.mesh, request_.pipeline_state, width, height,
                                      request_.thread_count);
      times_.vertex_ms = stopwatch.get_elapsed_ms();
      phase_ = Phase::binning;
      break;
    case Phase::binning:
      binned_draw_.bin_triangles();
      // The reference rasterizer does not use the bins, and sets up each triangle when it draws it.
      times_.binning_ms = request_.uses_reference_rasterizer ? 0 : stopwatch.get_elapsed_ms();
      phase_ = Phase::step_indexing;
      break;
    case Phase::step_indexing: {
      step_index_ = StepIndex(binned_draw_);
      cache_.resize(width, height, request_.pipeline_state.conventions.sample_count);
      clear();
      const DrawCursor stop_cursor =
          step_index_.find_cursor(std::max<int64_t>(step_index_.get_step_count() - 2, 0));
      drawn_count_ = request_.is_timed ? request_.mesh->get_primitive_count()
                                       : std::max(stop_cursor.primitive_count, 1u) - 1;
      next_index_ = 0;
      phase_ = request_.uses_reference_rasterizer ? Phase::reference_raster : Phase::tiles;
      break;
    }
    case Phase::tiles: draw_tiles(); break;
    case Phase::reference_raster: rasterize_reference_batch(); break;
    case Phase::done: break;
  }
}

double RenderJob::get_progress() const {
  if (phase_ < Phase::tiles) return 0.1 * static_cast<int>(phase_);
  if (phase_ == Phase::done) return 1;
  const int64_t total_count =
      phase_ == Phase::tiles ? binned_draw_.get_tile_grid().area() : drawn_count_;
  return 0.3 + 0.7 * std::min(1.0, next_index_ / (1.0 + static_cast<double>(total_count)));
}

void RenderJob::restore_target(RenderTarget target, uint32_t primitive_count) {
  if (primitive_count < drawn_count_) clear();
  render_tiled(cache_.get_target(), binned_draw_, primitive_count, drawn_count_);
  drawn_count_ = primitive_count;
  copy_rows(cache_.image.get_view(), target.image);
  target.depth_buffer = cache_.depth_buffer;
  *target.samples = cache_.samples;
}

void RenderJob::render_complete_image(RenderTarget target) {
  restore_target(target, drawn_count_);
  render_tiled(target, binned_draw_, all_primitives, drawn_count_);
}

int64_t RenderJob::count_different_pixels(RenderJob& other) {
  for (RenderJob* job : {this, &other}) {
    render_tiled(job->cache_.get_target(), job->binned_draw_, all_primitives, job->drawn_count_);
    job->drawn_count_ = job->request_.mesh->get_primitive_count();
  }
  const std::span<const Color> pixels = cache_.image.get_pixels();
  return std::transform_reduce(pixels.begin(), pixels.end(),
                               other.cache_.image.get_pixels().begin(), int64_t{0}, std::plus{},
                               std::not_equal_to{});
}

}  // namespace pixelstep
