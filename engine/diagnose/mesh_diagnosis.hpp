// Diagnoses an image of a solid model: its silhouette, its visible triangles, its lighting and the
// placement of its texture.
#pragma once

#include "diagnose/mesh_causes.hpp"
#include "diagnose/mesh_scorer.hpp"

namespace pixelstep {

/// Searches conventions and up to two mistakes on a sparse grid of samples, and then verifies the
/// best hypothesis at every pixel.
class MeshDiagnosis {
 public:
  /// All arguments must outlive this object. `result` receives pointers into it.
  MeshDiagnosis(const SceneDescription& scene, Image& actual, const ImageTraits& traits,
                DiagnosisResult& result);

  Task run();

 private:
  struct Candidate {
    Hypothesis hypothesis;
    MeshScore score;
    double penalty = INFINITY;  ///< increases with the mismatches and the hypothesis's cost

    double get_mismatch_fraction() const {
      return score.tolerant_count / std::max(score.covered_count, 1.0);
    }
  };

  /// Replaces `best` with `hypothesis` if that has a lower penalty.
  Task try_hypothesis(Hypothesis hypothesis, Candidate& best);
  Task vary_group(CauseGroup group, Candidate& best);
  Task vary_viewport_size(Candidate& best);
  Task vary_conventions(Candidate& best);
  /// Appends the extensions of `base` by one mistake to `candidates`.
  Task try_mistakes(Candidate base, std::vector<Candidate>& candidates);
  Task try_coverage_pairs(Candidate base, std::vector<Candidate>& candidates);
  /// Varies the conventions of the leading `candidates`, and replaces `best` with any better one.
  Task select_best(std::vector<Candidate>& candidates, Candidate& best);
  Task search_mistakes(Candidate& best);

  // mesh_verdict.cpp
  Task judge(Candidate baseline, Candidate best);
  bool is_match(const MeshVerification& verification, const RendererModel& renderer) const;
  void add_lighting_symptoms(Hypothesis& hypothesis);
  std::string describe_checks(const RendererModel& renderer) const;
  void judge_unexplained(const MeshVerification& verification, Hypothesis hypothesis);

  const SceneDescription& scene_;
  Image& actual_;
  const ImageTraits& traits_;
  DiagnosisResult& result_;
  MeshScorer scorer_;
  std::vector<CandidateCause> conventions_;
  std::vector<CandidateCause> mistakes_;
  MeshSymptoms symptoms_;
  CandidateCause supersampling_;
};

}  // namespace pixelstep
