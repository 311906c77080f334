// Moves through the statements of a run: in the recorded window if possible, else by a replay.
#pragma once

#include "debugger/inspect/stop_builder.hpp"
#include "debugger/run/window.hpp"

namespace pixelstep::debugger {

class Navigator {
 public:
  Navigator(const RunSetup& setup, const Trace& trace) : setup_(setup), trace_(trace) {}

  std::expected<Stop, std::string> get_stop(const StopRequest& request);
  std::expected<Value, std::string> evaluate(const EvaluateRequest& request);

 private:
  class Search;

  /// The last position: the faulty statement, or else the end of the run.
  StatementIndex get_last_position() const;

  /// Makes the window contain `statement`. Returns false at the end of the run.
  bool load_window(StatementIndex statement);

  std::expected<StatementIndex, std::string> move(const StopRequest& request);
  StatementIndex search_forward(StatementIndex from, Search& search);
  StatementIndex search_backward(StatementIndex from, StatementIndex first, Search& search);
  std::optional<StatementIndex> find_previous_line(StatementIndex statement) const;
  Stop describe(StatementIndex statement, const DescribeOptions& options);

  const RunSetup& setup_;
  const Trace& trace_;
  std::optional<Window> window_;
  Stop previous_stop_;  ///< a baseline that has left the window
};

}  // namespace pixelstep::debugger
