// The conventions and mistakes of programs that draw a solid model.
#pragma once

#include "diagnose/candidate_causes.hpp"
#include "diagnose/image_traits.hpp"

namespace pixelstep {

/// Returns the conventions, with those of one `CauseGroup` adjacent. They are mutually exclusive.
std::vector<CandidateCause> list_mesh_conventions(const SceneDescription& scene,
                                                  const ImageTraits& traits);

/// Appends the mistakes that change a solid model's visible triangles or their colors.
void add_mesh_mistakes(std::vector<CandidateCause>& causes, const SceneDescription& scene);

/// Causes that are recognized by their symptom, because their pixels cannot be reproduced.
struct MeshSymptoms {
  MeshSymptoms();

  CandidateCause unlit;
  CandidateCause light_reversed;
  CandidateCause rounding_holes;
  CandidateCause holes;
  CandidateCause arbitrary_brightness;
  CandidateCause scanline_edges;  ///< a convention
};

}  // namespace pixelstep
