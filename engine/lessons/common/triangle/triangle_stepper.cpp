#include "lessons/common/triangle/triangle_stepper.hpp"

#include <cmath>

#include "lessons/framework/pixel_history_2d.hpp"

namespace pixelstep {
namespace {

LessonTriangle make_lesson_triangle(const Triple<TriangleVertex>& vertices,
                                    const TriangleScene& scene) {
  const auto snapped =
      vertices.map([](const TriangleVertex& vertex) { return snap_to_subpixel(vertex.position); });
  const TriangleSetup setup(snapped, scene.conventions);
  const ActivePolicy policy =
      visit_raster_policy(scene.fill_config.mistake, []<class Policy>(Policy) {
        return ActivePolicy{Policy::get_bounds, Policy::evaluate_edges,
                            Policy::template is_covered<int64_t>,
                            Policy::template compute_barycentrics<int>};
      });
  const bool culled = scene.culls_clockwise && setup.doubled_area < 0;
  const auto& [a, b, c] = vertices;
  return {snapped.map([](FixedPoint2 p) { return Point{1.0 * p.x, 1.0 * p.y} / subpixel_scale; }),
          {a.name, b.name, c.name},
          {a.label, b.label, c.label},
          {a.color_role, b.color_role, c.color_role},
          VertexColorShader{{a.color, b.color, c.color}},
          setup,
          policy,
          culled,
          culled ? Rect2i{} : policy.get_bounds(setup).intersect(scene.grid)};
}

}  // namespace

bool LessonTriangle::contains_inclusive(Pixel pixel) const {
  const auto [a, b, c] = RasterPolicy::evaluate_edges(setup, pixel);
  return !culled && setup.doubled_area != 0 && a >= 0 && b >= 0 && c >= 0;
}

Triple<double> LessonTriangle::to_sub_areas(Triple<int64_t> edges) const {
  const double area_scale =
      (setup.doubled_area < 0 ? -0.5 : 0.5) / (subpixel_scale * subpixel_scale);
  return edges.map([&](int64_t edge) { return static_cast<double>(edge) * area_scale; });
}

std::array<LessonTriangle::EdgeCrossing, 2> LessonTriangle::find_edge_crossings(int y) const {
  std::array<EdgeCrossing, 2> crossings = {{{0, -INFINITY}, {0, INFINITY}}};
  for (int i = 0; i < 3; ++i) {
    const int step_x = setup.edges[i].step_x;
    if (step_x == 0) continue;
    const double x = static_cast<double>(-evaluate_edges({0, y})[i]) / step_x;
    if (step_x > 0 && x > crossings[0].x) crossings[0] = {i, x};
    if (step_x < 0 && x < crossings[1].x) crossings[1] = {i, x};
  }
  return crossings;
}

Point TriangleStepper::get_sample_position(Pixel pixel) const {
  const double offset = conventions_.sample == SamplePosition::center ? 0.5 : 0;
  return {pixel.x + offset, pixel.y + offset};
}

bool TriangleStepper::is_crack(Pixel pixel) const {
  // A sample on any other edge is on the boundary of the pair, so it is not a crack between the
  // two.
  return triangles_.size() == 2 &&
         std::ranges::all_of(triangles_, [&](const LessonTriangle& triangle) {
           const auto [shared_edge, b, c] = RasterPolicy::evaluate_edges(triangle.setup, pixel);
           return !triangle.culled && shared_edge == 0 && b > 0 && c > 0 &&
                  !triangle.is_covered(pixel);
         });
}

void TriangleStepper::configure(const TriangleScene& scene) {
  grid_ = scene.grid;
  conventions_ = scene.conventions;
  mistake_ = scene.fill_config.mistake;
  method_ = mistake_ == TriangleMistake::none ? scene.fill_config.method : FillMethod::bounding_box;
  is_quiz_ = scene.is_quiz;
  triangles_.clear();
  for (const auto& vertices : scene.triangles)
    triangles_.push_back(make_lesson_triangle(vertices, scene));
  compute_statistics();
}

void TriangleStepper::compute_statistics() {
  statistics_ = {};
  Rect2i overlap_bounds = triangles_.size() == 2 ? grid_ : Rect2i{};
  for (const LessonTriangle& triangle : triangles_) {
    const Rect2i bounds = triangle.bounds;
    overlap_bounds = overlap_bounds.intersect(bounds);
    statistics_.bounding_box_test_count += static_cast<int>(bounds.area());
    for (int y = bounds.top; y < bounds.bottom && !bounds.empty(); ++y) {
      const SpanComputed span = compute_span(triangle.setup, bounds, y);
      ++statistics_.row_count;
      statistics_.scanline_visit_count += span.right - span.left;
    }
    for (const Pixel tile_coord : compute_tile_grid(bounds, raster_tile_size)) {
      const Rect2i tile = get_tile_rect(bounds, tile_coord, raster_tile_size);
      const TileCoverage coverage = classify_tile(
          triangle.setup, RasterPolicy::evaluate_edges(triangle.setup, tile.get_origin()), tile);
      ++statistics_.tile_test_count;
      if (coverage == TileCoverage::partial)
        statistics_.tile_pixel_test_count += static_cast<int>(tile.area());
      if (coverage != TileCoverage::none)
        statistics_.tile_visit_count += static_cast<int>(tile.area());
    }
  }
  for (const Pixel pixel : overlap_bounds) {
    statistics_.overlap_count +=
        triangles_[0].is_covered(pixel) && triangles_[1].is_covered(pixel) ? 1 : 0;
    statistics_.crack_count += is_crack(pixel) ? 1 : 0;
  }
}

int TriangleStepper::get_step_count() const {
  if (method_ == FillMethod::bounding_box) return statistics_.bounding_box_test_count;
  return method_ == FillMethod::tiles ? statistics_.tile_visit_count
                                      : statistics_.scanline_visit_count;
}

std::vector<Explanation> TriangleStepper::get_pixel_history(Pixel pixel) const {
  PixelHistory history;
  for (uint32_t i = 0; i < triangles_.size(); ++i) {
    const LessonTriangle& triangle = triangles_[i];
    if (!triangle.policy.get_bounds(triangle.setup).contains(pixel)) continue;
    const FragmentResult result = triangle.is_covered(pixel) ? FragmentResult::visible
                                  : triangle.culled
                                      ? FragmentResult::culled
                                      : classify_uncovered(triangle.evaluate_edges(pixel));
    history.add({.primitive = i, .result = result, .color = triangle.compute_color(pixel)});
  }
  return explain_pixel_history(history, [&](Explanation& explanation, const HistoryEntry& entry) {
    if (entry.result < FragmentResult::overwritten) return;
    const auto [alpha, beta, gamma] = triangles_[entry.primitive].compute_barycentrics(pixel);
    explanation.add_color("color", entry.color)
        .add_number("weight_a", alpha)
        .add_number("weight_b", beta)
        .add_number("weight_c", gamma);
  });
}

}  // namespace pixelstep
