#include "diagnose/scene_description.hpp"

#include "diagnose/coverage.hpp"
#include "mistakes/line_mistakes.hpp"
#include "mistakes/pixels_mistakes.hpp"
#include "mistakes/triangle_mistakes.hpp"
#include "pipeline/command_renderer.hpp"
#include "probe/probe.hpp"

namespace pixelstep {
namespace {

template <class Enum>
Enum parse_mistake(std::span<const Mistake> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Mistake::name);
  return static_cast<Enum>(found == table.end() ? 0 : found - table.begin() + 1);
}

/// `model_mistake` may be any mistake that is a property of the mesh or the pipeline state.
CommandList make_command_list(const SceneDescription& scene, ModelMistake model_mistake) {
  if (scene.is_solid()) {
    auto pipeline_state = std::make_shared<PipelineState>(scene.pipeline_state);
    pipeline_state->view_setup = scene.get_view_setup();
    apply_mistake(model_mistake, *pipeline_state);
    std::optional<Mesh> misindexed = apply_index_mistake(model_mistake, *scene.mesh);
    return {
        {MeshDraw{misindexed ? std::make_shared<const Mesh>(std::move(*misindexed)) : scene.mesh,
                  pipeline_state}}};
  }
  CommandList commands;
  const auto get_colors = [&](int shape_index, uint32_t default_hex) {
    return make_flat(scene.get_shape_color(shape_index).value_or(from_hex(default_hex)));
  };
  for (int index = 0; const Rect2i rect : scene.rects)
    commands.push_back({rect, get_colors(index++, 0x4C7DD9)});
  for (const int index : sort_back_to_front(scene, DepthRule::nearest)) {
    commands.push_back({snap_vertices(scene.triangles[index]),
                        scene.vertex_colors.value_or(
                            get_colors(scene.get_first_triangle_index() + index, 0xE8A33D)),
                        {scene.conventions}});
  }
  int shape_index = scene.get_first_line_index();
  for (const auto [line, is_ambiguous] : collect_segments(
           scene, {.zero_based_indices = model_mistake == ModelMistake::index_from_zero}))
    commands.push_back({Line{line.from, line.to, scene.ties}, get_colors(shape_index++, 0x2BC4B2)});
  return commands;
}

void draw_scene(ImageView image, const SceneDescription& scene, std::string_view mistake_name) {
  const auto line_mistake = parse_mistake<LineMistake>(line_mistakes, mistake_name);
  const auto triangle_mistake = parse_mistake<TriangleMistake>(triangle_mistakes, mistake_name);
  DepthBuffer depth_buffer;
  depth_buffer.resize(image.width, image.height);
  for (const Command& command :
       make_command_list(scene, parse_mistake<ModelMistake>(model_mistakes, mistake_name))) {
    const auto* line = std::get_if<Line>(&command.shape);
    const auto* vertices = std::get_if<Triple<FixedPoint2>>(&command.shape);
    if (line && line_mistake != LineMistake::none) {
      draw_line_with_config({.options = {command.colors.a}, .mistake = line_mistake}, image, *line,
                            NoProbe{});
    } else if (vertices && triangle_mistake != TriangleMistake::none) {
      rasterize_with_config({.mistake = triangle_mistake}, image,
                            TriangleSetup(*vertices, scene.conventions),
                            VertexColorShader{command.colors}, NoProbe{});
    } else {
      draw_commands({image, depth_buffer}, {&command, 1});
    }
  }
}

}  // namespace

void render_scene_description(ImageView image, const SceneDescription& scene,
                              std::string_view mistake_name) {
  const auto layout = parse_mistake<PixelsMistake>(pixels_mistakes, mistake_name);
  const bool has_layout_mistake =
      layout != PixelsMistake::none && layout != PixelsMistake::no_padding;
  Image intermediate(has_layout_mistake ? image.width : 0, image.height);
  const ImageView target = has_layout_mistake ? intermediate.get_view() : image;
  const Color background = scene.background.value_or(black);
  fill_rect(image, image.bounds(), background);
  fill_rect(target, target.bounds(), background);

  draw_scene(target, scene, mistake_name);

  for (const auto [x, y] : intermediate.get_view().bounds()) {
    const Color color = target[{x, y}];
    // Only the channel order affects a background that is cleared in one operation.
    if (color != background || layout == PixelsMistake::red_blue)
      draw_rectangle(image, {x, y, x + 1, y + 1}, color, layout);
  }
  if (layout == PixelsMistake::no_padding) {
    simulate_unpadded_bmp(scene.conventions.y_up ? image : image.flip_vertically());
  }
}

}  // namespace pixelstep
