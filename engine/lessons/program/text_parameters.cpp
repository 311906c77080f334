#include "lessons/program/text_parameters.hpp"

#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/text.hpp"

namespace pixelstep::program {
namespace {

std::optional<double> parse_finite_number(std::string_view text) {
  const std::string digits(text);
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (digits.empty() || *end != '\0' || !std::isfinite(value)) return {};
  return value;
}

/// Splits `text` at its last `separator`. Without one, the first part is empty.
std::pair<std::string_view, std::string_view> split_at_last(std::string_view text, char separator) {
  const size_t index = text.rfind(separator);
  if (index == std::string_view::npos) return {{}, text};
  return {trim_whitespace(text.substr(0, index)), trim_whitespace(text.substr(index + 1))};
}

}  // namespace

std::expected<std::vector<std::string>, std::string> parse_arguments(std::string_view text) {
  std::vector<std::string> arguments;
  bool is_in_argument = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!quote && (c == ' ' || c == '\t' || c == '\n')) {
      is_in_argument = false;
      continue;
    }
    if (!std::exchange(is_in_argument, true)) arguments.emplace_back();
    const bool is_escape =
        c == '\\' && i + 1 < text.size() &&
        (!quote || (quote == '"' && (text[i + 1] == '"' || text[i + 1] == '\\')));
    if (is_escape) {
      arguments.back() += text[++i];
    } else if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? '\0' : c;
    } else {
      arguments.back() += c;
    }
  }
  if (quote)
    return std::unexpected(format_text("\"args\" has an unclosed quote: {}.", quote_text(text)));
  return arguments;
}

std::expected<std::vector<debugger::ProgramInput>, std::string> parse_inputs(
    std::string_view text) {
  std::vector<debugger::ProgramInput> inputs;
  for (const std::string_view entry : split_text(text, ";")) {
    if (entry.empty()) continue;
    const auto [name, value] = split_at_last(entry, ':');
    const auto coordinates = split_text(value, ",");
    const auto x = parse_finite_number(coordinates.front());
    const auto y = parse_finite_number(coordinates.back());
    if (name.empty() || coordinates.size() > 2 || !x || !y) {
      return std::unexpected(format_text(
          "Each entry of \"inputs\" must be name:x,y or name:value, not {}.", quote_text(entry)));
    }
    const auto kind =
        coordinates.size() == 2 ? debugger::InputKind::subpixel_point : debugger::InputKind::slider;
    inputs.push_back({std::string(name), kind, *x, *y});
  }
  return inputs;
}

std::string replace_input(std::string_view text, const debugger::ProgramInput& input) {
  const std::string replacement = input.kind == debugger::InputKind::slider
                                      ? format_text("{}:{}", input.name, format_number(input.x, 6))
                                      : format_text("{}:{},{}", input.name, input.x, input.y);
  std::string result;
  bool is_replaced = false;
  for (const std::string_view entry : split_text(text, ";")) {
    const bool is_match = split_at_last(entry, ':').first == input.name;
    is_replaced |= is_match;
    if (!entry.empty()) result += format_text("{};", is_match ? replacement : entry);
  }
  return is_replaced ? result.substr(0, result.size() - 1) : result + replacement;
}

std::expected<std::vector<debugger::Breakpoint>, std::string> parse_breakpoints(
    std::string_view text, std::string_view default_file) {
  constexpr std::string_view keyword = " if ";
  std::vector<debugger::Breakpoint> breakpoints;
  for (const std::string_view entry : split_text(text, ",;")) {
    if (entry.empty() || entry == "none") continue;
    const size_t keyword_index = std::min(entry.find(keyword), entry.size());
    const auto [file, line_text] = split_at_last(entry.substr(0, keyword_index), ':');
    const double line = parse_finite_number(trim_whitespace(line_text)).value_or(0);
    if (line < 1 || line > INT32_MAX || line != std::floor(line)) {
      return std::unexpected(format_text(
          "Each entry of \"breakpoints\" must be file:line, optionally followed by \"if\" and a "
          "condition, not {}.",
          quote_text(entry)));
    }
    const std::string_view condition =
        trim_whitespace(entry.substr(std::min(keyword_index + keyword.size(), entry.size())));
    breakpoints.push_back(
        {{std::string(file.empty() ? default_file : file), static_cast<int>(line)},
         std::string(condition)});
  }
  return breakpoints;
}

std::string format_breakpoints(std::span<const debugger::Breakpoint> breakpoints) {
  std::string text;
  for (const auto& [location, condition] : breakpoints) {
    text += format_text("{}{}:{}{}{}", text.empty() ? "" : ",", location.file, location.line,
                        condition.empty() ? "" : " if ", condition);
  }
  return text;
}

debugger::SeriesRequest parse_chart(std::string_view text) {
  const auto [expression, function] = split_at_last(text, '@');
  if (expression.empty()) return {std::string(text)};
  return {std::string(expression), std::string(function)};
}

std::string sanitize_text(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (static_cast<unsigned char>(c) < ' ' && c != '\n') c = ' ';
  }
  return result;
}

std::string format_location(const debugger::SourceLocation& location) {
  return format_text("{}:{}", sanitize_text(location.file), location.line);
}

}  // namespace pixelstep::program
