#pragma once

#include "debugger/stop.hpp"

namespace pixelstep::program {

/// Returns the text of `value` for a panel: floats have about four significant digits, and an
/// integer that is named as a color is hexadecimal.
std::string format_value(const debugger::Value& value);

}  // namespace pixelstep::program
