#include "mistakes/model_mistakes.hpp"

namespace pixelstep {

void apply_mistake(ModelMistake mistake, PipelineState& pipeline_state) {
  PipelineHooks& hooks = pipeline_state.hooks;
  const auto replace_hook = [](auto& hook, auto function, auto correct_function) {
    if (function != correct_function) hook = function;
  };
  ModelMistakes::visit(mistake, [&]<class Policy>(Policy) {
    replace_hook(hooks.is_culled, Policy::is_culled, MeshPolicy::is_culled);
    replace_hook(hooks.get_clear_depth, Policy::get_clear_depth, MeshPolicy::get_clear_depth);
    replace_hook(hooks.passes_depth_test, Policy::passes_depth_test, MeshPolicy::passes_depth_test);
    replace_hook(hooks.divide_by_w, Policy::divide_by_w, MeshPolicy::divide_by_w);
    replace_hook(hooks.v_flip, Policy::flip_v, MeshPolicy::flip_v);
    replace_hook(hooks.quantize, Policy::quantize_channel, MeshPolicy::quantize_channel);
  });
  // In programs with this mistake, depth is the z of a model centered on the origin.
  if (mistake == ModelMistake::depth_cleared_to_min) pipeline_state.depth_from_target = true;
}

std::optional<Mesh> apply_index_mistake(ModelMistake mistake, const Mesh& mesh) {
  if (mistake != ModelMistake::index_from_zero) return {};
  const auto get_file_index = [&](uint32_t vertex) {
    return mesh.source_position_indices.empty() ? vertex : mesh.source_position_indices[vertex];
  };
  // An out-of-bounds read past the file's last position is modeled as zero.
  const size_t position_count = mesh.source_position_indices.empty()
                                    ? mesh.vertices.size()
                                    : std::ranges::max(mesh.source_position_indices) + 1;
  std::vector<Vec3> positions(position_count + 1, mesh.space.from_model_space({}));
  for (uint32_t i = 0; i < mesh.vertices.size(); ++i)
    positions[get_file_index(i)] = mesh.vertices[i].position;

  Mesh misindexed = mesh;
  for (uint32_t i = 0; i < mesh.vertices.size(); ++i) {
    misindexed.vertices[i].position =
        positions[ZeroBasedObjIndices::to_zero_based_index(get_file_index(i) + 1)];
  }
  return misindexed;
}

void MeshRenderer::draw(ImageView image, const Mesh& mesh, PipelineState pipeline_state,
                        std::span<const ModelMistake> mistakes) {
  misindexed_mesh_.reset();
  for (const ModelMistake mistake : mistakes) {
    apply_mistake(mistake, pipeline_state);
    if (!misindexed_mesh_) misindexed_mesh_ = apply_index_mistake(mistake, mesh);
  }
  binned_draw_.prepare(misindexed_mesh_ ? *misindexed_mesh_ : mesh, pipeline_state, image.width,
                       image.height);
  depth_buffer_.resize(image.width, image.height);
  depth_buffer_.clear(pipeline_state.hooks.get_clear_depth());
  render_tiled({image, depth_buffer_}, binned_draw_);
}

}  // namespace pixelstep
