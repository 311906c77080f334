// A loaded program and its latest run.
#pragma once

#include "debugger/framebuffer/recording.hpp"
#include "debugger/navigator.hpp"

namespace pixelstep::debugger {

class Session {
 public:
  Session(Host& host, Bundle bundle) : host_(host), bundle_(std::move(bundle)) {}

  Response handle_request(const Request& request);

  /// Returns an error message, or nothing. The members below need a successful run.
  std::string run(const RunRequest& request);

  const Bundle& get_bundle() const { return bundle_; }
  const DebugInfo& get_debug_info() const { return bundle_.debug_info; }
  const RunSetup& get_setup() const { return *setup_; }
  const Recording& get_recording() const { return recording_; }
  const Trace& get_trace() const { return recording_.trace; }

  std::expected<Stop, std::string> get_stop(const StopRequest& request) {
    return navigator_->get_stop(request);
  }

  /// Replays the program once, and calls `visit` with the index of each of the ascending
  /// `statements`, stopped there.
  void visit_statements(std::span<const StatementIndex> statements,
                        const std::function<void(size_t, Memory&, const Position&)>& visit) const;

  PixelHistory get_pixel_history(const PixelHistoryRequest& request,
                                 DescribeOptions options = {}) const;
  std::expected<Series, std::string> get_series(const SeriesRequest& request) const;
  std::expected<std::vector<UndefinedBehavior>, std::string> find_undefined_behavior();

 private:
  std::string compile(CheckMode mode);

  Host& host_;
  Bundle bundle_;
  std::array<bool, 2> is_compiled_ = {};  ///< by `CheckMode`
  std::optional<RunSetup> setup_;
  Recording recording_;
  std::optional<Navigator> navigator_;
};

}  // namespace pixelstep::debugger
