// Estimates the viewport of the actual image from the bounding box of its model.
#pragma once

#include "diagnose/candidate_causes.hpp"
#include "diagnose/mesh_rasterizer.hpp"

namespace pixelstep {

/// Appends one cause for each plausible viewport other than the scene's: a convention if
/// `scene.viewport_fit` permits that viewport, otherwise a mistake.
Task list_viewport_causes(const SceneDescription& scene, MeshRasterizer& rasterizer,
                          ImageView actual, Color background,
                          std::vector<CandidateCause>& conventions,
                          std::vector<CandidateCause>& mistakes);

/// Returns `scene.viewport` after `transform`.
ViewportRect transform_viewport(const SceneDescription& scene, ScreenTransform transform);

}  // namespace pixelstep
