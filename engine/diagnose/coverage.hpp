// The pixels that a renderer model covers, as spans. They are computed once per kind of shape and
// reused by every hypothesis that differs only in other fields.
#pragma once

#include <deque>

#include "diagnose/renderer_model.hpp"

namespace pixelstep {

enum class Certainty : uint8_t {
  certain,
  ambiguous,  ///< depends on rounding
  invisible,  ///< drawn, but possibly in the background color
};

/// The pixels of row y in [left, right).
struct CoverageSpan {
  int y;
  int left;
  int right;
  uint8_t shape_index;
  Certainty certainty;
};

struct CoverageSpans {
  std::vector<CoverageSpan> spans;
  /// At least one pixel of each region must be covered; otherwise a line has a gap.
  std::vector<Rect2i> required_regions;

  void add(int y, int left, int right, int shape_index, Certainty certainty = Certainty::certain);
  void add(Pixel pixel, int shape_index, Certainty certainty = Certainty::certain) {
    add(pixel.y, pixel.x, pixel.x + 1, shape_index, certainty);
  }
};

/// Returns `grid` plus the margin that an offset or a missing bounds check can make visible.
inline Rect2i get_guard_band(Rect2i grid) {
  return {-grid.right, -2, 2 * grid.right, grid.bottom + 2};
}

struct SceneSegment {
  Line line;
  /// An endpoint is so close to a pixel boundary that floating-point error determines its pixel.
  bool is_ambiguous = false;
};

/// Returns the scene's lines, or for a wireframe the edges of each triangle in mesh order.
std::vector<SceneSegment> collect_segments(const SceneDescription& scene,
                                           const MeshBehavior& behavior);

/// Returns the indices of the scene's triangles in the order in which painting them gives the
/// result of `rule`.
std::vector<int> sort_back_to_front(const SceneDescription& scene, DepthRule rule);

CoverageSpans compute_line_coverage(const SceneDescription& scene,
                                    std::span<const SceneSegment> segments,
                                    const LineBehavior& behavior);

/// Sets up triangle `index` of `scene` as a program with `behavior` does.
TriangleSetup set_up_scene_triangle(const SceneDescription& scene, int index,
                                    const FillBehavior& behavior);
CoverageSpans compute_triangle_coverage(const SceneDescription& scene,
                                        const FillBehavior& behavior);

/// Returns the samples that lie exactly on an edge shared by two triangles.
CoverageSpans compute_seam_coverage(const SceneDescription& scene, const FillBehavior& behavior);

/// Computes and caches coverage spans.
class CoverageCache {
 public:
  explicit CoverageCache(const SceneDescription& scene) : scene_(scene) {}

  /// The returned pointers are valid until the next call.
  std::vector<const CoverageSpans*> get_coverages(const RendererModel& renderer);

  /// Cumulative work, in units of roughly 10 ns.
  int64_t work_units = 0;

 private:
  enum class ShapeKind : uint8_t { rects, triangles, lines };
  struct CacheKey {
    ShapeKind kind;
    LineBehavior lines;
    FillBehavior fills;
    MeshBehavior mesh;
    bool oversized_rects = false;

    bool operator==(const CacheKey&) const = default;
  };

  CoverageSpans compute_spans(ShapeKind kind, const RendererModel& renderer);

  const SceneDescription& scene_;
  std::deque<std::pair<CacheKey, CoverageSpans>> entries_;
  size_t cached_span_count_ = 0;
  std::vector<SceneSegment> segments_;
  std::optional<MeshBehavior> segments_key_;
};

}  // namespace pixelstep
