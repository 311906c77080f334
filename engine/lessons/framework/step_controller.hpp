#pragma once

#include <algorithm>
#include <climits>
#include <functional>

#include "core/simd.hpp"
#include "lessons/framework/explanation.hpp"

namespace pixelstep {

/// The lesson-independent part of a probe. It counts steps, requests explanations for a range of
/// them, and decides when to stop. Counting steps, displaying a step, seeking a pixel and listing
/// all steps are the same run with different `RunOptions`.
class StepController {
 public:
  using StepListener = std::function<void(int step, Explanation&&)>;

  struct RunOptions {
    int stop_after = INT_MAX;
    int explain_from = INT_MAX;
    StepListener on_explanation;
    /// Stops at the first step after `seek_after` that visits `seek_pixel` or, if that is empty,
    /// that writes any pixel.
    int seek_after = INT_MAX;
    std::optional<Pixel> seek_pixel;
    bool count_only = false;  ///< the image will not be read
  };

  explicit StepController(RunOptions options) : options_(std::move(options)) {}

  /// Counts one step and returns true if the run must stop. `make_explanation` returns an
  /// `Explanation`, and may also store the step's data for the overlay.
  bool report_step(std::optional<Pixel> pixel, bool written, SourceLocation source,
                   auto make_explanation) {
    ++step_count_;
    if (step_count_ >= options_.explain_from) [[unlikely]] {
      emit_explanation(make_explanation(), pixel, source);
    }
    if (step_count_ > options_.seek_after &&
        (options_.seek_pixel ? options_.seek_pixel == pixel : written)) {
      seek_target_found_ = true;
      options_.stop_after = step_count_;
    }
    return is_stopped();
  }

  /// A lesson checks this before each primitive.
  bool is_stopped() const { return step_count_ >= options_.stop_after; }
  int clamp_step_count(int step_count) const {
    return std::min(step_count, options_.stop_after - step_count_);
  }
  /// Returns the number of upcoming steps that need no reporting. A lesson may run them on a fast
  /// path and call `skip_steps`; if `is_count_only()`, it need not draw them.
  int get_skippable_step_count() const {
    return std::max(
        0, std::min({options_.stop_after, options_.explain_from - 1, options_.seek_after}) -
               step_count_);
  }
  void skip_steps(int step_count) { step_count_ += step_count; }
  bool is_count_only() const { return options_.count_only; }

  /// Returns whether the next probe call may report a step that needs an explanation. SIMD code
  /// reports up to `lane_count` steps in one call.
  bool is_watching() const { return step_count_ >= options_.explain_from - lane_count; }
  /// Stores the variables of a `WATCH`, which are added to explanations until `clear_watched`.
  void watch(std::string_view names, std::initializer_list<WatchedValue> values);
  void clear_watched() { watched_.clear(); }
  const std::vector<WatchedVariable>& get_all_watched() const { return watched_; }
  /// Returns the value of the watched variable `name`. Call it from `make_explanation`.
  const WatchedValue& get_watched(std::string_view name) const;

  int get_step_count() const { return step_count_; }
  bool is_seek_target_found() const { return seek_target_found_; }

 private:
  void emit_explanation(Explanation&& explanation, std::optional<Pixel> pixel,
                        SourceLocation source) const;

  RunOptions options_;
  std::vector<WatchedVariable> watched_;
  int step_count_ = 0;
  bool seek_target_found_ = false;
};

/// Adapts `handler(event, source)` to the probe interface. `source` is the location that emitted
/// the event.
template <class Handler>
struct StepProbe {
  StepController& controller;
  Handler handler;

  bool operator()(const auto& event, SourceLocation source = SourceLocation::current()) {
    const bool must_stop = handler(event, source);
    controller.clear_watched();
    return must_stop;
  }
  bool is_watching() const { return controller.is_watching(); }
  void watch(std::string_view names, std::initializer_list<WatchedValue> values) {
    controller.watch(names, values);
  }
  int limit_steps(int step_count) const { return controller.clamp_step_count(step_count); }
};

}  // namespace pixelstep
