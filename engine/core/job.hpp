#pragma once

#include <string>

namespace pixelstep {

/// Long-running work that is split into time slices, so that it never blocks the page. To cancel a
/// job, stop calling `advance`.
class Job {
 public:
  virtual bool is_done() const = 0;

  /// Runs one time slice of a few milliseconds. Requires `!is_done()`.
  virtual void advance() = 0;

  /// Returns the completed fraction, in [0, 1].
  virtual double get_progress() const = 0;

  /// Returns the progress bar's text, such as "Building the BVH".
  virtual std::string get_label() const { return {}; }

  /// Runs the remaining time slices.
  void finish() {
    while (!is_done()) advance();
  }

 protected:
  ~Job() = default;
};

}  // namespace pixelstep
