// Draws and explains a command list that may contain meshes.
#pragma once

#include "pipeline/mesh_history.hpp"
#include "render/command_list.hpp"

namespace pixelstep {

/// Draws `commands` into `target`, without clearing it.
void draw_commands(RenderTarget target, std::span<const Command> commands);

/// Returns the history of `pixel` in an image of `size` that was cleared to `background`. The entry
/// of a 2D shape has only the members of `HistoryEntry`.
std::vector<PixelHistoryEntry> compute_scene_history(std::span<const Command> commands, Pixel size,
                                                     Pixel pixel, Color background = black);

}  // namespace pixelstep
