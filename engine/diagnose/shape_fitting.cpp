#include "diagnose/shape_fitting.hpp"

#include "core/limits.hpp"
#include "diagnose/scene_description.hpp"
#include "raster/triangle_scanline.hpp"

namespace pixelstep {
namespace {

using TriangleVertices = std::array<Point, 3>;

/// The half-open range from the first to the last covered pixel of a row or column.
struct Extent {
  int first = INT32_MAX;
  int end = 0;

  int length() const { return std::max(end - first, 0); }
  void add(int coordinate) { *this = {std::min(first, coordinate), std::max(end, coordinate + 1)}; }
};

struct Silhouette {
  Rect2i grid;
  std::vector<Extent> rows;
  std::vector<Extent> columns;
  std::vector<Point> boundary;  ///< the first and last pixel of each row and column
  int pixel_count = 0;

  Silhouette(const BitMask& covered, Rect2i bounds)
      : grid(bounds), rows(bounds.height()), columns(bounds.width()) {
    covered.for_each_set_bit([&](int index) {
      rows[index / bounds.width()].add(index % bounds.width());
      columns[index % bounds.width()].add(index / bounds.width());
      ++pixel_count;
    });
    for_each_boundary_pixel([&](Point pixel, Point) { boundary.push_back(pixel); });
  }

  /// Calls `visit` with each boundary pixel and its outward direction.
  void for_each_boundary_pixel(auto visit) const {
    for (double y = 0; const Extent row : rows) {
      if (row.length() > 0) visit(Point{1.0 * row.first, y}, Point{-1, 0});
      if (row.length() > 0) visit(Point{row.end - 1.0, y}, Point{1, 0});
      ++y;
    }
    for (double x = 0; const Extent column : columns) {
      if (column.length() > 0) visit(Point{x, 1.0 * column.first}, Point{0, -1});
      if (column.length() > 0) visit(Point{x, column.end - 1.0}, Point{0, 1});
      ++x;
    }
  }

  Point find_farthest(auto distance) const { return std::ranges::max(boundary, {}, distance); }

  /// Counts the pixels that either the silhouette or the triangle covers, but not both.
  int count_mismatches(const TriangleVertices& vertices, RasterConventions conventions) const {
    const TriangleSetup triangle(snap_vertices({vertices[0], vertices[1], vertices[2]}),
                                 conventions);
    const Rect2i bounds = triangle.bounds.intersect(grid);
    int mismatch_count = pixel_count;
    for (int y = bounds.top; y < bounds.bottom && !bounds.empty(); ++y) {
      const SpanComputed span = compute_span(triangle, bounds, y);
      const Extent overlap = {std::max(span.left, rows[y].first),
                              std::min(span.right, rows[y].end)};
      mismatch_count += span.right - span.left - 2 * overlap.length();
    }
    return mismatch_count;
  }
};

/// Fits a line to points by total least squares.
struct LineFit {
  double point_count = 0;
  Point sum;
  Vector3<double> products;  ///< xx, xy, yy

