// Turns a stopped program's memory into the values that a user reads.
#pragma once

#include "debugger/inspect/expression.hpp"
#include "debugger/stop.hpp"

namespace pixelstep::debugger {

struct DescribeOptions {
  std::span<const std::string> expanded;  ///< see `StopRequest::expanded`
  uint32_t max_element_count = 16;
  bool follows_pointers = false;  ///< of a variable itself, not those among its members
  bool has_globals = true;
  uint32_t max_frame_count = 200;
};

Value describe_value(const FrameView& frame, const Expression::Operand& operand,
                     std::string_view expression, const DescribeOptions& options);

Stop build_stop(const RunSetup& setup, Memory& memory, const Position& position,
                const DescribeOptions& options);

/// Marks the values of `stop` that `baseline` lacks or has otherwise, in the calls that both have.
void mark_changes(Stop& stop, const Stop& baseline);

}  // namespace pixelstep::debugger
