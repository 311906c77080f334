#include "player/figure_options.hpp"

#include "core/text.hpp"
#include "ui/syntax_highlighting.hpp"

namespace pixelstep {
namespace {

/// Parses "#rgb" or "#rrggbb", in lowercase. The "#" is optional.
std::optional<Color> parse_hex_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 3 && text.size() != 6) return {};
  uint32_t hex = 0;
  for (const char character : text) {
    const size_t digit = std::string_view("0123456789abcdef").find(character);
    if (digit == std::string_view::npos) return {};
    hex = text.size() == 3 ? hex << 8 | digit * 17 : hex << 4 | digit;
  }
  return from_hex(hex);
}

std::string format_variable(std::string_view name, const Explanation& explanation, int step) {
  if (const Variable* variable = explanation.find_variable(name)) return variable->text;
  for (const WatchedVariable& variable : explanation.watched) {
    if (variable.name == name) return format_watched_value(variable.value);
  }
  return name == "step" ? format_number(step) : "–";
}

}  // namespace

HiddenParts get_hidden_parts(const ParameterState& state) {
  const auto is_hidden = [&](std::string_view part) { return state.has_choice(keys::hide, part); };
  return {is_hidden("narration"), is_hidden("transport"), is_hidden("legend"),
          is_hidden("rulers"),    is_hidden("grid"),      is_hidden("labels"),
          is_hidden("marks"),     is_hidden("tools"),     is_hidden("detail")};
}

std::optional<ThemeOverrides> parse_palette(std::string_view text) {
  ThemeOverrides overrides;
  const std::string lowercase = to_lowercase(text);
  for (size_t index = 0; const std::string_view entry : split_text(lowercase, ",")) {
    if (index == overrides.size()) return {};
    overrides[index] = parse_hex_color(entry);
    if (!overrides[index++] && !entry.empty() && entry != "auto") return {};
  }
  return overrides;
}

std::vector<std::string> parse_control_names(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string_view part : split_text(text, ", ")) {
    const std::string name = to_lowercase(part);
    if (!name.empty() && name != "none" && !std::ranges::contains(names, name))
      names.push_back(name);
  }
  return names;
}

std::string validate_figure_parameter(const ParameterState& state, std::string_view name,
                                      std::string_view text) {
  if (name == keys::palette.name && !parse_palette(text)) {
    return format_text(
        "\"palette\" must be up to four colors between commas (background, text, accent, border), "
        "each auto or hexadecimal as in #0B7A70, not {}.",
        quote_text(text));
  }
  if (name != keys::controls.name) return {};
  std::vector<std::string_view> widget_names = {"preset"};
  for (const auto& [parameter, value] : state.get_entries()) {
    if (!parameter->label.empty() || parameter->name == "mistake")
      widget_names.push_back(parameter->name);
  }
  for (const std::string& control_name : parse_control_names(text)) {
    if (!std::ranges::contains(widget_names, control_name)) {
      return format_text("\"controls\" must be any of {} between commas, not {}.",
                         join_list(widget_names, "and"), quote_text(control_name));
    }
  }
  return {};
}

std::string expand_caption(std::string_view caption, const Explanation& explanation, int step) {
  std::string text;
  for (size_t index = 0; index < caption.size(); ++index) {
    size_t end = index + 1;
    while (caption[index] == '{' && end < caption.size() && is_identifier_character(caption[end]))
      ++end;
    if (end == index + 1 || !caption.substr(end).starts_with('}')) {
      text += caption[index];
      continue;
    }
    text += colorize(ColorRole::accent, format_variable(caption.substr(index + 1, end - index - 1),
                                                        explanation, step));
    index = end;
  }
  return text;
}

}  // namespace pixelstep
