// The learner's description of the scene that their program renders.
#pragma once

#include <memory>

#include "mistakes/model_mistakes.hpp"
#include "raster/line.hpp"
#include "render/viewport_rect.hpp"

namespace pixelstep {

/// Limited because each shape of a scene needs one bit of a 64-bit mask.
inline constexpr int max_shapes_per_kind = 20;

/// A course whose published programs differ from the reference in ways that are accepted for it.
enum class Course : uint8_t { none, tinyrenderer, games101, gambetta, scratchapixel };

/// Which other viewports are conventions, rather than mistakes.
enum class ViewportFit : uint8_t { none, centered_scale, scale_and_offset };

/// A list of shapes, or a model. Shape indices are ordered rectangles, triangles, lines.
struct SceneDescription {
  Rect2i grid;
  RasterConventions conventions;
  TieBreak ties = TieBreak::strict;
  Course course = Course::none;
  bool is_strict = false;  ///< only the stated conventions are correct

  std::vector<Rect2i> rects;
  std::vector<Triple<Point>> triangles;
  std::vector<Line> lines;
  std::vector<double> depths;  ///< one per triangle, smaller is nearer; empty accepts any order

  // Unspecified colors are not compared.
  std::vector<Color> colors;  ///< one per shape; the last applies to the remaining shapes
  std::optional<Triple<Color>> vertex_colors;
  std::optional<Color> background;

  std::shared_ptr<const Mesh> mesh;
  PipelineState pipeline_state;  ///< its view does not include `viewport`
  ViewportRect viewport;
  ViewportFit viewport_fit = ViewportFit::none;

  Point get_image_size() const { return {1.0 * grid.width(), 1.0 * grid.height()}; }
  ViewSetup get_view_setup() const {
    return apply_viewport(pipeline_state.view_setup, viewport, get_image_size(), conventions.y_up);
  }

  bool has_scanline_variant() const {
    return course == Course::tinyrenderer || course == Course::gambetta;
  }
  bool has_shifted_rows_variant() const {
    return course == Course::games101 || course == Course::gambetta;
  }
  bool accepts_affine_interpolation() const {
    return course == Course::tinyrenderer || course == Course::games101;
  }

  int get_first_triangle_index() const { return static_cast<int>(rects.size()); }
  int get_first_line_index() const {
    return get_first_triangle_index() + static_cast<int>(triangles.size());
  }
  int get_shape_count() const {
    return mesh ? 1 : get_first_line_index() + static_cast<int>(lines.size());
  }
  bool is_triangle(int shape_index) const {
    return shape_index >= get_first_triangle_index() && shape_index < get_first_line_index();
  }

  /// A wireframe draws every edge as a line, without hidden-line removal, like a beginner's
  /// renderer.
  bool is_wireframe() const { return mesh && pipeline_state.shader->name == "wireframe"; }
  bool is_solid() const { return mesh && !is_wireframe(); }
  bool has_direct_projection() const {
    return pipeline_state.view_setup.camera.projection == Projection::direct;
  }
  bool has_perspective() const {
    return pipeline_state.view_setup.camera.projection == Projection::perspective;
  }
  bool is_textured() const {
    return mesh && std::ranges::any_of(mesh->materials,
                                       [](auto& material) { return material.texture != nullptr; });
  }
  bool has_lines() const { return is_wireframe() || !lines.empty(); }

  std::optional<Color> get_shape_color(int shape_index) const {
    if (colors.empty()) return {};
    return colors[std::min<size_t>(shape_index, colors.size() - 1)];
  }
};

inline Triple<FixedPoint2> snap_vertices(const Triple<Point>& vertices) {
  return vertices.map([](Point vertex) { return snap_to_subpixel(vertex); });
}

/// Clears `image` to the scene's background and renders `scene`, with the mistake `mistake_name` if
/// it exists.
void render_scene_description(ImageView image, const SceneDescription& scene,
                              std::string_view mistake_name = {});

}  // namespace pixelstep
