// Verifies the best hypothesis for a solid model at every pixel, and decides the verdict.
#include "core/text.hpp"
#include "diagnose/difference_summary.hpp"
#include "diagnose/mesh_diagnosis.hpp"

namespace pixelstep {
namespace {

/// Returns how many of `covered_count` pixels may be missing or extra in a correct image.
int get_coverage_allowance(int covered_count) { return 3 + covered_count / 5000; }

/// Returns whether samples exactly on edges are missing more often than a scanline fill explains.
bool has_rounding_holes(const MeshVerification& verification) {
  return verification.on_edge_hole_count > 5 + verification.near_match_count / 200 &&
         verification.on_edge_hole_count * 10 > verification.hole_count * 9;
}

bool has_lighting(const ShadingBehavior& shading) {
  return shading.input != ShadingInput::triangle && shading.input < ShadingInput::normal_as_color;
}

/// Returns `direction`, in view space, as a value of the parameter `light`.
std::string format_light(Vec3 direction) {
  const double degree = to_radians(1.0);
  return format_text(
      "light={},{}", format_number(std::atan2(direction.x, direction.z) / degree, 0),
      format_number(std::atan2(direction.y, std::hypot(direction.x, direction.z)) / degree, 0));
}

}  // namespace

bool MeshDiagnosis::is_match(const MeshVerification& verification,
                             const RendererModel& renderer) const {
  const ShadingBehavior& shading = renderer.shading;
  // Programs differ by a texel or two in where they sample, which changes the pixels of fine
  // detail.
  const double fraction = shading.lighting == LightingModel::perturbed ? 0.06
                          : shading.albedo != AlbedoSource::uniform    ? 0.006
                                                                       : 0.003;
  return !has_rounding_holes(verification) &&
         verification.extra_count + verification.missing_count <=
             get_coverage_allowance(verification.covered_count) &&
         verification.recolored_count <=
             4 + fraction * verification.covered_count + 0.03 * verification.near_match_count;
}

void MeshDiagnosis::add_lighting_symptoms(Hypothesis& hypothesis) {
  const std::string_view shader = scene_.pipeline_state.shader->name;
  const ShadingModel& shading_model = scorer_.get_shading_model();
  if (shader == "unlit" || !has_lighting(hypothesis.make_renderer_model(scene_).shading)) return;
  if (shading_model.is_unlit()) {
    if (traits_.has_one_color) symptoms_.unlit.title += ": it has one color everywhere";
    return hypothesis.mistakes.push_back(&symptoms_.unlit);
  }
  const auto [first, second] = shading_model.get_lighting().lights;
  const Vec3 direction = normalize(first.vector + second.vector);
  const Uniforms& uniforms = scorer_.get_rasterizer().get_uniforms();
  const bool is_stated_behind = dot(uniforms.to_light, uniforms.forward) > 0;
  const bool is_planar = length(scene_.mesh->normal_sum) > 0.7 * scene_.mesh->area;
  if (direction.z > -0.2 || is_stated_behind || is_planar || !hypothesis.mistakes.empty()) return;
  symptoms_.light_reversed.fix_parameters = format_light(direction);
  hypothesis.mistakes.push_back(&symptoms_.light_reversed);
}

std::string MeshDiagnosis::describe_checks(const RendererModel& renderer) const {
  const ShadingBehavior& shading = renderer.shading;
  const ShadingModel& shading_model = scorer_.get_shading_model();
  std::vector<std::string> checks = {"the silhouette"};
  const bool is_uniform = shading.albedo == AlbedoSource::uniform;
  const bool is_unlit = shading_model.is_unlit() || traits_.has_one_color;
  if (!is_unlit || !is_uniform) checks.emplace_back("the visible triangles");
  if (!is_uniform) {
    const bool is_texture = scene_.is_textured() || shading.albedo == AlbedoSource::checkerboard;
    checks.emplace_back(is_texture ? "the texture's placement" : "the material colors");
  }
  if (has_lighting(shading) && !is_unlit) {
    const auto [first, second] = shading_model.get_lighting().lights;
    const bool has_two_lights = length(second.vector) > 0.05 * length(first.vector);
    checks.push_back(format_text(
        "{} shading against {} ({}){}",
        shading.input == ShadingInput::face_normal ? "flat" : "smooth",
        has_two_lights ? "two fitted lights" : "a fitted light",
        format_light(first.vector) + (has_two_lights ? " and " + format_light(second.vector) : ""),
        shading.lighting == LightingModel::diffuse ? ""
        : shading.lighting == LightingModel::perturbed
            ? ", only roughly, because it varies per pixel as with a normal map"
            : ", apart from the strength of specular highlights"));
  }
  return format_text(
      "Checked: {}.{}", join_list({checks.begin(), checks.end()}, "and"),
      is_uniform && scene_.is_textured() ? " The image does not use the texture." : "");
}

void MeshDiagnosis::judge_unexplained(const MeshVerification& verification, Hypothesis hypothesis) {
  const int covered_count = verification.covered_count;
  const int allowance = get_coverage_allowance(covered_count);
  const bool fits_most = verification.recolored_count * 10 < covered_count;
  const bool has_holes =
      verification.hole_count > allowance &&
      verification.hole_count * 3 > verification.missing_count + verification.extra_count;
  if (fits_most && (has_holes || has_rounding_holes(verification))) {
    hypothesis.mistakes = {has_rounding_holes(verification) ? &symptoms_.rounding_holes
                                                            : &symptoms_.holes};
    result_.hypotheses = {hypothesis};
    return;
  }
  // On black, a missing pixel may be a surface that the unknown lighting leaves dark.
  const int silhouette_count =
      verification.extra_count + (result_.background == black ? 0 : verification.missing_count);
  const bool has_silhouette = silhouette_count <= allowance + covered_count / 1000 &&
                              verification.missing_count * 10 < covered_count;
  // Where the shading fits nearly everywhere, the rest is a defect, not another kind of shading.
  if (!has_silhouette || fits_most) {
    result_.details = summarize_difference(result_.pixel_diffs, scene_.grid);
    return;
  }
  result_.verdict = Verdict::unverified;
  result_.hypotheses = {hypothesis};
  result_.details = format_text(
      "Only the silhouette could be checked, and it matches. No known shading fits the interior: "
      "the best leaves {}% of it. {}Otherwise draw the model with one directional light, or with "
      "one color per triangle and shader=faces.",
      format_number(100.0 * verification.get_mismatch_count() / covered_count, 0),
      scene_.is_textured() ? "Check that the texture is the one that your program uses. "
                           : "If your program uses a texture, supply it with the model. ");
}

Task MeshDiagnosis::judge(Candidate baseline, Candidate best) {
  const bool has_mistakes = !best.hypothesis.mistakes.empty();
  MeshVerification verification;
  co_await scorer_.verify(best.hypothesis.make_renderer_model(scene_), verification);
  const int residual_count = verification.get_mismatch_count();
  const int near_match_count = verification.near_match_count;
  const bool is_exact = is_match(verification, best.hypothesis.make_renderer_model(scene_)) &&
                        scorer_.get_shading_model().get_implausibility() < 1;
  Hypothesis hypothesis = best.hypothesis;
  if (is_exact) add_lighting_symptoms(hypothesis);
  const std::string checks = describe_checks(hypothesis.make_renderer_model(scene_));

  // The displayed difference is from a correct program with the same conventions.
  MeshVerification correct = std::move(verification);
  if (has_mistakes) {
    const Hypothesis conventions_only = {{}, hypothesis.conventions};
    const Hypothesis& reference = is_exact ? conventions_only : baseline.hypothesis;
    co_await scorer_.verify(reference.make_renderer_model(scene_), correct);
  }
  bool is_explained =
      is_exact || (has_mistakes && residual_count * 4 < correct.get_mismatch_count() &&
                   residual_count * 10 < correct.covered_count);
  if (is_explained) hypothesis.residual_pixel_count = is_exact ? 0 : residual_count;
  if (!is_explained && is_match(correct, baseline.hypothesis.make_renderer_model(scene_))) {
    co_await judge(baseline, baseline);
    co_return;
  }
  if (!is_explained && !traits_.has_many_hues && traits_.flat_fraction > 0.6 &&
      correct.recolored_count * 10 > correct.covered_count && !scene_.is_textured()) {
    hypothesis = {{&symptoms_.arbitrary_brightness}, baseline.hypothesis.conventions};
    const RendererModel renderer = hypothesis.make_renderer_model(scene_);
    co_await scorer_.verify(renderer, verification);
    // Such triangles can be as black as the background.
    if (result_.background == black) verification.missing_count = 0;
    is_explained = is_match(verification, renderer);
  }
  if (traits_.is_blank && correct.covered_count > 0) {
    hypothesis = {{&*std::ranges::find(mistakes_, "blank", &CandidateCause::name)}};
    is_explained = true;
  }

  result_.pixel_diffs = std::move(correct.pixel_diffs);
  if (!is_explained) {
    judge_unexplained(correct, baseline.hypothesis);
  } else {
    if (traits_.sample_count > 1 && near_match_count > 0) {
      hypothesis.conventions.push_back(&supersampling_);
    } else if (near_match_count * 100 > correct.covered_count && is_exact &&
               hypothesis.make_renderer_model(scene_).mesh.vertex_rounding !=
                   VertexRounding::exact) {
      symptoms_.scanline_edges.is_stated = scene_.has_scanline_variant();
      hypothesis.conventions.push_back(&symptoms_.scanline_edges);
    }
    result_.hypotheses = {hypothesis};
    result_.colors_compared = true;
  }
  const bool is_right = is_explained && hypothesis.mistakes.empty();
  if (is_right) {
    result_.verdict = Verdict::right;
    result_.details = checks;
  }
  // A symptom of the whole surface matches its own fit, so no pixel is marked yet.
  const bool marks_all = is_explained && !is_right && !has_mistakes && is_exact;
  for (PixelDiff& diff : result_.pixel_diffs) {
    if (is_right && diff > PixelDiff::same) diff = PixelDiff::convention;
    if (marks_all && diff == PixelDiff::same)
      diff = traits_.is_blank ? PixelDiff::missing : PixelDiff::recolored;
  }
  // `details` describes the shading, unless it contradicts a shader that was chosen.
  const bool is_default_shader = scene_.pipeline_state.shader->name == "phong" && !scene_.is_strict;
  for (Hypothesis& reported : result_.hypotheses) {
    std::erase_if(reported.conventions, [&](const CandidateCause* cause) {
      return cause->group == CauseGroup::lighting ||
             (cause->group == CauseGroup::shading && (cause->is_stated || is_default_shader)) ||
             (!is_right && cause->group != CauseGroup::viewport && !is_exact);
    });
  }
}

}  // namespace pixelstep
