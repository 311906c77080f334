// The calls of a run, with their arguments and the pixel writes that they made.
#pragma once

#include "debugger/session.hpp"

namespace pixelstep::debugger {

/// The instances of one function's source in all translation units and template instantiations.
struct FunctionSummary {
  std::string name;
  SourceLocation location;
  std::vector<uint32_t> function_indices;  ///< in `DebugInfo::functions`
  uint64_t call_count = 0;
  uint64_t writing_call_count = 0;  ///< calls during which a pixel was written
  uint64_t write_count = 0;         ///< by it and its callees
  uint32_t max_write_count = 0;     ///< of one call
};

struct Call {
  StatementIndex first_statement = 0;
  StatementIndex end_statement = 0;  ///< one past its last
  uint32_t first_write = 0;          ///< in `Trace::framebuffer`
  uint32_t write_count = 0;
  SourceLocation caller;
  std::vector<Value> arguments;  ///< on entry, with `this`; a pointer's children are its target
};

/// Every function that was called, in the order of the first calls. Takes one replay.
std::vector<FunctionSummary> summarize_functions(const Session& session);

/// For each of `functions`, its first `max_count` calls in the order of entry. Takes one replay.
std::vector<std::vector<Call>> list_calls(const Session& session,
                                          std::span<const FunctionSummary> functions,
                                          size_t max_count);

}  // namespace pixelstep::debugger
