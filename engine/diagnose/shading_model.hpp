// Predicts the color of a model's fragments, with the free parameters fitted to the actual image.
#pragma once

#include "diagnose/color_range.hpp"
#include "diagnose/least_squares.hpp"
#include "diagnose/light_fit.hpp"
#include "diagnose/mesh_rasterizer.hpp"

namespace pixelstep {

class ShadingModel {
 public:
  /// `scene` and `uniforms` must outlive this object.
  ShadingModel(const SceneDescription& scene, const Uniforms& uniforms)
      : scene_(scene), uniforms_(uniforms) {}

  /// Fits the free parameters of `renderer.shading`. `colors` has the actual color of each
  /// fragment's pixel, or `lost_color`.
  void fit(const RendererModel& renderer, std::span<const MeshFragment> fragments,
           std::span<const Color> colors, Color background);

  /// Gives each triangle the majority of its `colors`, for `ShadingInput::triangle`.
  void fit_triangle_colors(std::span<const MeshFragment> fragments, std::span<const Color> colors);

  /// Returns the colors that `fragment` can have. Where the model permits separate ranges, as for a
  /// byte that wraps, `actual` selects one.
  ColorRange predict_color(const MeshFragment& fragment, Color actual) const;

  const FittedLighting& get_lighting() const { return lighting_; }
  /// Returns whether the normals vary over the model while the fitted intensity does not.
  bool is_unlit() const { return is_unlit_; }
  /// Returns, in [0, 1], how poorly the image supports a model that matches almost any pixel: for
  /// `LightingModel::perturbed`, how little its hues follow those of the texture.
  float get_implausibility() const { return implausibility_; }

 private:
  struct Surface {
    LitPoint point;
    Vec3 albedo;
    Vec2 uv;
    float normal_spread = 0;  ///< the largest distance from the normal to a vertex normal
  };
  struct MajorityVote {
    Color color = 0;
    int margin = 0;
  };

  Surface interpolate_surface(const MeshFragment& fragment) const;
  Vec3 sample_albedo(uint32_t triangle, Vec3 weights, Vec2 uv) const;
  Vec3 to_linear(Color color) const;
  LeastSquares<4>::Terms get_attribute_terms(const MeshFragment& fragment) const;
  void fit_lights(std::span<const Surface> surfaces, std::span<const Vec3> colors);
  ColorRange predict_lit_color(const Surface& surface, Color actual) const;

  const SceneDescription& scene_;
  const Uniforms& uniforms_;
  ShadingBehavior shading_;
  std::array<Vec3, 3> view_axes_;
  Color background_ = black;
  bool checks_back_faces_ = false;

  std::vector<MajorityVote> triangle_colors_;
  std::array<LeastSquares<4>::Terms, 3> channel_coefficients_{};
  FittedLighting lighting_;
  Vec3 tint_ = {1, 1, 1};  ///< the albedo for `AlbedoSource::uniform`; its largest channel is 1
  bool is_unlit_ = false;
  float implausibility_ = 0;
};

}  // namespace pixelstep
