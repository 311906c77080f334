// The messages between the page and the worker that holds a `Session`. Both ends are C++;
// TypeScript only carries the bytes that `serialize` makes.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "debugger/stop.hpp"
#include "debugger/trace.hpp"

namespace pixelstep::debugger {

/// Runs the program from its start. The other requests refer to the latest run. Response: `Trace`.
struct RunRequest {
  std::vector<std::string> arguments;
  int grid_width = 32;  ///< of the image of pixelstep.h
  int grid_height = 32;
  std::vector<ProgramInput> inputs;  ///< override the program's defaults, by name
  StatementIndex statement_limit = default_statement_limit;
  int frame_limit = 2;     ///< of an SDL program
  std::string image_name;  ///< one of `ImageInfo::names`; empty to choose automatically
};

enum class Motion : uint8_t {
  none,
  into,  ///< the next statement
  over,
  out,
  back,  ///< the previous statement: the inverse of `into`
  back_over,
  back_out,
  resume,  ///< to the next breakpoint, or to the end
  reverse,
};

struct Breakpoint {
  SourceLocation location;  ///< a line without code moves to the next line that has some
  std::string condition;    ///< a C expression without calls or assignments; may be empty
};

/// Moves from `statement` and describes the state there. Response: `Stop`.
struct StopRequest {
  StatementIndex statement = 0;
  Motion motion = Motion::none;
  std::vector<Breakpoint> breakpoints;  ///< also end `over`, `out` and their inverses
  /// `Value::expression`s to expand: a pointer is followed, an array lists up to 1,000 elements.
  std::vector<std::string> expanded;
  /// What `Value::is_changed` compares with; by default the previous line of the innermost call.
  std::optional<StatementIndex> baseline;
};

/// Response: `PixelHistory`.
struct PixelHistoryRequest {
  uint32_t pixel_index = 0;
  uint32_t max_write_count = 200;  ///< the last ones are kept
};

struct PixelHistoryEntry {
  uint32_t step = 0;  ///< writes done, this one included
  uint32_t color = 0;
  Stop stop;  ///< without globals
};

struct PixelHistory {
  uint32_t pixel_index = 0;
  uint32_t write_count = 0;
  std::vector<PixelHistoryEntry> entries;
};

/// Evaluates a numeric expression at every write. Response: `Series`.
struct SeriesRequest {
  std::string expression;
  std::string function;  ///< `Frame::function`; if empty, the innermost frame that has the names
};

struct Series {
  std::string expression;
  std::vector<float> values;  ///< one for each write; NaN where the expression is out of scope
};

/// Response: `BufferHistory`. A scalar buffer's colors are grays, scaled to its range.
struct BufferRequest {
  uint32_t buffer_index = 0;  ///< in `Trace::buffers`
};

/// Response: `Value`.
struct EvaluateRequest {
  StatementIndex statement = 0;
  uint32_t frame_index = 0;
  std::string expression;
};

enum class UndefinedKind : uint8_t {
  store_outside_framebuffer,
  index_out_of_bounds,
  signed_overflow,
  division_by_zero,
  float_conversion,
};

/// The first occurrence of one kind of undefined behavior on one line.
struct UndefinedBehavior {
  UndefinedKind kind = UndefinedKind::index_out_of_bounds;
  std::string message;  ///< with the operands' values
  std::string function;
  SourceLocation location;
  StatementIndex statement = 0;
  uint32_t occurrence_count = 0;
};

/// Response: `std::vector<UndefinedBehavior>`, in order of execution.
struct UndefinedBehaviorRequest {};

struct RequestError {
  std::string message;
};

using Request = std::variant<RunRequest, StopRequest, PixelHistoryRequest, SeriesRequest,
                             BufferRequest, EvaluateRequest, UndefinedBehaviorRequest>;
using Response = std::variant<RequestError, Trace, Stop, PixelHistory, Series, BufferHistory, Value,
                              std::vector<UndefinedBehavior>>;

}  // namespace pixelstep::debugger
