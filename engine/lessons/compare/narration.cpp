#include "core/text.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/compare/compare_lesson.hpp"

namespace pixelstep {
namespace {

std::string join_causes(const CauseList& causes, auto member, std::string_view separator) {
  std::string text;
  for (const CandidateCause* cause : causes)
    text += format_text("{}{}", text.empty() ? "" : separator, cause->*member);
  return text;
}

std::string format_difference_count(int count) {
  return format_text("{} {}", format_count(count, "pixel"), count == 1 ? "differs" : "differ");
}

std::string format_conventions(const CauseList& conventions) {
  std::string text;
  for (const CandidateCause* convention : conventions) {
    text += format_text(convention->fix_parameters.empty() ? "{}{}" : "{}{} ({})",
                        text.empty() ? "" : "; ", convention->title, convention->fix_parameters);
  }
  return text;
}

std::string format_causes(const std::vector<Hypothesis>& hypotheses) {
  const Hypothesis& best = hypotheses[0];
  std::string text = format_text(
      best.residual_pixel_count == 0 ? "The likely cause: {}." : "Most of that fits this: {}.",
      colorize(ColorRole::warning, format_hypothesis_title(best)));
  for (const CandidateCause* cause : best.mistakes) {
    text += format_text(" {}", cause->advice);
    if (!cause->fix_parameters.empty())
      text += format_text(" If you meant it, set {}.", cause->fix_parameters);
  }
  if (!best.conventions.empty())
    text += format_text(" Its conventions: {}.", format_conventions(best.conventions));
  if (best.residual_pixel_count > 0)
    text += format_text(" That leaves {} unexplained.",
                        format_count(best.residual_pixel_count, "pixel"));
  for (const Hypothesis& other : std::span(hypotheses).subspan(1)) {
    if (other.residual_pixel_count == 0)
      text += format_text(" This would look the same: {}.", format_hypothesis_title(other));
  }
  return text;
}

}  // namespace

std::string format_hypothesis_title(const Hypothesis& hypothesis) {
  return join_causes(hypothesis.mistakes, &CandidateCause::title, " + ");
}

std::string CompareLesson::format_shape_name(int shape_index) const {
  if (shape_index >= scene_.get_first_line_index())
    return format_text("line {}", shape_index - scene_.get_first_line_index() + 1);
  if (scene_.is_triangle(shape_index))
    return format_text("triangle {}", shape_index - scene_.get_first_triangle_index() + 1);
  return format_text("rectangle {}", shape_index + 1);
}

std::string CompareLesson::format_size_mismatch() const {
  const int width = files_.image->width();
  const int height = files_.image->height();
  const bool is_swapped = width == scene_.grid.height() && height == scene_.grid.width();
  return format_text("The image is {}×{}, but the grid is {}×{}. {}, or set grid={}x{}.", width,
                     height, scene_.grid.width(), scene_.grid.height(),
                     is_swapped ? "Swap the width and the height in the file's header"
                                : "Correct the size in your program",
                     width, height);
}

std::string CompareLesson::format_fitted_shape() const {
  const std::optional<FittedShape>& fitted_shape = get_result()->fitted_shape;
  if (!fitted_shape) return {};
  return format_text(" The image looks like one {}: {}.",
                     fitted_shape->points.size() == 2 ? "line" : "triangle",
                     make_fitted_shape_link(*fitted_shape));
}

std::string CompareLesson::format_result() const {
  const DiagnosisResult& result = *get_result();
  const std::string different_label = colorize(ColorRole::warning, "Different.");
  if (!matches_grid_size()) return format_text("{} {}", different_label, format_size_mismatch());
  const std::string details = result.details.empty() ? "" : " " + result.details;
  if (result.verdict == Verdict::unverified)
    return colorize(ColorRole::warning, "Unverified.") + details;
  if (!result.rejected_conventions.empty()) {
    return format_text(
        "{} {} from ours, by a convention that strict does not accept: {}. Required: sample={}, "
        "edges={}, ties={}.",
        different_label, format_difference_count(result.differing_pixel_count),
        format_conventions(result.rejected_conventions), scene_state_.get_text(keys::sample),
        scene_state_.get_text(keys::edges), scene_state_.get_text(keys::ties));
  }
  if (result.verdict == Verdict::right) {
    const CauseList& conventions = result.hypotheses[0].conventions;
    std::string text = colorize(ColorRole::accent, "Right.");
    if (!conventions.empty()) {
      text += format_text(" It differs from ours only by convention: {}.",
                          format_conventions(conventions));
    } else if (result.differing_pixel_count > 0) {
      text += format_text(" {} from ours, but no more than rounding can explain.",
                          format_difference_count(result.differing_pixel_count));
    } else if (!scene_.is_solid()) {
      text += result.colors_compared ? " It is the same as ours."
                                     : " It covers the same pixels as ours.";
    }
    return text +
           (result.colors_compared ? details : " No colors were given, so none were judged.");
  }
  const std::string summary = format_text("{} {} from ours.", different_label,
                                          format_difference_count(result.differing_pixel_count));
  if (!result.has_cause()) {
    return format_text(
        "{} The difference is unexplained: no convention, known mistake or pair of mistakes draws "
        "it.{}{}",
        summary, details,
        result.fitted_shape ? format_fitted_shape() : " Check that the scene is the one you draw.");
  }
  return format_text("{} {}{}", summary, format_causes(result.hypotheses), format_fitted_shape());
}

Explanation CompareLesson::explain_result() const {
  const DiagnosisResult& result = *get_result();
  const Hypothesis best = result.hypotheses.empty()
                              ? Hypothesis{.residual_pixel_count = result.differing_pixel_count}
                              : result.hypotheses[0];
  const Verdict verdict = get_verdict();
  std::string cause =
      join_causes(result.rejected_conventions.empty() ? best.mistakes : result.rejected_conventions,
                  &CandidateCause::name, "+");
  if (cause.empty()) cause = verdict == Verdict::different ? "unexplained" : "none";
  const std::string conventions = join_causes(best.conventions, &CandidateCause::name, "&");

  Explanation explanation;
  explanation.add_row("Verdict").add_condition("right", verdict == Verdict::right, "right", "");
  constexpr std::array verdict_names = {"right", "different", "unverified"};
  explanation.add_text("verdict", verdict_names[static_cast<size_t>(verdict)], "verdict");
  explanation.add_text("cause", matches_grid_size() ? cause : "size", "cause");
  std::string equivalent_causes;
  for (const Hypothesis& other : result.hypotheses) {
    if (&other == result.hypotheses.data() || other.residual_pixel_count > 0) continue;
    equivalent_causes += format_text("{}{}", equivalent_causes.empty() ? "" : ", ",
                                     join_causes(other.mistakes, &CandidateCause::name, "+"));
  }
  if (!equivalent_causes.empty()) explanation.add_text("alike", equivalent_causes, "alike");
  explanation.add_row("Pixels")
      .add_number("differing", result.differing_pixel_count)
      .add_number("unexplained", best.residual_pixel_count);
  explanation.add_row("Compared by")
      .add_text("compared", result.colors_compared ? "colour" : "coverage");
  explanation.add_row("Conventions")
      .add_text("conventions", conventions.empty() ? "ours" : conventions);
  explanation.narration = (is_sample() ? "A sample, not your image. " : "") + format_result();
  if (upscale_factor_ > 1)
    explanation.narration +=
        format_text(" The file is the grid enlarged {} times.", upscale_factor_);
  if (!warning_text_.empty()) explanation.narration += " " + warning_text_;
  return explanation;
}

Explanation CompareLesson::explain_initial_state(int step_count) const {
  Explanation explanation;
  if (!error_text_.empty()) {
    explanation.narration = error_text_;
  } else if (!diagnosis_) {
    explanation.narration =
        "No image is open, and files do not travel with a link. Drop your program's output here.";
  } else if (!get_result()) {
    explanation.narration = "Trying conventions and mistakes, alone and in pairs…";
  } else if (step_count == 0) {
    explanation.narration =
        "There is nothing to compare the image with. Say what your program draws, with lines, "
        "triangles, rects or a model." +
        format_fitted_shape();
    if (get_result()->fitted_shape)
      explanation.add_row("Proposal")
          .add_text("proposal", make_fitted_shape_link(*get_result()->fitted_shape));
  } else {
    explanation.add_row("Pixels").add_number("differing", get_result()->differing_pixel_count);
    explanation.narration =
        format_text("{}. Step through them, or go to the last step for the verdict.",
                    format_difference_count(get_result()->differing_pixel_count));
  }
  return explanation;
}

Explanation CompareLesson::explain_difference(const PixelDiffered& event) const {
  const auto [pixel, diff] = event;
  const int index = pixel.y * scene_.grid.width() + pixel.x;
  const Color actual = actual_.get_pixels()[index];
  const Color reference = reference_.get_pixels()[index];
  std::string covering_shape = scene_.mesh ? model_.get_display_name() : "a shape";
  for (const NearbyShape& nearby : find_nearby_shapes(pixel)) {
    if (nearby.covers_pixel) covering_shape = format_shape_name(nearby.shape_index);
  }

  Explanation explanation;
  std::string_view diff_name = "recolored";
  if (diff == PixelDiff::missing) {
    diff_name = "missing";
    explanation.narration =
        format_text("{} is {}: ours has {} there, and theirs has the background.",
                    format_pixel(pixel), colorize(ColorRole::c, diff_name), covering_shape);
  } else if (diff == PixelDiff::convention) {
    diff_name = "convention";
    explanation.narration =
        format_text("{} differs {}: a correct program can draw it either way.", format_pixel(pixel),
                    colorize(ColorRole::accent, "by convention"));
  } else if (diff == PixelDiff::extra) {
    diff_name = "extra";
    explanation.narration = format_text(
        "{} is {}: theirs has {} there, and nothing of ours covers it.", format_pixel(pixel),
        colorize(ColorRole::a, diff_name), format_hex_color(actual));
  } else {
    explanation.narration = format_text(
        "{} has {}: theirs is {}, which does not match {} there.", format_pixel(pixel),
        colorize(ColorRole::b, "another color"), format_hex_color(actual), covering_shape);
  }
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_row("Theirs").add_color("theirs", actual);
  explanation.add_row("Ours").add_color("ours", reference);
  explanation.add_row("Difference").add_text("difference", diff_name);
  return explanation;
}

std::vector<std::string_view> CompareLesson::get_extra_listings() const {
  std::vector<std::string_view> names;
  if (!get_result() || get_result()->hypotheses.empty()) return names;
  for (const CandidateCause* cause : get_result()->hypotheses[0].mistakes) {
    if (cause->mistake)
      names.insert(names.end(), {cause->mistake->faulty_listing, cause->mistake->correct_listing});
  }
  return names;
}

}  // namespace pixelstep
