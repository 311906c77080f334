// The `background` parameter of the lessons that display a model.
#pragma once

#include "lessons/framework/files.hpp"
#include "params/parameter_state.hpp"

namespace pixelstep {

inline constexpr Parameter background_parameter = {
    .name = "background",
    .label = "Background",
    .kind = ParameterKind::list,
    .default_text = "none",
    .count = 3,
    .max = 255,
    .max_group_count = 1,
    .is_advanced = true,
    .is_omitted_when_default = true,
    .help =
        "The r,g,b behind the model. With none, it is black, or a ray-traced scene's sky. Opening "
        "a dark model sets a light one."};

std::optional<Color> get_background(const ParameterState& state);

/// Sets a background on which a newly opened model is visible. Call it before `model=file` is set:
/// a state that already has that value comes from a link, and keeps its background.
void set_default_background(const LoadedFiles& opened, ParameterState& state);

}  // namespace pixelstep
