#pragma once

#include <cstdint>
#include <random>

namespace pixelstep {

/// A seeded random number generator. Tests capture the seed, so a failure is reproducible.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  /// Returns an integer in [`low`, `high`].
  int next_int(int low, int high) {
    return static_cast<int>(low + static_cast<int64_t>(engine_() % (int64_t{high} - low + 1)));
  }

  double next_double(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_() >> 11) * 0x1p-53);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace pixelstep
