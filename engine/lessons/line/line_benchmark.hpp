#pragma once

#include <array>

#include "core/job.hpp"
#include "raster/line_methods.hpp"
#include "ui/ui.hpp"

namespace pixelstep {

/// Times every method on the same random lines, in time slices that each fit in one frame.
class LineBenchmark final : public Job {
 public:
  static constexpr int method_count = 9;
  static constexpr int line_count = 4000;
  static constexpr int image_size = 512;

  bool is_done() const override { return slice_count_ == method_count * round_count; }
  double get_progress() const override { return 1.0 * slice_count_ / (method_count * round_count); }
  std::string get_label() const override { return "Racing the methods"; }
  void advance() override;
  void draw(Ui& ui, Rect rect, LineMethod current_method) const;

 private:
  static constexpr int round_count = 12;
  /// The first rounds are discarded, because the browser's JIT compiler is still optimizing.
  static constexpr int warmup_round_count = 3;

  double get_median_time(int method_index) const;

  int slice_count_ = 0;
  std::array<std::vector<double>, method_count> times_;  ///< in milliseconds, sorted ascending
  std::vector<Line> lines_;
  Image target_;
};

/// The timed function. It draws `lines` without a probe.
void draw_lines_with_method(LineMethod method, ImageView image, std::span<const Line> lines);

}  // namespace pixelstep
