#pragma once

#include "lessons/common/keys_3d.hpp"
#include "lessons/framework/lesson.hpp"
#include "lessons/lighting/light_point.hpp"

namespace pixelstep {

namespace lighting_keys {

inline constexpr Key<Point3> normal{"normal"};
inline constexpr Key<Point3> albedo{"albedo"};
inline constexpr Key<Point3> specular{"specular"};
inline constexpr Key<int> shininess{"shininess"};

}  // namespace lighting_keys

/// Lights a sphere, viewed orthographically along -z. A step adds one term to every pixel.
class LightingLesson : public Lesson {
 public:
  static constexpr int term_count = 3;

  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;

  ListingName get_entry_function_name() const override { return listing("light_point"); }
  std::vector<std::string_view> get_extra_listings() const override {
    return {listing("compute_diffuse"), listing("compute_specular")};
  }
  std::string_view get_step_unit() const override { return "term"; }
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  double get_secondary_view_fraction() const override { return 0.46; }
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  void draw_chart(Ui& ui, Rect rect, int step) override;
  bool has_transparent_background() const override { return false; }
  bool has_rulers() const override { return false; }

  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  bool on_click(Pixel pixel, ParameterState& state) override;

 private:
  /// Returns the position in the grid of the sphere's point that has `normal`.
  Point project_normal(Vec3 normal) const;
  Vec3 get_half_vector() const;
  Vec3 light_normal(Vec3 normal, auto&& probe) const;
  void render_term_images();
  void render_shading_images();
  Explanation explain_term(const TermAdded& event) const;

  LightingSetup setup_;
  Vec3 normal_;  ///< of the point that the steps explain
  int mistake_ = 0;
  Point grid_size_;
  DragHandle light_handle_;
  std::array<Image, term_count> term_images_;  ///< indexed by `LightingTerm`
  std::array<Image, 3> shading_images_;        ///< flat, Gouraud and Phong
  uint64_t version_ = 0;
};

}  // namespace pixelstep
