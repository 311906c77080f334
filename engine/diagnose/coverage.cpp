#include "diagnose/coverage.hpp"

#include <utility>

#include "core/limits.hpp"
#include "diagnose/mesh_rasterizer.hpp"

namespace pixelstep {
namespace {

/// The cache is cleared when it exceeds this many spans (64 MB).
constexpr size_t max_cached_spans = 4 << 20;

CoverageSpans compute_rect_coverage(const SceneDescription& scene, int extra_size) {
  CoverageSpans coverage;
  for (int shape_index = 0; const Rect2i rect : scene.rects) {
    const Rect2i clipped =
        Rect2i{rect.left, rect.top, rect.right + extra_size, rect.bottom + extra_size}.intersect(
            get_guard_band(scene.grid));
    for (int y = clipped.top; y < clipped.bottom; ++y)
      coverage.add(y, clipped.left, clipped.right, shape_index);
    ++shape_index;
  }
  return coverage;
}

}  // namespace

void CoverageSpans::add(int y, int left, int right, int shape_index, Certainty certainty) {
  if (left >= right) return;
  if (!spans.empty()) {
    CoverageSpan& last = spans.back();
    if (last.y == y && last.right == left && last.shape_index == shape_index &&
        last.certainty == certainty) {
      last.right = right;
      return;
    }
  }
  spans.push_back({y, left, right, static_cast<uint8_t>(shape_index), certainty});
}

std::vector<SceneSegment> collect_segments(const SceneDescription& scene,
                                           const MeshBehavior& behavior) {
  std::vector<SceneSegment> segments;
  segments.reserve(scene.lines.size());
  for (const Line line : scene.lines) segments.push_back({line});
  if (!scene.mesh) return segments;
  const double epsilon = get_projection_epsilon(scene.grid);
  const double bias = behavior.vertex_rounding == VertexRounding::rounded ? 0.5 : 0;
  MeshRasterizer rasterizer(scene);
  for (uint32_t triangle = 0; triangle < scene.mesh->triangle_count; ++triangle) {
    const auto [vertices, vertex_count, is_clipped] =
        rasterizer.project_triangle(triangle, behavior);
    for (int i = 0; i < vertex_count; ++i) {
      bool is_ambiguous = is_clipped;
      const auto to_integer = [&](double coordinate) {
        const double limit = limits::max_coordinate;
        coordinate = std::min(std::max(-limit, coordinate + bias), limit);
        const double boundary_distance = std::abs(coordinate - std::round(coordinate));
        is_ambiguous |= boundary_distance > 0 && boundary_distance < epsilon;
        return static_cast<int>(std::floor(coordinate + epsilon));
      };
      const Point from = vertices[i].position;
      const Point to = vertices[(i + 1) % vertex_count].position;
      const Line line = {{to_integer(from.x), to_integer(from.y)},
                         {to_integer(to.x), to_integer(to.y)}};
      segments.push_back({line, is_ambiguous});
    }
  }
  return segments;
}

CoverageSpans CoverageCache::compute_spans(ShapeKind kind, const RendererModel& renderer) {
  if (kind == ShapeKind::rects)
    return compute_rect_coverage(scene_, renderer.oversized_rects ? 1 : 0);
  if (kind == ShapeKind::triangles) return compute_triangle_coverage(scene_, renderer.fills);

  if (std::exchange(segments_key_, renderer.mesh) != renderer.mesh) {
    segments_ = collect_segments(scene_, renderer.mesh);
    work_units += 5 * std::ssize(segments_);
  }
  work_units += 10 * std::ssize(segments_);
  return compute_line_coverage(scene_, segments_, renderer.lines);
}

std::vector<const CoverageSpans*> CoverageCache::get_coverages(const RendererModel& renderer) {
  if (cached_span_count_ > max_cached_spans) {
    entries_.clear();
    cached_span_count_ = 0;
  }
  std::vector<const CoverageSpans*> coverages;
  const auto add_coverage = [&](bool is_present, const CacheKey& key) {
    if (!is_present || renderer.blank) return;
    const auto cached =
        std::ranges::find(entries_, key, &std::pair<CacheKey, CoverageSpans>::first);
    if (cached != entries_.end()) return coverages.push_back(&cached->second);
    CoverageSpans& computed = entries_.emplace_back(key, compute_spans(key.kind, renderer)).second;
    // A shape in the background color erases the shapes below it.
    for (CoverageSpan& span : computed.spans) {
      if (scene_.get_shape_color(span.shape_index) == scene_.background.value_or(black) &&
          span.shape_index > 0) {
        span.certainty = Certainty::invisible;
      }
    }
    cached_span_count_ += computed.spans.size();
    work_units += 4 * std::ssize(computed.spans);
    coverages.push_back(&computed);
  };
  add_coverage(!scene_.rects.empty(),
               {.kind = ShapeKind::rects, .oversized_rects = renderer.oversized_rects});
  add_coverage(!scene_.triangles.empty(), {.kind = ShapeKind::triangles, .fills = renderer.fills});
  add_coverage(scene_.has_lines(),
               {.kind = ShapeKind::lines, .lines = renderer.lines, .mesh = renderer.mesh});
  return coverages;
}

}  // namespace pixelstep
