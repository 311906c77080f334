#include "lessons/line/line_benchmark.hpp"

#include <chrono>

#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/line/keys.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {

void LineBenchmark::advance() {
  if (slice_count_ == 0) {
    target_.resize(image_size, image_size);
    uint32_t seed = 1965;
    const auto next_random = [&] {
      seed = seed * 1664525 + 1013904223;  // an LCG, whose high bits are the most random
      return static_cast<int>(seed >> 16) % image_size;
    };
    for (int i = 0; i < line_count; ++i)
      lines_.push_back({{next_random(), next_random()}, {next_random(), next_random()}});
  }
  const int method_index = slice_count_ % method_count;
  const auto start = std::chrono::steady_clock::now();
  draw_lines_with_method(static_cast<LineMethod>(method_index), target_.get_view(), lines_);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::vector<double>& times = times_[method_index];
  if (slice_count_ >= warmup_round_count * method_count) {
    times.insert(std::ranges::lower_bound(times, time.count()), time.count());
  }
  if (++slice_count_ == method_count * round_count) target_ = {};
}

double LineBenchmark::get_median_time(int method_index) const {
  const std::vector<double>& times = times_[method_index];
  return times.empty() ? 0 : times[times.size() / 2];
}

void LineBenchmark::draw(Ui& ui, Rect rect, LineMethod current_method) const {
  const auto names = split_text(line_keys::method.choices, "|");
  std::array<Bar, method_count> bars;
  for (int i = 0; i < method_count; ++i) {
    const auto method = static_cast<LineMethod>(i);
    const double time = get_median_time(i);
    bars[i] = {names[i], time,
               format_text("{}{} ms", method < LineMethod::transposed ? "leaves gaps · " : "",
                           is_done() ? format_number(time, 1) : "…"),
               method == current_method};
  }
  draw_scroll_area(ui, rect, "Race", [&](Rect& column) {
    column.cut_top(6);
    draw_bar_chart(ui, column.cut_top(std::max(rect.height() - 14, 28.0 + 22 * method_count)),
                   format_text("{} random lines, in this browser", line_count), bars);
    return std::nullopt;
  });
}

}  // namespace pixelstep
