// The parameters for antialiasing and texture filtering.
#pragma once

#include "lessons/common/keys_3d.hpp"
#include "lessons/framework/parameters.hpp"

namespace pixelstep {

inline constexpr Parameter samples_parameter = {
    .name = keys::samples,
    .label = "Samples",
    .default_text = "1",
    .choices = keys::samples.choices,
    .is_advanced = true,
    .is_omitted_when_default = true,
    .help = "Samples per pixel. More than one antialiases edges."};

inline constexpr Parameter filter_parameter = {
    .name = keys::filter,
    .label = "Texture filter",
    .default_text = "trilinear",
    .choices = keys::filter.choices,
    .is_advanced = true,
    .help =
        "The nearest texel; a weighted average of four; or that in two mipmap levels, which "
        "prevents aliasing."};

}  // namespace pixelstep
