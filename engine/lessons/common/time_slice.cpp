#include "lessons/common/time_slice.hpp"

#include <algorithm>
#include <atomic>

#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "core/thread_pool.hpp"

namespace pixelstep {

TimeSlice run_time_slice(int begin_index, int end_index, int thread_count,
                         const std::function<double(int)>& process_item) {
  constexpr double budget_ms = 4;
  const Stopwatch stopwatch;
  std::atomic<int> next_index = begin_index;
  std::atomic<double> first_stage_ms = 0;
  std::atomic<double> busy_ms = 0;
  parallel_for(thread_count, thread_count, [&](int /*thread*/) {
    const double start_ms = stopwatch.get_elapsed_ms();
    double now_ms = start_ms;
    while (now_ms < budget_ms) {
      const int item_index = next_index++;
      if (item_index >= end_index) break;
      first_stage_ms += process_item(item_index);
      now_ms = stopwatch.get_elapsed_ms();
    }
    busy_ms += now_ms - start_ms;
  });
  const double elapsed_ms = stopwatch.get_elapsed_ms();
  const double first_stage_fraction = busy_ms > 0 ? std::min(first_stage_ms / busy_ms, 1.0) : 0;
  return {std::min<int>(next_index, end_index), elapsed_ms * first_stage_fraction,
          elapsed_ms * (1 - first_stage_fraction)};
}

std::string format_thread_count() {
  return get_running_thread_count() > 1 ? format_text("on {} threads", get_running_thread_count())
                                        : "no threads here";
}

}  // namespace pixelstep
