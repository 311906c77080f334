#include "lessons/framework/explanation.hpp"

#include <cstdlib>
#include <span>

#include "core/text.hpp"

namespace pixelstep {

const Variable* Explanation::find_variable(std::string_view name) const {
  for (const VariableRow& row : rows) {
    for (const Variable& variable : row.variables) {
      if (variable.name == name) return &variable;
    }
  }
  return nullptr;
}

Explanation& Explanation::add_row(std::string_view caption) {
  rows.push_back({std::string(caption)});
  return *this;
}

Explanation& Explanation::add_text(std::string_view name, std::string_view text,
                                   std::string_view label) {
  Variable& variable = rows.back().variables.emplace_back();
  variable.name = name;
  variable.type = Variable::Type::text;
  variable.text = strip_color_codes(text);
  variable.display_text = text;
  variable.label = trim_whitespace(label.empty() ? name : label);
  return *this;
}

Explanation& Explanation::add_number(std::string_view name, double value, std::string_view label) {
  add_text(name, pixelstep::format_number(value), label);
  rows.back().variables.back().type = Variable::Type::number;
  rows.back().variables.back().value = value;
  return *this;
}

Explanation& Explanation::add_color(std::string_view name, Color color) {
  add_text(name, format_hex_color(color));
  rows.back().variables.back().swatch = color;
  return *this;
}

Explanation& Explanation::add_condition(std::string_view name, bool result,
                                        std::string_view expression, std::string_view substituted) {
  add_text(name, result ? "true" : "false", expression);
  Variable& variable = rows.back().variables.back();
  variable.type = Variable::Type::boolean;
  variable.value = result ? 1 : 0;
  variable.display_text =
      format_text("{}  {}", substituted,
                  colorize(result ? ColorRole::accent : ColorRole::warning, variable.text));
  return *this;
}

std::string format_watched_value(const WatchedValue& value) {
  std::string text;
  for (const double component : std::span(value.components).first(value.component_count)) {
    if (!text.empty()) text += ", ";
    if (value.type == WatchedValue::Type::boolean) {
      text += component != 0 ? "true" : "false";
    } else {
      // A small value keeps its sign, unless it is only rounding error.
      text += format_consistent(std::abs(component) < 1e-9 ? 0 : component);
    }
  }
  return value.component_count > 1 ? format_text("({})", text) : text;
}

std::string format_pair(double x, double y) {
  return format_text("({}, {})", format_number(x, 4), format_number(y, 4));
}

std::string format_consistent(double value, int decimals,
                              const std::function<int(double)>& classify) {
  constexpr int max_decimals = 17;
  for (;; ++decimals) {
    std::string text = format_number(value, decimals);
    if (decimals >= max_decimals || classify(std::strtod(text.c_str(), nullptr)) == classify(value))
      return text;
  }
}

std::string format_hex_digits(uint32_t value, int digit_count) {
  std::string text;
  while (digit_count-- > 0) text += "0123456789ABCDEF"[value >> 4 * digit_count & 15];
  return text;
}

std::string format_hex_color(Color color) { return "#" + format_hex_digits(to_hex(color), 6); }

}  // namespace pixelstep
