// Instruments one translation unit: textual LLVM IR from `clang -g -O0` in, IR that calls the
// runtime's hooks and has no metadata out.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "debugger/debug_info.hpp"

namespace pixelstep::debugger {

/// The text of each file whose functions are stepped, by its path in the program's directory.
using SourceTexts = std::map<std::string, std::string, std::less<>>;

struct InstrumentedUnit {
  std::string ir;
  DebugInfo debug_info;
};

/// `unit` is the index of this translation unit in the program. The compiler must have seen the
/// program's directory as /project.
InstrumentedUnit instrument_unit(std::string_view ir, uint32_t unit, const SourceTexts& sources);

}  // namespace pixelstep::debugger
