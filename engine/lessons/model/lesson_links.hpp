// Query strings that open one fragment of a model in the lessons `texture` and `lighting`.
#pragma once

#include "params/parameter_state.hpp"
#include "pipeline/mesh_history.hpp"

namespace pixelstep {

/// Returns the query for the texture lookup of `entry` at `pixel`, or an empty string if it has
/// none. `state` is that of the lesson `model`.
std::string make_texture_query(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry,
                               Pixel pixel, const ParameterState& state);

/// Returns the query for the lighting of `entry`, or an empty string if its shader is not lit.
std::string make_lighting_query(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry,
                                const ParameterState& state);

}  // namespace pixelstep
