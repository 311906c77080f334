#pragma once

#include "render/fixed_function.hpp"
#include "render/shader.hpp"

namespace pixelstep {

/// Pipeline functions that can be replaced at run time. The fast path inlines the defaults.
struct PipelineHooks {
  bool (*is_culled)(int64_t area, CullMode cull) = pixelstep::is_culled;
  float (*get_clear_depth)() = pixelstep::get_clear_depth;
  bool (*passes_depth_test)(float depth, float stored_depth) = pixelstep::passes_depth_test<float>;
  /// Must be linear in `areas`.
  Vec3x4 (*divide_by_w)(Triple<Float4> areas, Triple<Float4> inverse_w) = pixelstep::divide_by_w;
  Texture::VFlipFunction v_flip = flip_v;
  Uint4 (*quantize)(Float4 intensity) = quantize_channel;
};

/// All state that determines the rendered image of a mesh, except the viewport size.
struct PipelineState {
  ViewSetup view_setup;
  const Shader* shader = find_shader("phong");
  CullMode cull = CullMode::back;
  /// If false, the last primitive drawn at a pixel is visible.
  bool depth_test = true;
  /// If false, a vertex behind the camera is projected mirrored, and one outside the guard band is
  /// clamped to it.
  bool clipping = true;
  /// If false, attributes are interpolated with screen-space barycentrics, which distorts textures.
  bool perspective_correction = true;
  /// With `y_up`, row 0 is the bottom row: render into `ImageView::flip_vertically()`. The sample
  /// count must be that of the render target.
  RasterConventions conventions;
  /// Offsets all depths so that the camera target has depth 0.
  bool depth_from_target = false;
  PipelineHooks hooks;
};

}  // namespace pixelstep
