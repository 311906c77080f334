// String formatting utilities. std::format would nearly double the download size.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace pixelstep {

/// Formats `value` with at most `decimals` fractional digits, without trailing zeros or "-0".
std::string format_number(double value, int decimals = 3);

/// One argument of `format_text`: a string, or a number that is formatted with `format_number`.
struct FormatArg {
  // NOLINTBEGIN(google-explicit-constructor): arguments of any of these types go in one list
  FormatArg(const char* text) : text(text) {}
  FormatArg(std::string_view text) : text(text) {}
  FormatArg(const std::string& text) : text(text) {}
  template <class T>
    requires std::integral<T> || std::floating_point<T>
  FormatArg(T value) : value(static_cast<double>(value)), is_number(true) {}
  // NOLINTEND(google-explicit-constructor)

  std::string_view text;
  double value = 0;
  bool is_number = false;
};

std::string format_args(std::string_view pattern, std::initializer_list<FormatArg> arguments);

/// Returns `pattern` with each "{}" replaced by the next argument. Placeholders inside arguments
/// are not expanded.
std::string format_text(std::string_view pattern, const auto&... arguments) {
  return format_args(pattern, {FormatArg(arguments)...});
}

/// Formats `count` with the singular or plural of `noun`: "1 pixel", "2 pixels".
std::string format_count(double count, std::string_view noun);

/// Joins `items` with commas, and with `conjunction` before the last item: "a, b or c".
std::string join_list(const std::vector<std::string_view>& items,
                      std::string_view conjunction = "or");

/// Quotes the user input `text` for a message, truncating it and replacing control characters with
/// spaces.
std::string quote_text(std::string_view text);

std::string to_lowercase(std::string_view text);
std::string_view trim_whitespace(std::string_view text);

/// Splits `text` at any character of `separators` and trims each part. Empty parts are included.
std::vector<std::string_view> split_text(std::string_view text, std::string_view separators);

}  // namespace pixelstep
