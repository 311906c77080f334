// The conventions on which correct programs differ.
#include "core/text.hpp"
#include "diagnose/candidate_causes.hpp"
#include "diagnose/coverage.hpp"

namespace pixelstep {
namespace {

CandidateCause make_sample_convention(SamplePosition sample) {
  const auto apply = [=](RendererModel& renderer) { renderer.fills.sample = sample; };
  CandidateCause convention =
      sample == SamplePosition::center
          ? make_convention("sample=center", "samples at pixel centers", apply)
          : make_convention("sample=corner", "samples at pixel corners", apply);
  convention.group = CauseGroup::sample;
  return convention;
}

std::vector<CandidateCause> list_edge_conventions(const SceneDescription& scene,
                                                  SamplePosition sample) {
  std::vector<CandidateCause> conventions;
  const auto add_fill_rule = [&](FillRule rule, std::string_view name, std::string_view title) {
    if (rule == scene.conventions.fill_rule) return;
    conventions.push_back(
        make_convention(name, title, [=](RendererModel& renderer) { renderer.fills.rule = rule; }));
  };
  add_fill_rule(FillRule::top_left, "edges=top-left", "the top-left rule for samples on an edge");
  add_fill_rule(FillRule::inclusive, "edges=inclusive", "samples on an edge count as inside");
  if (!can_have_cracks(scene, sample)) {
    add_fill_rule(FillRule::exclusive, "edges=exclusive", "samples on an edge count as outside");
  }

  const auto add_rotated_rule = [&](std::string_view name, std::string_view title, bool owns_bottom,
                                    bool owns_right) {
    const auto apply = [=](RendererModel& renderer) {
      renderer.fills.rule = FillRule::top_left;
      renderer.fills.y_up = renderer.fills.y_up != (owns_bottom != owns_right);
      renderer.fills.inverts_fill_rule = owns_right;
    };
    conventions.push_back(make_convention(name, title, apply, 1.5));
  };
  add_rotated_rule("bottom-left-rule", "bottom and left edges own the samples on them", true,
                   false);
  add_rotated_rule("bottom-right-rule", "bottom and right edges own the samples on them", true,
                   true);
  add_rotated_rule("top-right-rule", "top and right edges own the samples on them", false, true);
  // This matches so many images that it must rank below the off-by-one bounding box, which drops
  // only such samples.
  conventions.push_back(make_convention(
      "edge-ties", "samples exactly on an edge go either way",
      [](RendererModel& renderer) { renderer.fills.tolerance = EdgeTolerance::ties; }, 8));
  return conventions;
}

CandidateCause make_stated(CandidateCause convention) {
  convention.is_stated = true;
  return convention;
}

std::vector<CauseTable> list_fill_convention_sets(const SceneDescription& scene, int sample_count) {
  std::vector<CauseTable> sets;
  const SamplePosition scene_sample = scene.conventions.sample;
  for (const SamplePosition sample :
       {scene_sample,
        scene_sample == SamplePosition::center ? SamplePosition::corner : SamplePosition::center}) {
    CauseTable base;
    if (sample != scene_sample) base.push_back(make_sample_convention(sample));
    sets.push_back(base);
    for (const CandidateCause& edge_convention : list_edge_conventions(scene, sample))
      sets.emplace_back(base).push_back(edge_convention);
    if (sample_count != 1)
      sets.emplace_back(base).push_back(make_supersampling_convention(sample_count));
  }
  if (!scene.has_scanline_variant()) return sets;
  // This matches so many images that any single mistake that matches ranks above it.
  const EdgeTolerance tolerance =
      scene.course == Course::gambetta ? EdgeTolerance::span_rows : EdgeTolerance::span_ends;
  sets.push_back({make_stated(make_convention(
      "scanline",
      "span ends are up to a pixel from ours, as with this course's integer scanline fill",
      [=](RendererModel& renderer) { renderer.fills.tolerance = tolerance; }, 12))});
  return sets;
}

}  // namespace

CandidateCause make_convention(std::string_view name, std::string_view title, ApplyFunction apply,
                               double cost) {
  return {.name = name,
          .title = std::string(title),
          .cost = cost,
          .apply = std::move(apply),
          .fix_parameters = std::string(name.contains('=') ? name : "")};
}

CandidateCause make_size_minus_one_convention() {
  CandidateCause convention = make_convention(
      "size-minus-one", "the viewport is size - 1 in each direction",
      [](RendererModel& renderer) { renderer.mesh.uses_size_minus_one = true; }, 3);
  convention.group = CauseGroup::viewport_size;
  return convention;
}

CandidateCause make_shifted_rows_convention() {
  CandidateCause convention = make_stated(make_convention(
      "height-minus-y", "the row is height - y, not height - 1 - y, as in this course's code",
      [](RendererModel& renderer) { --renderer.offset.y; }, 2));
  convention.group = CauseGroup::offset;
  return convention;
}

CandidateCause make_supersampling_convention(int sample_count) {
  return make_convention(
      "supersampling",
      sample_count == 0
          ? "edges are antialiased"
          : format_text("edges are antialiased with {} samples per pixel", sample_count),
      [](RendererModel& renderer) { renderer.fills.tolerance = EdgeTolerance::partial_coverage; },
      0.5);
}

bool can_have_cracks(const SceneDescription& scene, SamplePosition sample) {
  return scene.mesh || !compute_seam_coverage(scene, {.sample = sample}).spans.empty();
}

std::vector<CauseTable> list_convention_sets(const SceneDescription& scene, int sample_count) {
  std::vector<CauseTable> sets = {{}};
  if (!scene.triangles.empty()) sets = list_fill_convention_sets(scene, sample_count);
  // Adds a copy of each set with each one of `alternatives`.
  const auto combine_with = [&](const CauseTable& alternatives) {
    for (const CauseTable& set : std::vector(sets)) {
      for (const CandidateCause& convention : alternatives)
        sets.emplace_back(set).push_back(convention);
    }
  };
  if (scene.has_shifted_rows_variant()) combine_with({make_shifted_rows_convention()});
  if (scene.has_lines() && scene.course == Course::tinyrenderer) {
    const auto make_truncation = [](LineEndpoint origin) {
      return make_stated(make_convention(
          "truncated-lines",
          "lines truncate instead of rounding, as in this course's first edition",
          [=](RendererModel& renderer) {
            renderer.lines.accepts_any_valid = false;
            renderer.lines.truncates = true;
            renderer.lines.truncation_origin = origin;
          },
          2));
    };
    combine_with({make_truncation(LineEndpoint::none), make_truncation(LineEndpoint::major_min)});
  }
  if (scene.is_wireframe()) {
    combine_with({make_convention(
        "rounded-vertices", "vertices are rounded to the nearest pixel",
        [](RendererModel& renderer) { renderer.mesh.vertex_rounding = VertexRounding::rounded; })});
    combine_with({make_size_minus_one_convention()});
  }
  if (scene.is_wireframe() && scene.course == Course::games101) {
    combine_with({make_stated(make_convention(
        "truncated-deltas",
        "lines are up to a pixel from ours, because this course's code truncates dx and dy",
        [](RendererModel& renderer) { renderer.lines.is_approximate = true; }, 2.5))});
  }
  if (!scene.lines.empty()) {
    const CandidateCause dots = make_convention(
        "endpoint-dots", "the endpoints have another color",
        [](RendererModel& renderer) { renderer.lines.has_endpoint_dots = true; }, 2);
    const CandidateCause stated_dots =
        scene.course == Course::tinyrenderer ? make_stated(dots) : dots;
    scene.triangles.empty() ? combine_with({stated_dots}) : sets.push_back({stated_dots});
  }
  return sets;
}

std::vector<CandidateCause> list_line_conventions(const SceneDescription& scene) {
  const auto make_line_convention = [](std::string_view name, std::string_view title,
                                       LineBehavior behavior) {
    return make_convention(name, title, [=](RendererModel& renderer) {
      renderer.lines.accepts_any_valid = false;
      renderer.lines.method = behavior.method;
      renderer.lines.ties = behavior.ties;
    });
  };
  const CandidateCause strict =
      make_line_convention("ties=strict", "at a tie a line stays, as with > and <", {});
  const CandidateCause inclusive = make_line_convention(
      "ties=inclusive",
      "at a tie a line advances, as with >= and <=", {.ties = TieBreak::inclusive});
  const bool is_strict = scene.ties == TieBreak::strict;
  CauseTable conventions = {
      is_strict ? strict : inclusive, is_strict ? inclusive : strict,
      make_line_convention("left-to-right",
                           "a line's endpoints are swapped so that it runs one way",
                           {.method = LineMethod::integer}),
      make_convention("half-pixel",
                      "lines break ties in their own way, but stay within half a pixel of the "
                      "ideal ones, without gaps",
                      [](RendererModel&) {})};
  for (CandidateCause& convention : std::span(conventions).subspan(2))
    convention.is_stated = scene.course != Course::none;
  return conventions;
}

}  // namespace pixelstep
