#pragma once

#include "lessons/common/keys_3d.hpp"
#include "lessons/framework/lesson.hpp"
#include "lessons/sampling/antialiasing.hpp"

namespace pixelstep {

enum class SampledShape : uint8_t { triangle, line };
enum class SampledFill : uint8_t { solid, stripes };

namespace sampling_keys {

inline constexpr ChoiceKey<SampledShape> shape{"shape", "triangle|line"};
inline constexpr ChoiceKey<AntialiasingMethod> method{"method", "multisample|supersample"};
inline constexpr ChoiceKey<AverageSpace> average{"average", "srgb|linear"};
inline constexpr ChoiceKey<SampledFill> fill{"fill", "solid|stripes"};
inline constexpr Triple<Key<Point>> vertices = {{"a"}, {"b"}, {"c"}};
inline constexpr Key<Point> from{"from"};
inline constexpr Key<Point> to{"to"};

}  // namespace sampling_keys

class SamplingLesson : public Lesson {
 public:
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;

  ListingName get_entry_function_name() const override {
    return is_line_ ? listing("draw_wu_line") : listing("sample_triangle");
  }
  std::string_view get_step_unit() const override { return is_line_ ? "pixel" : "sample"; }
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  double get_secondary_view_fraction() const override { return is_line_ ? 0 : 0.36; }
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  bool has_transparent_background() const override { return false; }

  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;

 private:
  /// A copy of the last `PixelSampled` event.
  struct PixelSamples {
    Pixel pixel;
    std::vector<Color> colors;
    SampleMask mask = 0;
    std::optional<Color> resolved_color;
  };

  /// The complete image of one `AntialiasingMethod`.
  struct MethodResult {
    Image image;
    int shader_call_count = 0;
  };

  void sample_with_options(ImageView image, AntialiasingOptions options, auto&& probe) const;
  void render_method_results();
  Point get_sample_position(Pixel pixel, int sample) const;
  Explanation explain_sample(const StepController& controller) const;
  Explanation explain_resolve() const;
  void draw_pixel_pane(Ui& ui, Rect rect) const;
  void draw_methods_pane(Ui& ui, Rect rect);

  bool is_line_ = false;
  bool has_stripes_ = false;
  int mistake_ = 0;
  Rect2i grid_;
  Triple<Point> vertices_;
  Point from_;
  Point to_;
  AntialiasingOptions options_;
  std::array<MethodResult, 2> method_results_;  ///< indexed by `AntialiasingMethod`
  int covered_sample_count_ = 0;
  uint64_t version_ = 0;
  std::optional<PixelSamples> current_;
};

}  // namespace pixelstep
