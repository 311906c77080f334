#include "lessons/common/model_selection.hpp"

#include <utility>

#include "core/text.hpp"
#include "formats/model_loader.hpp"
#include "lessons/common/explicit_camera.hpp"
#include "scene/shapes.hpp"

namespace pixelstep {
namespace {

Mesh make_builtin_mesh(std::string_view shape, int triangle_count) {
  if (shape == "cube") return make_tiled_cube();
  if (shape == "sphere") return make_sphere(triangle_count);
  return shape == "knot" ? make_knot(triangle_count) : make_teapot();
}

}  // namespace

void ModelSelection::on_files_opened(const LoadedFiles& opened, ParameterState& state) {
  if (opened.model) state.apply_query("model=file");
}

bool ModelSelection::configure(const ParameterState& state) {
  const bool is_file_requested = state.get_text(keys::model) == "file";
  const std::shared_ptr<const Mesh> previous_mesh = mesh_;
  uses_fallback_ = is_file_requested && !loaded_model_;
  up_axis_ = uses_fallback_ ? 1 : state.get_choice_index(keys::up);
  if (is_file_requested && loaded_model_) {
    mesh_ = {loaded_model_, &loaded_model_->mesh};
    display_name_ = quote_text(loaded_model_->name);
    builtin_key_.clear();
  } else {
    const std::string shape = uses_fallback_ ? "teapot" : state.get_text(keys::model);
    const std::string& detail = state.get_text(keys::detail);
    if (std::exchange(builtin_key_, shape + detail) != shape + detail) {
      mesh_ = std::make_shared<Mesh>(make_builtin_mesh(shape, state.get(keys::detail)));
    }
    display_name_ = "the " + shape;
  }
  camera_error_ = validate_explicit_camera(state, *mesh_);
  if (mesh_ == previous_mesh) return false;
  radius_ = compute_bounding_radius(*mesh_);
  return true;
}

std::string_view ModelSelection::get_warning_text() const {
  if (!uses_fallback_) return camera_error_;
  return "No file is open, and files do not travel with a link, so the teapot stands in. Drop an "
         "OBJ file here.";
}

Transform ModelSelection::get_normalizing_transform() const {
  return Transform::make_scale(Point3{1, 1, 1} / radius_) * get_upright_transform() *
         Transform::make_translation(-mesh_->bounds.get_center());
}

}  // namespace pixelstep
