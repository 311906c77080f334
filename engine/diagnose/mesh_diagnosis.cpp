// The search. The verdict that follows it is in mesh_verdict.cpp.
#include "diagnose/mesh_diagnosis.hpp"

#include "diagnose/viewport_fit.hpp"

namespace pixelstep {
namespace {

/// Above this fraction of mismatching samples, the fitted shading is probably not the program's.
constexpr double poor_fit_fraction = 0.08;

/// The fraction of samples below which a mismatch count is noise, for each `LightingModel`. A
/// permissive model therefore wins only where the stricter ones fail.
constexpr std::array noise_fractions = {0.0003, 0.0007, 0.002, 0.04};

bool can_add_mistake(const Hypothesis& hypothesis, const CandidateCause& mistake) {
  return mistake.name != "blank" &&
         std::ranges::all_of(hypothesis.mistakes, [&](const CandidateCause* other) {
           return are_compatible(mistake, *other);
         });
}

Hypothesis add_mistake(Hypothesis hypothesis, const CandidateCause& mistake) {
  hypothesis.mistakes.push_back(&mistake);
  std::erase_if(hypothesis.conventions,
                [&](const CandidateCause* other) { return other->group == mistake.group; });
  return hypothesis;
}

}  // namespace

MeshDiagnosis::MeshDiagnosis(const SceneDescription& scene, Image& actual,
                             const ImageTraits& traits, DiagnosisResult& result)
    : scene_(scene),
      actual_(actual),
      traits_(traits),
      result_(result),
      scorer_(scene, actual),
      conventions_(list_mesh_conventions(scene, traits)),
      mistakes_(list_candidate_mistakes(scene)),
      supersampling_(make_supersampling_convention(traits.sample_count)) {
  // With `strict`, a convention fails the image, so it needs as much evidence as a mistake.
  for (CandidateCause& convention : conventions_) {
    if (scene.is_strict && !convention.is_stated) convention.cost += 10;
  }
  // An offset must fit far better than the half-pixel conventions, which resemble it.
  for (CandidateCause& mistake : mistakes_) {
    if (mistake.group == CauseGroup::offset) mistake.cost += 8;
  }
}

Task MeshDiagnosis::try_hypothesis(Hypothesis hypothesis, Candidate& best) {
  const RendererModel renderer = hypothesis.make_renderer_model(scene_);
  MeshScore score;
  co_await scorer_.score(renderer, score);
  // The exact count detects subpixel changes. The tolerant count detects small areas in an image
  // whose edges no convention reproduces. The geometric mean responds to both.
  const double noise =
      3 + score.covered_count * noise_fractions[static_cast<size_t>(renderer.shading.lighting)];
  const double penalty = std::sqrt((score.exact_count + noise) * (score.tolerant_count + noise)) *
                         std::exp(0.03 * hypothesis.compute_cost());
  if (penalty < best.penalty) best = {std::move(hypothesis), score, penalty};
}

Task MeshDiagnosis::vary_group(CauseGroup group, Candidate& best) {
  Hypothesis others = best.hypothesis;
  if (std::ranges::contains(others.mistakes, group, &CandidateCause::group)) co_return;
  const CauseList initial = others.conventions;
  const size_t removed_count = std::erase_if(
      others.conventions, [&](const CandidateCause* cause) { return cause->group == group; });
  if (removed_count > 0 && group != CauseGroup::shading) co_await try_hypothesis(others, best);
  for (const CandidateCause& convention : conventions_) {
    if (convention.group != group || std::ranges::contains(initial, &convention)) continue;
    Hypothesis varied = others;
    varied.conventions.push_back(&convention);
    // A normal map changes much of the surface. A small mismatch is more likely a fault.
    if (group == CauseGroup::lighting && best.get_mismatch_fraction() < 0.03 &&
        varied.make_renderer_model(scene_).shading.lighting == LightingModel::perturbed)
      continue;
    co_await try_hypothesis(varied, best);
  }
}

/// A viewport of size - 1 resembles a half-pixel offset, so it is tried with each `sample`.
Task MeshDiagnosis::vary_viewport_size(Candidate& best) {
  const CauseGroup group = CauseGroup::viewport_size;
  const auto convention = std::ranges::find(conventions_, group, &CandidateCause::group);
  if (convention == conventions_.end() ||
      std::ranges::contains(best.hypothesis.mistakes, group, &CandidateCause::group))
    co_return;
  Hypothesis toggled = best.hypothesis;
  if (std::erase(toggled.conventions, &*convention) == 0)
    toggled.conventions.push_back(&*convention);
  Candidate candidate;
  co_await try_hypothesis(toggled, candidate);
  co_await vary_group(CauseGroup::sample, candidate);
  if (candidate.penalty < best.penalty) best = candidate;
}

/// Coordinate descent over the groups of conventions.

Task MeshDiagnosis::vary_conventions(Candidate& best) {
  using enum CauseGroup;
  for (int pass = 0; pass < 2; ++pass) {
    const double initial_penalty = best.penalty;
    for (const CauseGroup group : {viewport, shading, winding, lighting, sample, viewport_size,
                                   offset, filter, barycentrics, depth, gamma}) {
      if (best.score.exact_count == 0) co_return;
      const bool is_lit =
          best.hypothesis.make_renderer_model(scene_).shading.input != ShadingInput::triangle;
      if (group == viewport_size)
        co_await vary_viewport_size(best);
      else if (is_lit || (group != lighting && group != gamma && group != filter))
        co_await vary_group(group, best);
    }
    if (best.penalty > 0.8 * initial_penalty) break;
  }
}

Task MeshDiagnosis::try_mistakes(Candidate base, std::vector<Candidate>& candidates) {
  const bool is_poor_fit = base.get_mismatch_fraction() > poor_fit_fraction;
  // The conventions of a poor fit are arbitrary.
  if (is_poor_fit) {
    const bool is_perturbed =
        base.hypothesis.make_renderer_model(scene_).shading.lighting == LightingModel::perturbed;
    std::erase_if(base.hypothesis.conventions, [&](const CandidateCause* cause) {
      return !is_perturbed && cause->group != CauseGroup::shading &&
             cause->group != CauseGroup::viewport;
    });
  }
  for (const CandidateCause& mistake : mistakes_) {
    if (!can_add_mistake(base.hypothesis, mistake)) continue;
    Candidate candidate;
    co_await try_hypothesis(add_mistake(base.hypothesis, mistake), candidate);
    // The silhouette decides whether the other shading models are worth fitting.
    const bool has_silhouette =
        candidate.score.coverage_count <
        std::max(0.05 * candidate.score.covered_count, 1.05 * base.score.coverage_count);
    const bool is_subtle =
        mistake.group == CauseGroup::offset || mistake.group == CauseGroup::viewport;
    if (is_poor_fit && (mistake.symptoms & affects_coverage) != 0 && !is_subtle &&
        scene_.viewport_fit != ViewportFit::none)
      co_await vary_group(CauseGroup::viewport, candidate);
    if (is_poor_fit && has_silhouette && !is_subtle)
      co_await vary_group(CauseGroup::shading, candidate);
    candidates.push_back(std::move(candidate));
  }
}

/// Two mistakes that both move pixels may each fit no better than none, so all such pairs are
/// ranked by their silhouette.
Task MeshDiagnosis::try_coverage_pairs(Candidate base, std::vector<Candidate>& candidates) {
  std::erase_if(base.hypothesis.conventions,
                [](const CandidateCause* cause) { return cause->group != CauseGroup::shading; });
  std::vector<Candidate> pairs;
  const auto moves_pixels = [](const CandidateCause& cause) {
    return (cause.symptoms & affects_coverage) != 0 && cause.group != CauseGroup::viewport &&
           cause.group != CauseGroup::offset && cause.group != CauseGroup::bounds &&
           cause.name != "blank";
  };
  // Mistakes of the mesh are last in the table; in the outer loop they are rasterized only once.
  for (size_t i = 0; i < mistakes_.size(); ++i) {
    for (size_t j = 0; j < i && moves_pixels(mistakes_[i]); ++j) {
      if (!moves_pixels(mistakes_[j]) || !are_compatible(mistakes_[i], mistakes_[j])) continue;
      Candidate pair = {add_mistake(add_mistake(base.hypothesis, mistakes_[i]), mistakes_[j])};
      co_await scorer_.score(pair.hypothesis.make_renderer_model(scene_), pair.score, true);
      pair.penalty = pair.score.coverage_count;
      pairs.push_back(std::move(pair));
    }
  }
  std::ranges::stable_sort(pairs, {}, &Candidate::penalty);
  for (size_t i = 0; i < std::min<size_t>(pairs.size(), 8); ++i) {
    Candidate candidate;
    co_await try_hypothesis(pairs[i].hypothesis, candidate);
    co_await vary_group(CauseGroup::shading, candidate);
    candidates.push_back(std::move(candidate));
  }
}

Task MeshDiagnosis::select_best(std::vector<Candidate>& candidates, Candidate& best) {
  std::ranges::stable_sort(candidates, {}, &Candidate::penalty);
  const Candidate initial = best;
  for (size_t i = 0; i < std::min<size_t>(candidates.size(), 5); ++i) {
    // A mistake that changes nothing has 1.35 times the initial penalty, or more.
    const bool is_promising = best.get_mismatch_fraction() > poor_fit_fraction ||
                              candidates[i].penalty < 1.25 * initial.penalty;
    if (!is_promising || best.score.exact_count == 0) break;
    co_await vary_conventions(candidates[i]);
    if (candidates[i].penalty < best.penalty) best = candidates[i];
  }
}

Task MeshDiagnosis::search_mistakes(Candidate& best) {
  if (best.score.exact_count <= 2) co_return;
  const Candidate baseline = best;
  std::vector<Candidate> singles;
  co_await try_mistakes(baseline, singles);
  co_await select_best(singles, best);
  const bool is_poor_fit = best.get_mismatch_fraction() > poor_fit_fraction;
  if (best.score.exact_count <= 2 || (best.hypothesis.mistakes.empty() && !is_poor_fit)) co_return;

  std::vector<Candidate> pairs;
  std::ranges::stable_sort(singles, {}, &Candidate::penalty);
  if (singles[0].penalty < 1.2 * baseline.penalty) co_await try_mistakes(singles[0], pairs);
  // While the colors do not fit, only the silhouette shows which first mistake is correct.
  const auto best_silhouette = std::ranges::min_element(singles, {}, [](const Candidate& single) {
    return single.score.coverage_count + single.hypothesis.compute_cost() / 100;
  });
  if (is_poor_fit && best_silhouette != singles.begin())
    co_await try_mistakes(*best_silhouette, pairs);
  if (is_poor_fit) co_await try_coverage_pairs(baseline, pairs);
  co_await select_best(pairs, best);
  if (best.hypothesis.mistakes.size() < 2 || best.score.exact_count <= 2) co_return;

  // The first mistake was chosen while the second was unknown, so it is chosen again.
  Candidate second_only = best;
  second_only.hypothesis.mistakes = {best.hypothesis.mistakes[1]};
  pairs.clear();
  co_await try_mistakes(second_only, pairs);
  co_await select_best(pairs, best);
}

Task MeshDiagnosis::run() {
  co_await scorer_.find_background();
  result_.background = scorer_.get_background();
  co_await list_viewport_causes(scene_, scorer_.get_rasterizer(), actual_.get_view(),
                                result_.background, conventions_, mistakes_);
  Candidate baseline;
  co_await vary_group(CauseGroup::shading, baseline);
  // The shading cannot be chosen before the viewport, nor the viewport before the shading.
  for (const CandidateCause& convention : conventions_) {
    if (convention.group != CauseGroup::viewport || baseline.get_mismatch_fraction() < 0.02)
      continue;
    Candidate candidate = {{{}, {&convention}}};
    co_await vary_group(CauseGroup::shading, candidate);
    if (candidate.penalty < baseline.penalty) baseline = candidate;
  }
  co_await vary_conventions(baseline);
  Candidate best = baseline;
  if (!traits_.is_blank) co_await search_mistakes(best);
  // The search may have improved the conventions along with a mistake that is not needed.
  for (const CandidateCause* mistake : CauseList(best.hypothesis.mistakes)) {
    Hypothesis simpler = best.hypothesis;
    std::erase(simpler.mistakes, mistake);
    co_await try_hypothesis(simpler, best);
  }
  co_await judge(best.hypothesis.mistakes.empty() ? best : baseline, best);
}

}  // namespace pixelstep
