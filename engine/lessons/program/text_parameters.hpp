// The syntax of the lesson's text parameters: `args`, `inputs`, `breakpoints` and `chart`.
#pragma once

#include <expected>
#include <string_view>

#include "debugger/protocol.hpp"

namespace pixelstep::program {

/// Splits `text` at spaces, with a POSIX shell's quotes and backslashes.
std::expected<std::vector<std::string>, std::string> parse_arguments(std::string_view text);

/// Parses "from:3,4;radius:0.5".
std::expected<std::vector<debugger::ProgramInput>, std::string> parse_inputs(std::string_view text);
/// Returns `text` with the entry of `input.name` replaced or appended.
std::string replace_input(std::string_view text, const debugger::ProgramInput& input);

/// Parses "main.c:12,draw.c:40 if x == 3". A line number without a file is in `default_file`.
std::expected<std::vector<debugger::Breakpoint>, std::string> parse_breakpoints(
    std::string_view text, std::string_view default_file);
std::string format_breakpoints(std::span<const debugger::Breakpoint> breakpoints);

/// Parses "err", or "err@draw_line" for the variable of one function.
debugger::SeriesRequest parse_chart(std::string_view text);

/// Replaces control characters other than newline, which would select colors, with spaces.
std::string sanitize_text(std::string_view text);

/// Formats `location` as in "main.c:12".
std::string format_location(const debugger::SourceLocation& location);

}  // namespace pixelstep::program
