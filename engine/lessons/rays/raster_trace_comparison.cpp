#include "lessons/rays/raster_trace_comparison.hpp"

#include "lessons/rays/diagram.hpp"
#include "lessons/rays/progressive_renderer.hpp"
#include "mistakes/rays_mistakes.hpp"
#include "raster/rectangle.hpp"
#include "raytrace/image_tracer.hpp"
#include "raytrace/whitted.hpp"

namespace pixelstep::rays {
namespace {

/// Shaders output only opaque colors, so this transparent value marks uncovered pixels.
constexpr Color uncovered_color = 0;

Color amplify_difference(Color a, Color b) {
  Color color = opaque_alpha;
  for (int i = 0; i < 3; ++i)
    color |= std::min(255, 8 * std::abs(get_channel(a, i) - get_channel(b, i))) << 8 * i;
  return color;
}

}  // namespace

void RasterTraceComparison::start(const BvhPair& bvhs, const PipelineState& pipeline_state,
                                  Rect2i bounds, int mistake) {
  bvhs_ = &bvhs;
  pipeline_state_ = pipeline_state;
  bounds_ = bounds;
  mistake_ = mistake;
  task_index_ = 0;
  times_ms_ = {};
  depth_buffer_.resize(bounds.width(), bounds.height());
}

void RasterTraceComparison::trace_tile_scalar(ImageView image, const PipelineState& pipeline_state,
                                              Pixel tile_coord) const {
  for (const Pixel pixel : get_tile_rect(bounds_, tile_coord, bin_size)) {
    const Hit hit = visit_ray_policy(mistake_, [&]<class Policy>(Policy) {
      return traverse_bvh<Policy>(bvhs_->binary, ray_generator_.generate_ray(pixel), NoProbe{});
    });
    if (hit.is_valid())
      image[pixel] = (*pipeline_state.shader)(uniforms_, Hit4::from_hit(hit).points).x;
  }
}

void RasterTraceComparison::run_next_task() {
  // The images are rendered in reverse order, so that `binned_draw_` ends with the user's pipeline
  // state.
  const int tasks_per_image = get_task_count() / 4;
  const int image_index = 3 - task_index_ / tasks_per_image;
  const int tile_index = task_index_++ % tasks_per_image - 1;
  const bool is_traced = image_index % 2 == 1;
  const Mesh& mesh = *bvhs_->binary.geometry().mesh;
  const auto [width, height] = Pixel{bounds_.width(), bounds_.height()};
  PipelineState pipeline_state = pipeline_state_;
  if (image_index >= 2) pipeline_state.shader = find_shader("faces");
  images_[image_index].resize(width, height);
  const RenderTarget target = {images_[image_index].get_view(), depth_buffer_};
  const Pixel tile_coord = {tile_index % get_tile_grid().width(),
                            tile_index / get_tile_grid().width()};

  const Stopwatch stopwatch;
  if (tile_index < 0) {
    fill_rect(target.image, bounds_, uncovered_color);
    depth_buffer_.clear();
    uniforms_ = Uniforms(mesh, pipeline_state.view_setup, width, height);
    ray_generator_ = RayGenerator(uniforms_, pipeline_state, width, height);
    if (!is_traced) binned_draw_.prepare(mesh, pipeline_state, width, height, 1);
  } else if (!is_traced) {
    TileRenderer(target, binned_draw_).render_tile(tile_coord, all_primitives);
  } else if (mistake_ != 0) {
    trace_tile_scalar(target.image, pipeline_state, tile_coord);
  } else {
    ImageTracer(mesh, bvhs_->wide, pipeline_state, width, height).trace_tile(target, tile_coord);
  }
  if (image_index < 2) times_ms_[image_index] += stopwatch.get_elapsed_ms();
}

void RasterTraceComparison::advance() {
  if (is_done()) return;
  for (const Stopwatch stopwatch; !is_done() && stopwatch.get_elapsed_ms() < 4;) run_next_task();
  if (is_done()) compare_images();
}

void RasterTraceComparison::compare_images() {
  quadrant_image_.resize(2 * bounds_.width(), 2 * bounds_.height());
  const ImageView image = quadrant_image_.get_view();
  coverage_mismatch_count_ = triangle_mismatch_count_ = 0;
  const auto fill_background = [&](Color color) {
    return color == uncovered_color ? pipeline_state_.view_setup.background : color | opaque_alpha;
  };
  for (const Pixel pixel : bounds_) {
    const auto get_color = [&](int image_index) { return images_[image_index].get_view()[pixel]; };
    const auto get_quadrant_pixel = [&](int column, int row) -> Color& {
      return image[{pixel.x + column * bounds_.width(), pixel.y + row * bounds_.height()}];
    };
    coverage_mismatch_count_ +=
        (get_color(0) == uncovered_color) != (get_color(1) == uncovered_color) ? 1 : 0;
    triangle_mismatch_count_ += get_color(2) != get_color(3) ? 1 : 0;
    get_quadrant_pixel(0, 0) = fill_background(get_color(0));
    get_quadrant_pixel(1, 0) = fill_background(get_color(1));
    get_quadrant_pixel(0, 1) = amplify_difference(get_color(0), get_color(1));
    get_quadrant_pixel(1, 1) = get_color(2) != get_color(3) ? get_overlay_color(ColorRole::warning)
                                                            : blend<Color>(black, get_color(2), 50);
  }
}

void RasterTraceComparison::copy_image_to(ImageView image) const {
  const int width = std::min(image.width, quadrant_image_.width());
  for (int y = 0; y < std::min(image.height, quadrant_image_.height()); ++y) {
    std::copy_n(&quadrant_image_.get_pixels()[static_cast<size_t>(y) * quadrant_image_.width()],
                width, &image[{0, y}]);
  }
}

}  // namespace pixelstep::rays
