// Step numbering, from 0. A step visits one pixel: each on-screen pixel in the bounding box of a
// triangle that is not culled, and each pixel of a line or point. Primitives are identified by
// their draw index (see `BinnedDraw::get_primitive`).
#pragma once

#include "pipeline/mesh_history.hpp"

namespace pixelstep {

/// Returns the number of steps of `primitive`.
int64_t count_primitive_steps(const BinnedDraw& binned_draw, uint32_t primitive);

/// Maps between the steps and the primitives of a draw call.
class StepIndex {
 public:
  StepIndex() = default;
  explicit StepIndex(const BinnedDraw& binned_draw);

  int64_t get_step_count() const { return first_steps_.back(); }

  /// Returns the number of steps before `primitive`. Passing the primitive count returns the total.
  int64_t get_first_step(uint32_t primitive) const { return first_steps_[primitive]; }

  /// Returns the position of the next step after `completed_steps` steps.
  DrawCursor find_cursor(int64_t completed_steps) const;

 private:
  std::vector<int64_t> first_steps_ = {0};
};

}  // namespace pixelstep