  void add(Point p) {
    ++point_count;
    sum = sum + p;
    products = products + Vector3<double>{p.x * p.x, p.x * p.y, p.y * p.y};
  }
  Point get_centroid() const { return sum / point_count; }
  Point compute_direction() const {
    const auto [x, y] = get_centroid();
    const auto [xx, xy, yy] = products / point_count;
    const double angle = std::atan2(2 * (xy - x * y), xx - x * x - yy + y * y) / 2;
    return {std::cos(angle), std::sin(angle)};
  }
};

/// An acute tip covers no pixel, so the vertices are computed as intersections of the fitted edges.
TriangleVertices fit_edges(const Silhouette& silhouette, const TriangleVertices& vertices) {
  std::array<LineFit, 3> edge_fits;
  const double signed_area = cross(vertices[1] - vertices[0], vertices[2] - vertices[0]);
  silhouette.for_each_boundary_pixel([&](Point pixel, Point outward) {
    const Point neighbor = pixel + outward;
    if (!silhouette.grid.contains({static_cast<int>(neighbor.x), static_cast<int>(neighbor.y)}))
      return;
    const Point boundary_point = pixel + Point{0.5, 0.5} + outward / 2;
    std::pair<double, int> nearest = {INFINITY, 0};
    for (int i = 0; i < 3; ++i) {
      const Point from = vertices[(i + 1) % 3];
      const Point edge_direction = normalize(vertices[(i + 2) % 3] - from);
      if (cross(edge_direction, outward) * signed_area > 0)
        continue;  // that edge faces the opposite direction
      nearest = std::min(nearest, {std::abs(cross(edge_direction, boundary_point - from)), i});
    }
    edge_fits[nearest.second].add(boundary_point);
  });
  TriangleVertices fitted_vertices = vertices;
  for (int i = 0; i < 3; ++i) {
    const LineFit& first_edge = edge_fits[(i + 1) % 3];
    const LineFit& second_edge = edge_fits[(i + 2) % 3];
    if (first_edge.point_count < 2 || second_edge.point_count < 2) continue;
    const Point intersection =
        first_edge.get_centroid() +
        first_edge.compute_direction() *
            (cross(second_edge.get_centroid() - first_edge.get_centroid(),
                   second_edge.compute_direction()) /
             cross(first_edge.compute_direction(), second_edge.compute_direction()));
    if (length(intersection) < limits::max_vertex_coordinate - 100)
      fitted_vertices[i] = intersection;
  }
  return fitted_vertices;
}

/// Hill climbing: moves vertices by multiples of `step` while the mismatch count decreases. Returns
/// that count.
int refine_vertices(const Silhouette& silhouette, TriangleVertices& vertices,
                    RasterConventions conventions, double step) {
  for (Point& p : vertices) p = Point{std::round(p.x / step), std::round(p.y / step)} * step;
  int min_mismatches = silhouette.count_mismatches(vertices, conventions);
  for (int iteration = 0, previous_mismatches = INT32_MAX;
       iteration < 8 && min_mismatches > 0 && min_mismatches < previous_mismatches; ++iteration) {
    previous_mismatches = min_mismatches;
    const TriangleVertices start = vertices;
    for (int i = 0; i < 3; ++i) {
      for (const auto [x, y] : Rect2i{-2, -2, 3, 3}) {
        TriangleVertices candidate = start;
        candidate[i] = candidate[i] + Point{1.0 * x, 1.0 * y} * step;
        const int mismatch_count = silhouette.count_mismatches(candidate, conventions);
        if (mismatch_count >= min_mismatches) continue;
        min_mismatches = mismatch_count;
        vertices = candidate;
      }
    }
  }
  return min_mismatches;
}

std::optional<FittedShape> fit_triangle(const Silhouette& silhouette, TriangleVertices estimate,
                                        RasterConventions preferred) {
  int span_pixel_count = 0;
  for (const Extent row : silhouette.rows) span_pixel_count += row.length();
  if (span_pixel_count != silhouette.pixel_count) return {};  // it has holes
  for (Point& vertex : estimate) vertex = vertex + Point{0.5, 0.5};
  for (int iteration = 0; iteration < 4; ++iteration) estimate = fit_edges(silhouette, estimate);

  std::optional<FittedShape> best;
  int min_mismatches = silhouette.pixel_count / 20 + 1;
  const auto try_conventions = [&](SamplePosition sample, FillRule rule, double step) {
    const RasterConventions conventions = {sample, rule, preferred.y_up};
    TriangleVertices vertices = estimate;
    for (Point& p : vertices)
      p = p - (sample == SamplePosition::corner ? Point{0.5, 0.5} : Point{});
    const int mismatch_count =
        min_mismatches > 0 ? refine_vertices(silhouette, vertices, conventions, step) : 0;
    if (mismatch_count >= min_mismatches) return;
    min_mismatches = mismatch_count;
    best = {{vertices.begin(), vertices.end()}, conventions};
  };
  // Try integer coordinates first, because they are the most common input.
  try_conventions(preferred.sample, preferred.fill_rule, 1);
  for (const SamplePosition sample : {SamplePosition::center, SamplePosition::corner}) {
    for (const FillRule rule : {FillRule::top_left, FillRule::inclusive, FillRule::exclusive}) {
      try_conventions(sample, rule, 1);
    }
  }
  for (const double step : {0.5, 0.25, 1.0 / subpixel_scale})
    try_conventions(preferred.sample, preferred.fill_rule, step);
  return best;
}

}  // namespace

std::optional<FittedShape> fit_shape(const BitMask& covered, Rect2i grid,
                                     RasterConventions preferred) {
  const Silhouette silhouette(covered, grid);
  if (silhouette.pixel_count < 2) return {};
  const Point b =
      silhouette.find_farthest([&](Point p) { return length(p - silhouette.boundary[0]); });
  const Point a = silhouette.find_farthest([&](Point p) { return length(p - b); });
  const auto get_line_distance = [&](Point p) { return std::abs(cross(normalize(b - a), p - a)); };
  const Point c = silhouette.find_farthest(get_line_distance);

  // A line may have gaps or thick sections, but must be more than a few isolated pixels.
  const Point delta = b - a;
  const bool is_line = get_line_distance(c) <= 1 &&
                       silhouette.pixel_count >= std::min(length(delta) / 2, 8.0) &&
                       silhouette.pixel_count <= std::abs(delta.x) + std::abs(delta.y) + 1;
  if (!is_line) return fit_triangle(silhouette, {a, b, c}, preferred);
  return FittedShape{
      std::pair{a.x, a.y} < std::pair{b.x, b.y} ? std::vector{a, b} : std::vector{b, a}, preferred};
}

}  // namespace pixelstep
