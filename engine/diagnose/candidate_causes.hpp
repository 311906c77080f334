// All causes that the diagnosis can report for a difference between two images.
#pragma once

#include <functional>

#include "diagnose/renderer_model.hpp"

namespace pixelstep {

/// A hypothesis has at most one cause per group; `independent` causes combine with any other.
enum class CauseGroup : uint8_t {
  independent,
  offset,
  layout,
  padding,
  channels,
  line_loop,
  line_rounding,
  line_end,
  bounds,
  winding,
  vertices,
  barycentrics,
  depth,
  projection,
  viewport,
  viewport_size,
  sample,
  shading,
  lighting,
  filter,
  gamma,
};

/// The image properties that a cause can affect.
enum SymptomMask : uint8_t { affects_coverage = 1, affects_colors = 2 };

using ApplyFunction = std::function<void(RendererModel&)>;

struct CandidateCause {
  std::string_view name;  ///< shared by its variants
  std::string title;
  std::string_view advice;  ///< the cause and the fix
  CauseGroup group = CauseGroup::independent;
  int symptoms = affects_coverage;
  /// Of two hypotheses with equal residuals, the one with the lower cost ranks first.
  double cost = 10;
  ApplyFunction apply;
  /// A query string of comparison parameters under which the image is correct.
  std::string fix_parameters;
  /// The lesson that demonstrates this cause, and the query string that enables it there.
  std::string_view lesson;
  std::string example_query;
  const Mistake* mistake = nullptr;
  /// A convention that the scene's course or viewport permits, even with `strict`.
  bool is_stated = false;
};

using CauseTable = std::vector<CandidateCause>;

/// Returns whether `a` and `b` can both occur in one program.
inline bool are_compatible(const CandidateCause& a, const CandidateCause& b) {
  return a.name != b.name && (a.group != b.group || a.group == CauseGroup::independent);
}

/// Appends a mistake that no lesson demonstrates.
CandidateCause& add_cause(CauseTable& causes, std::string_view name, std::string_view title,
                          std::string_view advice, CauseGroup group, ApplyFunction apply,
                          double cost = 11);

/// Appends `mistake`, an entry of the table of `lesson`.
CandidateCause& add_cause(CauseTable& causes, std::string_view lesson, const Mistake& mistake,
                          CauseGroup group, ApplyFunction apply);

/// `choice` is the mistake's enumerator.
CandidateCause& add_cause(CauseTable& causes, std::string_view lesson,
                          std::span<const Mistake> table, auto choice, CauseGroup group,
                          ApplyFunction apply) {
  return add_cause(causes, lesson, table[static_cast<size_t>(choice) - 1], group, std::move(apply));
}

CandidateCause& add_no_depth_test_cause(CauseTable& causes, ApplyFunction apply);
CandidateCause make_rounding_holes_cause();

/// If `name` is a query string, it is also the convention's `fix_parameters`.
CandidateCause make_convention(std::string_view name, std::string_view title, ApplyFunction apply,
                               double cost = 1);
CandidateCause make_size_minus_one_convention();
CandidateCause make_shifted_rows_convention();
/// `sample_count` is 0 if it is unknown.
CandidateCause make_supersampling_convention(int sample_count);

/// Returns the mistakes that could be visible in `scene`.
std::vector<CandidateCause> list_candidate_mistakes(const SceneDescription& scene);

/// Shared edges drawn twice. The coverage equals that of the inclusive fill rule.
CandidateCause make_double_edges_cause();

/// Returns the sets of fill conventions that a correct program could use. The first is the scene's.
std::vector<std::vector<CandidateCause>> list_convention_sets(const SceneDescription& scene,
                                                              int sample_count);

/// Returns the valid line conventions. The first is the scene's, and the last matches all of them.
std::vector<CandidateCause> list_line_conventions(const SceneDescription& scene);

/// Returns whether `edges=exclusive` would leave cracks between the triangles of `scene`.
bool can_have_cracks(const SceneDescription& scene, SamplePosition sample);

}  // namespace pixelstep
