#pragma once

#include "scene/mesh.hpp"

namespace pixelstep {

/// The background behind a model that is too dark to see on black.
inline constexpr Color light_background = from_hex(0xB4BAC4);

/// Returns `light_background` if much of the surface of `mesh` is dark, and otherwise black.
Color choose_background(const Mesh& mesh);

}  // namespace pixelstep
