#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdio>

namespace pixelstep {

std::string format_number(double value, int decimals) {
  // Formatting an integer is several times faster than formatting a double, which matters for the
  // step table.
  if (value == std::trunc(value) && std::abs(value) < 1e9) decimals = 0;
  double scaled = std::abs(value);
  for (int i = 0; i < decimals; ++i) scaled *= 10;
  if (!(scaled < 1e18)) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.15g", value);
    return text.data();
  }
  auto digits = static_cast<uint64_t>(std::round(scaled));
  const bool is_negative = value < 0 && digits > 0;
  for (; decimals > 0 && digits % 10 == 0; --decimals) digits /= 10;
  // The digits are written from the last to the first.
  std::array<char, 48> text;  // NOLINT(*-member-init): only the written part is read
  char* start = std::to_address(text.end());
  for (int digit_index = 0; digits > 0 || digit_index <= decimals; ++digit_index, digits /= 10) {
    if (digit_index == decimals && digit_index > 0) *--start = '.';
    *--start = static_cast<char>('0' + digits % 10);
  }
  if (is_negative) *--start = '-';
  return {start, std::to_address(text.end())};
}

std::string format_args(std::string_view pattern, std::initializer_list<FormatArg> arguments) {
  std::string text;
  text.reserve(pattern.size() + 8 * arguments.size());
  for (const FormatArg& argument : arguments) {
    const size_t placeholder_offset = pattern.find("{}");
    if (placeholder_offset == std::string_view::npos) break;
    text += pattern.substr(0, placeholder_offset);
    text += argument.is_number ? format_number(argument.value) : argument.text;
    pattern.remove_prefix(placeholder_offset + 2);
  }
  return text += pattern;
}

std::string format_count(double count, std::string_view noun) {
  return format_text("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string join_list(const std::vector<std::string_view>& items, std::string_view conjunction) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : format_text(" {} ", conjunction);
    text += items[i];
  }
  return text;
}

std::string quote_text(std::string_view text) {
  size_t end = std::min<size_t>(text.size(), 60);
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;  // do not split a UTF-8 sequence
  std::string sanitized(text.substr(0, end));
  std::ranges::replace_if(sanitized, [](unsigned char c) { return c < ' '; }, ' ');
  return format_text("\"{}{}\"", sanitized, end < text.size() ? "…" : "");
}

std::string to_lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string_view trim_whitespace(std::string_view text) {
  constexpr std::string_view whitespace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
  return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::vector<std::string_view> split_text(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (true) {
    const size_t end = text.find_first_of(separators);
    parts.push_back(trim_whitespace(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

}  // namespace pixelstep
