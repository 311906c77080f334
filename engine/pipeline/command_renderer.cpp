#include "pipeline/command_renderer.hpp"

namespace pixelstep {

void draw_commands(RenderTarget target, std::span<const Command> commands) {
  BinnedDraw binned_draw;
  for (const Command& command : commands) {
    if (const auto* draw = std::get_if<MeshDraw>(&command.shape)) {
      binned_draw.prepare(*draw->mesh, *draw->pipeline_state, target.image.width,
                          target.image.height);
      render_tiled(target, binned_draw);
    } else {
      draw_shape(target, command);
    }
  }
}

std::vector<PixelHistoryEntry> compute_scene_history(std::span<const Command> commands, Pixel size,
                                                     Pixel pixel, Color background) {
  std::vector<PixelHistoryEntry> entries;
  if (commands.empty() || !Rect2i{0, 0, size.x, size.y}.contains(pixel)) return entries;
  const auto* first_draw = std::get_if<MeshDraw>(&commands.front().shape);
  const RasterConventions conventions =
      first_draw ? first_draw->pipeline_state->conventions : commands.front().state.conventions;
  PixelHistory history(background, conventions.sample_count);
  BinnedDraw binned_draw;
  for (uint32_t index = 0; index < commands.size(); ++index) {
    if (const auto* draw = std::get_if<MeshDraw>(&commands[index].shape)) {
      binned_draw.prepare(*draw->mesh, *draw->pipeline_state, size.x, size.y);
      entries.append_range(append_mesh_history(history, index, binned_draw, pixel));
    } else if (append_shape_history(history, index, commands[index], pixel)) {
      entries.emplace_back();
    }
  }
  copy_results(history, entries);
  return entries;
}

}  // namespace pixelstep
