#include "diagnose/viewport_fit.hpp"

#include "core/text.hpp"
#include "diagnose/difference_summary.hpp"

namespace pixelstep {
namespace {

struct Bounds2 {
  Point low = {INFINITY, INFINITY};
  Point high = {-INFINITY, -INFINITY};

  void include(Point p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  Point get_size() const { return high - low; }
  Point get_center() const { return (low + high) / 2; }
};

/// Returns the transform with `scale` that maps `from` to `to`.
ScreenTransform make_transform(Point scale, Point from, Point to) {
  return {scale, to - ScreenTransform{scale}.apply(from)};
}

CandidateCause make_viewport_cause(const SceneDescription& scene, ScreenTransform transform,
                                   bool is_convention, Point model_center) {
  const auto [origin, size] = transform_viewport(scene, transform);
  const std::string query =
      format_text("viewport={},{},{},{}", format_number(origin.x, 1), format_number(origin.y, 1),
                  format_number(size.x, 1), format_number(size.y, 1));
  CandidateCause cause = {
      .name = "viewport",
      .group = CauseGroup::viewport,
      .cost = is_convention ? 2.0 : 16.0,
      .apply = [=](RendererModel& renderer) { renderer.mesh.screen_transform = transform; },
      .fix_parameters = query,
      .is_stated = true};
  if (!is_convention) {
    cause.title =
        "The model is " +
        describe_scale_and_offset(transform.scale, transform.apply(model_center) - model_center);
    cause.advice =
        "Check the viewport transform, the field of view and the aspect ratio, in your program and "
        "in these parameters.";
    return cause;
  }
  const double fraction = size.x / scene.grid.width();
  std::string fraction_text = format_number(100 * fraction, 1) + "%";
  for (const int denominator : {8, 4, 2}) {
    if (std::abs(std::remainder(fraction * denominator, 1)) < 1e-3 && fraction < 0.999)
      fraction_text = format_text("{}/{}", std::round(fraction * denominator), denominator);
  }
  cause.title = format_text("the fitted viewport is {} of the image", fraction_text);
  return cause;
}

}  // namespace

ViewportRect transform_viewport(const SceneDescription& scene, ScreenTransform transform) {
  return {transform.apply(scene.viewport.origin),
          ScreenTransform{transform.scale}.apply(scene.viewport.size)};
}

Task list_viewport_causes(const SceneDescription& scene, MeshRasterizer& rasterizer,
                          ImageView actual, Color background,
                          std::vector<CandidateCause>& conventions,
                          std::vector<CandidateCause>& mistakes) {
  Bounds2 expected;
  for (uint32_t triangle = 0; triangle < scene.mesh->triangle_count; ++triangle) {
    const ProjectedPolygon polygon = rasterizer.project_triangle(triangle, {});
    for (int i = 0; i < polygon.vertex_count; ++i) expected.include(polygon.vertices[i].position);
    if (triangle % 50'000 == 49'999) co_await end_time_slice;
  }
  Bounds2 drawn;
  for (int y = 0; y < actual.height; ++y) {
    for (int x = 0; x < actual.width; ++x) {
      if (actual[{x, y}] != background) drawn.include({1.0 * x, 1.0 * y});
    }
    if (y % 512 == 511) co_await end_time_slice;
  }
  // The extreme vertex is on average half a pixel beyond the last sample that it covers.
  const double sample_offset = scene.conventions.sample == SamplePosition::center ? 0.5 : 0;
  const double margin = scene.is_wireframe() ? 0 : 0.5;
  drawn = {drawn.low + Point{1, 1} * (sample_offset - margin),
           drawn.high + Point{1, 1} * (sample_offset + margin)};
  if (!(std::min(drawn.get_size().x, drawn.get_size().y) > 2 &&
        std::min(expected.get_size().x, expected.get_size().y) > 1e-3))
    co_return;

  std::vector<ScreenTransform> added;
  const auto add_candidate = [&](ScreenTransform transform, bool is_convention) {
    const auto is_near = [&](const ScreenTransform& other, double distance) {
      return length(transform.apply(expected.low) - other.apply(expected.low)) < distance &&
             length(transform.apply(expected.high) - other.apply(expected.high)) < distance;
    };
    // Rounding conventions cover the neighborhood of a permitted viewport.
    const bool is_beside_conventions = !is_convention && scene.viewport_fit != ViewportFit::none;
    const auto is_duplicate = [&](const ScreenTransform& other) {
      return is_near(other, is_beside_conventions ? 4 : 0.6);
    };
    if (!(transform.scale.x > 0.01 && transform.scale.x < 100) || is_near({}, 2.5) ||
        std::ranges::any_of(added, is_duplicate))
      return;
    added.push_back(transform);
    (is_convention ? conventions : mistakes)
        .push_back(make_viewport_cause(scene, transform, is_convention, expected.get_center()));
    if (is_convention) conventions.back().cost += 0.5 * static_cast<double>(added.size());
  };

  // An unlit side on a black background has no visible edge, so each side gives one estimate.
  const Point center = scene.get_image_size() / 2;
  const auto get_ratio = [](double drawn_side, double expected_side, double center_coordinate) {
    return (drawn_side - center_coordinate) / (expected_side - center_coordinate);
  };
  const bool fits_scale = scene.viewport_fit != ViewportFit::none;
  for (const double scale : {7.0 / 8, 3.0 / 4}) {
    if (fits_scale) add_candidate(make_transform({scale, scale}, center, center), true);
  }
  for (const double scale : {get_ratio(drawn.low.x, expected.low.x, center.x),
                             get_ratio(drawn.high.x, expected.high.x, center.x),
                             get_ratio(drawn.low.y, expected.low.y, center.y),
                             get_ratio(drawn.high.y, expected.high.y, center.y)})
    add_candidate(make_transform({scale, scale}, center, center), fits_scale);

  const bool fits_offset = scene.viewport_fit == ViewportFit::scale_and_offset;
  const Point scales = {drawn.get_size().x / expected.get_size().x,
                        drawn.get_size().y / expected.get_size().y};
  for (const double scale : {scales.x, scales.y}) {
    add_candidate(make_transform({scale, scale}, expected.get_center(), drawn.get_center()),
                  fits_offset);
    for (const auto side : {&Bounds2::low, &Bounds2::high})
      add_candidate(make_transform({scale, scale}, expected.*side, drawn.*side), fits_offset);
  }
  // Unequal scales distort the model, unless they undo the stretch of a non-square viewport.
  const double aspect = scales.x * scene.viewport.size.x / (scales.y * scene.viewport.size.y);
  add_candidate(make_transform(scales, expected.get_center(), drawn.get_center()),
                fits_offset && std::abs(aspect - 1) < 0.02);
}

}  // namespace pixelstep
