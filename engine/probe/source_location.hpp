#pragma once

#include <source_location>
#include <string_view>

namespace pixelstep {

/// A line of the engine's source or of a user's program.
struct SourceLocation {
  std::string_view file;
  int line = 0;  ///< 1-based; 0 for no location

  /// As a default argument, evaluates to the location of the call.
  static constexpr SourceLocation current(
      std::source_location call = std::source_location::current()) {
    return {call.file_name(), static_cast<int>(call.line())};
  }
};

}  // namespace pixelstep
