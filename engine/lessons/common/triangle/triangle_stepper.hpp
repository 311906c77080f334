// Steps, explains and draws the rasterization of one triangle or two, for any lesson.
#pragma once

#include "lessons/framework/lesson.hpp"
#include "mistakes/triangle_mistakes.hpp"

namespace pixelstep {

inline constexpr Triple<std::string_view> barycentric_names = {"α", "β", "γ"};

struct TriangleVertex {
  Point position;         ///< in pixels
  std::string_view name;  ///< of its drag handle
  std::string label;
  Color color = white;
  ColorRole color_role =
      ColorRole::a;  ///< of its label, its opposite edge and its barycentric coordinate
};

struct TriangleScene {
  /// One triangle, or two that share the edge opposite their first vertices.
  std::vector<Triple<TriangleVertex>> triangles;
  Rect2i grid;
  RasterConventions conventions;
  FillConfig fill_config = {.method = FillMethod::bounding_box};
  bool culls_clockwise = false;
  bool is_quiz = false;
};

/// The rasterization policy of the run, correct or mistaken, as function pointers for the
/// narration.
struct ActivePolicy {
  Rect2i (*get_bounds)(const TriangleSetup&);
  Triple<int64_t> (*evaluate_edges)(const TriangleSetup&, Pixel);
  bool (*is_covered)(const TriangleSetup&, Triple<int64_t>);
  Triple<float> (*compute_barycentrics)(const TriangleSetup&, int x, int y);
};

/// A triangle of the lesson, with the names and colors of its vertices.
struct LessonTriangle {
  Triple<Point> vertices;  ///< after subpixel snapping
  Triple<std::string_view> names;
  Triple<std::string> labels;
  Triple<ColorRole> color_roles;
  VertexColorShader shader;
  TriangleSetup setup;
  ActivePolicy policy;
  bool culled = false;
  Rect2i bounds;  ///< the tested pixels, clipped to the grid

  /// Returns the name of the edge opposite vertex `index`, in that vertex's color.
  std::string format_edge_name(int index) const;
  /// Returns whether the sample is inside the triangle or on an edge, regardless of the fill rule.
  bool contains_inclusive(Pixel pixel) const;
  Triple<int64_t> evaluate_edges(Pixel pixel) const { return policy.evaluate_edges(setup, pixel); }
  bool is_covered(Pixel pixel) const {
    return bounds.contains(pixel) && policy.is_covered(setup, evaluate_edges(pixel));
  }
  Triple<float> compute_barycentrics(Pixel pixel) const {
    return policy.compute_barycentrics(setup, pixel.x, pixel.y);
  }
  Color compute_color(Pixel pixel) const {
    return shader(compute_barycentrics(pixel)) | opaque_alpha;
  }
  /// The intersection of a scanline with an edge. `x` is the fractional pixel coordinate whose
  /// sample lies on the edge.
  struct EdgeCrossing {
    int edge_index;
    double x;
  };
  std::array<EdgeCrossing, 2> find_edge_crossings(int y) const;
  /// Returns the signed areas, in square pixels, that the edge functions `edges` measure. They sum
  /// to `get_signed_area()`.
  Triple<double> to_sub_areas(Triple<int64_t> edges) const;
  double get_signed_area() const {
    return static_cast<double>(setup.doubled_area) / (2 * subpixel_scale * subpixel_scale);
  }
};

/// The members that `Lesson` also has mean the same.
class TriangleStepper {
 public:
  void configure(const TriangleScene& scene);
  void run(ImageView image, StepController& controller);
  Explanation explain_initial_state(int step_count) const;
  ListingName get_entry_function_name() const;

  void draw_overlay(const OverlayContext& overlay) const;
  std::vector<std::string> get_legend() const;
  void draw_chart(Ui& ui, Rect rect) const;
  std::vector<DragHandle> get_handles(double keyboard_step) const;
  std::string explain_unvisited_pixel(Pixel pixel) const;
  std::vector<Explanation> get_pixel_history(Pixel pixel) const;
  bool is_y_up() const { return conventions_.y_up; }

 private:
  /// Per-pixel bit flags set during the run. A visit by triangle n sets `visited << n`.
  enum PixelFlag : uint8_t { visited = 1, filled = 4, skipped = 8 };

  struct PixelVisit {
    size_t triangle_index = 0;
    Pixel pixel;
    TileClassified tile{};  ///< the enclosing tile, in the tiles method
  };

  struct TraversalStatistics {
    int bounding_box_test_count = 0;
    int tile_test_count = 0;
    int tile_pixel_test_count = 0;
    int tile_visit_count = 0;
    int row_count = 0;
    int scanline_visit_count = 0;
    int overlap_count = 0;  ///< pixels that both triangles cover
    int crack_count = 0;    ///< pixels on the shared edge that neither covers
  };

  void compute_statistics();
  Point get_sample_position(Pixel pixel) const;
  bool is_crack(Pixel pixel) const;
  uint8_t get_pixel_flags(Pixel pixel) const {
    return pixel_flags_[pixel.y * grid_.right + pixel.x];
  }
  Explanation explain_step(const PixelVisit& visit, const StepController& controller,
                           int filled_count) const;
  QuizQuestion make_question(const PixelVisit& visit, const std::string& reason) const;
  std::string format_summary(int filled_count) const;
  std::string describe_mistake(const LessonTriangle& triangle, Pixel pixel) const;
  std::string describe_span(const LessonTriangle& triangle, Pixel pixel) const;
  int get_step_count() const;
  void draw_span(const OverlayContext& overlay) const;
  void draw_pixel_flags(const OverlayContext& overlay) const;
  void draw_samples(const OverlayContext& overlay) const;
  void draw_tiles(const OverlayContext& overlay) const;
  void draw_sub_areas(const OverlayContext& overlay) const;

  std::vector<LessonTriangle> triangles_;
  Rect2i grid_;
  RasterConventions conventions_;
  FillMethod method_ = FillMethod::bounding_box;
  TriangleMistake mistake_ = TriangleMistake::none;
  bool is_quiz_ = false;
  TraversalStatistics statistics_;

  ImageView image_;  ///< the target of the last run
  std::vector<uint8_t> pixel_flags_;
  PixelVisit current_visit_;
};

}  // namespace pixelstep
