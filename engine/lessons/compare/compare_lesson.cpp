#include "lessons/compare/compare_lesson.hpp"

namespace pixelstep {
namespace {

/// Used for differing pixels that no step has reached yet.
constexpr DiffColors pending_diff_colors = {black,
                                            diff_colors[1],
                                            from_hex(0xA6BEF7),
                                            from_hex(0xF7A0C5),
                                            from_hex(0xF7D78F),
                                            from_hex(0x95E1D8)};

/// Halves the resolution of `diffs`, an image of size `grid`. A fault outranks a convention.
std::vector<PixelDiff> downsample_diffs(std::span<const PixelDiff> diffs, Rect2i grid) {
  const Rect2i blocks = compute_tile_grid(grid, 2);
  std::vector<PixelDiff> result(blocks.area());
  for (const auto [x, y] : grid) {
    const PixelDiff diff = diffs[y * grid.width() + x];
    if (diff <= PixelDiff::same) continue;
    PixelDiff& block = result[y / 2 * blocks.width() + x / 2];
    if (block == PixelDiff::empty || diff != PixelDiff::convention) block = diff;
  }
  return result;
}

}  // namespace

const DiagnosisResult* CompareLesson::get_result() const {
  return diagnosis_ && diagnosis_->is_done() ? &diagnosis_->get_result() : nullptr;
}

void CompareLesson::advance() {
  diagnosis_->advance();
  if (!get_result()) return;
  for (int index = 0; const PixelDiff diff : get_result()->pixel_diffs) {
    if (diff > PixelDiff::same) differing_indices_.push_back(index);
    ++diff_counts_[static_cast<size_t>(diff)];
    ++index;
  }
  std::span<const PixelDiff> level = get_result()->pixel_diffs;
  for (Rect2i grid = scene_.grid; grid.area() > 64; grid = compute_tile_grid(grid, 2))
    level = diff_pyramid_.emplace_back(downsample_diffs(level, grid));
  const SceneDescription& resolved = diagnosis_->get_resolved_scene();
  if (resolved.viewport != scene_.viewport || resolved.is_wireframe() != scene_.is_wireframe()) {
    scene_ = resolved;
    render_reference();
  }
  thumbnail_factor_ = 0;
}

void CompareLesson::run(ImageView image, StepController& controller) {
  if (controller.is_count_only()) {
    return controller.skip_steps(has_result() ? static_cast<int>(differing_indices_.size()) + 1
                                              : 0);
  }
  if (const DiagnosisResult* result = get_result()) {
    const PixelDiff* diff = result->pixel_diffs.data();
    for (const Pixel pixel : image.bounds())
      image[pixel] = pending_diff_colors[static_cast<int>(*diff++)];
  }
  if (has_result() && !controller.is_stopped()) {
    draw_differences(image, get_result()->pixel_diffs, diff_colors,
                     StepProbe{controller, [&](const PixelDiffered& event, SourceLocation source) {
                                 return controller.report_step(event.pixel, true, source, [&] {
                                   return explain_difference(event);
                                 });
                               }});
    if (!controller.is_stopped())
      controller.report_step({}, false, {}, [&] { return explain_result(); });
  }
  if (display_mode_ == DisplayMode::difference) return;
  const ImageView displayed =
      (display_mode_ == DisplayMode::actual ? actual_ : reference_).get_view();
  for (const Pixel pixel : image.bounds()) image[pixel] = displayed[pixel];
}

bool CompareLesson::on_click(Pixel pixel, ParameterState& state) {
  // On a large grid, one pixel is too small to click, so select the nearest within a radius.
  const int pick_radius = std::max(scene_.grid.width(), scene_.grid.height()) / 100;
  double min_distance = pick_radius / state.get(keys::zoom) + 0.5;
  double step = INFINITY;
  for (size_t i = 0; i < differing_indices_.size(); ++i) {
    const Pixel other = index_to_pixel(differing_indices_[i]);
    const double distance = length(Point{1.0 * other.x - pixel.x, 1.0 * other.y - pixel.y});
    if (distance >= min_distance) continue;
    min_distance = distance;
    step = static_cast<double>(i + 1);
  }
  state.set(keys::step, step);
  return true;
}

}  // namespace pixelstep
