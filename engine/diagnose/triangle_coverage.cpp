#include <numeric>

#include "diagnose/coverage.hpp"
#include "mistakes/triangle_mistakes.hpp"

namespace pixelstep {
namespace {

/// Snapping moves a vertex by less than this many pixels.
constexpr double snapping_error = 0.05;

std::array<EdgeFunction*, 3> get_edge_pointers(TriangleSetup& triangle) {
  return {&triangle.edges.a, &triangle.edges.b, &triangle.edges.c};
}

Triple<Point> get_rounded_vertices(const SceneDescription& scene, int index,
                                   const FillBehavior& behavior) {
  return scene.triangles[index].map([&](Point vertex) {
    if (!behavior.vertex_rounding) return vertex;
    const LineOptions options = {.rounding = *behavior.vertex_rounding};
    return Point{1.0 * options.round_coordinate(vertex.x),
                 1.0 * options.round_coordinate(vertex.y)};
  });
}

bool snaps_exactly(Point vertex) {
  const FixedPoint2 fixed_point = snap_to_subpixel(vertex);
  return Point{1.0 * fixed_point.x, 1.0 * fixed_point.y} == vertex * subpixel_scale;
}

/// Offsets each edge by its `tolerance`: inward if `sign` is 1, outward if it is -1.
TriangleSetup offset_edges(TriangleSetup triangle, const Triple<Point>& vertices,
                           EdgeTolerance tolerance, int sign) {
  if (tolerance == EdgeTolerance::none) return triangle;
  for (int i = 0; EdgeFunction* edge : get_edge_pointers(triangle)) {
    const bool is_exact =
        snaps_exactly(vertices[(i + 1) % 3]) && snaps_exactly(vertices[(i + 2) % 3]);
    ++i;
    if (is_exact && tolerance == EdgeTolerance::snapping) continue;
    double margin = is_exact ? 0 : snapping_error * std::hypot(edge->step_x, edge->step_y);
    const double step_x = std::abs(edge->step_x);
    const double step_y = std::abs(edge->step_y);
    if (tolerance == EdgeTolerance::span_ends) margin += step_x;
    if (tolerance == EdgeTolerance::span_rows) margin += std::max(step_x, step_y + step_x / 2);
    if (tolerance == EdgeTolerance::partial_coverage) margin += (step_x + step_y) / 2;
    edge->bias = static_cast<int32_t>(sign * margin) + (sign > 0 ? 1 : 0);
  }
  return triangle;
}

/// Returns the pixels that the program tests, with `margin` added on each side that no mistake
/// truncates.
Rect2i compute_tested_bounds(const TriangleSetup& triangle, const Triple<Point>& vertices,
                             BoundsEnd bounds_end, int margin) {
  Rect2i bounds =
      bounds_end == BoundsEnd::off_by_one ? OffByOneBounds::get_bounds(triangle) : triangle.bounds;
  if (bounds_end == BoundsEnd::truncated) {
    const auto [a, b, c] = vertices;
    bounds.right = std::min(bounds.right, static_cast<int>(std::max({a.x, b.x, c.x})));
    bounds.bottom = std::min(bounds.bottom, static_cast<int>(std::max({a.y, b.y, c.y})));
  }
  const int end_margin = bounds_end == BoundsEnd::correct ? margin : 0;
  return {bounds.left - margin, bounds.top - margin, bounds.right + end_margin,
          bounds.bottom + end_margin};
}

/// Evaluates the edge functions with wraparound in a signed integer of `bit_count` bits.
Triple<int64_t> evaluate_wrapped_edges(const TriangleSetup& triangle, Pixel pixel, int bit_count) {
  return RasterPolicy::evaluate_edges(triangle, pixel).map([=](int64_t value) {
    return value << (64 - bit_count) >> (64 - bit_count);
  });
}

/// Counts the pixels to the right, up to `max_length`, over which no wrapped edge test changes its
/// result.
int count_constant_coverage(const TriangleSetup& triangle, Triple<int64_t> values, int bit_count,
                            int64_t max_length) {
  const int64_t overflow_limit = int64_t{1} << (bit_count - 1);
  for (int i = 0; i < 3; ++i) {
    const int64_t step = triangle.edges[i].step_x;
    const int64_t bias = triangle.edges[i].bias;
    const bool inside = values[i] >= bias;
    if (step > 0)
      max_length =
          std::min(max_length, ((inside ? overflow_limit : bias) - 1 - values[i]) / step + 1);
    if (step < 0)
      max_length =
          std::min(max_length, (values[i] - (inside ? bias : -overflow_limit)) / -step + 1);
  }
  return static_cast<int>(max_length);
}

bool has_edge_overflow(const TriangleSetup& triangle, Rect2i bounds, int bit_count) {
  // Edge functions are linear, so their extrema are at the corners of `bounds`.
  for (const auto [is_right, is_bottom] : Rect2i{0, 0, 2, 2}) {
    const Pixel corner = {is_right != 0 ? bounds.right : bounds.left,
                          is_bottom != 0 ? bounds.bottom : bounds.top};
    for (int i = 0; i < 3; ++i) {
      if (evaluate_wrapped_edges(triangle, corner, bit_count)[i] !=
          RasterPolicy::evaluate_edges(triangle, corner)[i])
        return true;
    }
  }
  return false;
}

bool is_skipped(const TriangleSetup& triangle, const FillBehavior& behavior) {
  const int64_t area = triangle.doubled_area * (behavior.y_up ? -1 : 1);
  return area == 0 || area * behavior.culled_area_sign > 0;
}

void add_triangle(CoverageSpans& coverage, const SceneDescription& scene, int index,
                  const FillBehavior& behavior) {
  const Triple<Point> vertices = get_rounded_vertices(scene, index, behavior);
  const TriangleSetup triangle = set_up_scene_triangle(scene, index, behavior);
  const int shape_index = scene.get_first_triangle_index() + index;
  if (is_skipped(triangle, behavior)) return;

  const Rect2i tested_bounds = compute_tested_bounds(triangle, vertices, behavior.bounds_end, 0);
  if (const Rect2i bounds = tested_bounds.intersect(scene.grid);
      behavior.edge_bits > 0 && has_edge_overflow(triangle, bounds, behavior.edge_bits)) {
    for (int y = bounds.top; y < bounds.bottom; ++y) {
      for (int x = bounds.left; x < bounds.right;) {
        const Triple<int64_t> values = evaluate_wrapped_edges(triangle, {x, y}, behavior.edge_bits);
        const int end =
            x + count_constant_coverage(triangle, values, behavior.edge_bits, bounds.right - x);
        if (RasterPolicy::is_covered(triangle, values))
          coverage.add(y, x, end, shape_index, Certainty::certain);
        x = end;
      }
    }
    return;
  }

  const bool black_on_black =
      behavior.integer_barycentrics && scene.background.value_or(black) == black;
  const TriangleSetup inner = offset_edges(triangle, vertices, behavior.tolerance, 1);
  const TriangleSetup outer = offset_edges(triangle, vertices, behavior.tolerance, -1);
  const bool is_dilated =
      outer.edges.a.bias < 0 || outer.edges.b.bias < 0 || outer.edges.c.bias < 0;
  const Rect2i bounds =
      compute_tested_bounds(triangle, vertices, behavior.bounds_end, is_dilated ? 1 : 0)
          .intersect(behavior.clamps_bounds ? scene.grid : get_guard_band(scene.grid));
  const auto [a, b, c] = vertices;
  const double middle_y = a.y + b.y + c.y - std::min({a.y, b.y, c.y}) - std::max({a.y, b.y, c.y});
  for (int y = bounds.top; y < bounds.bottom && !bounds.empty(); ++y) {
    // Positive for a row of the half that is not filled.
    const double unfilled_distance = behavior.filled_rows == FilledRows::all ? -2
                                     : behavior.filled_rows == FilledRows::before_middle
                                         ? y - middle_y
                                         : middle_y - y;
    if (unfilled_distance >= 1) continue;
    const SpanComputed outer_span = compute_span(outer, bounds, y);
    const SpanComputed inner_span = compute_span(inner, bounds, y);
    if (inner_span.left >= inner_span.right || unfilled_distance > -1) {
      coverage.add(y, outer_span.left, outer_span.right, shape_index, Certainty::ambiguous);
      continue;
    }
    coverage.add(y, outer_span.left, inner_span.left, shape_index, Certainty::ambiguous);
    coverage.add(y, inner_span.left, inner_span.right, shape_index,
                 black_on_black ? Certainty::invisible : Certainty::certain);
    coverage.add(y, inner_span.right, outer_span.right, shape_index, Certainty::ambiguous);
  }
}

/// Appends the parts of the spans of `hidden` that no certain span of `coverage` overlaps.
void add_visible_spans(CoverageSpans& coverage, const CoverageSpans& hidden) {
  std::vector<CoverageSpan> occluders = coverage.spans;
  std::erase_if(occluders,
                [](const CoverageSpan& span) { return span.certainty != Certainty::certain; });
  std::ranges::sort(occluders, {},
                    [](const CoverageSpan& span) { return std::pair{span.y, span.left}; });
  for (CoverageSpan span : hidden.spans) {
    for (const CoverageSpan& occluder :
         std::ranges::equal_range(occluders, span.y, {}, &CoverageSpan::y)) {
      coverage.add(span.y, span.left, std::min(span.right, occluder.left), span.shape_index,
                   span.certainty);
      span.left = std::max(span.left, occluder.right);
    }
    coverage.add(span.y, span.left, span.right, span.shape_index, span.certainty);
  }
}

/// Returns the index of the edge of `second` that `first` shares from the opposite side.
std::optional<int> find_shared_edge(const Triple<Point>& first, const Triple<Point>& second) {
  for (const auto [i, j] : Rect2i{0, 0, 3, 3}) {
    const Point from = first[(i + 1) % 3];
    const Point to = first[(i + 2) % 3];
    const Point p = second[(j + 1) % 3];
    const Point q = second[(j + 2) % 3];
    if ((from != p || to != q) && (from != q || to != p)) continue;
    if (snaps_exactly(from) && snaps_exactly(to) &&
        cross(to - from, first[i] - from) * cross(to - from, second[j] - from) < 0)
      return j;
  }
  return {};
}

}  // namespace

TriangleSetup set_up_scene_triangle(const SceneDescription& scene, int index,
                                    const FillBehavior& behavior) {
  TriangleSetup triangle(snap_vertices(get_rounded_vertices(scene, index, behavior)),
                         behavior.get_conventions());
  if (behavior.inverts_fill_rule && behavior.rule == FillRule::top_left) {
    for (EdgeFunction* edge : get_edge_pointers(triangle)) edge->bias = 1 - edge->bias;
  }
  return triangle;
}

CoverageSpans compute_seam_coverage(const SceneDescription& scene, const FillBehavior& behavior) {
  FillBehavior exclusive_behavior = behavior;
  FillBehavior top_left_behavior = behavior;
  exclusive_behavior.rule = FillRule::exclusive;
  top_left_behavior.rule = FillRule::top_left;
  CoverageSpans seams;
  const int triangle_count = static_cast<int>(scene.triangles.size());
  for (const auto [i, j] : Rect2i{0, 0, triangle_count, triangle_count}) {
    const auto shared_edge = find_shared_edge(get_rounded_vertices(scene, i, behavior),
                                              get_rounded_vertices(scene, j, behavior));
    if (!shared_edge) continue;
    // The samples that `owner` covers and that lie on the edge of `neighbor`, excluding the edge's
    // endpoints.
    const TriangleSetup owner = set_up_scene_triangle(scene, i, top_left_behavior);
    TriangleSetup neighbor = set_up_scene_triangle(scene, j, exclusive_behavior);
    if (is_skipped(owner, behavior) || is_skipped(neighbor, behavior)) continue;
    get_edge_pointers(neighbor)[*shared_edge]->bias = 0;
    const Rect2i bounds = owner.bounds.intersect(neighbor.bounds).intersect(scene.grid);
    for (int y = bounds.top; y < bounds.bottom && !bounds.empty(); ++y) {
      const SpanComputed owner_span = compute_span(owner, bounds, y);
      const SpanComputed neighbor_span = compute_span(neighbor, bounds, y);
      seams.add(y, std::max(owner_span.left, neighbor_span.left),
                std::min(owner_span.right, neighbor_span.right),
                scene.get_first_triangle_index() + i);
    }
  }
  return seams;
}

std::vector<int> sort_back_to_front(const SceneDescription& scene, DepthRule rule) {
  std::vector<int> indices(scene.triangles.size());
  std::iota(indices.begin(), indices.end(), 0);
  if (scene.depths.empty() || rule == DepthRule::last_drawn) return indices;
  // At equal depths, the triangle drawn first is visible.
  std::ranges::sort(indices, std::greater{}, [&](int index) {
    return std::pair{rule == DepthRule::farthest ? -scene.depths[index] : scene.depths[index],
                     index};
  });
  return indices;
}

CoverageSpans compute_triangle_coverage(const SceneDescription& scene,
                                        const FillBehavior& behavior) {
  // Under any fill rule, one of two adjacent triangles must cover their shared edge.
  CoverageSpans coverage = behavior.tolerance == EdgeTolerance::ties && !behavior.has_seam_holes
                               ? compute_seam_coverage(scene, behavior)
                               : CoverageSpans{};
  std::vector<int> indices = sort_back_to_front(scene, behavior.depth_rule);
  if (scene.depths.empty()) {
    for (const int index : indices) add_triangle(coverage, scene, index, behavior);
    return coverage;
  }
  std::ranges::reverse(indices);
  for (const int index : indices) {
    CoverageSpans triangle_coverage;
    add_triangle(triangle_coverage, scene, index, behavior);
    add_visible_spans(coverage, triangle_coverage);
  }
  return coverage;
}

}  // namespace pixelstep
