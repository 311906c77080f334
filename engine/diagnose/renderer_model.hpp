// A hypothesized model of the learner's renderer.
#pragma once

#include "diagnose/mesh_behavior.hpp"
#include "diagnose/scene_description.hpp"
#include "mistakes/line_mistakes.hpp"
#include "mistakes/pixels_mistakes.hpp"

namespace pixelstep {

/// Identifies a line's endpoint: by argument order, or by its coordinate on the major axis, which
/// is the order in a program that swaps the endpoints.
enum class LineEndpoint : uint8_t { none, from, to, major_min, major_max };

/// A mistake that draws a valid line between the wrong endpoints, or no line.
enum class EndpointMistake : uint8_t {
  none,
  not_transposed_back,
  not_swapped,             ///< a line whose major coordinate decreases is skipped
  leftward_skipped,        ///< a line whose x decreases is skipped
  minor_always_increases,  ///< after the endpoints are ordered along the major axis
  y_always_increases,
};

struct LineBehavior {
  /// Accepts any line within half a pixel of the ideal line, instead of the pixels of `method`.
  bool accepts_any_valid = true;
  LineMethod method = LineMethod::bresenham;
  LineMistake mistake = LineMistake::none;
  TieBreak ties = TieBreak::strict;

  double dt = 0;
  bool truncates = false;
  LineEndpoint truncation_origin =
      LineEndpoint::none;  ///< truncates toward it; `none` is toward zero
  LineEndpoint omitted_endpoint = LineEndpoint::none;
  /// An incorrect loop that misses the endpoint continues past it.
  bool overruns_endpoint = false;
  EndpointMistake endpoint_mistake = EndpointMistake::none;
  bool has_endpoint_dots = false;  ///< the endpoints may have any color
  bool is_approximate = false;     ///< each pixel may be replaced by one of its neighbors

  bool operator==(const LineBehavior&) const = default;
};

/// Which pixels near a triangle's edges have ambiguous coverage. Each value includes `snapping` and
/// `ties`, if it follows them.
enum class EdgeTolerance : uint8_t {
  none,
  snapping,   ///< those that snapping a vertex to 1/16 pixel can change
  ties,       ///< those whose sample is exactly on an edge
  span_ends,  ///< those less than a pixel from an edge, along their row
  span_rows,  ///< those, and the ones that taking a span's end from an adjacent row can change
  partial_coverage,  ///< those that an edge crosses
};

enum class BoundsEnd : uint8_t { correct, off_by_one, truncated };

/// The rows of a triangle that are filled, relative to its middle vertex.
enum class FilledRows : uint8_t { all, before_middle, after_middle };

struct FillBehavior {
  SamplePosition sample = SamplePosition::center;
  FillRule rule = FillRule::top_left;
  bool y_up = false;
  EdgeTolerance tolerance = EdgeTolerance::snapping;
  BoundsEnd bounds_end = BoundsEnd::correct;
  bool inverts_fill_rule = false;  ///< the edges that the top-left rule excludes own their samples
  bool clamps_bounds = false;  ///< the bounds are clipped to the image, even without a bounds check
  int edge_bits = 0;  ///< integer width of edge functions, in 1/256 pixel units; 0 for no limit
  bool integer_barycentrics = false;
  int culled_area_sign = 0;  ///< triangles whose signed area has this sign are not drawn
  std::optional<Rounding> vertex_rounding;
  FilledRows filled_rows = FilledRows::all;
  DepthRule depth_rule = DepthRule::nearest;  ///< for a scene with depths
  bool has_seam_holes = false;  ///< a sample on a shared edge may belong to neither triangle
  bool has_dark_seams = false;  ///< a partly covered pixel is blended with black

  RasterConventions get_conventions() const { return {sample, rule, y_up}; }
  bool operator==(const FillBehavior&) const = default;
};

/// The row order of a BMP file that was written without padding.
enum class UnpaddedRowOrder : uint8_t { none, bottom_first, top_first };

/// The transform applied to the image after rendering.
struct OutputTransform {
  bool flipped = false;
  bool mirrored = false;
  bool transposed = false;
  UnpaddedRowOrder unpadded = UnpaddedRowOrder::none;

  bool operator==(const OutputTransform&) const = default;
};

struct RendererModel {
  LineBehavior lines;
  FillBehavior fills;
  MeshBehavior mesh;
  ShadingBehavior shading;
  bool oversized_rects = false;
  bool blank = false;
  Pixel offset;
  PixelsMistake layout = PixelsMistake::none;
  OutputTransform output_transform;
  std::array<int, 3> channels = {0, 1,
                                 2};  ///< the reference channel stored in the actual R, G and B
  int vertex_color_shift = 0;         ///< the cyclic shift of the vertex colors
};

/// Returns the model of a correct program that follows the conventions of `scene`.
inline RendererModel make_reference_model(const SceneDescription& scene) {
  const RasterConventions& conventions = scene.conventions;
  const PipelineState& state = scene.pipeline_state;
  return {.lines = {.ties = scene.ties},
          .fills = {conventions.sample, conventions.fill_rule, conventions.y_up},
          .mesh = {.vertex_rounding = scene.has_direct_projection() ? VertexRounding::truncated
                                                                    : VertexRounding::exact,
                   .cull = state.cull,
                   .depth_rule = state.depth_test ? DepthRule::nearest : DepthRule::last_drawn},
          .shading = {.is_bilinear = state.view_setup.filter != TextureFilter::nearest}};
}

}  // namespace pixelstep
