// Diagnoses an image of rectangles, triangles and lines, or of a wireframe.
#pragma once

#include "diagnose/diagnosis_result.hpp"
#include "diagnose/hypothesis_scorer.hpp"
#include "diagnose/image_traits.hpp"

namespace pixelstep {

/// Searches in rounds of zero, one and two mistakes under all conventions, and stops at the first
/// round that explains every pixel's coverage. It then searches for color mistakes.
class ShapeDiagnosis {
 public:
  /// `scene` and `result` must outlive this object. `result` receives pointers into it.
  ShapeDiagnosis(const SceneDescription& scene, Image actual, const ImageTraits& traits,
                 DiagnosisResult& result);
  ShapeDiagnosis(const ShapeDiagnosis&) = delete;
  ShapeDiagnosis& operator=(const ShapeDiagnosis&) = delete;

  bool is_done() const { return jobs_.empty(); }

  /// Runs a few milliseconds of the search. The result is deterministic: it does not depend on the
  /// clock.
  void run_time_slice();

 private:
  /// Additional causes of color mismatches, applied on top of the best hypothesis.
  struct ColorHypothesis {
    CauseList causes;
    MismatchCount mismatches;
    bool background_matches = true;
  };

  RendererModel make_renderer_model(const Hypothesis& hypothesis) const;
  CauseList find_mistakes(SymptomMask symptom) const;
  void enqueue_job(std::function<void()> job) { jobs_.push_back(std::move(job)); }
  void sort_hypotheses();

  void score_hypothesis(Hypothesis hypothesis);
  void score_mistakes(const CauseList& mistakes);
  void start_round(int mistake_count);
  void vary_conventions(int mistake_count, size_t first_index);
  void score_best_regions(int mistake_count, int iteration);
  void select_hypotheses();
  void add_to_result(const Hypothesis& hypothesis);

  void start_color_search();

  ColorHypothesis score_color_causes(const CauseList& causes);
  std::vector<CauseList> list_color_candidates() const;
  void extend_color_hypothesis();
  void score_color_candidate(const CauseList& added_causes);
  void record_equivalent_causes();

  void accept_color_hypothesis();
  void add_causes(const CauseList& causes);

  void identify_line_convention();
  void classify_pixels();

  const SceneDescription& scene_;
  DiagnosisResult& result_;
  HypothesisScorer scorer_;
  std::vector<CandidateCause> mistakes_;
  std::vector<std::vector<CandidateCause>> convention_sets_;
  std::vector<CandidateCause> line_conventions_;
  CandidateCause double_edges_ = make_double_edges_cause();

  std::deque<std::function<void()>> jobs_;

  std::vector<Hypothesis> scored_;
  ColorHypothesis best_color_;                 ///< the best so far
  std::vector<ColorHypothesis> improvements_;  ///< extensions that improve on it
  std::vector<std::pair<const CandidateCause*, const CandidateCause*>> equivalent_causes_;
  bool marks_colors_ = false;        ///< color differences count as differing pixels
  std::optional<Color> background_;  ///< of the actual image, under the best hypothesis
};

}  // namespace pixelstep
