// Multithreaded rendering in timed slices of a few milliseconds.
#pragma once

#include <functional>
#include <string>

namespace pixelstep {

struct TimeSlice {
  int next_index;  ///< index of the first unprocessed item
  // Elapsed wall-clock time, split between the stages in proportion to thread time.
  double first_stage_ms;
  double second_stage_ms;
};

/// Processes items in [`begin_index`, `end_index`) until the time slice ends. Each item has two
/// stages; `process_item` returns the duration of the first, in milliseconds.
TimeSlice run_time_slice(int begin_index, int end_index, int thread_count,
                         const std::function<double(int item_index)>& process_item);

/// Returns text such as "on 2 threads", for a frame that requested all available threads.
std::string format_thread_count();

}  // namespace pixelstep
