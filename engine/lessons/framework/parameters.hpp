// Parameter definitions that several lessons use.
#pragma once

#include "core/limits.hpp"
#include "lessons/framework/keys.hpp"

namespace pixelstep {

constexpr Parameter make_grid_parameter(std::string_view default_value) {
  return {.name = keys::grid,
          .label = "Grid",
          .kind = ParameterKind::size,
          .role = ParameterRole::geometry,
          .default_text = default_value,
          .count = 2,
          .min = 1,
          .max = limits::max_image_size,
          .help = "The framebuffer's width and height, in pixels."};
}

constexpr Parameter make_flag_parameter(std::string_view name, std::string_view label,
                                        ParameterRole role, std::string_view help) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::flag,
          .role = role,
          .default_text = "off",
          .help = help};
}

/// Returns a choice parameter whose default is the first choice.
constexpr Parameter make_choice_parameter(NamedChoices key, std::string_view label,
                                          ParameterRole role, std::string_view help,
                                          std::string_view shown_if = {}) {
  return {.name = key.name,
          .label = label,
          .role = role,
          .default_text = key.choices.substr(0, key.choices.find('|')),
          .choices = key.choices,
          .visible_if = shown_if,
          .help = help};
}

constexpr Parameter make_convention_parameter(NamedChoices key, std::string_view label,
                                              std::string_view help,
                                              std::string_view shown_if = {}) {
  return make_choice_parameter(key, label, ParameterRole::convention, help, shown_if);
}

constexpr Parameter set_initial_value(std::string_view default_text, Parameter parameter) {
  parameter.default_text = default_text;
  return parameter;
}

/// Returns `parameter` with its widget collapsed under "More".
constexpr Parameter make_advanced(Parameter parameter) {
  parameter.is_advanced = true;
  return parameter;
}

/// Leaves `parameter` out of the query string while it has its default value.
constexpr Parameter make_omittable(Parameter parameter) {
  parameter.is_omitted_when_default = true;
  return parameter;
}

inline constexpr Parameter quiz_parameter =
    make_omittable(make_flag_parameter(keys::quiz, "Quiz", ParameterRole::convention,
                                       "The reader predicts each step before it is shown."));

inline constexpr Parameter origin_parameter = make_convention_parameter(
    keys::origin, "Origin", "The corner where x and y are 0. From the bottom left, y points up.");

}  // namespace pixelstep
