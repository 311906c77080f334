#include "lessons/model/disabled_stages.hpp"

#include "core/text.hpp"

namespace pixelstep {
namespace {

struct OptionalStage {
  bool (*is_disabled)(const PipelineState& state);
  std::string_view purpose;
  std::string_view preset_name;  ///< a preset in which disabling the stage has a visible effect
};

constexpr std::array optional_stages = std::to_array<OptionalStage>({
    {[](const PipelineState& state) { return state.cull == CullMode::none; },
     "Culling is off: it saves work by discarding triangles that face away.",
     "Overdraw with no culling"},
    {[](const PipelineState& state) { return !state.depth_test; },
     "The depth test is off: it keeps the nearest fragment, whatever the draw order.",
     "No depth test"},
    {[](const PipelineState& state) { return !state.clipping; },
     "Clipping is off: it removes the parts of triangles that are behind the eye.",
     "Inside the cube, with no clipping"},
    {[](const PipelineState& state) { return !state.perspective_correction; },
     "Perspective correction is off: it interpolates along the surface instead of the screen.",
     "No perspective correction"},
});

}  // namespace

bool has_disabled_stage(const PipelineState& state) {
  return std::ranges::any_of(optional_stages,
                             [&](const OptionalStage& stage) { return stage.is_disabled(state); });
}

PipelineState enable_all_stages(PipelineState state) {
  if (state.cull == CullMode::none) state.cull = CullMode::back;
  state.depth_test = state.clipping = state.perspective_correction = true;
  return state;
}

std::string describe_disabled_stages(const PipelineState& state, int64_t changed_pixel_count) {
  std::string text;
  std::string_view preset_name;
  for (const OptionalStage& stage : optional_stages) {
    if (!stage.is_disabled(state)) continue;
    text += format_text("{} ", stage.purpose);
    preset_name = stage.preset_name;
  }
  if (changed_pixel_count > 0)
    return text + format_text("That changes {}.", format_count(changed_pixel_count, "pixel"));
  return text +
         format_text("No pixel changes here; the preset “{}” shows the effect.", preset_name);
}

}  // namespace pixelstep
