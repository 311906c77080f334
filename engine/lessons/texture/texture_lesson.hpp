#pragma once

#include "lessons/common/keys_3d.hpp"
#include "lessons/framework/lesson.hpp"
#include "lessons/texture/lookup_panes.hpp"
#include "lessons/texture/texture_source.hpp"

namespace pixelstep {

namespace texture_keys {

inline constexpr ChoiceKey<TextureImage> image{"image", "checker|small|cube|knot|file|model"};
inline constexpr Key<int> material{"material"};
inline constexpr ChoiceKey<WrapMode> wrap{"wrap", "repeat|clamp"};
inline constexpr Key<bool> correction{"correction"};
inline constexpr Key<bool> all_filters{"all-filters"};
inline constexpr Triple<Key<Point>> vertices = {{"a"}, {"b"}, {"c"}};
inline constexpr Key<Point> uv_a{"uv-a"};
inline constexpr Key<Point> uv_b{"uv-b"};
inline constexpr Key<Point> uv_c{"uv-c"};
inline constexpr Triple<Key<Point>> uv = {uv_a, uv_b, uv_c};
inline constexpr Key<Point3> w{"w"};

}  // namespace texture_keys

class TextureLesson : public Lesson {
 public:
  void set_files(const LoadedFiles& files) override { source_.set_files(files); }
  void on_files_opened(const LoadedFiles& opened, ParameterState& state) const override {
    if (opened.image) state.set(texture_keys::image, TextureImage::file);
  }
  void on_seek(ParameterState& state) override { state.reset(keys::pixel); }
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  std::optional<Explanation> explain_selected_pixel() override;

  ListingName get_entry_function_name() const override { return listing("texture_triangle"); }
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  double get_secondary_view_fraction() const override { return 0.44; }
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  bool has_transparent_background() const override { return false; }
  bool has_rulers() const override { return false; }

  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  bool on_click(Pixel pixel, ParameterState& state) override;

 private:
  /// Draws the pixels in `scissor`, and reports each to `controller`.
  void draw_triangles(ImageView image, Rect2i scissor, StepController& controller);
  Explanation explain_lookup(const TexturedTriangle& triangle, const PixelTextured& event);

  TextureSource source_;
  /// One triangle or, side by side, one copy per filter.
  std::vector<TexturedTriangle> triangles_;
  Triple<double> w_;  ///< the vertices' w, even if perspective correction is off
  bool is_corrected_ = true;
  int mistake_ = 0;
  std::optional<Pixel> selected_pixel_;
  ImageView image_;  ///< of the last run
  std::optional<InspectedLookup> current_;
  LookupPanes panes_;
};

}  // namespace pixelstep
