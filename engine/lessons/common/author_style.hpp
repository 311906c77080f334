// Parameters with which a figure's author chooses its colors and labels.
#pragma once

#include "core/text.hpp"
#include "lessons/framework/parameters.hpp"

namespace pixelstep {

/// Returns a parameter that holds one color.
constexpr Parameter make_color_parameter(std::string_view name, std::string_view label,
                                         std::string_view default_value, std::string_view help,
                                         std::string_view shown_if = {}) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::numbers,
          .default_text = default_value,
          .count = 3,
          .max = 255,
          .visible_if = shown_if,
          .help = help};
}

/// Makes `parameter` part of a figure's style: presets keep it, and links omit its default.
constexpr Parameter make_style_parameter(Parameter parameter) {
  parameter.role = ParameterRole::convention;
  return make_advanced(make_omittable(parameter));
}

constexpr Parameter make_labels_parameter(std::string_view help) {
  return make_style_parameter({.name = keys::labels,
                               .label = "Labels",
                               .kind = ParameterKind::text,
                               .max = 120,
                               .help = help});
}

/// Returns color `index` of the parameter `name`, or its last color if it has fewer, or white if it
/// has none.
inline Color get_color_parameter(const ParameterState& state, std::string_view name,
                                 size_t index = 0) {
  const std::vector<double>& channels = state.get_numbers(name);
  if (channels.empty()) return white;
  const size_t offset = std::min(3 * index, channels.size() - 3);
  return from_hex(static_cast<uint32_t>(channels[offset] * 0x10000 + channels[offset + 1] * 0x100 +
                                        channels[offset + 2]));
}

/// Returns entry `index` of the comma-separated parameter `labels`, or `fallback` if it is missing
/// or empty.
inline std::string get_point_label(const ParameterState& state, size_t index,
                                   std::string_view fallback) {
  const auto labels = split_text(state.get(keys::labels), ",");
  return std::string(index < labels.size() && !labels[index].empty() ? labels[index] : fallback);
}

}  // namespace pixelstep
