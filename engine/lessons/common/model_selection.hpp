// Selection of a built-in or user-supplied model.
#pragma once

#include "lessons/common/keys_3d.hpp"
#include "lessons/framework/files.hpp"
#include "params/parameter_state.hpp"
#include "scene/camera.hpp"

namespace pixelstep {

constexpr Parameter make_model_parameter(std::string_view default_value) {
  return {.name = keys::model,
          .label = "Model",
          .role = ParameterRole::geometry,
          .default_text = default_value,
          .choices = "teapot|cube|sphere|knot|file",
          .help = "A built-in model, or the file that you have opened."};
}

inline constexpr Parameter detail_parameter = {
    .name = keys::detail,
    .label = "Triangles",
    .role = ParameterRole::geometry,
    .default_text = "5000",
    .choices = keys::detail.choices,
    .visible_if = "model=sphere|knot",
    .help = "About how many triangles the sphere and the knot have."};

inline constexpr Parameter up_parameter = {.name = keys::up,
                                           .label = "Up axis",
                                           .default_text = "y",
                                           .choices = keys::up.choices,
                                           .visible_if = "model=file",
                                           .help = "The axis of the file that points up."};

/// The mesh selected by the parameters `model`, `detail` and `up`. It is cached until they change.
class ModelSelection {
 public:
  void set_files(const LoadedFiles& files) { loaded_model_ = files.model; }

  /// Sets `model=file` in `state` if `opened` contains a model.
  static void on_files_opened(const LoadedFiles& opened, ParameterState& state);

  /// Returns true if the mesh changed. Generating a million triangles takes about 30 ms.
  bool configure(const ParameterState& state);

  /// Returns false until `configure` is called.
  bool has_mesh() const { return mesh_ != nullptr; }
  const Mesh& get_mesh() const { return *mesh_; }
  /// Returns shared ownership, for a job that must keep the mesh alive.
  const std::shared_ptr<const Mesh>& get_shared_mesh() const { return mesh_; }

  /// Returns the name for use in a sentence: "the teapot", or the quoted file name.
  const std::string& get_display_name() const { return display_name_; }

  /// Returns a warning if a built-in model is the fallback for a missing file, or if the camera is
  /// invalid; otherwise an empty string.
  std::string_view get_warning_text() const;

  /// Returns the model-to-world transform that only rotates the up axis to +y.
  Transform get_upright_transform() const { return make_up_axis_rotation(up_axis_); }
  /// Like `get_upright_transform`, but also centers the model on the origin and scales it to radius
  /// 1.
  Transform get_normalizing_transform() const;

 private:
  std::shared_ptr<const Model> loaded_model_;
  std::shared_ptr<const Mesh> mesh_;
  std::string builtin_key_;  ///< cache key of `mesh_`, if it is built in
  std::string display_name_;
  double radius_ = 1;
  int up_axis_ = 1;
  bool uses_fallback_ = false;
  std::string_view camera_error_;
};

}  // namespace pixelstep
