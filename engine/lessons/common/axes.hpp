// Helpers for the lessons on vectors and 3D transforms.
#pragma once

#include <array>
#include <cmath>

#include "core/color.hpp"
#include "core/limits.hpp"
#include "core/rect.hpp"
#include "core/vector.hpp"
#include "lessons/common/keys_3d.hpp"
#include "params/parameter.hpp"

namespace pixelstep {

/// The framebuffer colors for the color roles a, b and c. They are visible in both themes.
inline constexpr std::array axis_colors = {from_hex(0xE8388D), from_hex(0xE09A00),
                                           from_hex(0x4F86FF)};

/// Returns the pixel that contains `point`. A point beyond `limits::coordinate` is scaled toward
/// the origin, and a NaN coordinate becomes 0.
inline Pixel to_clamped_pixel(Point point) {
  const auto make_finite = [](double value) {
    return std::isnan(value) ? 0 : std::clamp(value, -1e30, 1e30);
  };
  point = {make_finite(point.x), make_finite(point.y)};
  point = point / std::max(1.0, std::max(std::abs(point.x), std::abs(point.y)) /
                                    (limits::max_coordinate - 1));
  // A 90° rotation leaves errors of 1e-15, which must not move a point across a pixel boundary.
  const auto floor_to_int = [](double value) { return static_cast<int>(std::floor(value + 1e-9)); };
  return {floor_to_int(point.x), floor_to_int(point.y)};
}

constexpr Parameter make_handedness_parameter(std::string_view shown_if = {}) {
  return {.name = keys::handedness,
          .label = "Hand",
          .role = ParameterRole::geometry,
          .default_text = "right",
          .choices = keys::handedness.choices,
          .visible_if = shown_if,
          .help =
              "With x to the right and y up, z points at you in a right-handed space, and away "
              "from you in a left-handed one."};
}

/// Describes a numeric parameter that has a slider.
struct SliderSpec {
  std::string_view name;
  std::string_view label;
  std::string_view default_value;
  double min;
  double max;
  int decimals;
};

constexpr Parameter make_slider_parameter(SliderSpec slider, std::string_view help,
                                          std::string_view shown_if = {}) {
  return {.name = slider.name,
          .label = slider.label,
          .kind = ParameterKind::numbers,
          .role = ParameterRole::geometry,
          .default_text = slider.default_value,
          .min = slider.min,
          .max = slider.max,
          .decimals = slider.decimals,
          .visible_if = shown_if,
          .help = help};
}

}  // namespace pixelstep
