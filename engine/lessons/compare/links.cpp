// Builds links from this lesson to the other lessons.
#include <utility>

#include "core/text.hpp"
#include "diagnose/coverage.hpp"
#include "lessons/common/history_format.hpp"
#include "lessons/compare/compare_lesson.hpp"
#include "lessons/framework/pixel_history_2d.hpp"

namespace pixelstep {
namespace {

std::string format_query_parameters(const ParameterState& state, std::string_view names) {
  std::string text;
  for (const std::string_view name : split_text(names, " ")) {
    const std::string_view value = state.get_text(name);
    // The scene's shapes are already relative to the bottom left.
    text +=
        format_text("&{}={}", name, name == "origin" && value == "center" ? "bottom-left" : value);
  }
  return text;
}

std::string format_query_point(Point point) {
  return format_text("{},{}", format_number(point.x, 6), format_number(point.y, 6));
}

/// Returns the step of a row-major traversal of `bounds` that is nearest to `pixel`.
int64_t find_nearest_step(Rect2i bounds, Pixel pixel) {
  if (bounds.empty()) return 0;
  const int64_t row = std::clamp(pixel.y, bounds.top, bounds.bottom - 1) - bounds.top;
  return row * bounds.width() + std::clamp(pixel.x, bounds.left, bounds.right - 1) - bounds.left +
         1;
}

/// Returns the shape's bounding rectangle, expanded by one pixel on each side.
Rect2i get_expanded_bounds(const SceneDescription& scene, int shape_index) {
  Rect2i bounds;
  if (shape_index >= scene.get_first_line_index()) {
    const auto [from, to, tie_break] = scene.lines[shape_index - scene.get_first_line_index()];
    bounds = {std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x) + 1,
              std::max(from.y, to.y) + 1};
  } else if (scene.is_triangle(shape_index)) {
    bounds = set_up_scene_triangle(scene, shape_index - scene.get_first_triangle_index(),
                                   make_reference_model(scene).fills)
                 .bounds;
  } else {
    bounds = scene.rects[shape_index];
  }
  return {bounds.left - 1, bounds.top - 1, bounds.right + 1, bounds.bottom + 1};
}

/// The pixels lesson uses a top-left origin.
Rect2i to_top_left_origin(Rect2i bounds, const SceneDescription& scene) {
  const int height = scene.grid.height();
  if (!scene.conventions.y_up) return bounds;
  return {bounds.left, height - bounds.bottom, bounds.right, height - bounds.top};
}

}  // namespace

std::string CompareLesson::make_model_link() const {
  return "lesson=model" +
         format_query_parameters(
             scene_state_,
             "model detail up shader cull depth-test filter projection orbit "
             "distance target fov light grid sample edges origin eye look-at view-up matrix") +
         format_text("&viewport={},{}", format_query_point(scene_.viewport.origin),
                     format_query_point(scene_.viewport.size));
}

std::string CompareLesson::make_shape_link(int shape_index) const {
  if (shape_index >= scene_.get_first_line_index()) {
    const auto [from, to, tie_break] = scene_.lines[shape_index - scene_.get_first_line_index()];
    return format_text("lesson=line&from={},{}&to={},{}{}", from.x, from.y, to.x, to.y,
                       format_query_parameters(scene_state_, "grid origin ties"));
  }
  if (scene_.is_triangle(shape_index)) {
    const auto [a, b, c] =
        scene_.triangles[shape_index - scene_.get_first_triangle_index()].map(format_query_point);
    return format_text("lesson=triangle&a={}&b={}&c={}{}", a, b, c,
                       format_query_parameters(scene_state_, "grid origin sample edges"));
  }
  const Rect2i bounds =
      to_top_left_origin(scene_.rects[shape_index].intersect(scene_.grid), scene_);
  return format_text("lesson=pixels&corner={},{}&size={},{}{}", bounds.left, bounds.top,
                     std::max(bounds.width(), 0), std::max(bounds.height(), 0),
                     format_query_parameters(scene_state_, "grid"));
}

std::string CompareLesson::make_mistake_link(const CandidateCause& cause) const {
  if (cause.lesson == "model") return format_text("{}&{}", make_model_link(), cause.example_query);
  // If one shape can demonstrate the mistake, use the scene's shape with the most differing pixels
  // in its bounds.
  std::string link =
      format_text("lesson={}&{}", cause.lesson, cause.mistake ? cause.mistake->example_query : "");
  const bool is_line_lesson = cause.lesson == "line";
  const bool needs_one_shape =
      is_line_lesson || (cause.lesson == "triangle" && !link.contains("pair=on"));
  int64_t max_mismatch_count = -1;
  for (int shape_index = scene_.get_first_triangle_index();
       !scene_.mesh && shape_index < scene_.get_shape_count(); ++shape_index) {
    if (!needs_one_shape || scene_.is_triangle(shape_index) == is_line_lesson) continue;
    const Rect2i bounds = get_expanded_bounds(scene_, shape_index);
    const int64_t mismatch_count = std::ranges::count_if(
        differing_indices_, [&](int index) { return bounds.contains(index_to_pixel(index)); });
    if (mismatch_count <= max_mismatch_count) continue;
    max_mismatch_count = mismatch_count;
    link = make_shape_link(shape_index);
  }
  return format_text("{}&{}", link, cause.example_query);
}

