// Parameters and centers of integer pixel coordinates, which may be far off screen.
#pragma once

#include "core/limits.hpp"
#include "core/vector.hpp"
#include "lessons/framework/explanation.hpp"
#include "params/parameter.hpp"

namespace pixelstep {

constexpr Parameter make_pixel_parameter(std::string_view name, std::string_view label,
                                         std::string_view default_value, std::string_view help,
                                         std::string_view shown_if = {}) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::numbers,
          .role = ParameterRole::geometry,
          .default_text = default_value,
          .count = 2,
          .min = -limits::max_coordinate,
          .max = limits::max_coordinate,
          .visible_if = shown_if,
          .help = help};
}

inline Point get_pixel_center(Pixel pixel) { return {pixel.x + 0.5, pixel.y + 0.5}; }

}  // namespace pixelstep
