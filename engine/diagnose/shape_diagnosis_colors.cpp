// The stages after the coverage search: colors, line conventions and per-pixel classification.
#include "diagnose/shape_diagnosis.hpp"

namespace pixelstep {
namespace {

/// The fraction of shaded pixels that may differ while the colors still count as matching.
constexpr double shading_tolerance = 0.03;

/// Returns the minimum number of fixed pixels that is significant.
int get_min_gain(const SceneDescription& scene) { return scene.vertex_colors ? 5 : 1; }

Hypothesis append_causes(Hypothesis hypothesis, const CauseList& causes) {
  for (const CandidateCause* cause : causes) {
    CauseList& destination =
        cause->group == CauseGroup::gamma ? hypothesis.conventions : hypothesis.mistakes;
    if (!std::ranges::contains(destination, cause)) destination.push_back(cause);
  }
  return hypothesis;
}

}  // namespace

void ShapeDiagnosis::add_causes(const CauseList& causes) {
  for (Hypothesis& hypothesis : result_.hypotheses) hypothesis = append_causes(hypothesis, causes);
}

void ShapeDiagnosis::start_color_search() {
  if (result_.hypotheses.empty()) return classify_pixels();
  RendererModel renderer = make_renderer_model(result_.hypotheses[0]);
  scorer_.count_mismatches(renderer);
  background_ = scorer_.get_segmentation().background;
  if (renderer.blank) return classify_pixels();
  if (scorer_.has_visible_seams()) add_causes({&double_edges_});
  if (scene_.colors.empty() && (!scene_.vertex_colors || scene_.triangles.empty()))
    return identify_line_convention();
  // Where shapes overlap, coverage does not determine the fill rule.
  renderer.fills.tolerance = std::max(renderer.fills.tolerance, EdgeTolerance::ties);
  scorer_.count_mismatches(renderer);
  best_color_ = score_color_causes({});
  extend_color_hypothesis();
}

ShapeDiagnosis::ColorHypothesis ShapeDiagnosis::score_color_causes(const CauseList& causes) {
  const RendererModel renderer = make_renderer_model(append_causes(result_.hypotheses[0], causes));
  return {causes, scorer_.count_color_mismatches(renderer, true),
          scorer_.matches_background(renderer)};
}

/// Lists the causes that could be added: each one alone, and in combination where one masks
/// another.
std::vector<CauseList> ShapeDiagnosis::list_color_candidates() const {
  const Hypothesis current = append_causes(result_.hypotheses[0], best_color_.causes);
  std::vector<CauseList> render_candidates = {{}};
  std::vector<CauseList> channel_candidates = {{}};
  for (const CandidateCause* cause : find_mistakes(affects_colors)) {
    const auto is_compatible = [&](const CandidateCause* other) {
      return are_compatible(*cause, *other);
    };
    if (!std::ranges::all_of(current.mistakes, is_compatible) ||
        !std::ranges::all_of(current.conventions, is_compatible))
      continue;
    (cause->group == CauseGroup::channels ? channel_candidates : render_candidates)
        .push_back({cause});
  }
  std::vector<CauseList> candidates;
  for (const CauseList& render_candidate : render_candidates) {
    for (const CauseList& channel_candidate : channel_candidates)
      candidates.emplace_back(render_candidate).append_range(channel_candidate);
  }
  candidates.erase(candidates.begin());
  return candidates;
}

/// Greedily adds the causes that fix the most pixels, until no candidate improves the match.
void ShapeDiagnosis::extend_color_hypothesis() {
  improvements_.clear();
  if (best_color_.mismatches.count >= get_min_gain(scene_) || !best_color_.background_matches) {
    for (const CauseList& added_causes : list_color_candidates())
      enqueue_job([=, this] { score_color_candidate(added_causes); });
  }
  enqueue_job([this] {
    if (improvements_.empty()) return accept_color_hypothesis();
    std::ranges::stable_sort(improvements_, {}, [](const ColorHypothesis& candidate) {
      double score = candidate.mismatches.count + (candidate.background_matches ? 1 : 2);
      for (const CandidateCause* cause : candidate.causes) score *= 1.25 + cause->cost / 1e6;
      return score;
    });
    best_color_ = improvements_[0];
    record_equivalent_causes();
    extend_color_hypothesis();
  });
}

void ShapeDiagnosis::score_color_candidate(const CauseList& added_causes) {
  CauseList combined_causes = best_color_.causes;
  combined_causes.append_range(added_causes);
  ColorHypothesis candidate = score_color_causes(combined_causes);
  // Pixels that mismatch in both cases, such as a different specular highlight, count for neither.
  const auto count_fixed_pixels = [](const ColorHypothesis& before, const ColorHypothesis& after) {
    return before.mismatches.mask.count_difference(after.mismatches.mask) +
           (after.background_matches && !before.background_matches ? 1 : 0);
  };
  const int gain = count_fixed_pixels(best_color_, candidate);
  if (gain < get_min_gain(scene_) || gain <= 4 * count_fixed_pixels(candidate, best_color_)) return;
  improvements_.push_back(std::move(candidate));
}

/// Records the mistakes that fix as many pixels as the last cause of `best_color_`, within noise.
void ShapeDiagnosis::record_equivalent_causes() {
  const CandidateCause* selected = best_color_.causes.back();
  for (const ColorHypothesis& candidate : improvements_) {
    const auto [best_position, alternative] =
        std::ranges::mismatch(best_color_.causes, candidate.causes);
    if (candidate.causes.size() == best_color_.causes.size() &&
        best_position + 1 == best_color_.causes.end() && (*alternative)->name != selected->name &&
        (*alternative)->group != CauseGroup::gamma &&
        candidate.mismatches.count < best_color_.mismatches.count + 2 * get_min_gain(scene_) - 1)
      equivalent_causes_.emplace_back(selected, *alternative);
  }
}

void ShapeDiagnosis::accept_color_hypothesis() {
  const MismatchCount& mismatches = best_color_.mismatches;
  const bool colors_match =
      mismatches.count <= (scene_.vertex_colors ? shading_tolerance * mismatches.total : 0);
  if (colors_match) {
    add_causes(best_color_.causes);
    for (const auto [selected, alternative] : equivalent_causes_) {
      Hypothesis hypothesis = result_.hypotheses[0];
      if (!std::ranges::contains(hypothesis.mistakes, selected)) continue;
      std::ranges::replace(hypothesis.mistakes, selected, alternative);
      add_to_result(hypothesis);
    }
  } else if (result_.needs_no_mistake()) {
    result_.hypotheses[0].residual_pixel_count = mismatches.count;
  }
  result_.colors_compared = marks_colors_ = colors_match || !result_.has_cause();
  identify_line_convention();
}

/// The search accepts any valid line. This identifies the convention that the program used.
void ShapeDiagnosis::identify_line_convention() {
  for (const CandidateCause& convention : line_conventions_) {
    if (!scene_.has_lines() || !result_.needs_no_mistake()) break;
    const LineBehavior lines = make_renderer_model(result_.hypotheses[0]).lines;
    if (!lines.accepts_any_valid || lines.is_approximate) break;
    Hypothesis hypothesis = result_.hypotheses[0];
    hypothesis.conventions.push_back(&convention);
    if (scorer_.count_mismatches(make_renderer_model(hypothesis)) > 0 ||
        scorer_.count_region_mismatches() > 0)
      continue;
    if (&convention != line_conventions_.data()) result_.hypotheses[0] = hypothesis;
    break;
  }
  enqueue_job([this] { classify_pixels(); });
}

void ShapeDiagnosis::classify_pixels() {
  const auto find_mismatches = [&](const RendererModel& renderer) {
    scorer_.count_mismatches(renderer, background_ ? background_ : scene_.background);
    scorer_.count_region_mismatches();
    if (marks_colors_) scorer_.count_color_mismatches(renderer, false);
    return scorer_.get_mismatch_mask();
  };
  // These pixels differ from those of any correct program with the conventions that were found.
  const BitMask faulty = find_mismatches(make_renderer_model(
      {{}, result_.hypotheses.empty() ? CauseList{} : result_.hypotheses[0].conventions}));
  RendererModel reference = make_reference_model(scene_);
  reference.lines.accepts_any_valid = false;
  reference.fills.tolerance = EdgeTolerance::none;
  const BitMask differing = find_mismatches(reference);
  // Where either of two pixels of a line is valid and both are missing, neither is in `faulty`.
  const bool has_conventions = faulty.count() > 0 && !scene_.has_lines();

  const BitMask& actual_coverage = scorer_.get_segmentation().covered;
  std::vector<PixelDiff>& pixel_diffs = result_.pixel_diffs;
  pixel_diffs.assign(scene_.grid.area(), PixelDiff::empty);
  actual_coverage.for_each_set_bit([&](int index) { pixel_diffs[index] = PixelDiff::same; });
  result_.background = scorer_.get_segmentation().background;
  if (scene_.get_shape_count() > 0) {
    differing.for_each_set_bit([&](int index) {
      pixel_diffs[index] = result_.needs_no_mistake() || (has_conventions && !faulty[index])
                               ? PixelDiff::convention
                           : !actual_coverage[index]                 ? PixelDiff::missing
                           : scorer_.get_reference_coverage()[index] ? PixelDiff::recolored
                                                                     : PixelDiff::extra;
    });
  }

  const bool is_explained =
      !result_.hypotheses.empty() && result_.hypotheses[0].residual_pixel_count == 0;
  if (!is_explained && !scene_.mesh && scene_.rects.empty() && scene_.get_shape_count() <= 1) {
    result_.fitted_shape = fit_shape(actual_coverage, scene_.grid, scene_.conventions);
  }
}

}  // namespace pixelstep
