#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pixelstep {

/// Splits C or C++ `source` into lines with color codes. Expands tabs to 4 columns and removes
/// other control characters. The lines are independent: each starts and ends in the default color.
std::vector<std::string> highlight_source(std::string_view source);

constexpr bool is_identifier_character(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

/// Returns the first occurrence of `word` in `text` that is not part of a longer identifier or a
/// member access, as a view into `text`. Returns an empty view if there is none.
std::string_view find_word(std::string_view text, std::string_view word);

}  // namespace pixelstep
