#pragma once

#include "diagnose/candidate_causes.hpp"
#include "diagnose/shape_fitting.hpp"

namespace pixelstep {

using CauseList = std::vector<const CandidateCause*>;

/// A set of mistakes and conventions that may explain the actual image.
struct Hypothesis {
  CauseList mistakes;
  CauseList conventions;
  int residual_pixel_count = 0;  ///< pixels that remain unexplained
  bool regions_scored = false;   ///< the residual includes region mismatches, not only coverage

  double compute_cost() const {
    double sum = 0;
    for (const CandidateCause* mistake : mistakes) sum += mistake->cost;
    for (const CandidateCause* convention : conventions) sum += convention->cost;
    return sum;
  }

  RendererModel make_renderer_model(const SceneDescription& scene) const {
    RendererModel renderer = make_reference_model(scene);
    for (const CandidateCause* convention : conventions) convention->apply(renderer);
    for (const CandidateCause* mistake : mistakes) mistake->apply(renderer);
    return renderer;
  }
};

/// How a pixel of the actual image compares with the reference. `convention` is a difference that a
/// correct program can have.
enum class PixelDiff : uint8_t { empty, same, missing, extra, recolored, convention };

/// `unverified`: the silhouette of a model matches, but its interior could not be judged.
enum class Verdict : uint8_t { right, different, unverified };

struct DiagnosisResult {
  Verdict verdict = Verdict::different;
  /// Sorted best first; empty if no hypothesis explains the difference.
  std::vector<Hypothesis> hypotheses;
  /// With `strict`, the conventions of an otherwise correct image that the scene does not state.
  CauseList rejected_conventions;
  std::vector<PixelDiff> pixel_diffs;  ///< indexed by `y * width + x`
  int differing_pixel_count = 0;
  bool colors_compared = false;
  /// Sentences: what was checked, what is true of an unexplained difference, or what to supply.
  std::string details;
  Color background = black;  ///< of the actual image
  /// The shape detected in the image, if the scene is empty or its only shape does not match.
  std::optional<FittedShape> fitted_shape;

  /// Returns whether a program with no mistake draws the actual image.
  bool needs_no_mistake() const {
    return !hypotheses.empty() && hypotheses[0].mistakes.empty() &&
           hypotheses[0].residual_pixel_count == 0;
  }
  bool has_cause() const { return !hypotheses.empty() && !hypotheses[0].mistakes.empty(); }
};

}  // namespace pixelstep
