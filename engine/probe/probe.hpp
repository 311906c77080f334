#pragma once

#include "probe/watch.hpp"

namespace pixelstep {

/// Every algorithm takes a probe and calls it with an event after each step. A lesson's probe
/// records the event and the caller's source line, and returns true to stop execution. This no-op
/// probe is optimized away.
struct NoProbe {
  constexpr bool operator()(const auto& /*event*/) const { return false; }

  /// Returns how many of `step_count` steps may execute as one batch. This lets a probe stop SIMD
  /// code between two lanes.
  constexpr int limit_steps(int step_count) const { return step_count; }
};

}  // namespace pixelstep
