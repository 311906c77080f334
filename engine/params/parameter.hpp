// One row of a parameter table. The table defines the widgets, the query string, the element's
// attributes, the command line, the validation messages and the reference page.
#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace pixelstep {

enum class ParameterKind : uint8_t {
  choice,        ///< one of `choices`
  multi_choice,  ///< any subset of `choices`, or "all" or "none"
  flag,          ///< "on" or "off"
  numbers,       ///< `count` comma-separated numbers
  list,          ///< up to `max_group_count` semicolon-separated groups of `count` numbers
  size,          ///< width and height, as "32x18"
  step,          ///< a step count, or "end"
  text,          ///< one line of UTF-8, of at most `max` bytes
};

/// How a parameter interacts with presets and other parameters.
enum class ParameterRole : uint8_t {
  option,      ///< presets reset it to its default
  geometry,    ///< like `option`; once it is set, `step` defaults to "end"
  convention,  ///< presets do not change it
};

struct Parameter {
  std::string_view name;
  std::string_view label;  ///< the widget's label; empty for no widget
  ParameterKind kind = ParameterKind::choice;
  ParameterRole role = ParameterRole::option;
  std::string_view default_text;
  std::string_view choices;  ///< separated by "|"
  int count = 1;
  double min = 0;
  double max = 0;
  int decimals = 0;
  int max_group_count = 0;
  /// The condition under which the widget is visible, as "name=value1|value2&other=value3".
  std::string_view visible_if;
  bool is_advanced = false;  ///< the widget is collapsed under "More"
  /// While the value is `default_text`, the query string omits the parameter.
  bool is_omitted_when_default = false;
  std::string_view help;
};

struct ParameterValue {
  std::string text;  ///< the canonical serialization
  /// The index of a choice; the indices of a multi-choice; 0 or 1 for a flag; infinity for "end".
  std::vector<double> numbers;
};

/// Describes the valid values of `parameter`, as a phrase that follows "must be".
std::string describe_allowed_values(const Parameter& parameter);

/// Parses `text`, or returns an error message. Ignores surrounding spaces and letter case.
std::expected<ParameterValue, std::string> parse_value(const Parameter& parameter,
                                                       std::string_view text);

/// Creates a value from `numbers`, rounded and clamped to the range of `parameter`.
ParameterValue make_value(const Parameter& parameter, std::vector<double> numbers);

}  // namespace pixelstep
