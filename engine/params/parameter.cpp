#include "params/parameter.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "core/text.hpp"

namespace pixelstep {
namespace {

using Numbers = std::vector<double>;

std::optional<double> find_choice_index(std::string_view choices, std::string_view choice) {
  const auto choice_list = split_text(choices, "|");
  const auto match = std::ranges::find(choice_list, choice);
  if (match == choice_list.end()) return {};
  return static_cast<double>(match - choice_list.begin());
}

std::optional<double> parse_number(std::string_view text) {
  // strtod alone would also accept "nan", "inf" and hexadecimal.
  if (text.empty() || text.find_first_not_of("0123456789+-.e") != std::string_view::npos) return {};
  const std::string digits(text);
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (*end != '\0') return {};
  return value;
}

/// Parses a CSS color such as "#ff8000" or "#f80", and appends its red, green and blue to
/// `numbers`.
bool parse_hex_color(std::string_view text, Numbers& numbers) {
  text.remove_prefix(1);
  if ((text.size() != 3 && text.size() != 6) ||
      text.find_first_not_of("0123456789abcdef") != std::string_view::npos)
    return false;
  const size_t digit_count = text.size() / 3;
  for (size_t channel = 0; channel < 3; ++channel) {
    const std::string digits = {text[channel * digit_count], text[(channel + 1) * digit_count - 1]};
    numbers.push_back(static_cast<double>(std::strtol(digits.c_str(), nullptr, 16)));
  }
  return true;
}

/// Parses one group of `parameter.count` numbers and appends it to `numbers`.
bool parse_group(const Parameter& parameter, std::string_view text, Numbers& numbers) {
  const bool is_color = parameter.count == 3 && parameter.max == 255;
  if (is_color && text.starts_with('#')) return parse_hex_color(text, numbers);
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  // Spaces separate the numbers only if no other separator is present.
  const std::string_view separators = parameter.kind == ParameterKind::size ? "x," : ",";
  const bool has_separator = text.find_first_of(separators) != std::string_view::npos;
  auto parts = split_text(text, has_separator ? separators : " ");
  if (!has_separator) std::erase(parts, "");
  if (std::ssize(parts) != parameter.count) return false;
  for (const std::string_view part : parts) {
    const auto value = parse_number(part);
    if (!value || *value < parameter.min || *value > parameter.max) return false;
    if (parameter.decimals == 0 && *value != std::floor(*value)) return false;
    numbers.push_back(*value);
  }
  return true;
}

std::optional<Numbers> parse_multi_choice(std::string_view choices, std::string_view text) {
  const auto selected = split_text(text, ", ");
  const bool selects_all = text == "all" || text.empty();
  for (const std::string_view choice : selected) {
    if (!selects_all && text != "none" && !choice.empty() && !find_choice_index(choices, choice))
      return {};
  }
  Numbers indices;
  double index = 0;
  for (const std::string_view choice : split_text(choices, "|")) {
    if (selects_all || std::ranges::contains(selected, choice)) indices.push_back(index);
    ++index;
  }
  return indices;
}

std::optional<Numbers> parse_numbers(const Parameter& parameter, std::string_view text) {
  Numbers numbers;
  switch (parameter.kind) {
    case ParameterKind::choice:
      if (const auto index = find_choice_index(parameter.choices, text)) return Numbers{*index};
      return {};
    case ParameterKind::multi_choice: return parse_multi_choice(parameter.choices, text);
    case ParameterKind::flag:
      // An HTML boolean attribute is on when present, with an empty value or its own name.
      if (text == parameter.name || find_choice_index("on|true|yes|1|", text)) return Numbers{1};
      if (find_choice_index("off|false|no|0", text)) return Numbers{0};
      return {};
    case ParameterKind::step:
      if (text == "end") return Numbers{INFINITY};
      [[fallthrough]];
    case ParameterKind::numbers:
    case ParameterKind::size:
      if (parse_group(parameter, text, numbers)) return numbers;
      return {};
    case ParameterKind::list:
      // A list may have one keyword, in `choices`. It is stored as an incomplete group.
      if (!parameter.choices.empty() && text == parameter.choices) return Numbers{0};
      for (const std::string_view group : split_text(text, ";")) {
        if (!group.empty() && text != "none" && !parse_group(parameter, group, numbers)) return {};
      }
      if (std::ssize(numbers) > parameter.max_group_count * parameter.count) return {};
      return numbers;
    case ParameterKind::text: break;
  }
  return {};
}

/// Converts `text` to lowercase and replaces typographic characters with their ASCII equivalents.
std::string normalize_text(std::string_view text) {
  std::string result = to_lowercase(text);
  using Pair = std::pair<std::string_view, std::string_view>;
  for (const auto& [typographic, ascii] : {Pair{"×", "x"}, Pair{"−", "-"}, Pair{"\u00A0", " "}}) {
    for (size_t position = 0;
         (position = result.find(typographic, position)) != std::string::npos;) {
      result.replace(position, typographic.size(), ascii);
    }
  }
  return result;
}

}  // namespace

std::string describe_allowed_values(const Parameter& parameter) {
  const auto choices = split_text(parameter.choices, "|");
  const std::string range =
      format_text("from {} to {}", format_number(parameter.min, parameter.decimals),
                  format_number(parameter.max, parameter.decimals));
  const std::string_view noun = parameter.decimals == 0 ? "whole number" : "number";
  switch (parameter.kind) {
    case ParameterKind::choice: return join_list(choices);
    case ParameterKind::multi_choice:
      return format_text("all, none, or any of {} between commas", join_list(choices, "and"));
    case ParameterKind::flag: return "on or off";
    case ParameterKind::text: return format_text("text of up to {} bytes", parameter.max);
    case ParameterKind::step: return "a whole number from 0 up, or end";
    case ParameterKind::size:
      return format_text("a width and a height {}, as in {}", range, parameter.default_text);
    case ParameterKind::list:
      if (parameter.max_group_count == 1 && parameter.count == 1)
        return format_text("none, or a {} {}", noun, range);
      if (parameter.max_group_count == 1)
        return format_text("none, {}{}or {} {} between commas", parameter.choices,
                           parameter.choices.empty() ? "" : ", ",
                           format_count(parameter.count, noun), range);
      return format_text(
          "none, or up to {} groups between semicolons, each of {} {} between commas",
          parameter.max_group_count, format_count(parameter.count, noun), range);
    case ParameterKind::numbers:
      if (parameter.count == 1) return format_text("a {} {}", noun, range);
      return format_text("{} {}, as in {}", format_count(parameter.count, noun), range,
                         parameter.default_text);
  }
  return {};
}

std::expected<ParameterValue, std::string> parse_value(const Parameter& parameter,
                                                       std::string_view text) {
  if (parameter.kind == ParameterKind::text) {
    std::string line(text);
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    const std::string_view trimmed = trim_whitespace(line);
    if (static_cast<double>(trimmed.size()) <= parameter.max)
      return ParameterValue{std::string(trimmed)};
  } else if (auto numbers = parse_numbers(parameter, trim_whitespace(normalize_text(text)))) {
    return make_value(parameter, std::move(*numbers));
  }
  return std::unexpected(format_text("{} must be {}, not {}.", quote_text(parameter.name),
                                     describe_allowed_values(parameter), quote_text(text)));
}

ParameterValue make_value(const Parameter& parameter, std::vector<double> numbers) {
  const auto choices = split_text(parameter.choices, "|");
  std::string text;
  for (int i = 0; double& value : numbers) {
    if (i > 0 && parameter.kind == ParameterKind::size) {
      text += 'x';
    } else if (i > 0) {
      text += parameter.kind == ParameterKind::list && i % parameter.count == 0 ? ';' : ',';
    }
    ++i;
    if (parameter.kind == ParameterKind::flag) {
      text += value != 0 ? "on" : "off";
    } else if (!parameter.choices.empty() &&
               (parameter.kind != ParameterKind::list || numbers.size() == 1)) {
      text += choices[static_cast<size_t>(value)];
    } else if (parameter.kind == ParameterKind::step && value > INT32_MAX) {
      value = INFINITY;
      text += "end";
    } else {
      // Round-trip through the text, so that a link reproduces exactly the same image.
      const std::string digits =
          format_number(std::clamp(std::isnan(value) ? 0 : value, parameter.min, parameter.max),
                        parameter.decimals);
      value = std::strtod(digits.c_str(), nullptr);
      text += digits;
    }
  }
  return {numbers.empty() ? "none" : text, std::move(numbers)};
}

}  // namespace pixelstep
