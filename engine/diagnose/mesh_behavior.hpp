// The ways in which a learner's mesh renderer can differ from the reference.
#pragma once

#include <array>
#include <optional>

#include "render/pipeline_state.hpp"

namespace pixelstep {

/// A scale and offset of screen positions, in pixels.
struct ScreenTransform {
  Point scale = {1, 1};
  Point offset;

  Point apply(Point position) const {
    return Point{position.x * scale.x, position.y * scale.y} + offset;
  }
  bool operator==(const ScreenTransform&) const = default;
};

enum class VertexRounding : uint8_t { exact, truncated, rounded };

enum class DepthRule : uint8_t {
  nearest,
  nearest_8_bit,
  wrapped_8_bit,
  farthest,
  truncated_to_integer,
  last_drawn,
  cleared_to_zero,
};

enum class PerspectiveDivide : uint8_t { correct, wrong_sign, omitted };

/// The treatment of a triangle that crosses the near plane.
enum class NearPlaneRule : uint8_t { clipped, dropped, ignored };

/// Determines which triangle is visible at each pixel, and its barycentric coordinates.
struct MeshBehavior {
  ScreenTransform screen_transform;
  bool uses_size_minus_one = false;  ///< the viewport is (width - 1) × (height - 1)
  Point vertex_offset;               ///< added before `vertex_rounding`
  VertexRounding vertex_rounding = VertexRounding::exact;
  CullMode cull = CullMode::back;
  DepthRule depth_rule = DepthRule::nearest;
  PerspectiveDivide divide = PerspectiveDivide::correct;
  NearPlaneRule near_plane = NearPlaneRule::clipped;
  double near_fraction = 0.001;  ///< the near distance, relative to the distance of the target
  bool zero_based_indices = false;
  bool skips_fourth_vertex = false;
  bool starts_at_fraction = false;  ///< the bounding-box loops count from a fractional minimum
  bool is_affine = false;           ///< no perspective correction

  bool operator==(const MeshBehavior&) const = default;
};

/// What a fragment's color is a function of.
enum class ShadingInput : uint8_t {
  triangle,  ///< any color, constant over each triangle
  face_normal,
  unnormalized_face_normal,
  vertex_normals,
  normal_as_color,
  uv_as_color,
  depth_as_color,
};

/// Each value accepts more images than the previous one.
enum class LightingModel : uint8_t {
  diffuse,     ///< one directional light and an ambient term
  specular,    ///< and a highlight
  two_lights,  ///< two directional or point lights, with highlights
  perturbed,   ///< as `specular`, with an intensity that varies per pixel, as from a normal map
};

enum class AlbedoSource : uint8_t { uniform, material, checkerboard };

struct ShadingBehavior {
  ShadingInput input = ShadingInput::vertex_normals;
  LightingModel lighting = LightingModel::diffuse;
  AlbedoSource albedo = AlbedoSource::uniform;
  bool is_bilinear = true;
  bool is_gamma_encoded = false;
  bool wraps_above_255 = false;
  bool wraps_below_0 = false;
  bool mirrors_u = false;
  bool mirrors_v = false;
  bool swaps_uv = false;
  /// The barycentric coordinate that weights the attributes of each vertex.
  std::array<int, 3> barycentric_order = {0, 1, 2};
};

}  // namespace pixelstep
