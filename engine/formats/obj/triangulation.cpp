// Ear clipping (Meisters, 1975): every simple polygon has an ear, a triangle at one vertex that can
// be removed. It yields compact triangles and tolerates degenerate polygons, but takes O(n^1.5)
// time if the ears are long slivers; a plane sweep then takes over.
#include "formats/obj/triangulation.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <ranges>

#include "formats/obj/sweep_triangulation.hpp"

namespace pixelstep {
namespace {

/// Returns the unnormalized normal, on the side from which `polygon` winds counter-clockwise.
Point3 compute_polygon_normal(std::span<const Point3> polygon) {
  Point3 sum;
  for (size_t i = 2; i < polygon.size(); ++i) {
    sum = sum + cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  }
  return sum;
}

bool is_convex(std::span<const Point3> polygon, Point3 normal) {
  Point3 current = polygon.back();
  Point3 previous_edge = current - polygon[polygon.size() - 2];
  for (const Point3 next : polygon) {
    if (next == current) continue;
    const double orientation = dot(cross(previous_edge, next - current), normal);
    if (orientation < 0 || (orientation == 0 && dot(previous_edge, next - current) <= 0))
      return false;
    previous_edge = next - current;
    current = next;
  }
  return true;
}

/// Projects `p` to 2D by dropping the dominant axis of `normal`, which introduces no rounding
/// error.
Point project_to_2d(Point3 p, Point3 normal) {
  const auto [x, y, z] = Point3{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
  if (z >= x && z >= y) return {p.x, normal.z < 0 ? -p.y : p.y};
  if (x >= y) return {p.y, normal.x < 0 ? -p.z : p.z};
  return {p.z, normal.y < 0 ? -p.x : p.x};
}

using Triangle2d = std::array<Point, 3>;

/// Returns false if the box is outside the bounding box of the counter-clockwise `triangle`, or
/// outside one of its edges.
bool may_overlap(const Triangle2d& triangle, Point box_min, Point box_max) {
  const auto [a, b, c] = triangle;
  const auto [min_x, max_x] = std::minmax({a.x, b.x, c.x});
  const auto [min_y, max_y] = std::minmax({a.y, b.y, c.y});
  const auto overlaps_half_plane = [&](Point from, Point to) {
    const Point support_point = {to.y > from.y ? box_min.x : box_max.x,
                                 to.x > from.x ? box_max.y : box_min.y};
    return cross(to - from, support_point - from) >= 0;
  };
  return box_min.x <= max_x && box_max.x >= min_x && box_min.y <= max_y && box_max.y >= min_y &&
         overlaps_half_plane(a, b) && overlaps_half_plane(b, c) && overlaps_half_plane(c, a);
}

class EarClipper {
 public:
  /// `polygon` is counter-clockwise. `node_budget` limits the total number of k-d tree nodes
  /// visited.
  EarClipper(std::span<const Point> polygon, int64_t node_budget,
             std::vector<TriangleIndices>& triangles)
      : triangles_(triangles), remaining_count_(polygon.size()), node_budget_(node_budget) {
    const uint32_t size = polygon.size();
    for (uint32_t i = 0; i < size; ++i) {
      ring_.push_back({polygon[i], (i + size - 1) % size, (i + 1) % size});
    }
    for (uint32_t i = 0; i < size; ++i) {
      if (compute_orientation(i) <= 0) reflex_vertices_.push_back({i});
    }
    build_kd_tree(reflex_vertices_);
  }

  /// Returns false if the budget is exhausted before the triangulation is complete.
  bool clip_polygon() {
    // A self-intersecting polygon may have no ear; a convex vertex is then clipped instead.
    // Limiting the pass count bounds the running time.
    for (int pass = 0; pass < 64 && remaining_count_ > 3; ++pass) {
      const bool has_clipped = clip_ears();
      if (node_budget_ < 0) return false;
      if (has_clipped) continue;
      for (uint32_t i = 0; i < remaining_count_ && compute_orientation(start_vertex_) < 0; ++i)
        start_vertex_ = ring_[start_vertex_].next;
      clip_vertex(start_vertex_);
    }
    while (remaining_count_ >= 3) clip_vertex(start_vertex_);
    return true;
  }

 private:
  struct Node {
    Point position;
    uint32_t previous;
    uint32_t next;
    uint32_t queued_count = 0;  ///< the number of its entries in the queue
    bool is_removed = false;
  };

  /// A non-convex vertex. If a candidate ear contains any vertex, it contains one of these.
  struct ReflexVertex {
    uint32_t vertex;
    Point box_min;  ///< the bounding box of its k-d subtree
    Point box_max;
  };

  /// Tests each vertex once, and again whenever one of its neighbors changes. Returns true if any
  /// ear was clipped.
  bool clip_ears() {
    const uint32_t initial_count = remaining_count_;
    std::deque<uint32_t> queue;
    const auto enqueue_vertex = [&](uint32_t vertex) {
      ++ring_[vertex].queued_count;
      // Queuing at the back keeps ears small; continuing in place would produce a fan of slivers.
      is_spike(vertex) ? queue.push_front(vertex) : queue.push_back(vertex);
    };
    for (uint32_t i = 0, vertex = start_vertex_; i < remaining_count_;
         ++i, vertex = ring_[vertex].next)
      enqueue_vertex(vertex);
    while (!queue.empty() && remaining_count_ > 3 && node_budget_ >= 0) {
      const uint32_t vertex = queue.front();
      queue.pop_front();
      Node& node = ring_[vertex];
      const bool should_test = --node.queued_count == 0 || is_spike(vertex);
      if (node.is_removed || !should_test || !is_ear(vertex)) continue;
      clip_vertex(vertex);
      enqueue_vertex(node.previous);
      enqueue_vertex(node.next);
    }
    return remaining_count_ < initial_count;
  }

  void clip_vertex(uint32_t vertex) {
    Node& node = ring_[vertex];
    triangles_.push_back({node.previous, vertex, node.next});
    node.is_removed = true;
    ring_[node.previous].next = start_vertex_ = node.next;
    ring_[node.next].previous = node.previous;
    --remaining_count_;
  }

  Point get_previous_position(uint32_t i) const { return ring_[ring_[i].previous].position; }
  Point get_next_position(uint32_t i) const { return ring_[ring_[i].next].position; }

  /// Positive if vertex `i` is convex.
  double compute_orientation(uint32_t i) const {
    return cross(ring_[i].position - get_previous_position(i),
                 get_next_position(i) - ring_[i].position);
  }

  /// Returns true for a duplicate vertex, or one at which the boundary reverses direction. Clipping
  /// it does not change the area.
  bool is_spike(uint32_t i) const {
    return compute_orientation(i) == 0 && dot(get_previous_position(i) - ring_[i].position,
                                              get_next_position(i) - ring_[i].position) >= 0;
  }

  bool is_ear(uint32_t i) {
    if (compute_orientation(i) <= 0) return is_spike(i);
    return !contains_reflex_vertex(
        reflex_vertices_, {get_previous_position(i), ring_[i].position, get_next_position(i)});
  }

  /// Builds an implicit k-d tree (Bentley, 1975): the median element is the root, and the two
  /// halves are its subtrees.
  void build_kd_tree(std::span<ReflexVertex> reflex_vertices) {
    if (reflex_vertices.empty()) return;
    const auto make_axis_projection = [&](double Point::* axis) {
      return [this, axis](const ReflexVertex& reflex_vertex) {
        return ring_[reflex_vertex.vertex].position.*axis;
      };
    };
    const auto [min_x, max_x] = std::ranges::minmax(
        reflex_vertices | std::views::transform(make_axis_projection(&Point::x)));
    const auto [min_y, max_y] = std::ranges::minmax(
        reflex_vertices | std::views::transform(make_axis_projection(&Point::y)));
    const size_t median = reflex_vertices.size() / 2;
    std::ranges::nth_element(
        reflex_vertices, reflex_vertices.begin() + median, {},
        make_axis_projection(max_x - min_x > max_y - min_y ? &Point::x : &Point::y));
    reflex_vertices[median].box_min = {min_x, min_y};
    reflex_vertices[median].box_max = {max_x, max_y};
    build_kd_tree(reflex_vertices.first(median));
    build_kd_tree(reflex_vertices.subspan(median + 1));
  }

  bool contains_reflex_vertex(std::span<const ReflexVertex> reflex_vertices,
                              const Triangle2d& triangle) {
    if (reflex_vertices.empty()) return false;
    --node_budget_;
    const size_t median = reflex_vertices.size() / 2;
    const auto& [vertex, box_min, box_max] = reflex_vertices[median];
    if (!may_overlap(triangle, box_min, box_max)) return false;
    const Point p = ring_[vertex].position;
    if (!ring_[vertex].is_removed && !std::ranges::contains(triangle, p) &&
        may_overlap(triangle, p, p))
      return true;
    return contains_reflex_vertex(reflex_vertices.first(median), triangle) ||
           contains_reflex_vertex(reflex_vertices.subspan(median + 1), triangle);
  }

  std::vector<TriangleIndices>& triangles_;
  std::vector<Node> ring_;
  uint32_t remaining_count_;   ///< the number of unclipped vertices
  uint32_t start_vertex_ = 0;  ///< any unclipped vertex
  int64_t node_budget_;
  std::vector<ReflexVertex> reflex_vertices_;
};

void triangulate_concave(std::span<const Point3> polygon, Point3 normal,
                         std::vector<TriangleIndices>& triangles) {
  std::vector<Point> outline;
  outline.reserve(polygon.size());
  for (const Point3 vertex : polygon) outline.push_back(project_to_2d(vertex, normal));
  const size_t initial_size = triangles.size();
  // An outline with short edges visits fewer nodes per vertex than this.
  const int64_t node_budget = 100'000 + int64_t{64} * std::ssize(outline);
  if (EarClipper(outline, node_budget, triangles).clip_polygon()) return;
  triangles.resize(initial_size);
  if (!triangulate_by_sweep(outline, triangles))
    EarClipper(outline, INT64_MAX, triangles).clip_polygon();
}

/// Clips every other vertex in each pass. The total edge length is O(log n) times the perimeter;
/// that of a fan is O(n) times, and the cost of rasterizing and ray tracing grows with it.
void triangulate_large_convex(uint32_t vertex_count, std::vector<TriangleIndices>& triangles) {
  for (uint32_t step = 1; 2 * step < vertex_count; step *= 2) {
    for (uint32_t i = 0; i + step < vertex_count; i += 2 * step)
      triangles.push_back({i, i + step, i + 2 * step < vertex_count ? i + 2 * step : 0});
  }
}

}  // namespace

void triangulate(std::span<const Point3> polygon, std::vector<TriangleIndices>& triangles) {
  if (polygon.size() > 3) {
    const Point3 normal = compute_polygon_normal(polygon);
    if (!is_convex(polygon, normal)) return triangulate_concave(polygon, normal, triangles);
    constexpr size_t max_fan_size = 64;
    if (polygon.size() > max_fan_size) return triangulate_large_convex(polygon.size(), triangles);
  }
  for (uint32_t i = 2; i < polygon.size(); ++i) triangles.push_back({0, i - 1, i});
}

}  // namespace pixelstep
