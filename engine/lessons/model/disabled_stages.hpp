// Explains the pipeline stages that the user has switched off.
#pragma once

#include <string>

#include "render/pipeline_state.hpp"

namespace pixelstep {

/// Returns whether `state` disables culling, the depth test, clipping or perspective correction.
bool has_disabled_stage(const PipelineState& state);

/// Returns `state` with those stages enabled.
PipelineState enable_all_stages(PipelineState state);

/// Says what each disabled stage of `state` is for. `changed_pixel_count` is the difference from
/// the image with all stages enabled.
std::string describe_disabled_stages(const PipelineState& state, int64_t changed_pixel_count);

}  // namespace pixelstep
