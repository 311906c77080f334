#pragma once

#include <span>
#include <string_view>

#include "render/fragment_stage.hpp"

namespace pixelstep {

/// A fragment shader, with its optional vertex stage.
struct Shader {
  static constexpr size_t max_batch_size = 32;

  std::string_view name;
  Vec3x4 (*function)(const FragmentInput& input);
  /// An optional form of `run_batch` that has `function` inlined.
  void (*batch_function)(const Uniforms& uniforms, std::span<const SurfacePoint4> points,
                         const BarycentricDerivatives* derivatives, Color4* colors) = nullptr;
  /// If not null, it computes `Uniforms::vertex_outputs`. `outputs` is padded to a multiple of
  /// four.
  void (*shade_vertices)(const Uniforms& uniforms, std::span<const Vertex> vertices,
                         Float4* outputs) = nullptr;

  /// Writes one `Color4`, with straight alpha, per element of `points` (at most `max_batch_size`).
  /// Every lane must hold a valid primitive index of `uniforms.mesh`. `derivatives` is null, or has
  /// one element per element of `points`.
  void run_batch(const Uniforms& uniforms, std::span<const SurfacePoint4> points,
                 const BarycentricDerivatives* derivatives, Color4* colors) const {
    PIXELSTEP_ASSERT(points.size() <= max_batch_size);
    if (batch_function) return batch_function(uniforms, points, derivatives, colors);
    for (size_t i = 0; i < points.size(); ++i)
      colors[i] =
          FragmentStage{function}(uniforms, points[i], derivatives ? derivatives + i : nullptr);
  }

  Color4 operator()(const Uniforms& uniforms, const SurfacePoint4& points,
                    const BarycentricDerivatives* derivatives = nullptr) const {
    Color4 colors;
    run_batch(uniforms, {&points, 1}, derivatives, &colors);
    return colors;
  }
};

// The registry, which shaders-none/shaders.cpp defines.

/// The names of `get_shaders()`, separated by "|".
inline constexpr std::string_view shader_choices =
    "wireframe|faces|unlit|flat|gouraud|phong|normals|depth|uv";

std::span<const Shader> get_shaders();

/// Returns the shader called `name`, or null if there is none.
const Shader* find_shader(std::string_view name);

}  // namespace pixelstep
