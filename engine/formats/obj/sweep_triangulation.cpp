// Plane-sweep triangulation (Hertel and Mehlhorn, 1983). The sweep line moves toward +y. Each
// interval of it that is inside the polygon has a chain: the boundary, from the interval's left
// edge to its right edge, of the area behind the line that has no triangles yet.
#include "formats/obj/sweep_triangulation.hpp"

#include <numeric>
#include <set>

namespace pixelstep {
namespace {

constexpr uint32_t no_index = -1;

/// Returns twice the signed area of the triangle (a, b, c).
double compute_orientation(Point a, Point b, Point c) { return cross(b - a, c - a); }

bool is_swept_before(Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

class Sweep {
 public:
  Sweep(std::span<const Point> polygon, std::vector<TriangleIndices>& triangles)
      : polygon_(polygon), triangles_(triangles), edge_intervals_(polygon.size()) {}

  /// Returns false if the polygon turns out not to be simple.
  bool process_vertices() {
    std::vector<uint32_t> order(polygon_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, is_swept_before, [&](uint32_t i) { return polygon_[i]; });
    return std::ranges::all_of(order, [&](uint32_t vertex) { return process_vertex(vertex); });
  }

 private:
  enum Side : uint8_t { left, right };

  struct ChainNode {
    uint32_t vertex;
    std::array<uint32_t, 2> neighbors = {no_index, no_index};  ///< by `Side`
  };

  /// No field is constant, but their changes preserve the order of the intervals.
  struct Interval {
    mutable Point edge_start;  ///< of the left edge, in sweep order
    mutable Point edge_end;
    mutable std::array<uint32_t, 2> chain_ends;  ///< node indices, by `Side`
    mutable uint32_t latest_node;
    mutable uint32_t right_edge;

    /// One of the operands is always a new interval, which starts on the sweep line.
    bool operator<(const Interval& other) const {
      return is_swept_before(edge_start, other.edge_start)
                 ? compute_orientation(edge_start, edge_end, other.edge_start) < 0
                 : compute_orientation(other.edge_start, other.edge_end, edge_start) > 0;
    }
  };
  using Iterator = std::multiset<Interval>::const_iterator;

  uint32_t add_node(ChainNode node) {
    nodes_.push_back(node);
    return nodes_.size() - 1;
  }

  /// Adds `vertex` at one end of the chain, and clips the nodes that this makes convex. With
  /// `closes_interval`, clips all nodes.
  void extend_chain(const Interval& interval, Side side, uint32_t vertex,
                    bool closes_interval = false) {
    const Side inward = side == left ? right : left;
    uint32_t node = interval.chain_ends[side];
    for (; nodes_[node].neighbors[inward] != no_index; node = nodes_[node].neighbors[inward]) {
      TriangleIndices triangle = {vertex, nodes_[node].vertex,
                                  nodes_[nodes_[node].neighbors[inward]].vertex};
      if (side == right) std::swap(triangle[0], triangle[2]);
      const auto [a, b, c] = triangle;
      if (!closes_interval && compute_orientation(polygon_[a], polygon_[b], polygon_[c]) <= 0)
        break;
      triangles_.push_back(triangle);
    }
    const uint32_t new_node = add_node({vertex});
    nodes_[new_node].neighbors[inward] = node;
    nodes_[node].neighbors[side] = interval.chain_ends[side] = interval.latest_node = new_node;
  }

  void set_right_edge(Iterator interval, uint32_t edge) {
    interval->right_edge = edge;
    edge_intervals_[edge] = interval;
  }

  /// Starts the interval to the right of the edge from `vertex` back to `previous`.
  bool open_interval(uint32_t previous, uint32_t vertex, uint32_t next) {
    const Point position = polygon_[vertex];
    const Iterator interval = intervals_.insert({position, polygon_[previous]});
    edge_intervals_[previous] = interval;
    if (compute_orientation(polygon_[previous], position, polygon_[next]) > 0) {
      interval->latest_node = add_node({vertex});
      interval->chain_ends.fill(interval->latest_node);
      set_right_edge(interval, vertex);
      return true;
    }
    // A reflex vertex splits the enclosing interval at the latest node of its chain.
    if (interval == intervals_.begin()) return false;
    const Iterator enclosing = std::prev(interval);
    const uint32_t split_node = enclosing->latest_node;
    const uint32_t copy = add_node({nodes_[split_node].vertex});
    const uint32_t successor = std::exchange(nodes_[split_node].neighbors[right], no_index);
    nodes_[copy].neighbors[right] = successor;
    if (successor != no_index) nodes_[successor].neighbors[left] = copy;
    interval->chain_ends = {copy, successor == no_index ? copy : enclosing->chain_ends[right]};
    enclosing->chain_ends[right] = split_node;
    set_right_edge(interval, enclosing->right_edge);
    set_right_edge(enclosing, vertex);
    extend_chain(*enclosing, right, vertex);
    extend_chain(*interval, left, vertex);
    return true;
  }

  /// Ends the interval to the right of `vertex`, or merges it into the one to the left.
  void close_interval(Iterator left_interval, uint32_t vertex, Iterator right_interval) {
    extend_chain(*right_interval, left, vertex, left_interval == right_interval);
    if (left_interval != right_interval) {
      extend_chain(*left_interval, right, vertex);
      const uint32_t successor = nodes_[right_interval->chain_ends[left]].neighbors[right];
      nodes_[left_interval->latest_node].neighbors[right] = successor;
      nodes_[successor].neighbors[left] = left_interval->latest_node;
      left_interval->chain_ends[right] = right_interval->chain_ends[right];
      set_right_edge(left_interval, right_interval->right_edge);
    }
    intervals_.erase(right_interval);
  }

  bool process_vertex(uint32_t vertex) {
    const uint32_t previous = (vertex + polygon_.size() - 1) % polygon_.size();
    const uint32_t next = (vertex + 1) % polygon_.size();
    if (polygon_[previous] == polygon_[vertex] || polygon_[next] == polygon_[vertex]) return false;
    const bool is_previous_swept = is_swept_before(polygon_[previous], polygon_[vertex]);
    const bool is_next_swept = is_swept_before(polygon_[next], polygon_[vertex]);
    if (!is_previous_swept && !is_next_swept) return open_interval(previous, vertex, next);
    if (is_previous_swept && is_next_swept) {
      close_interval(edge_intervals_[previous], vertex, edge_intervals_[vertex]);
    } else if (is_previous_swept) {
      extend_chain(*edge_intervals_[previous], right, vertex);
      set_right_edge(edge_intervals_[previous], vertex);
    } else {
      const Iterator interval = edge_intervals_[previous] = edge_intervals_[vertex];
      extend_chain(*interval, left, vertex);
      interval->edge_start = polygon_[vertex];
      interval->edge_end = polygon_[previous];
    }
    return true;
  }

  std::span<const Point> polygon_;
  std::vector<TriangleIndices>& triangles_;
  std::multiset<Interval> intervals_;     ///< from left to right
  std::vector<Iterator> edge_intervals_;  ///< for the edge from each vertex to the next
  std::vector<ChainNode> nodes_;
};

}  // namespace

bool triangulate_by_sweep(std::span<const Point> polygon, std::vector<TriangleIndices>& triangles) {
  std::vector<TriangleIndices> result;
  if (!Sweep(polygon, result).process_vertices() || result.size() != polygon.size() - 2)
    return false;
  double polygon_area = 0;
  double covered_area = 0;
  for (uint32_t i = 2; const auto [a, b, c] : result) {
    polygon_area += compute_orientation(polygon[0], polygon[i - 1], polygon[i]);
    covered_area += std::abs(compute_orientation(polygon[a], polygon[b], polygon[c]));
    ++i;
  }
  if (!(std::abs(covered_area - polygon_area) <= 1e-9 * polygon_area)) return false;
  triangles.append_range(result);
  return true;
}

}  // namespace pixelstep
