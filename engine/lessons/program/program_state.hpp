#pragma once

#include <cmath>

#include "core/job.hpp"
#include "lessons/program/keys.hpp"
#include "lessons/program/query_cache.hpp"
#include "params/parameter_state.hpp"

namespace pixelstep::program {

struct SourceFile {
  std::string path;
  std::string text;
};

struct Diagnostic {
  std::string severity;               ///< "error", "warning" or "note"
  debugger::SourceLocation location;  ///< `file` is empty for a linker error
  std::string message;
};

/// The parameters that select a program, which web/editor/program-host.ts loads or compiles.
struct SourceRequest {
  std::string example;
  std::string code;
  std::string main_path;

  bool operator==(const SourceRequest&) const = default;
};

struct LoadResult {
  bool is_built = false;  ///< if false, the worker still has the previous program, if any
  std::string error;      ///< a failure other than a compiler's diagnostic
  std::vector<SourceFile> sources;
  std::string main_path;
  std::vector<std::string> main_paths;  ///< every file that defines `main`
  std::vector<std::string> arguments;   ///< a bundle's, used while `args` is empty
  std::vector<Diagnostic> diagnostics;
};

/// The page's side of a debugging session. It derives the worker's requests from the parameters,
/// and holds the responses. As a `Job`, it is pending until the program has been loaded and run.
class ProgramState : public Job {
 public:
  /// Reads `state`, and updates the requests.
  void read_parameters(const ParameterState& state);
  /// Writes the parameters that depend on responses: `grid`, `statement` and `step`.
  void write_parameters(ParameterState& state);

  bool is_done() const override { return !is_loading() && !queries.is_pending(QueryKind::run); }
  /// Fails the load. The page waits for the worker instead, so only a player without one calls
  /// this.
  void advance() override;
  double get_progress() const override { return progress_; }
  /// Empty for work that is too short to report, such as a rerun during a drag.
  std::string get_label() const override { return is_done() ? "" : progress_label_; }
  void set_progress(const std::string& label, double fraction);

  /// Discards the program and loads it again, because the user has opened other files.
  void discard_program();
  /// Loads and runs the program again, and stops at its first breakpoint or else at its end.
  void restart();
  /// Builds the program again, because its sources have changed but not its parameters.
  void request_load() { is_load_requested_ = true; }
  std::optional<SourceRequest> take_source_request();
  /// Displays `sources` while they are being compiled.
  void show_sources(std::vector<SourceFile> sources) { program_.sources = std::move(sources); }
  void finish_load(LoadResult result);
  bool is_loading() const { return is_load_requested_ || is_load_in_flight_; }
  /// Returns whether the worker's current task is of no more use. A compilation is worth finishing
  /// after an edit, because stopping it discards the compiler.
  bool is_task_superseded() const;

  std::optional<std::pair<QueryKind, debugger::Bytes>> take_worker_request();
  /// Returns whether there is a source request or a worker request to take.
  bool has_request() const { return is_load_requested_ || queries.has_pending_request(); }
  void receive_response(debugger::Response response);
  /// Records that the user stopped the worker after `statement_count` statements.
  void handle_interruption(debugger::StatementIndex statement_count);
  /// Continues a run that the user or the statement limit has stopped.
  void extend_run(ParameterState& state);
  bool can_extend_run() const;
  bool is_interrupted() const { return interrupted_at_.has_value(); }

  /// Queues `motion`, relative to the selected frame. `Motion::back` undoes the last step button.
  void move(debugger::Motion motion);
  void seek_to_write(int step);
  void seek_to_statement(debugger::StatementIndex statement) {
    next_position_ = {.statement = statement};
  }
  void seek_to_end() { next_position_ = {.step = INFINITY}; }

  const LoadResult& get_program() const { return program_; }
  /// Returns whether the trace belongs to the displayed sources, so that its line numbers apply.
  bool is_trace_current() const { return get_trace() && program_.is_built && !is_loading(); }
  const debugger::Trace* get_trace() const {
    return queries.get_result<debugger::Trace>(QueryKind::run);
  }
  const debugger::Stop* get_stop() const {
    return queries.get_result<debugger::Stop>(QueryKind::stop);
  }
  std::span<const debugger::PixelWrite> get_writes() const;
  Pixel get_pixel(const debugger::PixelWrite& write) const;
  /// Returns the steps that write `pixel`, in order.
  std::vector<int> find_steps(Pixel pixel) const;
  /// Returns whether the image is the one of pixelstep.h, whose size is the `grid` parameter.
  bool has_canvas() const { return get_trace() && get_trace()->image.name == "set_pixel"; }
  /// Returns the program's points and sliders, with the values of the `inputs` parameter.
  std::vector<debugger::ProgramInput> get_inputs() const;
  const std::vector<debugger::Breakpoint>& get_breakpoints() const { return breakpoints_; }
  /// Returns the message about an invalid parameter or a failed request, or an empty string.
  std::string get_error() const;

  int get_step() const { return step_; }
  debugger::StatementIndex get_statement() const { return statement_; }
  /// Returns whether the position is a statement, and not the write of a step.
  bool is_at_statement() const { return is_at_statement_; }
  bool is_at_fault() const;

  /// Returns whether the stop is of a distant statement, and its successor needs a replay.
  bool is_stop_outdated() const;

  size_t get_frame_index() const;
  /// Returns the selected frame, or null. At a write, the default is the drawing function's.
  const debugger::Frame* get_frame() const;
  void select_frame(size_t frame_index) { selected_frame_index_ = frame_index; }

  bool is_expanded(const std::string& expression) const;
  void toggle_expanded(const std::string& expression);

  QueryCache queries;

 private:
  /// A `step`, or a `statement` that overrides it.
  struct Position {
    double step = 0;
    std::optional<debugger::StatementIndex> statement;
  };
  struct UndoEntry {
    Position before;
    debugger::StatementIndex statement_after = 0;
  };
  struct PendingMotion {
    debugger::Motion motion;
    bool starts_action;  ///< the first of the motions of one button press
  };

  void read_position(const ParameterState& state);
  void update_run_request(const ParameterState& state);
  void update_view_requests(const ParameterState& state);
  void update_grid(ParameterState& state);
  void finish_motion();
  Position get_position() const;
  template <class Value>
  Value unwrap_parameter(std::expected<Value, std::string> parsed);

  SourceRequest source_request_;
  bool is_load_requested_ = true;
  bool is_load_in_flight_ = false;
  bool is_program_replaced_ = false;  ///< since the load in flight began
  bool has_executable_ = false;
  LoadResult program_;
  std::string progress_label_;
  double progress_ = 0;

  Pixel canvas_size_;
  std::optional<Pixel> image_size_;  ///< the `grid` that was set from the program's own image
  std::vector<debugger::ProgramInput> input_overrides_;
  std::vector<debugger::Breakpoint> breakpoints_;
  std::optional<debugger::StatementIndex> interrupted_at_;
  debugger::Bytes uninterrupted_run_;  ///< the request that `interrupted_at_` applies to
  std::string parameter_error_;
  std::string motion_error_;

  int step_ = 0;
  debugger::StatementIndex statement_ = 0;
  bool is_at_statement_ = false;
  std::optional<Position> next_position_;  ///< for `write_parameters`
  std::vector<PendingMotion> motions_;
  std::vector<UndoEntry> undo_stack_;
  bool stops_at_first_breakpoint_ = false;
  std::optional<size_t> selected_frame_index_;
  std::vector<std::string> expanded_;
};

}  // namespace pixelstep::program
