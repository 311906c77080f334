#pragma once

#include <chrono>

namespace pixelstep {

/// Measures the time elapsed since construction.
class Stopwatch {
 public:
  double get_elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_time_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_time_ = Clock::now();
};

}  // namespace pixelstep
