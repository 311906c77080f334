#include "params/parameter_state.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "core/text.hpp"

namespace pixelstep {
namespace {

/// Escapes every byte of `text` except ASCII letters, digits and "-._,;" (RFC 3986).
std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) {
    const char character = static_cast<char>(byte);
    if (std::isalnum(byte) || std::string_view("-._,;").contains(character)) {
      encoded += character;
    } else {
      constexpr std::string_view digits = "0123456789ABCDEF";
      encoded += {'%', digits[byte >> 4], digits[byte & 15]};
    }
  }
  return encoded;
}

}  // namespace

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '%' && index + 2 < text.size()) {
      const std::string digits(text.substr(index + 1, 2));
      decoded += static_cast<char>(std::strtol(digits.c_str(), nullptr, 16));
      index += 2;
    } else {
      decoded += text[index];
    }
  }
  return decoded;
}

void ParameterState::add_table(std::span<const Parameter> table) {
  for (const Parameter& parameter : table) {
    entries_.push_back({&parameter, parse_value(parameter, parameter.default_text).value()});
  }
}

const Parameter* ParameterState::find_parameter(std::string_view name) const {
  for (const Entry& entry : entries_) {
    if (entry.parameter->name == name) return entry.parameter;
  }
  return nullptr;
}

const ParameterState::Entry& ParameterState::get_entry(std::string_view name) const {
  for (const Entry& entry : entries_) {
    if (entry.parameter->name == name) return entry;
  }
  std::abort();  // programming error: no table defines `name`
}

ParameterState::Entry& ParameterState::get_entry(std::string_view name) {
  return const_cast<Entry&>(std::as_const(*this).get_entry(name));
}

void ParameterState::read_value(const Entry& entry, bool& value) {
  value = entry.value.numbers[0] != 0;
}

void ParameterState::read_value(const Entry& entry, int& value) {
  // The number of a choice is its index, so an integer choice is parsed from its text.
  value = static_cast<int>(entry.parameter->kind == ParameterKind::choice
                               ? std::strtod(entry.value.text.c_str(), nullptr)
                               : entry.value.numbers[0]);
}

void ParameterState::read_value(const Entry& entry, double& value) {
  value = entry.value.numbers[0];
}

void ParameterState::read_value(const Entry& entry, Pixel& value) {
  value = {static_cast<int>(entry.value.numbers[0]), static_cast<int>(entry.value.numbers[1])};
}

void ParameterState::read_value(const Entry& entry, Point& value) {
  value = {entry.value.numbers[0], entry.value.numbers[1]};
}

void ParameterState::read_value(const Entry& entry, Vector3<double>& value) {
  value = {entry.value.numbers[0], entry.value.numbers[1], entry.value.numbers[2]};
}

void ParameterState::write_value(std::string_view name, int value) {
  if (get_entry(name).parameter->kind != ParameterKind::choice)
    return set_numbers(name, {1.0 * value});
  write_value(name, std::string_view(format_number(value)));
}

void ParameterState::write_value(std::string_view name, std::string_view value) {
  if (!set_from_text(name, value)) std::abort();  // programming error: `value` is invalid
}

bool ParameterState::has_choice(std::string_view name, std::string_view choice_name) const {
  return std::ranges::contains(split_text(get_text(name), ","), choice_name);
}

bool ParameterState::is_widget_visible(const Parameter& parameter) const {
  if (parameter.label.empty()) return false;
  if (parameter.visible_if.empty()) return true;
  return std::ranges::all_of(
      split_text(parameter.visible_if, "&"), [&](std::string_view condition) {
        const auto tokens = split_text(condition, "=|");
        return std::ranges::contains(std::span(tokens).subspan(1), get_text(tokens[0]));
      });
}

std::expected<void, std::string> ParameterState::set_from_text(std::string_view name,
                                                               std::string_view text) {
  const Parameter* parameter = find_parameter(name);
  if (!parameter) {
    std::vector<std::string_view> names;
    names.reserve(entries_.size());
    for (const Entry& entry : entries_) names.push_back(entry.parameter->name);
    return std::unexpected(format_text("{} is not a parameter of this lesson. It has {}.",
                                       quote_text(name), join_list(names, "and")));
  }
  auto value = parse_value(*parameter, text);
  if (!value) return std::unexpected(value.error());
  get_entry(name).value = std::move(*value);
  return {};
}

void ParameterState::apply_query(std::string_view query) {
  if (query.empty()) return;
  for (const std::string_view assignment : split_text(query, "&")) {
    const auto name_and_value = split_text(assignment, "=");
    if (!set_from_text(name_and_value[0], percent_decode(name_and_value[1])))
      std::abort();  // programming error in `query`
  }
}

void ParameterState::set_numbers(std::string_view name, std::vector<double> numbers) {
  Entry& entry = get_entry(name);
  entry.value = make_value(*entry.parameter, std::move(numbers));
}

std::string ParameterState::to_query_string(size_t first_entry) const {
  std::string text;
  for (const Entry& entry : get_entries().subspan(first_entry)) {
    const auto& [parameter, value] = entry;
    if (parameter->is_omitted_when_default && value.text == parameter->default_text) continue;
    text += format_text(
        "{}{}={}", text.empty() ? "" : "&", parameter->name,
        parameter->kind == ParameterKind::text ? percent_encode(value.text) : value.text);
  }
  return text;
}

}  // namespace pixelstep
