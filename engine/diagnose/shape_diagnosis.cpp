// The coverage search. The color search that follows it is in shape_diagnosis_colors.cpp.
#include "diagnose/shape_diagnosis.hpp"

#include <utility>

namespace pixelstep {
namespace {

// Budgets are in the scorer's work units.
constexpr int64_t time_slice_work = 300'000;
/// Pairs of mistakes that remain after this budget are skipped. The most likely pairs are scored
/// first.
constexpr int64_t pair_work_budget = 20'000'000;

/// Lower bound on the cost of a hypothesis in the next round, indexed by mistake count.
constexpr std::array next_round_min_cost = {5.0, 16.0};
constexpr size_t max_varied_count = 60;
constexpr int max_region_iterations = 24;
constexpr size_t max_hypothesis_count = 4;

/// Returns whether every mistake of `subset` occurs, by name, in `superset`.
bool contains_all_mistakes(const Hypothesis& superset, const Hypothesis& subset) {
  return std::ranges::all_of(subset.mistakes, [&](const CandidateCause* mistake) {
    return std::ranges::contains(superset.mistakes, mistake->name, &CandidateCause::name);
  });
}

/// Ranks inexact hypotheses: each additional mistake must at least halve the residual.
double compute_penalty(const Hypothesis& hypothesis) {
  return hypothesis.residual_pixel_count *
         std::exp2(std::max(hypothesis.compute_cost() / 10, 1.0 * hypothesis.mistakes.size()));
}

}  // namespace

ShapeDiagnosis::ShapeDiagnosis(const SceneDescription& scene, Image actual,
                               const ImageTraits& traits, DiagnosisResult& result)
    : scene_(scene),
      result_(result),
      scorer_(scene_, std::move(actual)),
      mistakes_(list_candidate_mistakes(scene_)),
      convention_sets_(list_convention_sets(scene_, traits.sample_count)),
      line_conventions_(list_line_conventions(scene_)) {
  enqueue_job([this] { scene_.get_shape_count() > 0 ? start_round(0) : classify_pixels(); });
}

void ShapeDiagnosis::run_time_slice() {
  for (const int64_t work_limit = scorer_.get_work_units() + time_slice_work;
       !is_done() && scorer_.get_work_units() < work_limit;) {
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    job();
  }
}

RendererModel ShapeDiagnosis::make_renderer_model(const Hypothesis& hypothesis) const {
  return hypothesis.make_renderer_model(scene_);
}

CauseList ShapeDiagnosis::find_mistakes(SymptomMask symptom) const {
  CauseList matching;
  for (const CandidateCause& mistake : mistakes_) {
    if ((mistake.symptoms & symptom) != 0) matching.push_back(&mistake);
  }
  return matching;
}

void ShapeDiagnosis::sort_hypotheses() {
  std::ranges::stable_sort(scored_, {}, [](const Hypothesis& hypothesis) {
    return std::pair{hypothesis.residual_pixel_count, hypothesis.compute_cost()};
  });
}

void ShapeDiagnosis::score_hypothesis(Hypothesis hypothesis) {
  const RendererModel renderer = make_renderer_model(hypothesis);
  hypothesis.residual_pixel_count = scorer_.count_mismatches(renderer);
  // Black triangles match any coverage, so only their color can confirm this mistake.
  if (renderer.fills.integer_barycentrics) {
    const MismatchCount mismatches =
        scorer_.count_color_mismatches(renderer, hypothesis.residual_pixel_count > 0);
    hypothesis.residual_pixel_count +=
        mismatches.count > 3 * std::ssize(scene_.triangles) ? mismatches.count : 0;
    if (mismatches.count * 2 > mismatches.total) return;
  }
  scored_.push_back(std::move(hypothesis));
}

/// A different sample position shifts shapes as much as a mistake can, so it is scored with every
/// set of `mistakes`, not only the best.
void ShapeDiagnosis::score_mistakes(const CauseList& mistakes) {
  score_hypothesis({mistakes});
  for (const std::vector<CandidateCause>& convention_set : convention_sets_) {
    if (convention_set.size() == 1 && convention_set[0].group == CauseGroup::sample)
      score_hypothesis({mistakes, {convention_set.data()}});
  }
}

void ShapeDiagnosis::start_round(int mistake_count) {
  const size_t first_index = scored_.size();
  if (mistake_count == 0) enqueue_job([this] { score_hypothesis({}); });
  for (const CandidateCause* mistake :
       mistake_count == 1 ? find_mistakes(affects_coverage) : CauseList{}) {
    enqueue_job([=, this] { score_mistakes({mistake}); });
  }
  // Earlier rounds sorted the single mistakes by residual.
  CauseList single_mistakes;
  const int64_t work_limit = scorer_.get_work_units() + pair_work_budget;
  for (const Hypothesis& hypothesis : scored_) {
    if (mistake_count == 2 && hypothesis.mistakes.size() == 1 &&
        hypothesis.mistakes[0]->name != "blank" &&
        !std::ranges::contains(single_mistakes, hypothesis.mistakes[0])) {
      single_mistakes.push_back(hypothesis.mistakes[0]);
    }
  }
  for (auto first_mistake = single_mistakes.begin(); first_mistake != single_mistakes.end();
       ++first_mistake) {
    for (auto second_mistake = first_mistake + 1; second_mistake != single_mistakes.end();
         ++second_mistake) {
      if (!are_compatible(**first_mistake, **second_mistake)) continue;
      enqueue_job([this, work_limit, pair = CauseList{*first_mistake, *second_mistake}] {
        if (scorer_.get_work_units() < work_limit) score_mistakes(pair);
      });
    }
  }
  enqueue_job([=, this] { vary_conventions(mistake_count, first_index); });
}

/// Conventions affect only edge pixels, so they are combined only with the round's best mistakes.
void ShapeDiagnosis::vary_conventions(int mistake_count, size_t first_index) {
  const std::span<Hypothesis> round_hypotheses = std::span(scored_).subspan(first_index);
  std::ranges::stable_sort(round_hypotheses, {}, &Hypothesis::residual_pixel_count);
  const int64_t work_limit = scorer_.get_work_units() + pair_work_budget / 2;
  std::vector<CauseList> best_mistake_sets;
  for (const Hypothesis& hypothesis : round_hypotheses) {
    if (best_mistake_sets.size() < max_varied_count &&
        !std::ranges::contains(best_mistake_sets, hypothesis.mistakes))
      best_mistake_sets.push_back(hypothesis.mistakes);
  }
  for (const CauseList& mistake_set : best_mistake_sets) {
    for (const std::vector<CandidateCause>& convention_set :
         std::span(convention_sets_).subspan(1)) {
      Hypothesis varied = {mistake_set};
      for (const CandidateCause& convention : convention_set)
        varied.conventions.push_back(&convention);
      enqueue_job([=, this, is_best = mistake_set == best_mistake_sets[0]] {
        if (is_best || scorer_.get_work_units() < work_limit) score_hypothesis(varied);
      });
    }
  }
  enqueue_job([=, this] {
    sort_hypotheses();
    score_best_regions(mistake_count, 0);
  });
}

/// Region scoring can only increase a residual, so the top hypothesis is final once its regions are
/// scored.
void ShapeDiagnosis::score_best_regions(int mistake_count, int iteration) {
  const auto top_ranked = std::span(scored_).first(std::min(scored_.size(), max_hypothesis_count));
  const auto unscored = std::ranges::find(top_ranked, false, &Hypothesis::regions_scored);
  if (unscored != top_ranked.end() &&
      (iteration < max_region_iterations ||
       (!scored_[0].regions_scored && iteration < 3 * max_region_iterations))) {
    scorer_.count_mismatches(make_renderer_model(*unscored));
    const int region_mismatches = scorer_.count_region_mismatches();
    unscored->residual_pixel_count += region_mismatches;
    unscored->regions_scored = true;
    if (region_mismatches > 0) sort_hypotheses();
    return enqueue_job([=, this] { score_best_regions(mistake_count, iteration + 1); });
  }
  const Hypothesis& best = scored_[0];
  const bool is_exact = best.regions_scored && best.residual_pixel_count == 0;
  if (mistake_count == 2 || (is_exact && best.compute_cost() < next_round_min_cost[mistake_count]))
    return select_hypotheses();
  start_round(mistake_count + 1);
}

/// Adds `hypothesis` to the result, unless its mistakes are a superset of an existing entry's.
void ShapeDiagnosis::add_to_result(const Hypothesis& hypothesis) {
  std::vector<Hypothesis>& hypotheses = result_.hypotheses;
  const bool is_redundant = std::ranges::any_of(hypotheses, [&](const Hypothesis& existing) {
    return contains_all_mistakes(hypothesis, existing);
  });
  // A convention that only matches by being permissive is no alternative to a mistake.
  if (hypothesis.mistakes.empty() && !hypotheses.empty()) return;
  if (!is_redundant && hypotheses.size() < max_hypothesis_count) hypotheses.push_back(hypothesis);
}

void ShapeDiagnosis::select_hypotheses() {
  const Hypothesis baseline =
      *std::ranges::find_if(scored_, &CauseList::empty, &Hypothesis::mistakes);
  scorer_.count_mismatches(make_renderer_model(baseline));
  const int covered_count = scorer_.get_segmentation().covered.count();
  std::erase_if(scored_, [](const Hypothesis& hypothesis) { return !hypothesis.regions_scored; });
  std::ranges::stable_sort(scored_, {}, compute_penalty);

  const std::vector<Hypothesis>& hypotheses = result_.hypotheses;
  for (const Hypothesis& hypothesis : scored_) {
    // An inexact hypothesis must explain 80% of the baseline's residual, and 90% of the covered
    // pixels.
    if (hypothesis.residual_pixel_count * 5 > baseline.residual_pixel_count ||
        hypothesis.residual_pixel_count * 10 > covered_count)
      continue;
    if (hypothesis.residual_pixel_count > 0 && make_renderer_model(hypothesis).blank) continue;
    if (!hypotheses.empty() && hypothesis.mistakes.size() > hypotheses[0].mistakes.size()) continue;
    add_to_result(hypothesis);
  }
  enqueue_job([this] { start_color_search(); });
}

}  // namespace pixelstep
