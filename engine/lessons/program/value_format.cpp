#include "lessons/program/value_format.hpp"

#include <cmath>

#include "core/text.hpp"
#include "lessons/framework/explanation.hpp"
#include "lessons/program/text_parameters.hpp"

namespace pixelstep::program {

std::string format_value(const debugger::Value& value) {
  using debugger::ValueKind;
  const double magnitude = std::abs(value.number);
  if (value.kind == ValueKind::floating && magnitude >= 1e-4 && magnitude < 1e6) {
    const int decimals = std::max(1, 3 - static_cast<int>(std::floor(std::log10(magnitude))));
    const std::string text = format_number(value.number, decimals);
    // A value just below a whole number is truncated differently, so it must not look whole.
    if (text.contains('.')) return text;
  }
  if (value.kind == ValueKind::integer && value.number > 255 && value.number <= UINT32_MAX &&
      to_lowercase(value.name).contains("colo")) {
    const auto color = static_cast<uint32_t>(value.number);
    return "0x" + format_hex_digits(color, color >> 24 ? 8 : 6);
  }
  constexpr size_t max_member_count = 4;
  if (value.kind == ValueKind::structure && value.child_count > 0 &&
      value.child_count <= max_member_count && value.children.size() == value.child_count) {
    std::string members;
    for (const debugger::Value& member : value.children)
      members +=
          format_text(members.empty() ? "{}={}" : ", {}={}", member.name, format_value(member));
    return "{" + sanitize_text(members) + "}";
  }
  std::string text = sanitize_text(value.text);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace pixelstep::program
