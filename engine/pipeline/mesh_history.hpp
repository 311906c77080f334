// The pixel history of a mesh, with the values that each fragment was computed from.
#pragma once

#include <optional>

#include "pipeline/tile_renderer.hpp"
#include "render/pixel_history.hpp"
#include "scene/texture_lookup.hpp"

namespace pixelstep {

/// The Blinn-Phong model at a fragment, with the interpolated normal. The vectors have unit length,
/// and the axes of model space. The color is albedo × (ambient + diffuse) + specular color ×
/// specular.
struct FragmentLighting {
  Vec3 normal;
  Vec3 to_light;
  Vec3 to_eye;
  Vec3 half_vector;
  Vec3 albedo;
  float ambient;
  float diffuse;
  float specular;
};

/// The attributes of a primitive at a covered pixel. Positions and normals are in model space.
struct Fragment {
  float depth;        ///< the depth buffer value
  float distance;     ///< from the camera plane, in world units
  Vec3 barycentrics;  ///< as passed to the shader
  Point3 position;
  Vec3 normal;
  Vec2 uv;
  std::optional<Vec3> vertex_color;
  std::optional<Pixel> texel;  ///< the texel that contains `uv`; (0, 0) is the top left
  Color texture_color;         ///< after filtering; valid if `texel` is set
  Color color;                 ///< the shader output, with straight alpha
  Vec2 affine_uv;              ///< `uv` without perspective correction
  std::optional<TextureLookup> texture_lookup;
  FragmentLighting lighting;
};

/// The result of testing one primitive of a mesh at one pixel.
struct PixelHistoryEntry : HistoryEntry {
  uint32_t draw_index;
  /// The step offset of this pixel within the primitive; add `StepIndex::get_first_step` for the
  /// absolute step. A culled primitive has no steps.
  int64_t steps_before;
  /// In screen space. For a clipped triangle, the part that passed the most tests; for a line, a
  /// and b are the endpoints.
  Triple<FixedPoint2> vertices;
  bool clipped;
  Triple<int64_t> edges;             ///< the edge functions at the sample
  Vec3 screen_barycentrics;          ///< before perspective correction
  SampleDepths sample_depths;        ///< valid if `fragment` is set
  std::optional<Fragment> fragment;  ///< set if a sample is covered, even for a culled primitive
};

/// A position in a draw call: `primitive_count` completed primitives and `step_count` steps of the
/// next.
struct DrawCursor {
  uint32_t primitive_count;
  int64_t step_count;

  // NOLINTNEXTLINE(google-explicit-constructor): a count of primitives is a progress
  DrawCursor(uint32_t primitive_count = all_primitives, int64_t step_count = 0)
      : primitive_count(primitive_count), step_count(step_count) {}

  friend bool operator==(DrawCursor, DrawCursor) = default;
};

/// Returns an entry, in draw order up to `cursor`, for each triangle whose bounding box contains
/// `pixel` and each line or point that covers it. Assumes a target cleared to the view's
/// background.
std::vector<PixelHistoryEntry> compute_pixel_history(const BinnedDraw& binned_draw, Pixel pixel,
                                                     DrawCursor cursor = {});

/// The same, for a mesh that is drawn as command `command` after the entries of `history`. The
/// members of `HistoryEntry` are final only in `history`.
std::vector<PixelHistoryEntry> append_mesh_history(PixelHistory& history, uint32_t command,
                                                   const BinnedDraw& binned_draw, Pixel pixel,
                                                   DrawCursor cursor = {});

/// Copies the results of `history` to `entries`, which must correspond to its entries.
void copy_results(const PixelHistory& history, std::span<PixelHistoryEntry> entries);

/// Returns the entry for step `steps_before` of `primitive`, which visits `pixel`. A covered sample
/// is marked `visible`; the caller applies the depth test. `primitive` is a draw index.
PixelHistoryEntry compute_step_entry(const BinnedDraw& binned_draw, uint32_t primitive,
                                     int64_t steps_before, Pixel pixel);

}  // namespace pixelstep
