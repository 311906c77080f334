#pragma once

#include "lessons/rays/progressive_renderer.hpp"
#include "lessons/rays/scaling_benchmark.hpp"

namespace pixelstep::rays {

/// The panes beside the heat map: its color scale and the optional benchmark charts.
class HeatMapPanes {
 public:
  /// Starts or stops the benchmark. It restarts whenever the geometry of `renderer` changes.
  void update_benchmark(bool is_enabled, const ProgressiveRenderer& renderer) {
    if (!is_enabled || benchmark_bvh_version_ != renderer.get_bvh_version()) benchmark_.reset();
    benchmark_bvh_version_ = renderer.get_bvh_version();
    if (is_enabled && !benchmark_ && renderer.is_ready())
      benchmark_ = std::make_unique<ScalingBenchmark>(renderer);
  }
  Job* get_job() { return benchmark_ ? &*benchmark_ : nullptr; }

  std::vector<std::string> get_legend() const {
    return benchmark_ ? ScalingBenchmark::get_legend()
                      : std::vector<std::string>{"Brighter pixels need more tests"};
  }
  void draw(WidgetContext& context, Rect rect, const ProgressiveRenderer& renderer);

 private:
  void draw_scale(Ui& ui, Rect rect, const ProgressiveRenderer& renderer);

  std::unique_ptr<ScalingBenchmark> benchmark_;
  int benchmark_bvh_version_ = 0;
  int histogram_image_version_ = 0;  ///< the image version of the next two members
  std::vector<int> histogram_;  ///< pixel count per test count, clamped to the heat map's maximum
  double mean_test_count_ = 0;
};

}  // namespace pixelstep::rays
