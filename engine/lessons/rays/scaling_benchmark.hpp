// Measures the cost per ray against the primitive count, on the user's machine.
#pragma once

#include "lessons/rays/progressive_renderer.hpp"

namespace pixelstep::rays {

/// Casts rays at evenly spaced subsets of a scene's primitives. Must not be moved, because its BVHs
/// point to `subset_mesh_`.
class ScalingBenchmark final : public Job {
 public:
  /// `renderer` must be ready, and its geometry must outlive the job.
  explicit ScalingBenchmark(const ProgressiveRenderer& renderer);

  bool is_done() const override;
  double get_progress() const override;
  std::string get_label() const override { return "Measuring"; }
  void advance() override;

  /// Draws the test count and time charts of the completed measurements.
  void draw(Ui& ui, Rect tests_pane, Rect times_pane) const;

  /// Brute force, a median-split BVH and an SAH BVH.
  static constexpr int method_count = 3;
  static std::vector<std::string> get_legend();

 private:
  struct Measurement {
    double primitive_count;
    std::array<double, method_count>
        tests_per_ray{};  ///< intersection tests, averaged over all rays
    std::array<double, method_count> microseconds{};
  };

  Geometry select_subset(uint32_t primitive_count);
  void start_next_size();
  void measure_method(int method_index);
  /// Casts the next `ray_count` rays and returns the number of hits.
  int cast_rays(int method_index, size_t ray_count);
  void draw_chart(Ui& ui, Rect rect, std::string_view title,
                  std::array<double, method_count> Measurement::* values) const;

  Geometry geometry_;
  std::string_view primitive_noun_;
  std::vector<uint32_t> subset_sizes_;  ///< ascending
  std::vector<Measurement> measurements_;
  Measurement current_measurement_{};
  int iteration_ = 0;  ///< within the current subset size
  Mesh subset_mesh_;
  std::vector<Sphere> subset_spheres_;
  std::vector<Bvh> bvhs_;
  std::vector<Ray> rays_;
  size_t next_ray_index_ = 0;
  int hit_count_ = 0;  ///< stored so that the compiler cannot eliminate the ray casts
};

}  // namespace pixelstep::rays