std::string CompareLesson::make_fitted_shape_link(const FittedShape& fitted_shape) const {
  std::string points;
  const bool is_centered = scene_state_.get(compare_keys::origin) == "center";
  const Point origin = is_centered ? Point{std::floor(scene_.grid.width() / 2.0),
                                           std::floor(scene_.grid.height() / 2.0)}
                                   : Point{};
  for (const Point point : fitted_shape.points)
    points += (points.empty() ? "" : ",") + format_query_point(point - origin);
  if (fitted_shape.points.size() == 2) {
    return format_text("lines={}{}", points, scene_.triangles.empty() ? "" : "&triangles=none");
  }
  ParameterState state = scene_state_;
  state.set(keys::sample, fitted_shape.conventions.sample);
  state.set(keys::edges, fitted_shape.conventions.fill_rule);
  std::string link =
      format_text("triangles={}{}", points, scene_.lines.empty() ? "" : "&lines=none");
  for (const std::string_view name : {"sample", "edges"}) {
    if (state.get_text(name) != scene_state_.get_text(name))
      link += format_query_parameters(state, name);
  }
  return link;
}

NearbyShape CompareLesson::make_nearby_shape(int shape_index, Pixel pixel) const {
  int64_t step = 0;
  bool covers_pixel = false;
  if (shape_index >= scene_.get_first_line_index()) {
    // Select the line's pixel in the same column, or in the same row for a y-major line.
    const Line line = scene_.lines[shape_index - scene_.get_first_line_index()];
    const LineDeltas deltas = line.compute_deltas();
    const ClippedLine clipped = clip_line(line, scene_.grid);
    const int major_offset = deltas.dy > deltas.dx ? (pixel.y - clipped.y) * deltas.sy
                                                   : (pixel.x - clipped.x) * deltas.sx;
    step = std::min(std::max(major_offset, 0) + 1, clipped.count);
    covers_pixel = clip_line(line, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}).count > 0;
  } else if (scene_.is_triangle(shape_index)) {
    const TriangleSetup triangle =
        set_up_scene_triangle(scene_, shape_index - scene_.get_first_triangle_index(),
                              make_reference_model(scene_).fills);
    step = find_nearest_step(triangle.bounds.intersect(scene_.grid), pixel);
    covers_pixel =
        triangle.bounds.contains(pixel) &&
        RasterPolicy::is_covered(triangle, RasterPolicy::evaluate_edges(triangle, pixel));
  } else {
    const Rect2i pixel_rect =
        to_top_left_origin({pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}, scene_);
    step = find_nearest_step(
        to_top_left_origin(scene_.rects[shape_index].intersect(scene_.grid), scene_),
        pixel_rect.get_origin());
    covers_pixel = scene_.rects[shape_index].contains(pixel);
  }
  return {shape_index, covers_pixel, format_text("{}&step={}", make_shape_link(shape_index), step)};
}

std::vector<NearbyShape> CompareLesson::find_nearby_shapes(Pixel pixel) const {
  std::vector<NearbyShape> nearby_shapes;
  for (int shape_index = 0; !scene_.mesh && shape_index < scene_.get_shape_count(); ++shape_index) {
    if (get_expanded_bounds(scene_, shape_index).contains(pixel))
      nearby_shapes.push_back(make_nearby_shape(shape_index, pixel));
  }
  return nearby_shapes;
}

std::optional<std::vector<Explanation>> CompareLesson::get_pixel_history(Pixel pixel) {
  PixelHistory history;
  for (const NearbyShape& nearby : find_nearby_shapes(pixel)) {
    history.add(
        {.primitive = static_cast<uint32_t>(nearby.shape_index),
         .result = nearby.covers_pixel ? FragmentResult::visible : FragmentResult::outside});
  }
  std::vector<Explanation> entries =
      explain_pixel_history(history, [&](Explanation& explanation, const HistoryEntry& entry) {
        explanation.add_text("shape", format_shape_name(static_cast<int>(entry.primitive)));
      });
  if (!scene_.mesh) return entries;
  PipelineState pipeline_state = scene_.pipeline_state;
  pipeline_state.view_setup = scene_.get_view_setup();
  BinnedDraw binned_draw;
  binned_draw.prepare(*scene_.mesh, pipeline_state, scene_.grid.width(), scene_.grid.height());
  for (const PixelHistoryEntry& history_entry : compute_pixel_history(binned_draw, pixel))
    entries.push_back(explain_history_entry(binned_draw, history_entry));
  return entries;
}

}  // namespace pixelstep
