#include "lessons/rays/scaling_benchmark.hpp"

#include "bvh/traversal.hpp"
#include "core/text.hpp"
#include "lessons/rays/diagram.hpp"

namespace pixelstep::rays {
namespace {

/// A larger scene is measured up to this many of its primitives.
constexpr uint32_t max_subset_size = 100'000;
constexpr size_t max_subset_count = 7;

constexpr std::array<std::string_view, ScalingBenchmark::method_count> method_names = {
    "brute force", "median", "SAH"};
constexpr std::array method_color_roles = {ColorRole::a, ColorRole::b, ColorRole::c};

/// Each time is the minimum of `trial_count` trials, each long enough for a browser's timer
/// resolution.
constexpr int trial_count = 3;
constexpr double min_trial_ms = 8;

std::string format_power_of_ten(int exponent) {
  if (exponent < 3) return format_number(std::pow(10, exponent));
  return format_number(std::pow(10, exponent % 3)) + (exponent < 6 ? "k" : "M");
}

}  // namespace

std::vector<std::string> ScalingBenchmark::get_legend() {
  std::vector<std::string> items(method_count);
  for (int method_index = 0; method_index < method_count; ++method_index)
    items[method_index] = format_text("{} {}", colorize(method_color_roles[method_index], "●"),
                                      method_names[method_index]);
  return items;
}

ScalingBenchmark::ScalingBenchmark(const ProgressiveRenderer& renderer)
    : geometry_(renderer.geometry()), primitive_noun_(renderer.get_primitive_noun()) {
  for (uint32_t size = std::min(geometry_.get_primitive_count(), max_subset_size);
       size > 0 && subset_sizes_.size() < max_subset_count; size /= 3)
    subset_sizes_.insert(subset_sizes_.begin(), size);

  // The pixel order is permuted, so that any short run of rays is a representative sample.
  constexpr int rays_per_axis = 32;
  for (int i = 0; i < rays_per_axis * rays_per_axis; ++i) {
    const int column = i * 397 % rays_per_axis;
    const int row = i * 397 / rays_per_axis % rays_per_axis;
    rays_.push_back(renderer.scene().ray_generator().generate_ray(
        {(2 * column + 1) * renderer.grid().width() / (2 * rays_per_axis),
         (2 * row + 1) * renderer.grid().height() / (2 * rays_per_axis)}));
  }
}

bool ScalingBenchmark::is_done() const { return measurements_.size() == subset_sizes_.size(); }

double ScalingBenchmark::get_progress() const {
  return is_done() ? 1 : static_cast<double>(measurements_.size()) / subset_sizes_.size();
}

Geometry ScalingBenchmark::select_subset(uint32_t primitive_count) {
  subset_mesh_ = {.space = geometry_.mesh->space, .bounds = geometry_.mesh->bounds};
  subset_spheres_.clear();
  for (uint32_t i = 0; i < primitive_count; ++i) {
    const auto primitive =
        static_cast<uint32_t>(uint64_t{i} * geometry_.get_primitive_count() / primitive_count);
    if (geometry_.has_spheres()) {
      subset_spheres_.push_back(geometry_.spheres[primitive]);
      continue;
    }
    for (int vertex_index = 0; vertex_index < 3; ++vertex_index)
      subset_mesh_.vertices.push_back(geometry_.get_vertex(primitive, vertex_index));
    subset_mesh_.primitives.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    ++subset_mesh_.triangle_count;
  }
  return {&subset_mesh_, subset_spheres_};
}

void ScalingBenchmark::start_next_size() {
  const Geometry subset = select_subset(subset_sizes_[measurements_.size()]);
  current_measurement_ = {1.0 * subset.get_primitive_count()};
  for (const SplitMethod method : {SplitMethod::median, SplitMethod::sah})
    bvhs_.emplace_back(subset, BuildOptions{method});
}

void ScalingBenchmark::measure_method(int method_index) {
  const size_t batch_size =
      method_index == 0 ? 1 + 20'000 / subset_sizes_[measurements_.size()] : rays_.size();
  const Stopwatch stopwatch;
  double ray_count = 0;
  double elapsed_ms = 0;
  while (elapsed_ms < min_trial_ms) {
    hit_count_ += cast_rays(method_index, batch_size);
    ray_count += static_cast<double>(batch_size);
    elapsed_ms = stopwatch.get_elapsed_ms();
  }
  double& best_microseconds = current_measurement_.microseconds[method_index];
  best_microseconds = std::min(best_microseconds > 0 ? best_microseconds : Bounds::infinity,
                               1000 * elapsed_ms / ray_count);

  TestCounter counter;
  for (size_t i = 0; i < rays_.size() && method_index > 0; ++i)
    traverse_bvh(bvhs_[method_index - 1], rays_[i], counter);
  current_measurement_.tests_per_ray[method_index] =
      method_index == 0 ? current_measurement_.primitive_count
                        : counter.get_total() / static_cast<double>(rays_.size());
}

void ScalingBenchmark::advance() {
  if (bvhs_.empty()) return start_next_size();
  for (Bvh& bvh : bvhs_) {
    if (!bvh.is_done()) return bvh.advance();
  }
  measure_method(iteration_++ % method_count);
  if (iteration_ < method_count * trial_count) return;
  measurements_.push_back(current_measurement_);
  bvhs_.clear();
  iteration_ = 0;
}

void ScalingBenchmark::draw_chart(Ui& ui, Rect rect, std::string_view title,
                                  std::array<double, method_count> Measurement::* values) const {
  std::string description;
  double min_exponent = 0;  // base-10 exponents
  double max_exponent = 1;
  for (const Measurement& measurement : measurements_) {
    description += format_count(measurement.primitive_count, primitive_noun_) + ":";
    for (int method_index = 0; method_index < method_count; ++method_index) {
      const double value = (measurement.*values)[method_index];
      description += format_text(" {} {}{}", method_names[method_index], value,
                                 method_index + 1 < method_count ? "," : ". ");
      min_exponent = std::min(min_exponent, std::floor(std::log10(value)));
      max_exponent = std::max(max_exponent, std::log10(value));
    }
  }
  rect = begin_pane(ui, rect, title, description).inset(8, 4);
  const Rect labels = rect.cut_left(36);
  rect = {rect.left + 6, rect.top + 10, rect.right - 16, rect.bottom - 22};
  // Both axes are logarithmic, so a cost linear in the primitive count is a straight line.
  const int first_x_exponent =
      static_cast<int>(std::log10(subset_sizes_.empty() ? 1 : subset_sizes_.front()));
  const int last_x_exponent = std::max(
      first_x_exponent + 1,
      static_cast<int>(std::ceil(std::log10(subset_sizes_.empty() ? 1 : subset_sizes_.back()))));
  const int x_decade_count = last_x_exponent - first_x_exponent;
  const auto to_chart_point = [&](double log_x, double log_y) {
    return Point{
        mix(rect.left, rect.right, (log_x - first_x_exponent) / x_decade_count),
        mix(rect.bottom, rect.top, (log_y - min_exponent) / (max_exponent - min_exponent))};
  };
  const int stride = static_cast<int>(
      std::ceil((max_exponent - min_exponent) * 18 / std::max(rect.height(), 1.0)));
  for (int exponent = static_cast<int>(min_exponent); exponent <= max_exponent;
       exponent += stride) {
    const double y = to_chart_point(first_x_exponent, exponent).y;
    ui.draw_top_border({rect.left, y, rect.right, y + 1}, ColorRole::grid);
    ui.draw_text({labels.left, y, labels.right, y}, format_power_of_ten(exponent),
                 {.color_role = ColorRole::muted, .align = Align::right});
  }
  for (int exponent = first_x_exponent; exponent <= last_x_exponent;
       exponent += rect.width() < 120 ? x_decade_count : 1)
    draw_centered_text(ui, to_chart_point(exponent, min_exponent) + Point{0, 14},
                       format_power_of_ten(exponent));
  for (int method_index = 0; method_index < method_count; ++method_index) {
    const auto get_data_point = [&](const Measurement& measurement) {
      return to_chart_point(std::log10(measurement.primitive_count),
                            std::log10((measurement.*values)[method_index]));
    };
    for (size_t i = 0; i < measurements_.size(); ++i) {
      if (i > 0)
        ui.draw_line(get_data_point(measurements_[i - 1]), get_data_point(measurements_[i]),
                     ui.get_color(method_color_roles[method_index]), 1.5);
      ui.fill_circle(get_data_point(measurements_[i]), 2.5,
                     ui.get_color(method_color_roles[method_index]));
    }
  }
  ui.pop_clip();
}

void ScalingBenchmark::draw(Ui& ui, Rect tests_pane, Rect times_pane) const {
  const bool is_wide = tests_pane.width() > 260;
  draw_chart(ui, tests_pane,
             is_wide ? format_text("Tests per ray, by {} count", primitive_noun_) : "Tests per ray",
             &Measurement::tests_per_ray);
  draw_chart(
      ui, times_pane,
      is_wide ? format_text("Microseconds per ray, by {} count", primitive_noun_) : "Microseconds",
      &Measurement::microseconds);
}

}  // namespace pixelstep::rays
