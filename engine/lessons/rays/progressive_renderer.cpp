#include "lessons/rays/progressive_renderer.hpp"

#include <utility>

#include "core/text.hpp"
#include "core/thread_pool.hpp"
#include "lessons/common/background.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/common/time_slice.hpp"

namespace pixelstep::rays {
namespace {

constexpr double time_slice_ms = 4;

/// The size in pixels of a thread's work unit. One tile row fills a cache line.
constexpr int trace_tile_size = 16;

Rect2i get_tile_rect(Rect2i grid, int index, int size) {
  const int column_count = compute_tile_grid(grid, size).width();
  return get_tile_rect(grid, {index % column_count, index / column_count}, size);
}

/// Returns a key made of a superset of the parameter values that the traced image depends on.
std::string make_image_key(const ParameterState& state) {
  constexpr auto ignored_parameters = std::to_array<std::string_view>(
      {"step", "zoom", "pan", "speed", "theme", "panels", "autoplay", "show", "pixel", "measure"});
  std::string key;
  for (const auto& [parameter, value] : state.get_entries()) {
    if (!std::ranges::contains(ignored_parameters, parameter->name)) key += value.text + "&";
  }
  return key;
}

}  // namespace

Color get_heat_map_color(double fraction) {
  constexpr auto stops =
      std::to_array<uint32_t>({0x0B0A24, 0x51127C, 0xB73779, 0xFC8961, 0xFCF6A4});
  const double stop_position = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
  const size_t lower_stop = std::min(static_cast<size_t>(stop_position), stops.size() - 2);
  return blend(from_hex(stops[lower_stop]), from_hex(stops[lower_stop + 1]),
               static_cast<uint32_t>((stop_position - static_cast<double>(lower_stop)) * 255));
}

void ProgressiveRenderer::update_geometry(const ParameterState& state) {
  // Spheres cannot be rasterized, so the teapot is the fallback mesh. It also sets their orbit
  // camera.
  const bool uses_spheres = state.get_text(keys::model) == "balls";
  ParameterState mesh_state = state;
  if (uses_spheres) mesh_state.apply_query("model=teapot&up=y");
  bool has_changed = model_.configure(mesh_state);
  view_setup_ = make_orbit_view(state, model_);
  view_setup_.background = get_background(state).value_or(black);
  view_setup_.filter = state.get(keys::filter);
  // Widens the field of view, because bounding boxes extend beyond the geometry.
  if (view_kind_ == RayView::build || view_kind_ == RayView::traversal) {
    view_setup_.camera.fov_y =
        2 * std::atan(1.2 * std::tan(to_radians(view_setup_.camera.fov_y) / 2)) / to_radians(1.0);
  }

  const int sphere_count =
      uses_spheres && view_kind_ != RayView::comparison ? state.get(rays_keys::count) : 0;
  if (sphere_count != (sphere_scene_ ? std::ssize(sphere_scene_->spheres) : 0)) {
    sphere_scene_ = sphere_count > 0 ? std::make_unique<SphereScene>(sphere_count) : nullptr;
    has_changed = true;
  }
  if (sphere_scene_) view_setup_.model_matrix = {};

  const BuildOptions options = {state.get(rays_keys::split), state.get(rays_keys::leaf),
                                state.get(rays_keys::bins)};
  if (!has_changed && bvhs_->binary.options() == options) return;
  scene_.reset();
  bvhs_.reset();
  bvhs_ = std::make_unique<BvhPair>(
      sphere_scene_ ? sphere_scene_->geometry() : Geometry{&model_.get_mesh()}, options);
  times_ = {};
  image_key_.clear();
  ++bvh_version_;
}

void ProgressiveRenderer::configure(const ParameterState& state) {
  view_kind_ = state.get(rays_keys::view);
  mistake_ = state.get_choice_index(keys::mistake);
  is_timed_ = state.get(keys::timing);
  is_scalar_ = state.get(rays_keys::method) == rays::TraceMethod::plain;
  is_threaded_ = state.get(rays_keys::method) == rays::TraceMethod::threads;
  grid_ = get_grid_bounds(state);
  selected_pixel_ = !state.get(keys::pixel) ? Pixel{grid_.right * 9 / 20, grid_.bottom * 3 / 5}
                                            : *state.get(keys::pixel);
  selected_pixel_ = {std::min(selected_pixel_.x, grid_.right - 1),
                     std::min(selected_pixel_.y, grid_.bottom - 1)};
  sample_count_ = view_kind_ == RayView::scene ? state.get(keys::samples) : 1;
  whitted_options_ = {.has_floor = false};
  if (view_kind_ == RayView::scene) {
    whitted_options_ = {state.get(rays_keys::floor),
                        state.get(rays_keys::shadows),
                        state.get(rays_keys::bounces),
                        static_cast<float>(state.get(rays_keys::mirror)),
                        static_cast<float>(state.get(rays_keys::offset)),
                        /*has_sky=*/!get_background(state)};
  }
  update_geometry(state);
  if (std::exchange(image_key_, make_image_key(state)) == make_image_key(state)) return;
  scene_.reset();
  if (bvhs_->is_done()) start_image();
  // Running one time slice immediately shows the preview in the same frame as a drag.
  advance();
}

void ProgressiveRenderer::start_image() {
  scene_ =
      std::make_unique<Scene>(*bvhs_, view_setup_, whitted_options_, grid_.width(), grid_.height());
  ++image_version_;
  completed_tile_count_ = tile_count_ = 0;
  times_.primary_ray_ms = times_.shading_ms = 0;
  if (view_kind_ == RayView::comparison) return;
  image_.resize(grid_.width(), grid_.height());
  pixel_data_.resize(grid_.area(), -1);
  preview_tile_size_ = std::max(lane_count, std::max(grid_.width(), grid_.height()) / 64);
  preview_tile_count_ = static_cast<int>(compute_tile_grid(grid_, preview_tile_size_).area());
  tile_count_ =
      preview_tile_count_ + static_cast<int>(compute_tile_grid(grid_, trace_tile_size).area());
}

double ProgressiveRenderer::get_progress() const {
  if (!is_ready()) return bvhs_->get_progress();
  if (is_done()) return 1;
  const int full_resolution_count = std::max(completed_tile_count_ - preview_tile_count_, 0);
  return 1.0 * full_resolution_count / (tile_count_ - preview_tile_count_);
}

void ProgressiveRenderer::run_next_task() {
  if (!is_ready()) {
    double& time = bvhs_->binary.is_done() ? times_.collapse_ms : times_.build_ms;
    const Stopwatch stopwatch;
    bvhs_->advance();
    time += stopwatch.get_elapsed_ms();
    if (bvhs_->is_done()) start_image();
    return;
  }
  if (completed_tile_count_ < preview_tile_count_) {
    trace_block(get_tile_rect(grid_, completed_tile_count_++, preview_tile_size_), true);
  } else if (!is_timed_ || !is_threaded_ || start_threads()) {
    trace_tile_batch();
  }
}

void ProgressiveRenderer::trace_tile_batch() {
  const int thread_count = is_threaded_ ? get_available_thread_count() : 1;
  const TimeSlice time_slice =
      run_time_slice(completed_tile_count_, tile_count_, thread_count, [&](int index) {
        const Rect2i tile = get_tile_rect(grid_, index - preview_tile_count_, trace_tile_size);
        double primary_ray_ms = 0;
        for (const Pixel block_coord : compute_tile_grid(tile, lane_count)) {
          primary_ray_ms += trace_block(get_tile_rect(tile, block_coord, lane_count), false);
        }
        return primary_ray_ms;
      });
  completed_tile_count_ = time_slice.next_index;
  times_.primary_ray_ms += time_slice.first_stage_ms;
  times_.shading_ms += time_slice.second_stage_ms;
}

void ProgressiveRenderer::advance() {
  const Stopwatch stopwatch;
  while (!is_done() && stopwatch.get_elapsed_ms() < time_slice_ms) run_next_task();
}

void ProgressiveRenderer::copy_image_to(ImageView image) const {
  if (is_ready()) std::ranges::copy(image_.get_pixels(), image.origin);
}

int ProgressiveRenderer::get_heat_map_max() const {
  return 10 * (2 + std::bit_width(geometry().get_primitive_count()) * 2 / 3);
}

std::string ProgressiveRenderer::format_primitive_name(int32_t primitive) const {
  return primitive == Floor::primitive ? "the floor"
                                       : format_text("{} {}", get_primitive_noun(), primitive);
}

std::string ProgressiveRenderer::get_warning_text() const {
  if (geometry().get_primitive_count() == 0)
    return "This model has no triangles, and rays miss lines and points. ";
  return model_.get_warning_text().empty() ? "" : format_text("{} ", model_.get_warning_text());
}

bool ProgressiveRenderer::draw_timing_chart(Ui& ui, Rect rect) const {
  if (!is_timed_) return false;
  if (!is_done()) return true;
  const auto make_bar = [](std::string_view name, double ms, bool is_per_frame) {
    return Bar{name, ms, format_number(ms, 1) + " ms", is_per_frame};
  };
  std::vector bars = {make_bar("build, once", times_.build_ms, false),
                      make_bar("collapse, once", times_.collapse_ms, false),
                      make_bar("primary rays", times_.primary_ray_ms, true),
                      make_bar(view_kind_ == RayView::scene ? "secondary rays" : "shading",
                               times_.shading_ms, true)};
  const bool uses_simd = !is_scalar_ && mistake_ == 0 && view_kind_ != RayView::heat_map;
  const std::string_view method_text = uses_simd ? "with SIMD" : "with scalar traversal";
  draw_bar_chart(ui, rect,
                 format_text("A frame takes {} ms, {}",
                             format_number(times_.primary_ray_ms + times_.shading_ms, 1),
                             is_threaded_ ? format_thread_count() : std::string(method_text)),
                 bars);
  return true;
}

}  // namespace pixelstep::rays
