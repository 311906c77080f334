// State shared by the multi-primitive views: the geometry, its BVHs, the camera and a progressively
// traced image.
#pragma once

#include "core/stopwatch.hpp"
#include "lessons/common/model_selection.hpp"
#include "lessons/framework/lesson.hpp"
#include "lessons/rays/keys.hpp"
#include "raytrace/scene.hpp"

namespace pixelstep::rays {

class ProgressiveRenderer final : public Job {
 public:
  void set_files(const LoadedFiles& files) { model_.set_files(files); }
  void configure(const ParameterState& state);

  bool is_done() const override { return is_ready() && completed_tile_count_ >= tile_count_; }
  double get_progress() const override;
  std::string get_label() const override { return is_ready() ? "Tracing" : "Building the BVH"; }
  void advance() override;

  /// Returns true once the BVHs are built. Before that there is no scene and there are no steps.
  bool is_ready() const { return scene_ != nullptr; }
  const Scene& scene() const { return *scene_; }
  BvhPair& bvhs() const { return *bvhs_; }
  const Geometry& geometry() const { return bvhs_->binary.geometry(); }
  const ModelSelection& model() const { return model_; }
  const ViewSetup& view_setup() const { return view_setup_; }
  int mistake() const { return mistake_; }
  int get_sample_count() const { return sample_count_; }
  Rect2i grid() const { return grid_; }
  /// Returns the pixel that the steps explain.
  Pixel get_selected_pixel() const { return selected_pixel_; }

  // Each version is incremented when the BVH or the image is recreated.
  int get_bvh_version() const { return bvh_version_; }
  int get_image_version() const { return image_version_; }

  /// Copies the current, possibly incomplete, image to `image`.
  void copy_image_to(ImageView image) const;
  /// Per pixel, in row-major order: the intersection test count in the heat map view; otherwise the
  /// index of the visible primitive, or -1.
  std::span<const int32_t> pixel_data() const { return pixel_data_; }
  /// Returns the test count that maps to the heat map's last color.
  int get_heat_map_max() const;

  /// Returns "sphere" or "triangle".
  std::string_view get_primitive_noun() const {
    return geometry().has_spheres() ? "sphere" : "triangle";
  }
  /// Formats `primitive` as "sphere 12" or "the floor".
  std::string format_primitive_name(int32_t primitive) const;
  /// Returns the warning that prefixes the initial narration, or an empty string.
  std::string get_warning_text() const;

  /// If the `timing` parameter is on, draws the time of each stage and returns true.
  bool draw_timing_chart(Ui& ui, Rect rect) const;

 private:
  struct StageTimes {
    double build_ms = 0;
    double collapse_ms = 0;
    double primary_ray_ms = 0;
    double shading_ms = 0;
  };

  void update_geometry(const ParameterState& state);
  void start_image();
  void run_next_task();
  void trace_tile_batch();
  /// Traces a `block` of up to 4×4 pixels. If `is_preview`, traces one ray and fills a `block` of
  /// any size with its color. Returns the primary rays' time in milliseconds if timing is on.
  double trace_block(Rect2i block, bool is_preview);
  /// Traces sample `sample` of each pixel.
  template <class Intersector>
  double trace_block(const Intersector& intersector, Rect2i block, bool is_preview, int sample);

  ModelSelection model_;
  std::unique_ptr<SphereScene> sphere_scene_;
  std::unique_ptr<BvhPair> bvhs_;
  std::unique_ptr<Scene> scene_;
  RayView view_kind_ = RayView::scene;
  ViewSetup view_setup_;
  WhittedOptions whitted_options_;
  Rect2i grid_;
  Pixel selected_pixel_;
  int mistake_ = 0;
  int sample_count_ = 1;
  bool is_scalar_ = false;
  bool is_threaded_ = false;
  bool is_timed_ = false;

  std::string image_key_;  ///< the parameter values that the image depends on
  Image image_;
  std::vector<int32_t> pixel_data_;
  int preview_tile_size_ = 1;
  int preview_tile_count_ = 0;
  int tile_count_ = 0;  ///< includes the preview tiles, which are traced first
  int completed_tile_count_ = 0;
  int bvh_version_ = 0;
  int image_version_ = 0;
  StageTimes times_;
};

/// Maps `fraction` to a color, from dark blue at 0 to yellow at 1.
Color get_heat_map_color(double fraction);

}  // namespace pixelstep::rays
